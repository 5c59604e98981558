"""What to do about a corpus file that does not exist yet."""

from pathlib import Path

from textual.app import App

from textalign_tui.screens.form import Field, Form

EXAMPLE, EMPTY = "the example", "an empty corpus"


class Welcome(App[str]):
    """Returns EXAMPLE or EMPTY, or None to leave without creating anything."""

    CSS_PATH = "../app.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path

    def on_mount(self) -> None:
        form = Form(
            "Welcome to textalign-tui",
            [Field("Start with", choices=(EXAMPLE, EMPTY))],
            lambda values: values["Start with"],
            f"{self._path} does not exist yet. The example has 30 lyrics and a tale in two"
            " translations, ready to review. Left and right choose.\n",
        )
        self.push_screen(form, self.exit)

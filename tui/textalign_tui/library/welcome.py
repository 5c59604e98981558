"""What to do about a corpus file that does not exist yet."""

from pathlib import Path

from textual.app import App

from textalign.wording import tr
from textalign_tui.dialogs.form import Field, Form


class Welcome(App[str]):
    """Returns "example" or "empty", or None to leave without creating anything."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path

    def on_mount(self) -> None:
        form = Form(
            tr("Welcome to textalign-tui"),
            [
                Field(
                    "start",
                    tr("Start with"),
                    choices={"example": tr("the example"), "empty": tr("an empty corpus")},
                )
            ],
            lambda values: values["start"],
            tr(
                "{path} does not exist yet. The example has 36 lyrics and a tale in two"
                " translations, ready to review.",
                path=self._path,
            ),
        )
        self.push_screen(form, self.exit)

"""Asking where to save a figure, and before replacing a file."""

from collections.abc import Callable, Sequence
from pathlib import Path

from textalign.wording import tr
from textalign_tui.dialogs.form import Form, prompt, typed_path
from textalign_tui.shell.page import Page


async def confirm_replacing(page: Page, paths: Sequence[Path], write: Callable[[], None]) -> None:
    """Call `write`, after asking if any of the files exists."""
    if existing := ", ".join(str(path) for path in paths if path.exists()):
        question = Form(tr("Replace?"), text=tr("Replace {files}?", files=existing))
        await page.shell.ask(question, lambda _: write())
    else:
        write()


async def ask_figure(page: Page, name: str, draw: Callable[[], bytes]) -> None:
    from textalign.operations.drawing import figure_file

    async def save(typed: str) -> None:
        path = typed_path(typed or name)

        def write() -> None:
            with figure_file(path, page.corpus.path) as file:
                file.write(draw())
            page.say(tr("Wrote {path}.", path=path))

        await confirm_replacing(page, [path], write)

    await page.shell.ask(prompt(tr("Save the figure as SVG"), tr("File"), name), save)

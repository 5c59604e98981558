"""Asking before replacing a file."""

from collections.abc import Callable, Sequence
from pathlib import Path

from textalign.wording import tr
from textalign_tui.dialogs.form import Form
from textalign_tui.shell.page import Page


async def confirm_replacing(page: Page, paths: Sequence[Path], write: Callable[[], None]) -> None:
    """Call `write`, after asking if any of the files exists."""
    if existing := ", ".join(str(path) for path in paths if path.exists()):
        question = Form(tr("Replace?"), text=tr("Replace {files}?", files=existing))
        await page.shell.ask(question, lambda _: write())
    else:
        write()

"""What the app needs to know about a dialog."""

import asyncio
from collections.abc import Callable
from typing import Any

from textual.screen import ModalScreen

from textalign.errors import TextAlignError


class Dialog(ModalScreen[Any]):
    """A question shown over a page. It is dismissed with its answer, or with None if cancelled."""

    DEFAULT_CSS = """
    Dialog { align: center middle; }
    Dialog .dialog {
        width: 78;
        max-width: 100%;
        height: auto;
        max-height: 100%;
        padding: 0 1;
        border: round $primary;
        border-title-color: $foreground;
        background: $surface;
        border-title-style: bold;
        border-subtitle-color: $foreground 70%;
        scrollbar-size-vertical: 1;
    }
    """

    then: Callable[[Any], object]
    """What is done with the answer. The app sets it when it opens the dialog."""

    def reopened(self, refusal: TextAlignError) -> "Dialog | None":
        """A copy with the same answers, if the refusal is about one that the user can change."""
        return None

    async def settle(self) -> None:
        """Let the focused widget take in the characters that were typed ahead of this key."""
        taken = asyncio.Event()
        if self.focused and self.focused.call_later(taken.set):
            await taken.wait()

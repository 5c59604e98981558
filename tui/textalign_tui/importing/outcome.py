"""The page that lists an import's bad files, or a summary too long for the status line."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual.app import ComposeResult

from textalign.wording import tr, translatable
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.widgets.text_view import TextView


class OutcomeScreen(Page):
    KEYS: ClassVar = {
        translatable("After an import"): [
            Shortcut("enter", "go_on", translatable("Go on"), translatable("go on"))
        ]
    }

    def __init__(self, lines: Sequence[str], then: Callable[[], None] | None = None) -> None:
        """Enter leaves the page and calls `then`. Esc only leaves it."""
        super().__init__()
        self._lines, self._then = lines, then
        self._text = TextView(classes="pane")

    def body(self) -> ComposeResult:
        yield self._text

    def on_mount(self) -> None:
        self._text.show("\n".join(self._lines))
        self._text.focus()
        self.show_heading()

    def show_heading(self) -> None:
        self.heading.show(tr("Import"))

    def action_move(self, items: int) -> None:
        self._text.scroll_lines(items)

    async def action_go_on(self) -> None:
        await self.action_back()
        if self._then:
            self._then()

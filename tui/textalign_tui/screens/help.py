"""Every key of a screen."""

from typing import ClassVar

from textual.app import ComposeResult

from textalign.model.spans import Span
from textalign_tui.keys import documented, key
from textalign_tui.screens.page import Page
from textalign_tui.widgets.prose import Prose


class HelpScreen(Page):
    BINDINGS: ClassVar = [key("? f1", "back", "Close the help")]

    def __init__(self, about: type[Page]) -> None:
        super().__init__()
        self._about = about
        self._prose = Prose(classes="padded")

    def body(self) -> ComposeResult:
        yield self._prose

    def on_mount(self) -> None:
        keys = [(str(binding.id), binding.tooltip) for binding in documented(self._about)]
        keys += [("ctrl+p", "Find any action by name"), ("ctrl+q", "Quit")]
        text, marks = f"{self._about.HINT}\n\n".lstrip(), []
        for names, explanation in keys:
            marks.append((Span(len(text), len(text) + len(names)), "accent"))
            text += f"{names:<17}{explanation}\n"
        self._prose.show(text, marks)
        self.heading.show("Help", "j and k scroll")

    def action_move(self, items: int) -> None:
        self._prose.wheel(items)

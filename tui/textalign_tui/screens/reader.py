"""A document sentence by sentence, from which a passage can be selected and looked for."""

from typing import ClassVar

from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.model.documents import Document
from textalign.model.spans import Span
from textalign.text.split import sentences_of
from textalign_tui.keys import key
from textalign_tui.screens.finding import start_find
from textalign_tui.screens.page import Page
from textalign_tui.widgets.prose import Prose


class ReaderScreen(Page):
    HINT = "Sentences are numbered from 0, as the ranges of an alignment are."

    BINDINGS: ClassVar = [
        key("v", "select", "Start or drop a selection of several sentences", "select"),
        key("f enter", "find", "Find passages like the selected one", "find"),
    ]

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._sentences = sentences_of(document)
        if not self._sentences:
            raise TextAlignError(f"{document.label} has no text.")
        self._cursor = 0
        self._other_end: int | None = None
        self._prose = Prose(classes="padded")

    def body(self) -> ComposeResult:
        yield self._prose

    def on_mount(self) -> None:
        self.action_move(0)

    @property
    def _passage(self) -> Span:
        other = self._cursor if self._other_end is None else self._other_end
        first, last = sorted((self._cursor, other))
        return Span(self._sentences[first].start, self._sentences[last].end)

    def action_move(self, items: int) -> None:
        count = len(self._sentences)
        self._cursor = max(0, min(self._cursor + items, count - 1))
        focus = self._sentences[self._cursor].start
        self._prose.show(self._document.text, [(self._passage, "mark")], focus)
        self.heading.show(self._document.label, f"sentence {self._cursor} of 0:{count}")

    def action_select(self) -> None:
        self._other_end = self._cursor if self._other_end is None else None
        self.action_move(0)

    def action_find(self) -> None:
        start_find(self, self._passage.of(self._document.text), exclude=self._document.id)

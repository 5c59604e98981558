"""A document sentence by sentence, from which a passage can be selected and looked for."""

from typing import ClassVar

from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.model.documents import Document
from textalign.model.spans import Span
from textalign.operations.browsing import sentences_of
from textalign.wording import tr, translatable
from textalign_tui.matches.finding import start_find
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.widgets.text_view import TextView


class ReaderScreen(Page):
    LEGEND: ClassVar = [
        translatable("Sentences are numbered from 0, as the ranges of an alignment are.")
    ]

    KEYS: ClassVar = {
        translatable("Read"): [
            Shortcut(
                "v",
                "select",
                translatable("Start or drop a selection of several sentences"),
                translatable("select"),
            ),
            Shortcut(
                "f enter",
                "find",
                translatable("Find passages like the selected one"),
                translatable("find"),
            ),
        ]
    }

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._sentences = sentences_of(document)
        if not self._sentences:
            raise TextAlignError(tr("{document} has no text.", document=document.label))
        self._cursor = 0
        self._other_end: int | None = None
        self._view = TextView(classes="padded")

    def body(self) -> ComposeResult:
        yield self._view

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
        self._view.show(self._document.text, [(self._passage, "mark")], focus)
        self.show_heading()

    def show_heading(self) -> None:
        place = tr(
            "sentence {number} of 0:{count}", number=self._cursor, count=len(self._sentences)
        )
        self.heading.show(self._document.label, place)

    def action_select(self) -> None:
        self._other_end = self._cursor if self._other_end is None else None
        self.action_move(0)

    def action_find(self) -> None:
        start_find(self, self._passage.of(self._document.text), exclude=self._document.id)

"""A document sentence by sentence, from which a passage can be selected and looked for."""

from bisect import bisect_right
from typing import ClassVar

from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.model.documents import Document, Draft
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
            Shortcut(
                "I",
                "imported",
                translatable("Switch between the present text and the text as imported"),
                translatable("as imported"),
            ),
        ]
    }

    def __init__(self, document: Document, label: str, offset: int = 0) -> None:
        """The cursor starts on the sentence at this offset of the text."""
        super().__init__()
        self._document, self._label = document, label
        self._shown: Draft = document
        self._sentences = sentences_of(document)
        if not self._sentences:
            raise TextAlignError(tr("{document} has no text.", document=document.label))
        self._cursor = self._sentence_at(offset)
        self._other_end: int | None = None
        self._view = TextView(classes="padded")

    def body(self) -> ComposeResult:
        yield self._view

    def on_mount(self) -> None:
        self.action_move(0)

    def _sentence_at(self, offset: int) -> int:
        return bisect_right(self._sentences, offset, key=lambda sentence: sentence.end)

    @property
    def _passage(self) -> Span:
        other = self._cursor if self._other_end is None else self._other_end
        first, last = sorted((self._cursor, other))
        return Span(self._sentences[first].start, self._sentences[last].end)

    def action_move(self, items: int) -> None:
        count = len(self._sentences)
        self._cursor = max(0, min(self._cursor + items, count - 1))
        focus = self._sentences[self._cursor].start
        self._view.show(self._shown.text, [(self._passage, "mark")], focus)
        self.show_heading()

    def show_heading(self) -> None:
        place = tr(
            "sentence {number} of 0:{count}", number=self._cursor, count=len(self._sentences)
        )
        if self._shown is not self._document:
            place = f"[{tr('as imported')}] {place}"
        self.heading.show(self._label, place)

    def offers(self, action: str) -> bool:
        return action != "imported" or self._document.revision > 0

    def copied(self) -> str:
        return self._passage.of(self._shown.text)

    def on_text_view_pointed(self, event: TextView.Pointed) -> None:
        self.action_move(self._sentence_at(event.offset) - self._cursor)

    def action_imported(self) -> None:
        from textalign.operations.revising import as_imported

        if not self._document.revision:
            raise TextAlignError(tr("This text has not been changed since it was imported."))
        self._shown = (
            as_imported(self.corpus, self._document)
            if self._shown is self._document
            else self._document
        )
        self._sentences, self._other_end = sentences_of(self._shown), None
        self.action_move(0)

    def action_select(self) -> None:
        self._other_end = self._cursor if self._other_end is None else None
        self.action_move(0)

    def action_find(self) -> None:
        start_find(self, self.copied(), exclude=self._document.id)

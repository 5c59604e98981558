"""The words that correspond, and those that differ, in the Alignment screen's current row."""

from textalign.model.spans import Span
from textalign.model.word_alignment import WordPath
from textalign.operations.aligning import same_language
from textalign.review.edits import SIDES
from textalign.review.workbench import Workbench
from textalign_tui.background import Latest
from textalign_tui.screens.page import Page
from textalign_tui.screens.pair import PairScreen
from textalign_tui.widgets.columns import Columns

_LONGEST = 20_000
"""Characters a side. A longer row is linked only when its table is asked for."""


class WordLinks:
    def __init__(self, bench: Workbench, columns: Columns) -> None:
        self._bench, self._columns = bench, columns
        self._linking = Latest(columns)
        self._followed: tuple[Span | None, Span | None] = (None, None)

    def _texts(self, a: Span, b: Span) -> tuple[str, str]:
        return a.of(self._bench.documents[0].text), b.of(self._bench.documents[1].text)

    def _link(self, a: Span, b: Span) -> WordPath:
        from textalign.words.pairwise.links import link_words

        first, second = self._bench.documents
        return link_words(*self._texts(a, b), first.language, second.language)

    def follow(self) -> None:
        """Mark the cursor's row as soon as the cursor rests on it."""
        extent = a, b = self._bench.rows[self._columns.cursor].extent
        if extent == self._followed:
            return
        self._followed = extent
        self._columns.word_marks = ((), ())
        self._linking.drop()
        if not (a and b and same_language(*self._bench.documents)):
            return

        def show(path: WordPath) -> None:
            marks: tuple[list[tuple[Span, str]], list[tuple[Span, str]]] = ([], [])
            for column in path.columns:
                related = (column.similarity or 0) > 0
                for side, origin in zip(SIDES, (a.start, b.start), strict=True):
                    if (word := column[side]) and not column.identical:
                        span = Span(origin + word.start, origin + word.end)
                        marks[side].append((span, "mark" if related else "lone"))
            self._columns.word_marks = marks
            self._columns.redraw()

        if max(a.end - a.start, b.end - b.start) <= _LONGEST:
            self._linking.run(lambda _: self._link(a, b), show)

    def open_table(self, page: Page, a: Span, b: Span) -> None:
        names = [document.label for document in self._bench.documents]
        page.start_opening(
            "Aligning words",
            lambda *_: self._link(a, b),
            lambda path: PairScreen(names, self._texts(a, b), path),
        )

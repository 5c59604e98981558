"""The words that correspond, and those that differ, in the Alignment screen's current row."""

from collections.abc import Sequence

from textalign.errors import TextAlignError
from textalign.model.rows import SIDES
from textalign.model.spans import Span
from textalign.model.word_alignment import WordPath
from textalign.operations.correcting import link_row
from textalign.operations.linking import can_link
from textalign.wording import tr
from textalign_tui.alignment.cursor import RowCursor
from textalign_tui.alignment.table import RowTable
from textalign_tui.comparing.screen import PairScreen
from textalign_tui.shell.page import Page
from textalign_tui.widgets.latest_task import LatestTask

_LONGEST = 20_000
"""Characters a side. A longer row is linked only when its table is asked for."""


class WordLinks:
    def __init__(self, cursor: RowCursor, table: RowTable) -> None:
        self._table, self._linking = table, LatestTask(table)
        self.attach(cursor)

    def attach(self, cursor: RowCursor) -> None:
        self._cursor, self._bench = cursor, cursor.review
        self._followed: object = None

    def follow(self) -> None:
        """Mark the cursor's row as soon as the cursor rests on it."""
        extent = a, b = self._cursor.row.pairing
        if (extent, revisions := [d.revision for d in self._bench.documents]) == self._followed:
            return
        self._followed = extent, revisions
        self._table.cells.word_marks = ((), ())
        self._linking.drop()
        if not (a and b and can_link(*self._bench.documents)):
            return

        def show(path: WordPath) -> None:
            marks: tuple[list[tuple[Span, str]], list[tuple[Span, str]]] = ([], [])
            for column in path.columns:
                related = (column.similarity or 0) > 0
                for side, origin in zip(SIDES, (a.start, b.start), strict=True):
                    if (word := column[side]) and not column.identical:
                        span = Span(origin + word.start, origin + word.end)
                        marks[side].append((span, "mark" if related else "lone"))
            self._table.cells.word_marks = marks
            self._table.redraw()

        if max(a.end - a.start, b.end - b.start) <= _LONGEST:
            self._linking.run(lambda _: link_row(self._bench.documents, a, b), show)

    def open_table(self, page: Page, names: Sequence[str]) -> None:
        a, b = self._cursor.row.pairing
        if not (a and b):
            raise TextAlignError(tr("A gap has no words to compare."))
        texts = self._cursor.texts(self._cursor.index)
        page.start_opening(
            tr("Aligning words"),
            lambda *_: link_row(self._bench.documents, a, b),
            lambda path: PairScreen(names, texts, path),
        )

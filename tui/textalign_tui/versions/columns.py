"""What the pivot and each version show in one shared row."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.segment import Segment

from textalign.operations.standing import DOUBTFUL
from textalign.operations.versions.reviewing import VersionsReview
from textalign.wording import tr
from textalign_tui.alignment.cells import CellPainter
from textalign_tui.alignment.cursor import RowCursor
from textalign_tui.widgets.line_view import VERDICT_SIGNS, Line, LineView, fit, marked
from textalign_tui.widgets.wrap import wrap

_VERDICT_CELLS = 2


class ColumnLine(NamedTuple):
    segments: Line
    pair: int | None = None
    """The index in the version's run of the row that this line belongs to."""
    first: bool = False
    """Whether it is that row's first line."""


class ColumnPainter:
    """Lines of exactly the width asked for, made only as they are needed."""

    def __init__(
        self, review: VersionsReview, cursors: Sequence[RowCursor], view: LineView
    ) -> None:
        self._review, self._cursors, self._view = review, cursors, view
        self._cells = [CellPainter(cursor, view.colour) for cursor in cursors]

    def pivot(self, row: int, current: int, width: int) -> Iterator[ColumnLine]:
        """`current` is the version that the keys act on."""
        review, colour = self._review, self._view.colour
        if not (sentences := review.pivot_sentences(row)):
            [(k, index)] = [(k, index) for k in review.shown for index in review.pairs_in(row, k)]
            lines = self._cells[k].lines(index, review.versions[k].pivot_side, width - 1)
            yield from (ColumnLine(line.segments) for line in lines)
            return
        cursor, side, text = (
            self._cursors[current],
            review.versions[current].pivot_side,
            review.pivot.text,
        )
        own = cursor.row[side]
        marks = []
        if own and (own[0].start, own[-1].end) != (sentences[0].start, sentences[-1].end):
            marks = [(sentence, colour("mark")) for sentence in own]
        chosen = cursor.selection[1] if cursor.selection and cursor.selection[0] == side else None
        if chosen:
            marks.append((chosen, colour("chosen")))
        for sentence in sentences:
            for line in wrap(text, sentence, width - 1):
                sign = "∙" if len(sentences) > 1 and line.start == sentence.start else " "
                if chosen and chosen.start <= sentence.start < chosen.end:
                    sign = "▸"
                if cursor.pinned == (side, sentence):
                    sign = "@"
                yield ColumnLine(
                    [Segment(sign, colour("accent")), *marked(text, line, marks, width - 1)]
                )

    def version(self, row: int, k: int, width: int) -> Iterator[ColumnLine]:
        review = self._review
        if review.runs_into(row, k):
            remark = fit(f" ⇡ {tr('begins above')}", width)
            yield ColumnLine([Segment(remark, self._view.colour("dim"))])
        for index in review.pairs_in(row, k):
            lines = self._cells[k].lines(
                index, review.versions[k].own_side, max(width - 1 - _VERDICT_CELLS, 2)
            )
            for number, line in enumerate(lines):
                sign = Segment(" " * _VERDICT_CELLS) if number else self._verdict(k, index)
                yield ColumnLine([*line.segments, sign], index, not number)

    def _verdict(self, k: int, index: int) -> Segment:
        bench, warn = self._review.benches[k], self._view.colour("warn")
        judgement, confidence = bench.judgement(index), bench.rows[index].confidence
        if reopened := bench.reopened(index):
            return Segment("↺" + VERDICT_SIGNS[reopened.judgement.verdict], warn)
        if not judgement.verdict and confidence is not None and confidence < DOUBTFUL:
            return Segment("!*" if judgement.note else "! ", warn)
        return self._view.verdict_sign(judgement)

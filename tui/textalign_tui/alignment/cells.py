"""What one side of a row shows: its sentences, a gap, moved text, or words that have changed."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from textalign.model.revisions import Reopened
from textalign.model.rows import Row, SideIndex
from textalign.model.spans import Span
from textalign.wording import tr
from textalign_tui.alignment.cursor import RowCursor
from textalign_tui.reviewing.judging import VERDICT_NAMES
from textalign_tui.widgets.differences import differences
from textalign_tui.widgets.line_view import VERDICT_SIGNS, Line, Mark, fit, marked
from textalign_tui.widgets.wrap import wrap

WordMarks = tuple[Sequence[tuple[Span, str]], Sequence[tuple[Span, str]]]
"""For each side, spans of its text with the name of a colour."""


class CellLine(NamedTuple):
    segments: Line
    """A sign in one cell, and then the text."""
    sentence: Span | None = None


class CellPainter:
    """Makes lines only as they are asked for, so a very long row costs no more than a short one."""

    def __init__(self, cursor: RowCursor, colour: Callable[[str], Style]) -> None:
        self._cursor, self._bench, self._colour = cursor, cursor.review, colour
        self.word_marks: WordMarks = ((), ())
        """Those of the current row."""

    def lines(self, index: int, side: SideIndex, width: int) -> Iterator[CellLine]:
        row, is_current = self._bench.rows[index], index == self._cursor.position
        text = self._bench.documents[side].text
        marks = list(self.word_marks[side]) if is_current else []
        reopened = self._bench.reopened(index) if is_current else None
        removed: list[Span] = []
        if reopened and (span := row.pairing[side]):
            removed, added = differences(reopened.seen[side], span.of(text))
            marks = [(Span(span.start + a, span.start + b), "added") for a, b in added]
        if (selection := self._cursor.selection) and selection[0] == side:
            marks.append((selection[1], "chosen"))
        styles = [(span, self._colour(name)) for span, name in marks]
        for sentence in row[side]:
            for line in wrap(text, sentence, width):
                sign = self._sign(row, side, sentence, line.start == sentence.start)
                segments = [
                    Segment(sign, self._colour("accent")),
                    *marked(text, line, styles, width),
                ]
                yield CellLine(segments, sentence)
        if not row[side]:
            yield from self._empty_side(index, text, styles, width)
        if reopened and reopened.seen[side] != self._cursor.texts(index)[side]:
            yield from self._before(reopened, side, removed, width)

    def _sign(self, row: Row, side: SideIndex, sentence: Span, is_first_line: bool) -> str:
        cursor = self._cursor
        if (side, sentence) == cursor.pinned:
            return "@"
        if row == cursor.linking:
            return "="
        chosen = cursor.selection
        if chosen and chosen[0] == side and chosen[1].start <= sentence.start < chosen[1].end:
            return "▸"
        return "∙" if is_first_line and len(row[side]) > 1 else " "

    def _remark(self, words: str, colour: str, width: int) -> CellLine:
        return CellLine([Segment(f" {fit(words, width)}", self._colour(colour))])

    def _quoted(
        self, text: str, span: Span, marks: Sequence[Mark], width: int
    ) -> Iterator[CellLine]:
        """Words that are not the row's own, but help to judge it."""
        for line in wrap(text, span, width):
            styles = [(span, self._colour("dim")), *marks]
            yield CellLine([Segment(" "), *marked(text, line, styles, width)])

    def _empty_side(
        self, index: int, text: str, marks: Sequence[Mark], width: int
    ) -> Iterator[CellLine]:
        counterpart, other = self._bench.rows[index].partner, self._bench.partner(index)
        if counterpart is None or other is None:
            yield self._remark(tr("---- gap ----"), "warn", width)
            return
        arrow = "⇣" if other > index else "⇡"
        yield self._remark(
            f"{arrow} {tr('moved: row {number}', number=other + 1)}", "accent", width
        )
        yield from self._quoted(text, counterpart, marks, width)

    def _before(
        self, reopened: Reopened, side: SideIndex, removed: Sequence[Span], width: int
    ) -> Iterator[CellLine]:
        verdict, old = reopened.judgement.verdict, reopened.seen[side]
        remark = tr("It used to read:")
        if verdict:
            remark = tr(
                "Was {sign} {verdict}, as:",
                sign=VERDICT_SIGNS[verdict],
                verdict=tr(VERDICT_NAMES[verdict]),
            )
        yield self._remark(remark, "warn", width)
        marks = [(span, self._colour("removed")) for span in removed]
        yield from self._quoted(old, Span(0, len(old)), marks, width)

"""The rows of a sentence alignment in two columns, with the cursor's neighbours in view."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, pairwise, zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.message import Message

from textalign.model.rows import SIDE_NAMES, SIDES, Row
from textalign.model.spans import Span
from textalign.operations.standing import DOUBTFUL
from textalign.wording import tr
from textalign_tui.alignment.cells import CellPainter
from textalign_tui.alignment.cursor import RowCursor, Sentence
from textalign_tui.shell.settings import Settings
from textalign_tui.widgets.line_view import (
    VERDICT_SIGNS,
    Line,
    LineView,
    fit_apart,
    fit_right,
    fraction,
)

SCORES = ("all", "confidence", "none")
"""How many of a row's scores can be shown."""

_WIDE, _TALL = 110, 32
"""From this size on, all scores and the rules between rows are shown unless the user says not."""

_BRACKETS = {(True, True): "[", (True, False): "╭", (False, False): "│", (False, True): "╰"}
"""The sign that holds a row's lines together, by whether a line is its first and its last."""


class _TableLine(NamedTuple):
    segments: Line
    row: int
    sentences: Sequence[Span | None] = (None, None)


def _bulk(text: str) -> float:
    """About how many cells a text fills, judging by a sample from its middle."""
    sample = text[len(text) // 2 :][:1000]
    return max(len(text) * cell_len(sample) / max(len(sample), 1), 1)


class RowTable(LineView, can_focus=True):
    """The cursor's row stays at one height, so that the eyes need not move."""

    @dataclass
    class Pointed(Message):
        """The mouse asks for a row and perhaps one of its sentences."""

        index: int
        sentence: Sentence | None = None

    def __init__(self, cursor: RowCursor, names: Sequence[str], settings: Settings) -> None:
        """`names` head the two columns."""
        super().__init__()
        self._settings = settings
        self.attach(cursor, names)

    def attach(self, cursor: RowCursor, names: Sequence[str]) -> None:
        """Show the run that this cursor is in."""
        self._cursor, self._bench, self._names = cursor, cursor.review, names
        self.cells = CellPainter(cursor, self.colour)
        a, b = (_bulk(document.text) for document in self._bench.documents)
        # With widths in proportion to the texts, both sides of a row end on about the same line.
        self._share_of_a = min(max(a / (a + b), 0.38), 0.62)
        self._followed: Row | None = None
        self._scrolled = 0
        """Lines of the cursor's row that are above the screen."""
        self._overflows = False
        self._drawn: list[_TableLine] = []

    @property
    def scores(self) -> str:
        usual = "all" if self.size.width >= _WIDE else "confidence"
        return chosen if (chosen := self._settings.get("scores", usual)) in SCORES else usual

    @property
    def ruled(self) -> bool:
        return self._settings.get("rules", self.size.height >= _TALL)

    @property
    def _number_width(self) -> int:
        return len(str(len(self._bench.rows)))

    def _score_names(self) -> str:
        sure = fit_right(tr("sure"), 5)
        return {"all": f" n:m  {fit_right(tr('sim'), 4)}{sure}", "confidence": sure, "none": ""}[
            self.scores
        ]

    @property
    def _widths(self) -> tuple[int, int]:
        """Of the two texts: what the number, brackets, signs, scores and verdict leave."""
        room = self.size.width - self._number_width - cell_len(self._score_names()) - 10
        a = round(room * self._share_of_a)
        return max(a, 2), max(room - a, 2)

    def follow(self) -> None:
        """Redraw, with the selected sentence in view even if its row is taller than the screen."""
        cursor = self._cursor
        if self._bench.rows and cursor.row != self._followed:
            self._followed, self._scrolled = cursor.row, 0
        if cursor.selected:
            side, sentence = cursor.selected
            lines = enumerate(self.cells.lines(cursor.position, side, self._widths[side]))
            first = next((number for number, line in lines if line.sentence == sentence), 0)
            if not 0 <= first - self._scrolled < self.size.height * 2 // 3:
                self._scrolled = first
        self.redraw()

    def draw(self, width: int, height: int) -> Iterable[Line]:
        self._drawn = []
        if not self._bench.rows:
            return [
                [Segment(" " + tr("Neither text has a sentence in this run."), self.colour("dim"))]
            ]
        height, current = max(height - 1, 1), self._cursor.position
        listed = self._cursor.route.listed(current)
        place = bisect_left(listed, current)
        own = list(islice(self._row(current), self._scrolled, self._scrolled + height + 1))
        self._overflows = len(own) > height
        free = 0 if self._scrolled else max(height - len(own), 0)
        below: list[_TableLine] = []
        for after in range(place + 1, len(listed)):
            if len(below) >= height - len(own):
                break
            below += [*self._rule(current), *self._cropped(int(listed[after]), height)]
        # Near the end of the book, the rows above get the room that those below do not need.
        room_above = max(min(height // 3, free * 2 // 3), free - len(below))
        above: list[_TableLine] = []
        for before in reversed(range(place)):
            if len(above) >= room_above:
                break
            above[:0] = [*self._cropped(int(listed[before]), height), *self._rule(current)]
        self._drawn = (above[max(len(above) - room_above, 0) :] + own + below)[:height]
        lines = [line.segments for line in self._drawn]
        if self._overflows:
            more = Segment("  " + tr(".. the row goes on: j scrolls"))
            lines[-1] = self.highlighted([more], "cursor")
        return [self._header(), *lines]

    def _header(self) -> Line:
        line = [Segment(f" {'#':>{self._number_width}}", self.colour("dim"))]
        for side, width in zip(SIDES, self._widths, strict=True):
            line += [
                Segment(f" {SIDE_NAMES[side]} ", self.colour("key")),
                Segment(fit_apart(self._names, width)[side], self.colour("title")),
            ]
        return [*line, Segment(self._score_names(), self.colour("dim"))]

    def _rule(self, index: int) -> list[_TableLine]:
        return [
            _TableLine([Segment("─" * self.size.width, self.colour("rule"))], index)
        ] * self.ruled

    def _cropped(self, index: int, height: int) -> list[_TableLine]:
        """A neighbour may fill no more than half the screen."""
        most = max(height // 2, 2)
        lines = list(islice(self._row(index), most + 1))
        if len(lines) > most:
            more = [Segment(" "), Segment(" " * self._number_width + " ╰ ..", self.colour("dim"))]
            lines[most - 1 :] = [_TableLine(self._on_background(more, index), index)]
        return lines

    def _row(self, index: int) -> Iterator[_TableLine]:
        is_current, widths, digits = (
            index == self._cursor.position,
            self._widths,
            self._number_width,
        )
        frame = self.colour("title" if is_current else "dim")
        sides = zip_longest(*(self.cells.lines(index, side, widths[side]) for side in SIDES))
        for number, (cells, following) in enumerate(pairwise(chain(sides, [()]))):
            label = index + 1 if number == 0 else ""
            line = [
                Segment(">" if is_current else " ", frame),
                Segment(f"{label:>{digits}}", frame),
            ]
            for cell, width in zip(cells, widths, strict=True):
                line.append(Segment(f" {_BRACKETS[number == 0, not following]}", frame))
                line += cell.segments if cell else [Segment(" " * (width + 1))]
            if number == 0:
                line += self._figures(index)
            sentences = [cell.sentence if cell else None for cell in cells]
            yield _TableLine(self._on_background(line, index), index, sentences)

    def _figures(self, index: int) -> Line:
        row, scores, line = self._bench.rows[index], self.scores, []
        if scores == "all":
            pair = (
                [row, self._bench.rows[other]]
                if (other := self._bench.partner(index)) is not None
                else [row]
            )
            shape = ":".join(str(sum(len(part[side]) for part in pair)) for side in SIDES)
            line += [
                Segment(f" {shape:<5}"[:6], self.colour("dim" if shape == "1:1" else "accent")),
                Segment(f" {fraction(row.similarity)}", self.colour("dim")),
            ]
        if scores != "none":
            sure = tr("edit") if self._bench.is_handmade(index) else fraction(row.confidence)
            doubted = row.confidence is not None and row.confidence < DOUBTFUL
            line.append(Segment(fit_right(sure, 5), self.colour("warn" if doubted else "dim")))
        sign = self.verdict_sign(self._bench.judgement(index))
        if reopened := self._bench.reopened(index):
            sign = Segment("↺" + VERDICT_SIGNS[reopened.judgement.verdict], self.colour("warn"))
        return [*line, Segment(" "), sign]

    def _on_background(self, line: Line, index: int) -> Line:
        if index == self._cursor.position:
            return self.highlighted(line, "cursor")
        if index in self._cursor.range:
            return self.highlighted([Segment("|"), *line[1:]], "range")
        return self.highlighted(line, "stripe") if index % 2 and not self.ruled else line

    def scroll_lines(self, lines: int) -> None:
        if self._bench.rows and not (abs(lines) == 1 and self.scroll_within(lines)):
            self._cursor.go(self._cursor.neighbour(lines))

    def scroll_within(self, lines: int) -> bool:
        """Scroll inside a row taller than the screen. False if there is no more that way."""
        if not (self._overflows if lines > 0 else self._scrolled):
            return False
        self._scrolled = max(0, self._scrolled + lines * max(self.size.height // 2, 1))
        self.redraw()
        return True

    def on_click(self, event: events.Click) -> None:
        if 0 < event.y <= len(self._drawn):
            _, index, sentences = self._drawn[event.y - 1]
            side = SIDES[event.x >= self._number_width + 5 + self._widths[0]]
            sentence = sentences[side]
            self.post_message(self.Pointed(index, sentence and (side, sentence)))

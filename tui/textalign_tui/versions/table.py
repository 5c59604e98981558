"""The shared rows, with the versions side by side or one under another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.message import Message

from textalign.model.rows import SIDE_NAMES
from textalign.operations.versions.reviewing import VersionsReview
from textalign.wording import tr
from textalign_tui.alignment.cursor import RowCursor
from textalign_tui.versions.columns import ColumnLine, ColumnPainter
from textalign_tui.widgets.line_view import Line, LineView, fit, fit_apart

_NARROWEST = 21
"""Cells of a column. If the versions would get fewer, some are scrolled out of view."""
_LONGEST_NAME = 14


class _TableLine(NamedTuple):
    segments: Line
    row: int
    pairs: dict[int, int | None]
    """For each version on the line, the index of its pair there."""


class VersionTable(LineView, can_focus=True):
    @dataclass
    class Pointed(Message):
        """The mouse asks for one of a version's pairs."""

        version: int
        index: int

    def __init__(self, review: VersionsReview, cursors: Sequence[RowCursor]) -> None:
        super().__init__()
        self._review, self._cursors = review, cursors
        self._painter = ColumnPainter(review, cursors, self)
        self.current = review.shown[0]
        """The version that the keys act on."""
        self.stacked = False
        self._first_column = 0
        self._followed: object = None
        self._scrolled = 0
        """Lines scrolled by hand, within a row that is taller than the screen."""
        self._overflows = False
        self._drawn: list[_TableLine] = []

    @property
    def cursor(self) -> RowCursor:
        return self._cursors[self.current]

    @property
    def row(self) -> int:
        return self._review.row_of(self.current, self.cursor.index)

    @property
    def _digits(self) -> int:
        return len(str(max(len(bench.rows) for bench in self._review.benches)))

    @property
    def _room(self) -> int:
        return self.size.width - self._digits - 1

    def on_view(self) -> list[int]:
        """The versions that there is room for, the current one among them."""
        shown = self._review.shown
        count = len(shown) if self.stacked else max(self._room // _NARROWEST - 1, 1)
        at = shown.index(self.current)
        first = min(max(self._first_column, at + 1 - count), at)
        self._first_column = first = max(min(first, len(shown) - count), 0)
        return shown[first : first + count]

    def follow(self) -> None:
        if (place := (self.current, self.cursor.position, self.stacked)) != self._followed:
            self._followed, self._scrolled = place, 0
        self.redraw()

    def draw(self, width: int, height: int) -> Iterable[Line]:
        height, row = max(height - 1, 2), self.row
        lines, own = self._row(row), []
        for line in lines:
            own.append(line)
            if line.pairs.get(self.current) == self.cursor.position:
                break
        start = len(own) - 1
        own += islice(lines, self._scrolled + height + 1)
        mine = [
            n for n, line in enumerate(own) if line.pairs.get(self.current) == self.cursor.position
        ]
        top = max(min(start, mine[-1] + 2 - height), 0) if len(own) > height else 0
        own = own[top + self._scrolled :]
        is_last = self._review.pairs_in(row, self.current)[-1] == self.cursor.position
        self._overflows = len(own) > height and (
            is_last or mine[-1] - top - self._scrolled >= height - 1
        )
        free = 0 if top or self._scrolled else max(height - len(own), 0)
        below = list(islice(self._neighbours(range(row + 1, len(self._review.shared))), free))
        room_above = max(min(height // 3, free * 2 // 3), free - len(below))
        above = list(islice(self._neighbours(range(row - 1, -1, -1)), room_above))
        self._drawn = [*reversed(above), *own, *below][:height]
        drawn = [line.segments for line in self._drawn]
        if len(own) > height:
            drawn[-1] = self.highlighted(
                [Segment("  " + tr(".. the row goes on: j scrolls"))], "cursor"
            )
        return [self._header(), *drawn]

    def _neighbours(self, rows: range) -> Iterator[_TableLine]:
        """Lines away from the cursor's row, upwards if `rows` count down."""
        for row in rows:
            yield _TableLine([Segment("─" * self.size.width, self.colour("rule"))], row, {})
            yield from list(islice(self._row(row), self.size.height))[:: rows.step]

    def _title(self, k: int | None, name: str) -> Line:
        """The pivot and the current version have the letters that the correcting keys use."""
        version = self._review.versions[self.current]
        if k is None:
            key = SIDE_NAMES[version.pivot_side]
        elif k == self.current:
            key = SIDE_NAMES[version.own_side]
        else:
            key = " "
        colour = "title" if k in (None, self.current) else "dim"
        return [Segment(f" {key} ", self.colour("key")), Segment(name, self.colour(colour))]

    def _header(self) -> Line:
        review, line = self._review, [Segment(f" {'#':>{self._digits}}", self.colour("dim"))]
        if self.stacked:
            return line + self._title(None, fit(review.pivot_name, self._room - 3))
        on_view = self.on_view()
        width = self._room // (len(on_view) + 1) - 3
        before = review.shown.index(on_view[0])
        after = len(review.shown) - before - len(on_view)
        line += self._title(None, fit(review.pivot_name, width - 3 * bool(before)))
        line += [Segment(f"◂{before:<2}", self.colour("accent"))] * bool(before)
        names = fit_apart(review.names, width)
        for k in on_view:
            short = after and k == on_view[-1]
            line += self._title(k, fit_apart(review.names, width - 3)[k] if short else names[k])
        return line + [Segment(f"{after:>2}▸", self.colour("accent"))] * bool(after)

    def _row(self, row: int) -> Iterator[_TableLine]:
        """A line has the number of the current version's pair that starts on it."""
        is_current = row == self.row
        numbered = False
        for segments, cells in self._stacked(row) if self.stacked else self._side_by_side(row):
            own = cells.get(self.current)
            label = own.pair + 1 if own and own.first and own.pair is not None else ""
            sign = ">" if is_current and not numbered else " "
            numbered = True
            colour = self.colour("title" if is_current else "dim")
            yield _TableLine(
                [Segment(f"{sign}{label:>{self._digits}}", colour), *segments],
                row,
                {k: cell.pair for k, cell in cells.items()},
            )

    def _framed(self, k: int | None, cell: ColumnLine | None, width: int) -> Line:
        """A cell's line behind a bar, which is heavy beside the current pair."""
        if not cell:
            return [Segment("│" + " " * width, self.colour("rule"))]
        if k != self.current or cell.pair not in self.cursor.range:
            return [Segment("│", self.colour("rule")), *cell.segments]
        background = "cursor" if cell.pair == self.cursor.position else "range"
        line = self.highlighted([Segment("┃", self.colour("title")), *cell.segments], background)
        return Segment.adjust_line_length(line, width + 1)

    def _side_by_side(self, row: int) -> Iterator[tuple[Line, dict[int, ColumnLine]]]:
        on_view = self.on_view()
        width = max(self._room // (len(on_view) + 1) - 1, 5)
        columns = [self._painter.version(row, k, width) for k in on_view]
        for pivot, *cells in zip_longest(self._painter.pivot(row, self.current, width), *columns):
            line = self._framed(None, pivot, width)
            for k, cell in zip(on_view, cells, strict=True):
                line += self._framed(k, cell, width)
            yield line, {k: cell for k, cell in zip(on_view, cells, strict=True) if cell}

    def _stacked(self, row: int) -> Iterator[tuple[Line, dict[int, ColumnLine]]]:
        review = self._review
        for cell in self._painter.pivot(row, self.current, max(self._room, 5)):
            yield cell.segments, {}
        name_width = min(max(map(cell_len, review.names)), _LONGEST_NAME)
        names, width = fit_apart(review.names, name_width), max(self._room - name_width - 4, 5)
        for k in review.shown:
            for number, cell in enumerate(self._painter.version(row, k, width)):
                title = [Segment(" " * (name_width + 3))] if number else self._title(k, names[k])
                yield title + self._framed(k, cell, width), {k: cell}

    def scroll_within(self, lines: int) -> bool:
        """Scroll inside a row taller than the screen. False if there is no more that way."""
        if not (self._overflows if lines > 0 else self._scrolled):
            return False
        self._scrolled = max(0, self._scrolled + lines * max(self.size.height // 2, 1))
        self._overflows = False  # Until it has been drawn again.
        self.redraw()
        return True

    def scroll_lines(self, lines: int) -> None:
        if not (abs(lines) == 1 and self.scroll_within(lines)):
            self.cursor.go(self.cursor.neighbour(lines))

    def on_click(self, event: events.Click) -> None:
        if not 0 < event.y <= len(self._drawn):
            return
        _, row, pairs = self._drawn[event.y - 1]
        columns = [self.current, *self.on_view()]
        column = (event.x - self._digits - 1) // max(self._room // len(columns), 1)
        k = (
            next(iter(pairs), self.current)
            if self.stacked
            else columns[max(0, min(column, len(columns) - 1))]
        )
        index = pairs.get(k)
        self.post_message(
            self.Pointed(k, self._review.nearest_pair(row, k) if index is None else index)
        )

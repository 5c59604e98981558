"""The rows of a sentence alignment in two columns, with the cursor's neighbours in view."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest

from rich.segment import Segment
from textual import events
from textual.message import Message

from textalign.model.rows import SIDES, Row, SideIndex
from textalign.model.spans import Span
from textalign_tui.alignment.cursor import RowCursor
from textalign_tui.widgets.line_view import Line, LineView, Mark, fit, fraction, marked
from textalign_tui.widgets.wrap import wrap

_FIGURES = " n:m  sim sure   "
_BLANK = Segment(" ")

WordMarks = tuple[Sequence[tuple[Span, str]], Sequence[tuple[Span, str]]]


class RowTable(LineView, can_focus=True):
    """The cursor's row stays at one height, so that the eyes need not move."""

    @dataclass
    class Pointed(Message):
        """The mouse asks for a row and perhaps one of its sentences."""

        index: int
        sentence: tuple[SideIndex, Span] | None = None

    def __init__(self, cursor: RowCursor) -> None:
        super().__init__()
        self._cursor, self._route, self._bench = cursor, cursor.route, cursor.review
        self._followed: Row | None = None
        self.scrolled = 0
        """Lines of the cursor's row that are above the screen."""
        self.overflows = False
        self.word_marks: WordMarks = ((), ())
        self._targets: list[tuple[int, Sequence[Span | None]]] = []

    @property
    def _number_width(self) -> int:
        return len(str(len(self._bench.rows)))

    @property
    def _text_width(self) -> int:
        return max((self.size.width - self._number_width - len(_FIGURES) - 5) // 2, 2)

    def follow(self) -> None:
        """Redraw, with the selected sentence in view even if its row is taller than the screen."""
        if self._bench.rows and self._cursor.row != self._followed:
            self._followed, self.scrolled = self._cursor.row, 0
        self.redraw()
        if self._cursor.selected:
            side, sentence = self._cursor.selected
            lines = enumerate(self._wrapped(self._cursor.position, side))
            first = next(number for number, (owner, _) in lines if owner == sentence)
            if not 0 <= first - self.scrolled < self.size.height * 2 // 3:
                self.scrolled = first

    def draw(self, width: int, height: int) -> Iterable[Line]:
        self._targets = []
        if not self._bench.rows:
            return [[Segment(" Neither text has a sentence in this run.", self.colour("dim"))]]
        height -= 1
        listed = self._route.listed(self._cursor.position)
        place = bisect_left(listed, self._cursor.position)
        own = list(
            islice(self._row(self._cursor.position), self.scrolled, self.scrolled + height + 1)
        )
        self.overflows = len(own) > height
        room = max(height - len(own), 0) * (not self.scrolled)
        above: list[tuple[Line, int, Sequence[Span | None]]] = []
        for before in reversed(range(place)):
            if len(above) >= min(height // 3, room * 2 // 3):
                break
            above[:0] = self._cropped(int(listed[before]), height)
        lines = above[max(len(above) - min(height // 3, room * 2 // 3), 0) :] + own[:height]
        for after in range(place + 1, len(listed)):
            if len(lines) >= height:
                break
            lines += self._cropped(int(listed[after]), height)
        self._targets = [(index, owners) for _, index, owners in lines]
        drawn = [line for line, _, _ in lines[:height]]
        if self.overflows:
            drawn[-1] = self.highlighted([Segment("  .. the row goes on: j scrolls")], "cursor")
        return [self._header(), *drawn]

    def _header(self) -> Line:
        a, b = (
            fit(f"{name} {document.credit or document.title}", self._text_width)
            for name, document in zip("AB", self._bench.documents, strict=True)
        )
        return [Segment(f" {'#':>{self._number_width}}  {a}  {b}{_FIGURES}", self.colour("dim"))]

    def _cropped(self, index: int, height: int) -> list[tuple[Line, int, Sequence[Span | None]]]:
        """A neighbour may fill no more than half the screen."""
        most = max(height // 2, 2)
        lines = list(islice(self._row(index), most + 1))
        if len(lines) > most:
            more = [Segment(" " * (self._number_width + 3) + "..", self.colour("dim"))]
            lines[most - 1 :] = [(self._papered(more, index), index, (None, None))]
        return lines

    def _wrapped(self, index: int, side: SideIndex) -> Iterator[tuple[Span, Span]]:
        """Each line of one side, after the sentence that it belongs to."""
        text = self._bench.documents[side].text
        for sentence in self._bench.rows[index][side]:
            for line in wrap(text, sentence, self._text_width):
                yield sentence, line

    def _row(self, index: int) -> Iterator[tuple[Line, int, Sequence[Span | None]]]:
        marks = [self._marks(side) if index == self._cursor.position else [] for side in SIDES]
        sides = zip_longest(self._wrapped(index, 0), self._wrapped(index, 1))
        for number, parts in enumerate(sides):
            pointer = ">" if index == self._cursor.position else " "
            label = index + 1 if number == 0 else ""
            line = [Segment(pointer), Segment(f"{label:>{self._number_width}}", self.colour("dim"))]
            for side in SIDES:
                line += self._cell(index, side, parts[side], marks[side], first=number == 0)
            if number == 0:
                line += self._figures(index)
            yield self._papered(line, index), index, [part and part[0] for part in parts]

    def _marks(self, side: SideIndex) -> list[Mark]:
        return [(span, self.colour(name)) for span, name in self.word_marks[side]]

    def _cell(
        self,
        index: int,
        side: SideIndex,
        part: tuple[Span, Span] | None,
        marks: list[Mark],
        *,
        first: bool,
    ) -> Line:
        width = self._text_width
        if part is None:
            return [Segment(f"  {fit('---- gap ----' * first, width)}", self.colour("warn"))]
        sentence, line = part
        sign = " "
        if (side, sentence) == self._cursor.pinned:
            sign = "@"
        elif (side, sentence) == self._cursor.selected:
            sign = "▸"
        elif line.start == sentence.start and len(self._bench.rows[index][side]) > 1:
            sign = "∙"
        text = marked(self._bench.documents[side].text, line, marks, width)
        return [_BLANK, Segment(sign, self.colour("accent")), *text]

    def _figures(self, index: int) -> Line:
        row = self._bench.rows[index]
        shape = f"{len(row.a)}:{len(row.b)}"
        sure = "edit" if self._bench.is_handmade(index) else f" {fraction(row.confidence)}"
        doubted = row.confidence is not None and row.confidence < 0.8
        return [
            Segment(f" {shape:<5}"[:6], self.colour("dim" if shape == "1:1" else "accent")),
            Segment(fraction(row.similarity), self.colour("dim")),
            Segment(f" {sure} ", self.colour("warn" if doubted else "dim")),
            self.verdict_sign(self._bench.judgement(index)),
        ]

    def _papered(self, line: Line, index: int) -> Line:
        if index == self._cursor.position:
            return self.highlighted(line, "cursor")
        if index in self._cursor.range:
            return self.highlighted([Segment("|"), *line[1:]], "range")
        return self.highlighted(line, "stripe") if index % 2 else line

    def scroll_lines(self, lines: int) -> None:
        if self.scroll_within(lines):
            return
        self.post_message(self.Pointed(self._cursor.neighbour(lines)))

    def scroll_within(self, lines: int) -> bool:
        """Scroll inside a row taller than the screen. False if there is no more that way."""
        if not (self.overflows if lines > 0 else self.scrolled):
            return False
        self.scrolled = max(0, self.scrolled + lines * max(self.size.height // 2, 1))
        self.redraw()
        return True

    def on_click(self, event: events.Click) -> None:
        if 0 < event.y <= len(self._targets):
            index, owners = self._targets[event.y - 1]
            side = SIDES[event.x >= self._number_width + 3 + self._text_width]
            owner = owners[side]
            self.post_message(self.Pointed(index, owner and (side, owner)))

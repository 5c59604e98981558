"""A grid of terminal cells to draw on, with lines of Braille dots, two by four to a cell."""

from collections.abc import Iterator

from rich.cells import get_character_cell_size
from rich.segment import Segment
from rich.style import Style

from textalign_tui.printable import one_line
from textalign_tui.widgets.line_view import Line

Point = tuple[float, float]
"""Across and down, each from 0 to 1."""

_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.backgrounds: dict[tuple[int, int], Style] = {}
        self._dots: dict[tuple[int, int], tuple[int, Style]] = {}
        self._letters: dict[tuple[int, int], tuple[str, Style]] = {}

    def cell(self, point: Point) -> tuple[int, int]:
        x, y = self._dot(point)
        return x // 2, y // 4

    def _dot(self, point: Point) -> tuple[int, int]:
        width, height = self.width * 2, self.height * 4
        return min(int(point[0] * width), width - 1), min(int(point[1] * height), height - 1)

    def line(self, start: Point, end: Point, style: Style, *, thick: bool = False) -> None:
        """A thick line fills the cells that it crosses, and so stands out without colour."""
        (x0, y0), (x1, y1) = self._dot(start), self._dot(end)
        steps = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(steps + 1):
            x, y = x0 + round((x1 - x0) * step / steps), y0 + round((y1 - y0) * step / steps)
            dots, _ = self._dots.get((x // 2, y // 4), (0, style))
            self._dots[x // 2, y // 4] = 0xFF if thick else dots | _DOTS[y % 4][x % 2], style

    def write(self, x: int, y: int, text: str, style: Style) -> bool:
        """Write the text whole, unless it would leave the canvas or cover other text."""
        cells: list[str] = []
        for character in one_line(text):
            cells += [character, ""][: get_character_cell_size(character)]
        places = [(x + offset, y) for offset in range(len(cells))]
        if x < 0 or x + len(cells) > self.width or any(p in self._letters for p in places):
            return False
        self._letters.update((place, (c, style)) for place, c in zip(places, cells, strict=True))
        return True

    def lines(self) -> Iterator[Line]:
        for y in range(self.height):
            yield [self._segment((x, y)) for x in range(self.width)]

    def _segment(self, place: tuple[int, int]) -> Segment:
        background = self.backgrounds.get(place, Style())
        if place in self._letters:
            text, style = self._letters[place]
        elif place in self._dots:
            dots, style = self._dots[place]
            text = chr(0x2800 + dots)
        else:
            return Segment(" ", background)
        return Segment(text, background + style)

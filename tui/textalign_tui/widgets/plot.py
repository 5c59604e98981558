"""Paths through the matrix of A by B, with a cursor."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from rich.style import Style
from textual.color import Color

from textalign.wording import tr
from textalign_tui.widgets.canvas import Canvas, Point
from textalign_tui.widgets.latest_task import LatestTask
from textalign_tui.widgets.line_view import Line, LineView

Cells = Sequence[tuple[int, int]]
Grid = list[list[float]]


class PathPlot(LineView):
    """A runs down and B across. `thin` is the global path; `thick` are the local ones."""

    def __init__(
        self,
        shape: tuple[int, int],
        thin: Cells,
        thick: Sequence[Cells] = (),
        grid: Callable[[int, int], Grid] | None = None,
    ) -> None:
        super().__init__(classes="pane")
        self._shape, self._thin, self._thick, self._reduce = shape, thin, thick, grid
        self._grid: Grid = []
        self._reducing = LatestTask(self)
        self._cursor = (0, 0)
        self.translate()

    def translate(self) -> None:
        self.border_title = tr("A↓ B→  ⣿ local ⢄ global") if self._thick else "A↓ B→"

    def point_at(self, cell: tuple[int, int]) -> None:
        self._cursor = cell
        self.redraw()

    def on_resize(self) -> None:
        def show(grid: Grid) -> None:
            self._grid = grid
            self.redraw()

        width, height = self.size
        if (reduce := self._reduce) and width and height:
            self._reducing.run(lambda _: reduce(height, width), show)

    def _point(self, cell: tuple[int, int]) -> Point:
        rows, columns = self._shape
        return (max(cell[1], 0) + 0.5) / max(columns, 1), (max(cell[0], 0) + 0.5) / max(rows, 1)

    def draw(self, width: int, height: int) -> Iterator[Line]:
        canvas = Canvas(width, height)
        if grid := self._grid:
            _, paper = self.background_colors
            colour = Color.parse(self.app.theme_variables["primary"])
            shades = [Style(bgcolor=paper.blend(colour, step / 16).rich_color) for step in range(9)]
            for y in range(height):
                row = grid[y * len(grid) // height]
                for x in range(width):
                    canvas.backgrounds[x, y] = shades[round(row[x * len(row) // width] ** 2 * 8)]
        for path, thick in [(self._thin, False), *((path, True) for path in self._thick)]:
            # A book's path has far more cells than the screen has dots.
            points = [self._point(cell) for cell in (*path[:: len(path) // 500 + 1], *path[-1:])]
            for start, end in pairwise(points):
                canvas.line(start, end, self.colour("warn") if thick else Style(), thick=thick)
        canvas.write(*canvas.cell(self._point(self._cursor)), "@", Style(bold=True, reverse=True))
        return canvas.lines()

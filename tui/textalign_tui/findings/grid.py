"""The widget that shows who shares with whom, with a cursor on a cell."""

from collections.abc import Iterator

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.message import Message

from textalign.model.sharing import Measure, SharingTable
from textalign.wording import tr
from textalign_tui.printable import one_line
from textalign_tui.widgets.line_view import Line, LineView, fit, fit_apart, fit_right
from textalign_tui.widgets.lists import VirtualList

_HEAD, _TEXTS = 3, 7
"""The most lines of a column's name, and the width of the count of a row's texts."""


def _folded(name: str, width: int) -> list[str]:
    """On lines of about equal length, so that 萩原朔太郎 does not end in a line of its own."""
    lines = len(chop_cells(name, width))
    widths = range(2, width + 1)
    return next(parts for w in widths if len(parts := chop_cells(name, w)) <= lines)


class Grid(LineView, can_focus=True):
    """It draws only the cells on view."""

    class Moved(Message):
        """The cursor has moved, or the table has changed."""

    row = column = _top = _left = 0

    def __init__(self, table: SharingTable, measure: Measure) -> None:
        super().__init__()
        self.styles.height = "3fr"
        self.show(table, measure)

    def show(self, table: SharingTable, measure: Measure) -> None:
        self._table, self._measure = table, measure
        self._widest_row = max(map(cell_len, [table.field, *(g.label for g in table.rows)]))
        widths = sorted(cell_len(group.label) for group in table.columns) or [0]
        self._widest_column, self._usual_column = widths[-1], widths[len(widths) * 3 // 4]
        self._digits = max((len(cell.shown(measure)) for cell in table.cells.values()), default=1)
        self.styles.max_height = len(table.rows) + _HEAD
        self.go(self.row, self.column)

    def go(self, row: int, column: int) -> None:
        self.row = max(0, min(row, len(self._table.rows) - 1))
        self.column = max(0, min(column, len(self._table.columns) - 1))
        self.redraw()
        self.post_message(self.Moved())

    def scroll_lines(self, lines: int) -> None:
        self.go(self.row + lines, self.column)

    def _sizes(self) -> tuple[int, int, int]:
        """The widths of the rows' names and of a cell, and the lines of the columns' names."""
        names = min(self._widest_row, self.size.width // 4)
        room = (self.size.width - names - _TEXTS - 3) // max(len(self._table.columns), 1) - 1
        # An even width holds whole Japanese characters.
        least = max(4, self._digits, min(-(-self._usual_column // _HEAD), 10))
        cell = max(least + least % 2, min(room - room % 2, self._widest_column))
        return names, cell + 1, max(1, min(_HEAD, -(-self._widest_column // cell)))

    def draw(self, width: int, height: int) -> Iterator[Line]:
        table, dim = self._table, self.colour("dim")
        names, cell, head = self._sizes()
        across, down = max((width - names - _TEXTS - 3) // cell, 1), max(height - head, 1)
        self._left = min(max(self._left, self.column + 1 - across), self.column)
        self._top = min(max(self._top, self.row + 1 - down), self.row)
        columns = range(len(table.columns))[self._left : self._left + across]
        rows = range(len(table.rows))[self._top : self._top + down]
        heads = fit_apart([table.columns[k].label for k in columns], (cell - 1) * head)
        chopped = [_folded(one_line(name).rstrip(), cell - 1)[:head] for name in heads]
        for y in range(-head, 0):
            start = fit(table.field, names) + fit_right(tr("texts"), _TEXTS) if y == -1 else ""
            before = "‹" if self._left and y == -1 else " "
            after = "›" * (columns.stop < len(table.columns) and y == -1)
            line = [Segment(f" {fit(start, names + _TEXTS)}{before}", dim)]
            for column, parts in zip(columns, chopped, strict=True):
                style = self.colour("chosen" if column == self.column else "accent")
                line.append(Segment(fit_right(parts[y] if -y <= len(parts) else "", cell), style))
            yield [*line, Segment(after)]
        labels = fit_apart([table.rows[row].label for row in rows], names)
        for row, label in zip(rows, labels, strict=True):
            is_cursor = row == self.row
            line = [
                Segment(">" if is_cursor else " "),
                Segment(label, self.colour("chosen" if is_cursor else "accent")),
                Segment(fit_right(f"{table.rows[row].texts:,}", _TEXTS) + " ", dim),
                *(self._cell(row, column, cell) for column in columns),
            ]
            yield self.highlighted(line, "stripe") if is_cursor else line

    def _cell(self, row: int, column: int, width: int) -> Segment:
        cell = self._table.cell(row, column)
        style = Style(bold=True) if cell.families else self.colour("dim")
        if (row, column) == (self.row, self.column):
            style = self.colour("word")
        return Segment(fit_right(cell.shown(self._measure) if cell.families else ".", width), style)

    def on_click(self, event: events.Click) -> None:
        names, cell, head = self._sizes()
        if event.chain > 1:
            self.post_message(VirtualList.Chosen())
        elif (at := event.get_content_offset(self)) and at.y >= head:
            across = max(at.x - names - _TEXTS - 2, 0) // cell
            self.go(self._top + at.y - head, self._left + across)

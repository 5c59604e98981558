"""The Report screen."""

from collections.abc import Iterator
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.app import ComposeResult
from textual.strip import Strip

from textalign.model.verdicts import DEFAULT_REVIEWER
from textalign.operations.reporting import LEGEND, Report, build_report
from textalign_tui.keys import key
from textalign_tui.printable import aligned_lines
from textalign_tui.screens.page import Page
from textalign_tui.widgets.sheet import Line, Sheet, fit


class Tables(Sheet):
    """Lines that may be wider and longer than the screen."""

    def __init__(self, report: Report) -> None:
        super().__init__(classes="padded")
        self._report = report
        self._text: list[tuple[str, bool]] = [("", False)]
        self._top = self._left = 0

    def on_resize(self) -> None:
        self._text = []
        for title, header, rows in self._report.tables():
            # The names of works give way to the figures, up to a point.
            excess = max(map(cell_len, aligned_lines(header, rows))) - self.size.width
            room = max(min(max(cell_len(row[0]) for row in rows), 60) - max(excess, 0), 24)
            lines = aligned_lines(header, [[fit(row[0], room).rstrip(), *row[1:]] for row in rows])
            self._text += [(title, True), *((line, False) for line in lines), ("", False)]
        nothing = "There is no sentence run yet. Go back, and press a to align two texts."
        self._text += [(line, False) for line in (LEGEND if self._report.lines else [nothing])]
        self.redraw()

    def wheel(self, lines: int) -> None:
        self._top = max(0, min(self._top + lines, len(self._text) - self.size.height))
        self.redraw()

    def pan(self, cells: int) -> None:
        widest = max(cell_len(text) for text, _ in self._text)
        self._left = max(0, min(self._left + cells, widest - self.size.width))
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Line]:
        for text, is_title in self._text[self._top : self._top + height]:
            whole = Strip([Segment(text, Style(bold=is_title))])
            if whole.cell_length > self._left + width:
                yield [*whole.crop(self._left, self._left + width - 2), Segment(" >")]
            else:
                yield list(whole.crop(self._left))


class ReportScreen(Page):
    BINDINGS: ClassVar = [
        key("l right", "pan(20)", "Scroll right", "right"),
        key("h left", "pan(-20)", "Scroll left", "left"),
    ]

    def __init__(self, report: Report) -> None:
        super().__init__()
        self._tables = Tables(report)
        self.heading.show("Report")

    def body(self) -> ComposeResult:
        yield self._tables

    def action_move(self, items: int) -> None:
        self._tables.wheel(items)

    def action_pan(self, cells: int) -> None:
        self._tables.pan(cells)


def open_report(page: Page) -> None:
    # A named reviewer is to judge blind, and so sees only their own counts.
    reviewer = None if page.shell.reviewer == DEFAULT_REVIEWER else page.shell.reviewer
    page.start_opening("Counting", lambda corpus, _: build_report(corpus, reviewer), ReportScreen)

"""The Report screen."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.app import ComposeResult
from textual.strip import Strip

from textalign.model.verdicts import DEFAULT_REVIEWER
from textalign.operations.report_tables import (
    Table,
    habits_figure,
    translator_tables,
    verdict_tables,
)
from textalign.operations.reporting import Report, build_report
from textalign.wording import tr, translatable
from textalign_tui.dialogs.saving_lists import ask_figure
from textalign_tui.printable import aligned_lines, one_line
from textalign_tui.shell.footer import KeyFooter
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import MOVING, Page
from textalign_tui.shell.selection import Selection
from textalign_tui.widgets.line_view import Line, LineView, fit
from textalign_tui.widgets.wrap import wrapped

_BOLD, _DIM, _PLAIN = Style(bold=True), Style(dim=True), Style()
_BESIDE_THE_BARS = 23
_NARROWEST_NAME = 14


def _lines_of(table: Table, width: int) -> Iterator[tuple[str, Style]]:
    """The names in the first column give way to the figures, up to a point."""
    rest = aligned_lines(table.header[1:], (row[1:] for row in table.rows))
    room = max(min(width - max(map(cell_len, rest)) - 2, 60), _NARROWEST_NAME)
    rows = ([fit(name, room).rstrip(), *figures] for name, *figures in table.rows)
    header, *lines = aligned_lines(table.header, rows)
    yield one_line(table.title), _BOLD
    yield header, _DIM
    yield from ((line, _PLAIN) for line in lines)
    for sentence in table.legend:
        yield from _wrapped(sentence, width)
    yield "", _PLAIN


def _wrapped(sentence: str, width: int) -> Iterator[tuple[str, Style]]:
    return ((line, _DIM) for line in wrapped(sentence, width))


class ReportView(LineView):
    """All the tables, one under another. A Bible has thousands of lines of chapters."""

    DEFAULT_CSS = "ReportView { height: 1fr; padding: 0 1; }"

    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report = report
        self._text: list[tuple[str, Style]] = []
        self._top = self._left = 0
        self.is_too_wide = False

    def on_resize(self) -> None:
        self.translate()
        self.screen.query_one(KeyFooter).update()

    def translate(self) -> None:
        width = max(self.size.width, 2 * _BESIDE_THE_BARS)
        bars = width - _BESIDE_THE_BARS
        tables = verdict_tables(self._report)
        tables += translator_tables(self._report.translators, detail=True, bars=bars)
        self._text = [line for table in tables for line in _lines_of(table, width)]
        if not tables:
            nothing = tr("Nothing to report yet. Align two texts, or judge the matches of a scan.")
            self._text = list(_wrapped(nothing, width))
        self.scroll_lines(0)
        self.pan(0)

    def scroll_lines(self, lines: int) -> None:
        self._top = max(0, min(self._top + lines, len(self._text) - self.size.height))
        self.redraw()

    def go_to_table(self, direction: int) -> None:
        titles = [n - self._top for n, (_, style) in enumerate(self._text) if style is _BOLD]
        self.scroll_lines(min((n for n in titles if n * direction > 0), key=abs, default=0))

    def pan(self, cells: int) -> None:
        widest = max((cell_len(text) for text, _ in self._text), default=0)
        self.is_too_wide = widest > self.size.width
        self._left = max(0, min(self._left + cells, widest - self.size.width))
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Line]:
        for text, style in self._text[self._top : self._top + height]:
            whole = Strip([Segment(text, style)])
            if whole.cell_length > self._left + width:
                yield [*whole.crop(self._left, self._left + width - 2), Segment(" >")]
            else:
                yield list(whole.crop(self._left))


class ReportScreen(Page):
    KEYS: ClassVar = {
        MOVING: [
            Shortcut("n", "table(1)", translatable("Go to the next table"), translatable("next")),
            Shortcut("N", "table(-1)", translatable("Go to the previous table")),
            Shortcut("l right", "pan(20)", translatable("Scroll right"), translatable("right")),
            Shortcut("h left", "pan(-20)", translatable("Scroll left"), translatable("left")),
        ],
        translatable("Figure"): [
            Shortcut(
                "e",
                "save",
                translatable("Save the plot as SVG, PDF or PNG"),
                translatable("save plot"),
            )
        ],
    }

    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report, self._view = report, ReportView(report)
        self.show_heading()

    def show_heading(self) -> None:
        self.heading.show(tr("Report"))

    def body(self) -> ComposeResult:
        yield self._view

    def offers(self, action: str) -> bool:
        return self._view.is_too_wide or not action.startswith("pan")

    def action_move(self, items: int) -> None:
        self._view.scroll_lines(items)

    def action_table(self, direction: int) -> None:
        self._view.go_to_table(direction)

    def action_pan(self, cells: int) -> None:
        self._view.pan(cells)

    async def action_save(self) -> None:
        await ask_figure(self, "translators.svg", habits_figure(self._report.translators))


async def open_report(page: Page, selection: Selection) -> None:
    report_on(page, selection.batch.ids if selection.batch else ())


def report_on(page: Page, runs: Sequence[int]) -> None:
    """Open the Report of these runs, or of all if there are none."""
    # A named reviewer is to judge blind, and so sees only their own counts.
    reviewer = None if page.shell.reviewer == DEFAULT_REVIEWER else page.shell.reviewer
    page.start_opening(
        tr("Counting"), lambda corpus, _: build_report(corpus, reviewer, runs), ReportScreen
    )

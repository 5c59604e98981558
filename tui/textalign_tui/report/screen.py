"""The Report screen."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import ScrollableContainer
from textual.content import Content
from textual.widgets import DataTable, Static

from textalign.model.verdicts import DEFAULT_REVIEWER
from textalign.operations.reporting import LEGEND, Report, build_report
from textalign.wording import tr, translatable
from textalign_tui.printable import one_line
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import MOVING, Page
from textalign_tui.shell.selection import Selection
from textalign_tui.widgets.line_view import fit


class ReportScreen(Page):
    DEFAULT_CSS = """
    ReportScreen ScrollableContainer { padding: 0 1; scrollbar-size: 1 1; }
    ReportScreen DataTable { width: auto; height: auto; max-height: 9999; margin-bottom: 1; }
    ReportScreen .title { text-style: bold; }
    """
    KEYS: ClassVar = {
        MOVING: [
            Shortcut("l right", "pan(20)", translatable("Scroll right"), translatable("right")),
            Shortcut("h left", "pan(-20)", translatable("Scroll left"), translatable("left")),
        ]
    }

    def __init__(self, report: Report) -> None:
        super().__init__()
        self._report = report
        self._box = ScrollableContainer(can_focus=False)
        self.show_heading()

    def show_heading(self) -> None:
        self.heading.show(tr("Report"))

    def body(self) -> ComposeResult:
        with self._box:
            for title, header, rows in self._report.tables():
                yield Static(Content(one_line(title)), classes="title")
                table = DataTable[Text](show_cursor=False)
                table.can_focus = False
                table.add_columns(*(Text(one_line(name)) for name in header))
                # The names of works give way to the figures.
                room = max(self.app.size.width // 3, 24)
                for name, *figures in rows:
                    table.add_row(
                        Text(fit(name, room).rstrip()), *(Text(one_line(str(f))) for f in figures)
                    )
                yield table
            nothing = translatable(
                "There is no sentence run yet. Go back, and press a to align two texts."
            )
            yield Static(Content("\n".join(map(tr, LEGEND if self._report.lines else [nothing]))))

    def action_move(self, items: int) -> None:
        self._box.scroll_relative(y=items, animate=False, immediate=True)

    def action_pan(self, cells: int) -> None:
        self._box.scroll_relative(x=cells, animate=False, immediate=True)


async def open_report(page: Page, selection: Selection) -> None:
    # A named reviewer is to judge blind, and so sees only their own counts.
    reviewer = None if page.shell.reviewer == DEFAULT_REVIEWER else page.shell.reviewer
    page.start_opening(
        tr("Counting"), lambda corpus, _: build_report(corpus, reviewer), ReportScreen
    )

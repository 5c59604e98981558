"""The path of a whole sentence alignment, on which long gaps show at a glance."""

from typing import ClassVar

from textual.app import ComposeResult

from textalign.model.rows import beads_of
from textalign.operations.correcting import Workbench
from textalign.wording import tr, translatable
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.widgets.plot import PathPlot


class PlotScreen(Page):
    """Its answer is the row to go to."""

    KEYS: ClassVar = {
        translatable("Plot"): [
            Shortcut(
                "enter",
                "choose",
                translatable("Go to the row under the cursor"),
                translatable("go there"),
            )
        ]
    }

    def __init__(self, bench: Workbench, cursor: int) -> None:
        super().__init__()
        beads = beads_of(bench.rows)
        self._run_name, self._cursor = bench.run.name, cursor
        self._cells = [(bead.a.start, bead.b.start) for bead in beads]
        self._plot = PathPlot((beads[-1].a.stop, beads[-1].b.stop), self._cells)

    def body(self) -> ComposeResult:
        yield self._plot

    def on_mount(self) -> None:
        self.action_move(0)

    def action_move(self, items: int) -> None:
        rows = len(self._cells)
        self._cursor = max(0, min(self._cursor + items * (rows // 100 + 1), rows - 1))
        self._plot.point_at(self._cells[self._cursor])
        self.show_heading()

    def show_heading(self) -> None:
        place = tr("row {number} of {count}", number=self._cursor + 1, count=len(self._cells))
        self.heading.show(self._run_name, place)

    def action_choose(self) -> None:
        self.dismiss(self._cursor)

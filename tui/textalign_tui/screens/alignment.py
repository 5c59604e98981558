"""The Alignment screen: reading and judging the rows of a sentence run."""

from typing import Any, ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.containers import Horizontal

from textalign.errors import TextAlignError
from textalign.operations.aligning import UNRELATED
from textalign.review.overview import KINDS
from textalign.review.route import DIFFERENCES, LEAST_SURE, READING, SAMPLE, Route
from textalign.review.workbench import Workbench
from textalign.store.runs import all_runs
from textalign_tui.keys import key
from textalign_tui.screens.form import Field, Form, Values, number
from textalign_tui.screens.plot import PlotScreen
from textalign_tui.screens.reviewing import ReviewPage
from textalign_tui.screens.word_links import WordLinks
from textalign_tui.widgets.columns import Columns
from textalign_tui.widgets.strip import BookStrip


class AlignmentScreen(ReviewPage):
    HINT = (
        "n:m counts a row's sentences; sim is their similarity; sure is the probability that the"
        " row is right. ✓ correct, ~ coarse, ✗ wrong, ? unsure, b accepted in bulk, * has a note."
        " In the current row, underlined words correspond but differ, and bold words have no"
        " partner. The strip on the right is the whole book: fuller is less sure."
    )

    BINDINGS: ClassVar = [
        key("o", "order", "Switch between reading order and least sure first", "order"),
        key("N", "jump('wrong')", "Go to the next wrong row"),
        key("G", "jump('gap')", "Go to the next gap"),
        key("X", "jump('non-1:1')", "Go to the next row that is not 1:1"),
        key("f", "filter", "List only rows of one kind"),
        key("v", "range", "Start or drop a range of rows"),
        key("Y", "accept", "Accept in bulk: the range, or all rows above a confidence"),
        key("R", "sample", "Review a random sample, to measure accuracy"),
        key("D", "compare", "Review only the rows where another run differs"),
        key("w enter", "words", "Open the row's word table"),
        key("P", "plot", "Plot the path of the whole alignment"),
    ]

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.bench = bench
        self.route = Route(bench)
        self.columns = Columns(self.route)
        self._strip = BookStrip(bench, self.columns)
        self._links = WordLinks(bench, self.columns)
        self.route.resume(self._saved_place)
        self.columns.cursor = max(0, min(self._saved_place.get("row", 0), len(bench.rows) - 1))

    def body(self) -> ComposeResult:
        yield Horizontal(self.columns, self._strip)

    def on_mount(self) -> None:
        self.columns.focus()
        self.go(self.columns.cursor)
        if not self.bench.run.summary.get("corresponds", True):
            self.say(UNRELATED, error=True)

    @property
    def index(self) -> int:
        if not self.bench.rows:
            raise TextAlignError("This run has no rows.")
        return self.columns.cursor

    def go(self, index: int) -> None:
        columns = self.columns
        if index != columns.cursor:
            columns.scrolled = 0
        columns.cursor, columns.selected = index, None
        if self.bench.rows:
            self._links.follow()
        self.redraw()
        self.show_note()

    def redraw(self) -> None:
        self.columns.redraw()
        self._strip.redraw()
        overview, route, total = self.bench.overview, self.route, len(self.bench.rows)
        judged = f"{total - overview.count(None)}/{total} judged"
        if route.is_chosen:
            chosen = route.chosen_tally()
            judged = f"{chosen.inspected}/{chosen.total} judged"
        figures = self.figures(judged, overview.count)
        mode = f"{route.order}, {route.kind} only" if route.kind else route.order
        self.heading.show(f"{self.bench.run.name}  {self.bench.run.engine}", f"[{mode}] {figures}")

    def place(self) -> dict[str, Any]:
        return {"row": self.columns.cursor, **self.route.place()}

    def holds(self, index: int, query: str) -> bool:
        return self.route.holds(index, query)

    def catch_up(self) -> None:
        if not self.bench.rows:
            return
        cursor = min(self.index, len(self.bench.rows) - 1)
        row = self.bench.rows[cursor]
        if self.bench.refresh() or cursor != self.index:
            found = self.bench.index_of(row)
            self.go(min(cursor, len(self.bench.rows) - 1) if found is None else found)

    def on_columns_pointed(self, event: Columns.Pointed) -> None:
        if 0 <= event.index < len(self.bench.rows):
            self.go(event.index)
            if (
                event.sentence
                and event.sentence[1] in self.bench.rows[event.index][event.sentence[0]]
            ):
                self.columns.selected = event.sentence

    def action_move(self, items: int) -> None:
        if self.bench.rows and not (abs(items) == 1 and self.columns.scroll_within(items)):
            self.go(self.columns.neighbour(items))

    def action_turn(self, direction: int) -> None:
        if not self.columns.scroll_within(direction):
            self.action_move(direction * max(self.columns.size.height // 4, 2))

    def advance(self) -> None:
        self._go_on(self.route.after_verdict(self.index))

    def action_next_open(self) -> None:
        self._go_on(self.route.next_open(self.index))

    def _go_on(self, index: int | None) -> None:
        route = self.route
        if index is not None:
            self.go(index)
        elif route.is_chosen and (chosen := route.chosen_tally()).inspected < chosen.total:
            left = chosen.total - chosen.inspected
            self.say(f"{left} of these rows were replaced by re-aligning. Undo that to judge them.")
        elif route.order == SAMPLE:
            self.say("The sample is complete. The Report (r in the Library) gives its accuracy.")
        elif route.order == DIFFERENCES:
            self.say(f"Done here. Press D in run {route.other_run} too, then see the Report.")
        elif left := self.bench.overview.count(None):
            self.say(f"That was the last. {left} rows have no verdict: Space goes to the next.")
        else:
            self.say("Every row has a verdict. Press e to export.")

    def action_order(self) -> None:
        if self.route.order != READING:
            self.route.order = READING
        elif np.isnan(self.bench.overview.confidence).all():
            raise TextAlignError(
                f"The rows of this {self.bench.run.method} run have no confidence."
            )
        else:
            self.route.order = LEAST_SURE
            self.action_next_open()
        self.redraw()

    def action_jump(self, kind: str) -> None:
        self.go(self.route.next_of_kind(kind, self.index))

    async def action_filter(self) -> None:
        def apply(values: Values) -> None:
            kind = values["Rows"] if values["Rows"] in KINDS else None
            cursor = self.route.next_of_kind(kind, self.index - 1) if kind else self.index
            self.route.kind = kind
            self.go(cursor)

        field = Field("Rows", self.route.kind or "all", ["all", *KINDS])
        await self.shell.ask(Form("List only", [field]), apply)

    def action_range(self) -> None:
        self.columns.anchor_row = self.index if self.columns.anchor_row is None else None
        self.redraw()
        if self.columns.anchor_row is not None:
            self.say("Move to the other end of the range, then press Y to accept it.")

    async def action_accept(self) -> None:
        if (anchor := self.columns.anchor_row) is not None:
            low, high = sorted((anchor, self.index))
            self._accept([int(i) for i in self.route.listed(self.index) if low <= i <= high])
            return
        form = Form(
            "Accept in bulk",
            [Field("Confidence", "0.95")],
            lambda values: number(values, "Confidence", 0, 1),
            "Marks correct every row without a verdict that is at least this sure."
            " Bulk verdicts do not count in accuracy figures.",
        )
        confidence = self.bench.overview.confidence
        await self.shell.ask(
            form, lambda least: self._accept(np.flatnonzero(confidence >= least).tolist())
        )

    def _accept(self, indices: list[int]) -> None:
        step = self.bench.accept(indices)
        self.columns.anchor_row = None
        self.redraw()
        self.say(f"Accepted {len(step.changes)} rows in bulk. Press u to undo.")

    async def action_sample(self) -> None:
        def start(size: int) -> None:
            self.route.sample(size)
            self.route.kind = None
            self.action_next_open()
            self.redraw()

        total = self.bench.run.size
        form = Form(
            "Review a random sample",
            [Field("Rows", str(min(100, total)))],
            lambda values: int(number(values, "Rows", 1, total)),
            "A run has one sample, the same for every reviewer. It can only grow.",
        )
        await self.shell.ask(form, start)

    async def action_compare(self) -> None:
        mine = self.bench.run
        others = {
            f"run {run.id} {run.engine}": run.id
            for run in all_runs(self.corpus)
            if run.id != mine.id and {run.a_id, run.b_id} == {mine.a_id, mine.b_id}
        }
        if not others:
            raise TextAlignError("There is no other run of these two documents to compare with.")

        def start(values: Values) -> None:
            self.route.compare_with(others[values["Against"]])
            self.route.kind = None
            self.action_next_open()
            self.redraw()

        await self.shell.ask(Form("Compare", [Field("Against", choices=list(others))]), start)

    def action_words(self) -> None:
        a, b = self.bench.rows[self.index].extent
        if not (a and b):
            raise TextAlignError("A gap has no words to compare.")
        self._links.open_table(self, a, b)

    async def action_plot(self) -> None:
        await self.shell.ask(PlotScreen(self.bench, self.index), self.go)

"""The keys that choose which rows to review and in what order, and accept rows in bulk."""

from typing import ClassVar

import numpy as np

from textalign.errors import TextAlignError
from textalign.operations.correcting import (
    DIFFERENCES,
    KINDS,
    LEAST_SURE,
    READING,
    SAMPLE,
    other_runs,
)
from textalign.wording import tr, translatable, trn
from textalign_tui.alignment.cursor import RowCursor
from textalign_tui.dialogs.form import Field, Form, Values, number
from textalign_tui.reviewing.judging import JUDGING, VERDICT_NAMES
from textalign_tui.reviewing.searching import FINDING
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page, Part

ORDER_NAMES = {
    READING: translatable("in order"),
    LEAST_SURE: translatable("least sure first"),
    SAMPLE: translatable("sample"),
    DIFFERENCES: translatable("differences"),
}
KIND_NAMES = {
    "unreviewed": translatable("unreviewed"),
    **{verdict: VERDICT_NAMES[verdict] for verdict in ("wrong", "unsure", "coarse", "correct")},
    "bulk": translatable("accepted in bulk"),
    "gap": translatable("gaps"),
    "irregular": translatable("not 1:1"),
    "noted": translatable("with a note"),
    "moved": translatable("moved"),
    "reopened": translatable("reopened"),
}


def bulk_form() -> Form:
    """Its answer is the least confidence to accept."""
    return Form(
        tr("Accept in bulk"),
        [Field("confidence", tr("Confidence"), "0.95")],
        lambda values: number(values, "confidence", 0, 1),
        tr(
            "Marks correct every row without a verdict that is at least this sure. Bulk"
            " verdicts do not count in accuracy figures."
        ),
    )


def say_accepted(page: Page, count: int) -> None:
    page.say(
        trn(
            "Accepted {n:,} row in bulk. Press u to undo.",
            "Accepted {n:,} rows in bulk. Press u to undo.",
            count,
        )
    )


class Routes(Part):
    KEYS: ClassVar = {
        JUDGING: [
            Shortcut(
                "v",
                "range",
                translatable("Start or drop a range of rows"),
                translatable("range"),
                minor=True,
            ),
            Shortcut(
                "Y",
                "accept",
                translatable("Accept in bulk: the range, or all rows above a confidence"),
                translatable("accept"),
            ),
        ],
        translatable("Choose the rows to review"): [
            Shortcut(
                "o",
                "order",
                translatable("Switch between reading order and least sure first"),
                translatable("order"),
            ),
            Shortcut(
                "f",
                "filter",
                translatable("List only rows of one kind"),
                translatable("filter"),
                minor=True,
            ),
            Shortcut("R", "sample", translatable("Review a random sample, to measure accuracy")),
            Shortcut(
                "D", "compare", translatable("Review only the rows where another run differs")
            ),
        ],
        FINDING: [
            Shortcut("N", "jump('wrong')", translatable("Go to the next wrong row")),
            Shortcut("G", "jump('gap')", translatable("Go to the next gap")),
            Shortcut("V", "jump('moved')", translatable("Go to the next row of moved text")),
            Shortcut(
                "W",
                "jump('reopened')",
                translatable("Go to the next row that a change of text reopened"),
                translatable("reopened"),
                urgent=True,
            ),
            Shortcut("X", "jump('irregular')", translatable("Go to the next row that is not 1:1")),
        ],
    }

    def __init__(self, page: Page, cursor: RowCursor) -> None:
        self._page, self._cursor = page, cursor
        self._bench, self._route = cursor.review, cursor.route

    def action_order(self) -> None:
        if self._route.order != READING:
            self._route.order = READING
            self._cursor.moved()
        elif np.isnan(self._bench.overview.confidence).all():
            raise TextAlignError(
                tr(
                    "The rows of this {method} run have no confidence.",
                    method=self._bench.run.method,
                )
            )
        else:
            self._route.order = LEAST_SURE
            self._cursor.next_open()

    def action_jump(self, kind: str) -> None:
        self._cursor.go(self._route.next_of_kind(kind, self._cursor.index))

    async def action_filter(self) -> None:
        def apply(values: Values) -> None:
            kind, index = values["kind"] or None, self._cursor.index
            index = self._route.next_of_kind(kind, index - 1) if kind else index
            self._route.kind = kind
            self._cursor.go(index)

        choices = {"": tr("all")}
        for kind, name in KIND_NAMES.items():
            choices[kind] = f"{tr(name)} ({KINDS[kind](self._bench.overview).sum():,})"
        field = Field("kind", tr("Rows"), self._route.kind or "", choices)
        await self._page.shell.ask(Form(tr("List only"), [field]), apply)

    def action_range(self) -> None:
        cursor = self._cursor
        cursor.range_start = cursor.index if cursor.range_start is None else None
        cursor.moved()
        if cursor.range_start is not None:
            self._page.say(
                tr(
                    "Move to the other end of the range. Y accepts it, m merges it, and g makes"
                    " gaps."
                )
            )

    async def action_accept(self) -> None:
        if self._cursor.range_start is not None:
            chosen = self._cursor.range
            self._accept(
                [int(i) for i in self._route.listed(self._cursor.index) if int(i) in chosen]
            )
            return

        def accept_above(least: float) -> None:
            self._accept(np.flatnonzero(self._bench.overview.confidence >= least).tolist())

        await self._page.shell.ask(bulk_form(), accept_above)

    def _accept(self, indices: list[int]) -> None:
        step = self._bench.accept(indices)
        self._cursor.range_start = None
        self._cursor.moved()
        say_accepted(self._page, len(step.changes))

    def _follow(self) -> None:
        self._route.kind = None
        self._cursor.next_open()

    async def action_sample(self) -> None:
        def start(size: int) -> None:
            self._route.sample(size)
            self._follow()

        total = self._bench.run.size
        form = Form(
            tr("Review a random sample"),
            [Field("size", tr("Rows"), str(min(100, total)))],
            lambda values: int(number(values, "size", 1, total)),
            tr("A run has one sample, the same for every reviewer. It can only grow."),
        )
        await self._page.shell.ask(form, start)

    async def action_compare(self) -> None:
        others = {
            str(run.id): tr("run {id}, {method}", id=run.id, method=run.engine)
            for run in other_runs(self._bench.corpus, self._bench.run)
        }
        if not others:
            raise TextAlignError(
                tr("There is no other run of these two documents to compare with.")
            )

        def start(values: Values) -> None:
            self._route.compare_with(int(values["run"]))
            self._follow()

        await self._page.shell.ask(
            Form(tr("Compare"), [Field("run", tr("Against"), choices=others)]), start
        )

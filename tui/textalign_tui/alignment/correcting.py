"""The keys for correcting rows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from textalign.errors import TextAlignError
from textalign.model.rows import SIDE_NAMES, SIDES, SideIndex, locate
from textalign.model.spans import Span
from textalign.model.steps import Step
from textalign.operations.correcting import (
    Confirmed,
    Pin,
    edits,
    plan_realignment,
    realignment_model,
)
from textalign.wording import tr, translatable, trn
from textalign_tui.alignment.cursor import RowCursor
from textalign_tui.alignment.cut import CutDialog
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page, Part

CORRECTING_SENTENCES = translatable("Correct sentences")


class Correcting(Part):
    KEYS: ClassVar = {
        translatable("Correct rows"): [
            Shortcut(
                "m",
                "merge(0)",
                translatable("Merge with the row below, or merge the range"),
                translatable("merge"),
            ),
            Shortcut("M", "merge(-1)", translatable("Merge with the row above")),
            Shortcut(
                "s",
                "split",
                translatable("Split the row at its likeliest place"),
                translatable("split"),
            ),
            Shortcut(
                "a", "shift(0, False)", translatable("Move A's first sentence to the row above")
            ),
            Shortcut(
                "A", "shift(0, True)", translatable("Move A's last sentence to the row below")
            ),
            Shortcut(
                "b", "shift(1, False)", translatable("Move B's first sentence to the row above")
            ),
            Shortcut(
                "B", "shift(1, True)", translatable("Move B's last sentence to the row below")
            ),
            Shortcut("r", "realign", translatable("Re-align the unconfirmed rows around this one")),
        ],
        CORRECTING_SENTENCES: [
            Shortcut(
                "h left",
                "select(0)",
                translatable("Select A's first sentence, or its next"),
                translatable("select A"),
                minor=True,
            ),
            Shortcut(
                "l right",
                "select(1)",
                translatable("Select B's first sentence, or its next"),
                translatable("select B"),
                minor=True,
            ),
            Shortcut(
                "H shift+left", "extend(0)", translatable("Add A's next sentence to the selection")
            ),
            Shortcut(
                "L shift+right", "extend(1)", translatable("Add B's next sentence to the selection")
            ),
            Shortcut(
                "g", "gap", translatable("Make gaps of the selected sentences"), translatable("gap")
            ),
            Shortcut(
                "S",
                "cut",
                translatable("Split the selected sentence"),
                translatable("split sentence"),
                minor=True,
            ),
            Shortcut(
                "J",
                "join",
                translatable("Join the selected sentence and the next in its row"),
                translatable("join"),
                minor=True,
            ),
            Shortcut(
                "p",
                "pin",
                translatable("Pin a sentence to one on the other side, and re-align"),
                translatable("pin"),
            ),
        ],
        translatable("Moved text"): [
            Shortcut(
                "tab %",
                "partner",
                translatable("Go to the other row of moved text"),
                translatable("partner"),
                urgent=True,
            ),
            Shortcut(
                "=",
                "link",
                translatable("Link a gap to one on the other side, as moved text"),
                translatable("link"),
                urgent=True,
            ),
            Shortcut(
                "-",
                "unlink",
                translatable("Unlink moved text, which leaves two gaps"),
                translatable("unlink"),
                urgent=True,
            ),
        ],
    }

    def __init__(self, page: Page, cursor: RowCursor) -> None:
        self._page, self._cursor, self._bench = page, cursor, cursor.review

    @contextmanager
    def _offering_to_clear(self) -> Iterator[None]:
        """Offer to clear a verdict that is in the way: one often sees an error a row too late."""
        try:
            yield
        except Confirmed as refusal:
            self._cursor.in_the_way = refusal.index
            raise TextAlignError(
                tr("{refusal} Press x to clear its verdict.", refusal=refusal)
            ) from refusal

    def _ready(self) -> None:
        """Refuse once if the rows that a correction would change are not all on view yet."""
        row = self._cursor.row
        if self._cursor.route.kind:
            self._cursor.route.kind = None
            self._cursor.moved()
            raise TextAlignError(
                tr("All rows are listed now, to show the neighbours. Press it again.")
            )
        if self._bench.group():
            self._cursor.go(locate(self._bench.rows, 0, row.a[0].start))
            raise TextAlignError(tr("Cells that share a sentence are grouped now. Press it again."))

    def _correct(self, edit: Callable[[], Step], *, stay_on_last: bool = False) -> None:
        self._ready()
        self._take(edit(), stay_on_last=stay_on_last)

    def _take(self, step: Step, *, stay_on_last: bool = False) -> None:
        with self._offering_to_clear():
            step = self._bench.correct(step)
        self._cursor.range_start = None
        self._cursor.go(step.position + (len(step.added) - 1) * stay_on_last)

    def action_select(self, side: SideIndex) -> None:
        self._cursor.select(side)
        self._page.say(tr("{key} adds the next sentence to the selection.", key="HL"[side]))

    def action_extend(self, side: SideIndex) -> None:
        self._cursor.extend(side)

    def action_merge(self, offset: int) -> None:
        rows = self._cursor.range
        first, count = (rows.start, len(rows)) if len(rows) > 1 else (rows.start + offset, 2)
        self._correct(lambda: edits.merge(self._bench.rows, first, count))

    def action_split(self) -> None:
        a, b = self._bench.documents
        cut = edits.likeliest_cut(self._cursor.row, a.text, b.text)
        self._correct(lambda: edits.split(self._bench.rows, self._cursor.index, *cut))

    def action_shift(self, side: SideIndex, down: bool) -> None:
        self._correct(
            lambda: edits.move(self._bench.rows, self._cursor.index, side, down=down),
            stay_on_last=not down,
        )

    def action_gap(self) -> None:
        cursor, rows = self._cursor, self._bench.rows
        if len(cursor.range) > 1:
            sides = [side for side in SIDES if any(rows[i][side] for i in cursor.range)]
            if len(sides) > 1 and not cursor.selected:
                raise TextAlignError(
                    tr("Choose the side that was omitted: h for A, l for B. Then press g.")
                )
            side = cursor.selected[0] if cursor.selected else sides[0]
            spans = [span for i in cursor.range for span in rows[i][side]]
            stretch = Span(spans[0].start, spans[-1].end)
        else:
            simple = len(cursor.row.a) == len(cursor.row.b) == 1
            side, stretch = cursor.selection or cursor.sentence(0 if simple else None)
        self._correct(lambda: edits.make_gaps(rows, side, stretch))

    def action_partner(self) -> None:
        if (partner := self._bench.partner(self._cursor.index)) is None:
            raise TextAlignError(tr("This row is not moved text."))
        self._cursor.go(partner)

    def action_link(self) -> None:
        cursor, row = self._cursor, self._cursor.row
        if not row.is_gap:
            raise TextAlignError(
                tr("Only gaps can be linked. Select the sentence and press g first.")
            )
        waiting = cursor.linking
        other = self._bench.index_of(waiting) if waiting and waiting.side != row.side else None
        if other is None:
            cursor.linking = None if waiting == row else row
            cursor.moved()
            if cursor.linking:
                self._page.say(
                    tr("Go to its gap in {side}, and press = again.", side=SIDE_NAMES[1 - row.side])
                )
        else:
            # Gaps are linked from afar, so a filter that lists only them can stay.
            self._take(edits.link(self._bench.rows, cursor.index, other))
            cursor.linking = None
            self._page.say(tr("Linked to row {number} as moved text.", number=other + 1))

    def action_unlink(self) -> None:
        self._take(edits.unlink(self._bench.rows, self._cursor.index))

    def action_join(self) -> None:
        several = [side for side in SIDES if len(self._cursor.row[side]) > 1]
        if len(several) == 1 and not self._cursor.selected:
            self._cursor.selected = several[0], self._cursor.row[several[0]][0]
        side, sentence = self._cursor.sentence()
        number = self._cursor.row[side].index(sentence)
        self._correct(
            lambda: edits.join_sentences(self._bench.rows, self._cursor.index, side, number)
        )

    async def action_cut(self) -> None:
        self._ready()
        side, sentence = self._cursor.sentence()
        text = self._bench.documents[side].text

        def cut(at: int) -> None:
            at += sentence.start
            self._correct(
                lambda: edits.split_sentence(self._bench.rows, self._cursor.index, side, at, text)
            )

        await self._page.shell.ask(CutDialog(sentence.of(text)), cut)

    def action_pin(self) -> None:
        self._ready()
        pinned, selected = self._cursor.pinned, self._cursor.selected
        if pinned and pinned == selected:
            self._cursor.pinned = None
        elif pinned and (not selected or selected[0] != pinned[0]):
            ends = dict([pinned, self._cursor.sentence(SIDES[1 - pinned[0]])])
            self._realign(Pin(ends[0], ends[1]))
            self._cursor.pinned = None
        else:
            self._cursor.pinned = side, _ = self._cursor.sentence()
            self._page.say(
                tr(
                    "Pinned. Go to its partner in {side} and press p again.",
                    side=SIDE_NAMES[1 - side],
                )
            )
        self._cursor.moved()

    def action_realign(self) -> None:
        self._ready()
        self._realign(None)

    def _realign(self, pin: Pin | None) -> None:
        self._page.corpus.require_writable()
        with self._offering_to_clear():
            plan = plan_realignment(self._bench, self._cursor.index, pin)
        model = realignment_model(self._bench, self._page.shell.model)

        def finish(step: Step | None) -> None:
            if not self._page.is_attached:
                raise TextAlignError(
                    tr("The re-alignment was dropped, because its run was closed.")
                )
            if not step:
                self._page.say(tr("The engine would leave these rows as they are."))
                return
            row = self._cursor.row
            side: SideIndex = 0 if pin else row.side
            offset = (pin.a if pin else row[side][0]).start
            self._bench.correct(step, inspected=False)
            self._cursor.range_start = None
            self._cursor.go(locate(self._bench.rows, side, offset))
            self._page.say(
                trn(
                    "Re-aligned {n:,} row as {rows:,}. Press u to undo.",
                    "Re-aligned {n:,} rows as {rows:,}. Press u to undo.",
                    len(step.removed),
                    rows=len(step.added),
                )
            )

        self._page.shell.start_job(
            tr("Re-aligning"), lambda _, progress: plan.compute(model, progress), finish
        )

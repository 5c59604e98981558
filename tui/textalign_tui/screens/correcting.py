"""The Alignment screen's keys for correcting rows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ClassVar

from textalign.errors import TextAlignError
from textalign.model.rows import Row
from textalign.model.spans import Span
from textalign.model.steps import Step
from textalign.model.verdicts import Verdict
from textalign.operations.aligning import same_language
from textalign.review import edits
from textalign.review.edits import SIDE_NAMES, SIDES, SideIndex
from textalign.review.realign import Pin, plan_realignment
from textalign.review.workbench import Confirmed
from textalign.similarity.models import DEFAULT_MODEL
from textalign_tui.keys import key
from textalign_tui.screens.alignment import AlignmentScreen
from textalign_tui.screens.cut import CutScreen


class CorrectingScreen(AlignmentScreen):
    BINDINGS: ClassVar = [
        key("m", "merge(0)", "Merge with the row below", "merge"),
        key("M", "merge(-1)", "Merge with the row above"),
        key("s", "split", "Split the row at its likeliest place", "split"),
        key("a", "shift(0, False)", "Move A's first sentence to the row above"),
        key("A", "shift(0, True)", "Move A's last sentence to the row below"),
        key("b", "shift(1, False)", "Move B's first sentence to the row above"),
        key("B", "shift(1, True)", "Move B's last sentence to the row below"),
        key("h left", "select(0)", "Select A's first sentence, or its next"),
        key("l right", "select(1)", "Select B's first sentence, or its next"),
        key("g", "gap", "Make the selected sentence a gap"),
        key("S", "cut", "Split the selected sentence"),
        key("J", "join", "Join the selected sentence and the next in its row"),
        key("p", "pin", "Pin a sentence to one on the other side, and re-align"),
        key("r", "realign", "Re-align the unconfirmed rows around this one"),
    ]

    _in_the_way: int | None = None
    """The confirmed row that has just stopped a correction."""

    def go(self, index: int) -> None:
        self._in_the_way = None
        super().go(index)

    @contextmanager
    def _offering_to_clear(self) -> Iterator[None]:
        """In reading order, one often sees that a row was wrong only after confirming it."""
        try:
            yield
        except Confirmed as refusal:
            self._in_the_way = refusal.index
            raise TextAlignError(f"{refusal} Press x to clear its verdict.") from refusal

    def action_judge(self, verdict: Verdict | None) -> None:
        if verdict or (index := self._in_the_way) is None:
            super().action_judge(verdict)
        else:
            self.bench.judge(index, None)
            self.go(min(self.index, len(self.bench.rows) - 1))
            self.say(f"Cleared the verdict of row {index + 1}.")

    @property
    def _row(self) -> Row:
        return self.bench.rows[self.index]

    def _ready(self) -> None:
        """An edit acts only on rows that the reviewer can see as they are."""
        row = self._row
        if self.route.kind:
            self.route.kind = None
            self.redraw()
            raise TextAlignError("All rows are listed now, to show the neighbours. Press it again.")
        if self.bench.group():
            self.go(edits.locate(self.bench.rows, 0, row.a[0].start))
            raise TextAlignError("Cells that share a sentence are grouped now. Press it again.")

    def _correct(self, edit: Callable[[], Step], *, stay_on_last: bool = False) -> None:
        self._ready()
        with self._offering_to_clear():
            step = self.bench.correct(edit())
        self.columns.scrolled, self.columns.anchor_row = 0, None
        self.go(step.position + (len(step.added) - 1) * stay_on_last)

    def _selected(self, side: SideIndex | None = None) -> tuple[SideIndex, Span]:
        """The selected sentence, or the only one that can be meant."""
        sides = [s for s in SIDES if self._row[s] and side in (None, s)]
        if (selected := self.columns.selected) and selected[0] in sides:
            return selected
        if len(sides) == 1 and len(self._row[sides[0]]) == 1:
            return sides[0], self._row[sides[0]][0]
        raise TextAlignError("Select a sentence first: h for one of A, l for one of B.")

    def action_select(self, side: SideIndex) -> None:
        if not (sentences := self._row[side]):
            raise TextAlignError(f"This row has no sentence of {SIDE_NAMES[side]}.")
        selected = self.columns.selected
        following = sentences.index(selected[1]) + 1 if selected and selected[0] == side else 0
        self.columns.selected = side, sentences[following % len(sentences)]
        self.columns.scroll_to_selected()
        self.columns.redraw()
        self.say("g gap   S split sentence   J join sentences   p pin")

    def action_merge(self, offset: int) -> None:
        self._correct(lambda: edits.merge(self.bench.rows, self.index + offset))

    def action_split(self) -> None:
        a, b = self.bench.documents
        cut = edits.likeliest_cut(self._row, a.text, b.text)
        self._correct(lambda: edits.split(self.bench.rows, self.index, *cut))

    def action_shift(self, side: SideIndex, down: bool) -> None:
        self._correct(
            lambda: edits.move(self.bench.rows, self.index, side, down=down), stay_on_last=not down
        )

    def action_gap(self) -> None:
        simple = len(self._row.a) == len(self._row.b) == 1
        side, sentence = self._selected(0 if simple else None)
        number = self._row[side].index(sentence)
        self._correct(lambda: edits.make_gap(self.bench.rows, self.index, side, number))

    def action_join(self) -> None:
        several = [side for side in SIDES if len(self._row[side]) > 1]
        if len(several) == 1 and not self.columns.selected:
            self.columns.selected = several[0], self._row[several[0]][0]
        side, sentence = self._selected()
        number = self._row[side].index(sentence)
        self._correct(lambda: edits.join_sentences(self.bench.rows, self.index, side, number))

    async def action_cut(self) -> None:
        self._ready()
        side, sentence = self._selected()
        text = self.bench.documents[side].text

        def cut(at: int) -> None:
            at += sentence.start
            self._correct(lambda: edits.split_sentence(self.bench.rows, self.index, side, at, text))

        await self.shell.ask(CutScreen(sentence.of(text)), cut)

    def action_pin(self) -> None:
        self._ready()
        pinned, selected = self.columns.pinned, self.columns.selected
        if pinned and pinned == selected:
            self.columns.pinned = None
        elif pinned and (not selected or selected[0] != pinned[0]):
            ends = dict([pinned, self._selected(SIDES[1 - pinned[0]])])
            self._realign(Pin(ends[0], ends[1]))
            self.columns.pinned = None
        else:
            self.columns.pinned = side, _ = self._selected()
            self.say(f"Pinned. Go to its partner in {SIDE_NAMES[1 - side]} and press p again.")
        self.columns.redraw()

    def action_realign(self) -> None:
        self._ready()
        self._realign(None)

    def _realign(self, pin: Pin | None) -> None:
        self.corpus.require_writable()
        with self._offering_to_clear():
            plan = plan_realignment(self.bench, self.index, pin)
        # Never the model that the run names: the corpus may be a stranger's.
        needs_model = self.bench.run.method == "neural" or not same_language(*self.bench.documents)
        model = self.shell.model or (DEFAULT_MODEL if needs_model else None)

        def finish(step: Step | None) -> None:
            if not self.is_attached:
                raise TextAlignError("The re-alignment was dropped, because its run was closed.")
            if not step:
                self.say("The engine would leave these rows as they are.")
                return
            row = self._row
            side: SideIndex = 0 if row.a else 1
            side, offset = (0, pin.a.start) if pin else (side, row[side][0].start)
            self.bench.correct(step, inspected=False)
            self.columns.anchor_row = None
            self.go(edits.locate(self.bench.rows, side, offset))
            self.say(f"Re-aligned {len(step.removed)} rows as {len(step.added)}. Press u to undo.")

        self.shell.start_job(
            "Re-aligning", lambda _, progress: plan.compute(model, progress), finish
        )

"""Aligning again the open rows around the cursor or a pin."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textalign.errors import TextAlignError
from textalign.model.documents import Draft
from textalign.model.rows import SIDES, Row, beads_of, locate, rows_of
from textalign.model.spans import Span
from textalign.model.steps import Step
from textalign.progress import Progress
from textalign.review.workbench import Confirmed, Workbench
from textalign.sentences.outline import outline_of
from textalign.wording import tr

REACH = 100
"""Rows freed on each side, or as many as lie between a pin's ends."""
_NEAR = 16
"""So many are tried first. The rest are aligned too only if the outer half of these change."""
_CONTEXT = 20
"""Rows beyond those, from which the engine learns how rare words are."""


class Pin(NamedTuple):
    """A sentence of A and one of B that belong in one row."""

    a: Span
    b: Span


@dataclass(frozen=True)
class Realignment:
    """A copy of all that the engine needs, so that it can work in another thread."""

    rows: list[Row]
    first: int
    """Where `rows` begin among all the rows."""
    free: range
    near: range
    """The free rows around the cursor or the pin."""
    pin: Pin | None
    documents: tuple[Draft, Draft]

    def compute(self, model: str | None, progress: Progress) -> Step | None:
        """The step to pass to `Workbench.correct`, or None if the engine changes nothing."""
        near, free = self.near, self.free
        if step := self._step(near, model, progress):
            start = step.position - self.first
            reaches_up = near.start > free.start and start < near.start + _NEAR / 2
            stop = start + len(step.removed)
            if reaches_up or (near.stop < free.stop and stop > near.stop - _NEAR / 2):
                return self._step(free, model, progress)
        return step

    def _step(self, free: range, model: str | None, progress: Progress) -> Step | None:
        from textalign.sentences.crf.aligner import align_sentences

        top = max(free.start - _CONTEXT, 0)
        rows = self.rows[top : free.stop + _CONTEXT]
        a, b = ([span for row in rows for span in row[side]] for side in SIDES)
        first, second = self.documents
        beads = beads_of(rows)
        before, after = beads[: free.start - top], beads[free.stop - top :]
        result = align_sentences(
            [span.of(first.text) for span in a],
            [span.of(second.text) for span in b],
            model=model,
            languages=(first.language, second.language),
            outlines=(outline_of(first, a), outline_of(second, b)),
            fixed=before + after,
            pin=(a.index(self.pin.a), b.index(self.pin.b)) if self.pin else None,
            in_order=True,
            progress=progress,
        )
        old = self.rows[free.start : free.stop]
        same = {row.extent: row for row in old}
        new = [
            same.get(row.extent, self._unscored_if_pinned(row))
            for row in rows_of(result.beads[len(before) : len(result.beads) - len(after)], a, b)
        ]
        if new == old:
            return None
        head = next(i for i, (x, y) in enumerate(zip(old, new, strict=False)) if x != y)
        ends = zip(reversed(old[head:]), reversed(new[head:]), strict=False)
        tail = next(i for i, (x, y) in enumerate(ends) if x != y)
        return Step(
            "realign",
            self.first + free.start + head,
            old[head : -tail or None],
            new[head : -tail or None],
        )

    def _unscored_if_pinned(self, row: Row) -> Row:
        """The engine's confidence in a row that it was forced to make means nothing."""
        return Row(row.a, row.b) if self.pin and self.pin.a in row.a else row


def prepare_realignment(documents: Sequence[Draft]) -> None:
    """Load the engine's code and dictionaries, so that the first re-alignment need not wait."""
    from textalign.sentences.crf.aligner import load_engine

    load_engine((documents[0].language, documents[1].language))


def plan_realignment(bench: Workbench, index: int, pin: Pin | None = None) -> Realignment:
    """Free the rows around `index`, or between the pin's two ends, up to settled rows.

    A settled row is confirmed, or else handmade or moved, and not since doubted.
    """
    rows = bench.rows
    ends = [index]
    if pin:
        ends = [locate(rows, side, pin[side].start) for side in SIDES]
        if any(pin[side] not in rows[ends[side]][side] for side in SIDES):
            raise TextAlignError(tr("The pinned sentence has been split or joined. Pin it again."))
    start, stop = min(ends), max(ends) + 1
    for inside in range(start, stop):
        if bench.judgement(inside).accepted:
            raise Confirmed(inside)

    def settled(index: int) -> bool:
        judgement = bench.judgement(index)
        stands = bench.is_handmade(index) or bool(rows[index].partner)
        return judgement.accepted or (stands and not judgement.verdict)

    reach, near = max(REACH, stop - start), max(_NEAR, stop - start)
    above, below = start - near, stop + near
    low, high = max(start - reach, 0), min(stop + reach, len(rows))
    start = next((i + 1 for i in reversed(range(low, start)) if settled(i)), low)
    stop = next((i for i in range(stop, high) if settled(i)), high)
    first, (a, b) = max(start - _CONTEXT, 0), bench.documents
    return Realignment(
        rows[first : stop + _CONTEXT],
        first,
        range(start - first, stop - first),
        range(max(start, above) - first, min(stop, below) - first),
        pin,
        (a, b),
    )

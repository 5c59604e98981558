"""Aligning again the open rows around the cursor or a pin."""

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
_CONTEXT = 100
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
    pin: Pin | None
    documents: tuple[Draft, Draft]

    def compute(self, model: str | None, progress: Progress) -> Step | None:
        """The step to pass to `Workbench.correct`, or None if the engine changes nothing."""
        from textalign.sentences.crf.aligner import align_sentences

        a, b = ([span for row in self.rows for span in row[side]] for side in SIDES)
        first, second = self.documents
        beads = beads_of(self.rows)
        before, after = beads[: self.free.start], beads[self.free.stop :]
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
        old = self.rows[self.free.start : self.free.stop]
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
            self.first + self.free.start + head,
            old[head : -tail or None],
            new[head : -tail or None],
        )

    def _unscored_if_pinned(self, row: Row) -> Row:
        """The engine's confidence in a row that it was forced to make means nothing."""
        return Row(row.a, row.b) if self.pin and self.pin.a in row.a else row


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

    reach = max(REACH, stop - start)
    low, high = max(start - reach, 0), min(stop + reach, len(rows))
    start = next((i + 1 for i in reversed(range(low, start)) if settled(i)), low)
    stop = next((i for i in range(stop, high) if settled(i)), high)
    first, (a, b) = max(start - _CONTEXT, 0), bench.documents
    return Realignment(
        rows[first : stop + _CONTEXT],
        first,
        range(start - first, stop - first),
        pin,
        (a, b),
    )

"""Strict and lax accuracy against a reference alignment, as Vecalign and Bertalign report it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from textalign.errors import TextAlignError
from textalign.formats.bitext.beads import Numbers
from textalign.wording import tr, translatable

# Real references leave out a caption or a page number here and there, but no more than that.
_MAY_SKIP_SHARE = 0.1
_MAY_SKIP_SENTENCES = 2


class Accuracy(NamedTuple):
    precision: float
    recall: float
    f1: float


class Counts(NamedTuple):
    """What accuracy is computed from. Those of several documents add up with `pool`."""

    predicted: int
    """Predicted rows, gaps included."""
    predicted_exactly: int
    predicted_laxly: int
    wanted: int
    """The reference's two-sided rows."""
    found_exactly: int
    found_laxly: int

    @property
    def strict(self) -> Accuracy:
        return self._accuracy(self.predicted_exactly, self.found_exactly)

    @property
    def lax(self) -> Accuracy:
        """Also accepts a row that overlaps a row of the other alignment on both sides."""
        return self._accuracy(self.predicted_laxly, self.found_laxly)

    def _accuracy(self, right: int, found: int) -> Accuracy:
        precision = right / self.predicted if self.predicted else 0.0
        recall = found / self.wanted if self.wanted else 0.0
        f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
        return Accuracy(precision, recall, f1)


def pool(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(Counts(0, 0, 0, 0, 0, 0), *counts, strict=True)))


def count_matches(predicted: Iterable[Numbers], reference: Iterable[Numbers]) -> Counts:
    ours, theirs = comparable(predicted), comparable(reference)
    wanted = {(a, b) for a, b in theirs if a and b}
    return Counts(*_hits(ours, theirs), *_hits(wanted, ours))


def comparable(rows: Iterable[Numbers]) -> set[Numbers]:
    """The rows with each side sorted, and with gaps one sentence a row."""
    result: set[Numbers] = set()
    for a, b in rows:
        if a and b:
            result.add((tuple(sorted(a)), tuple(sorted(b))))
        else:
            result.update(((i,), ()) for i in a)
            result.update(((), (j,)) for j in b)
    return result


def _hits(rows: set[Numbers], others: set[Numbers]) -> tuple[int, int, int]:
    """How many rows there are, how many are among the others, and how many are or overlap one."""
    partners: defaultdict[int, set[int]] = defaultdict(set)
    for a, b in others:
        for i in a:
            partners[i].update(b)
    overlapping = sum(any(not partners[i].isdisjoint(b) for i in a) for a, b in rows - others)
    exact = len(rows & others)
    return len(rows), exact, exact + overlapping


def check_reference(reference: Sequence[Numbers], sentences: tuple[int, int], name: str) -> None:
    """Refuse a reference that was made for other texts, or for another way of splitting them.

    `sentences` holds the counts of A and B; `name` is the reference's, for the message.
    """
    if not any(a or b for a, b in reference):
        raise TextAlignError(tr("{name} holds no rows.", name=name))
    for side, count in enumerate(sentences):
        numbers = {number for row in reference for number in row[side]}
        last = max(numbers, default=-1)
        if last >= count:
            cause = translatable(
                "It names sentence {last} (counting from 0) of {side}, which has {count}."
            )
        elif count - len(numbers) > max(_MAY_SKIP_SENTENCES, _MAY_SKIP_SHARE * count):
            cause = translatable("It covers only {covered} sentences of {side}, which has {count}.")
        elif last < count - 1 - _MAY_SKIP_SENTENCES:
            cause = translatable("It ends after {end} sentences of {side}, which has {count}.")
        else:
            continue
        values = {"last": last, "end": last + 1, "covered": len(numbers), "count": count}
        raise TextAlignError(
            tr(
                "{name} does not fit this run. {cause} Are the texts split, and in the order, that"
                " the reference expects?",
                name=name,
                cause=tr(cause, side="AB"[side], **values),
            )
        )

"""The greedy search: join the two neighbours that lower the DTW value most, until none does."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from textalign.arrays import Doubles
from textalign.compiled import announce
from textalign.model.rows import Bead
from textalign.progress import Progress
from textalign.sentences.dtw.distances import Distance
from textalign.sentences.dtw.limit import check_size
from textalign.sentences.dtw.warping import (
    TIE,
    accumulate,
    empty_sums,
    first_lowest,
    values_if_joined,
    warping_path,
)
from textalign.text.language import CJK
from textalign.text.normalise import normalise
from textalign.wording import tr

_CHUNK = 16
"""How many texts are measured between two reports of progress."""


def dtw_merge(
    a: Sequence[str], b: Sequence[str], distance: Distance[Any], progress: Progress
) -> list[Bead]:
    """The cells of the final DTW path. A sentence can be in several, and none is a gap."""
    check_size(len(a), len(b))
    distance.prepare([*a, *b])
    search = _Search(_Side(a, distance), _Side(b, distance), distance, progress)
    announce(accumulate, progress)
    joins = 0
    while join := search.best_join():
        search.apply(*join)
        joins += 1
        progress.report(tr("Joining sentences"), joins)
    return search.beads()


class _Side:
    """One text as a list of groups of sentences. At first each sentence is a group."""

    def __init__(self, sentences: Sequence[str], distance: Distance[Any]) -> None:
        self._distance = distance
        self._sentences = [normalise(sentence) for sentence in sentences]
        unspaced = sum(bool(CJK.search(sentence)) for sentence in self._sentences)
        self._space = "" if 2 * unspaced >= len(sentences) else " "
        self.groups = [range(i, i + 1) for i in range(len(sentences))]
        self.measures: list[Any] = []
        """Of each group."""
        self.joined: list[Any] = []
        """Of each group joined with the next."""

    def __len__(self) -> int:
        return len(self.groups)

    def measure(self, stage: str, progress: Progress) -> None:
        for first in range(0, len(self), _CHUNK):
            progress.report(stage, first, len(self))
            self.measures += self._distance.measure(self._sentences[first : first + _CHUNK])
            progress.check()
            self.joined += self._measure_joined(range(first, min(first + _CHUNK, len(self) - 1)))

    def join(self, i: int) -> slice:
        """Join group `i` with the next. Returns the part of `joined` that is new."""
        self.groups[i : i + 2] = [range(self.groups[i].start, self.groups[i + 1].stop)]
        self.measures[i : i + 2] = [self.joined.pop(i)]
        new = slice(max(i - 1, 0), min(i + 1, len(self.joined)))
        self.joined[new] = self._measure_joined(range(new.start, new.stop))
        return new

    def _measure_joined(self, firsts: range) -> list[Any]:
        texts = [
            self._space.join(self._sentences[self.groups[i].start : self.groups[i + 1].stop])
            for i in firsts
        ]
        return self._distance.measure(texts) if texts else []


class _Search:
    """The tables of the search. They shrink within the arrays that they start in."""

    def __init__(self, a: _Side, b: _Side, distance: Distance[Any], progress: Progress) -> None:
        self._a, self._b, self._distance = a, b, distance
        a.measure(tr("Measuring A"), progress)
        b.measure(tr("Measuring B"), progress)
        # The distances of groups to groups, of A's joins to B's groups, and of A's to B's joins.
        self._cost, self._a_joined, self._b_joined = (np.zeros((len(a), len(b))) for _ in range(3))
        for first in range(0, len(a), _CHUNK):
            progress.report(tr("Computing distances"), first, len(a))
            rows = slice(first, first + _CHUNK)
            self._fill(self._cost[rows], a.measures[rows], b.measures)
            self._fill(self._a_joined[rows], a.joined[rows], b.measures)
            self._fill(self._b_joined[rows], a.measures[rows], b.joined)
        self._forward, self._backward = empty_sums(len(a), len(b)), empty_sums(len(a), len(b))
        # From which row and column on each table of sums is out of date.
        self._stale = (0, 0), (0, 0)

    def best_join(self) -> tuple[_Side, int] | None:
        """The side and the group to join with its next, if any join lowers the DTW value."""
        n, m = len(self._a), len(self._b)
        cost, forward, backward = self._cost[:n, :m], self._forward, self._backward
        accumulate(cost, forward, *self._stale[0])
        accumulate(cost[::-1, ::-1], backward, *self._stale[1])
        # The batches keep to the order of memory: a few rows at once, or all the columns.
        in_a = values_if_joined(self._a_joined[: n - 1, :m], forward, backward, 4)
        in_b = values_if_joined(self._b_joined[:n, : m - 1].T, forward.T, backward.T, m)
        values = np.concatenate([in_a, in_b])
        if values.min(initial=np.inf) >= forward[n, m] - TIE:
            return None
        best = first_lowest(values)
        return (self._a, best) if best < n - 1 else (self._b, best - (n - 1))

    def apply(self, side: _Side, i: int) -> None:
        """Join group `i` with the next, and compute the distances that this makes new."""
        n, m = len(self._a), len(self._b)
        cost, a_joined, b_joined = (t[:n, :m] for t in (self._cost, self._a_joined, self._b_joined))
        from_end = len(side) - 2 - i
        if side is self._a:
            other, own_joined, other_joined = self._b, a_joined, b_joined
            self._stale = (i, 0), (from_end, 0)
        else:
            other, cost, own_joined, other_joined = self._a, cost.T, b_joined.T, a_joined.T
            self._stale = (0, i), (0, from_end)
        cost[i] = own_joined[i]
        for table in (cost, own_joined, other_joined):
            table[i + 1 : -1] = table[i + 2 :]
        new = side.join(i)
        self._fill(own_joined[new], side.joined[new], other.measures)
        self._fill(other_joined[i:], [side.measures[i]], other.joined)

    def beads(self) -> list[Bead]:
        a, b = self._a, self._b
        return [
            Bead(a.groups[i], b.groups[j], self._distance.similarity(a.measures[i], b.measures[j]))
            for i, j in warping_path(self._forward[: len(a) + 1, : len(b) + 1])
        ]

    def _fill(self, table: Doubles, rows: list[Any], columns: list[Any]) -> None:
        if rows and columns:
            table[: len(rows), : len(columns)] = self._distance.between(rows, columns)

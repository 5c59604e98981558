"""The part of the alignment matrix that is searched: a band around a chain of anchors.

A cell (i, j) is a place between sentences, with i sentences of A and j of B before it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textalign.arrays import Doubles, Floats, Ints
from textalign.compiled import kernel

_MARGIN = 4
"""Cells kept on each side of the anchors."""
_WIDEST = 50
"""Cells kept on each side of the diagonal, where there are no anchors."""
_CELLS = 300_000
"""In a book the band is narrower than that, so that two unrelated books stay cheap."""
_JUMP = 5
"""A step between anchors is a jump if one text advances this much beyond twice the other."""
_NEAR = 12
"""An anchor is kept only if it is one of four that lie within this many sentences."""


class Band(NamedTuple):
    """Row i holds the cells `low[i]` to `high[i]`, inclusive. Both never decrease."""

    low: Ints
    high: Ints
    origin: Ints
    """Cell (i, j) is number `origin[i] + j`, counting along the rows."""

    @classmethod
    def between(cls, low: Ints, high: Ints) -> "Band":
        return cls(low, high, np.cumsum(high - low + 1) - high - 1)

    @property
    def size(self) -> int:
        return int(self.origin[-1] + self.high[-1] + 1)

    def cells(self) -> tuple[Ints, Ints]:
        """The i and j of every cell."""
        rows = np.repeat(np.arange(len(self.low)), self.high - self.low + 1)
        return rows, np.arange(self.size) - self.origin[rows]

    def transposed(self) -> "Band":
        columns = np.arange(self.high[-1] + 1)
        return Band.between(
            np.searchsorted(self.high, columns), np.searchsorted(self.low, columns, "right") - 1
        )


def join_bands(bands: Sequence[Band]) -> Band:
    """One band after another. They share a corner cell only, so no row reaches across."""
    rows = sum(len(band.low) - 1 for band in bands) + 1
    low, high = np.zeros(rows, np.int64), np.zeros(rows, np.int64)
    i = j = 0
    for band in bands:
        low[i + 1 : i + len(band.low)] = band.low[1:] + j
        high[i : i + len(band.low)] = band.high + j
        i, j = i + len(band.low) - 1, j + int(band.high[-1])
    return Band.between(low, high)


def band_around(anchors: Ints, ends_a: Doubles, ends_b: Doubles) -> Band:
    """Every path that passes near the anchors, even if one is wrong, or three next to a jump.

    `ends_a` and `ends_b` are the texts' lengths up to each place between sentences.
    """
    n, m = len(ends_a) - 1, len(ends_b) - 1
    i, j = np.r_[0, anchors[:, 0], n], np.r_[0, anchors[:, 1], m]
    rows = np.arange(n + 1)
    steps = np.sort(np.diff([i, j]), axis=0)
    trusted = np.convolve(steps[1] - 2 * steps[0] > _JUMP, np.ones(4))[1:-1] == 0
    trusted[[0, -1]] = True
    down, across = i[trusted], j[trusted]
    low = across[(np.searchsorted(down, rows - 1) - 2).clip(0)] - _MARGIN
    high = across[(np.searchsorted(down, rows + 1, "right") + 1).clip(max=len(down) - 1)] + _MARGIN

    # Between distant anchors, follow the line on which both texts advance evenly by length.
    line = np.searchsorted(ends_b, np.interp(ends_a, ends_a[i], ends_b[j]))
    line[0], line[-1] = 0, m
    radius = int(np.clip(_CELLS // (n + m), 8, _WIDEST))
    reach = radius // 2
    low = np.maximum(low, line[(rows - reach).clip(0)] - reach)
    high = np.minimum(high, line[(rows + reach).clip(max=n)] + reach)
    return Band.between(low.clip(0, m), high.clip(0, m))


def chain_anchors(pairs: Ints, weights: Floats) -> Ints:
    """The heaviest chain of sentence pairs (i, j) that keeps order, without its lone members.

    Chance also makes a chain, but a sparse one.
    """
    chain = pairs[heaviest_chain(pairs, weights)]
    close = (chain[3:] - chain[:-3]).max(axis=1) <= _NEAR
    if not close.any():
        return chain[:0]
    kept: Ints = chain[np.convolve(close, np.ones(4)) > 0]
    return kept


def heaviest_chain(pairs: Ints, weights: Floats) -> Ints:
    """The indices of the heaviest chain of pairs (i, j) in which both numbers increase."""
    if not len(pairs):
        return np.zeros(0, np.int64)
    order = np.lexsort((-pairs[:, 1], pairs[:, 0]))
    return order[_heaviest_increasing(pairs[order, 1], weights[order].astype(np.float64))]


@kernel()
def _heaviest_increasing(values: Ints, weights: Doubles) -> Ints:
    """The indices of the heaviest strictly increasing subsequence, with a Fenwick tree."""
    tree = np.full(values.max() + 2, -1)
    total = np.zeros(len(values) + 1)  # Its last entry, number -1, is the empty chain.
    previous = np.full(len(values), -1)
    for k in range(len(values)):
        node = values[k]
        while node > 0:
            if total[tree[node]] > total[previous[k]]:
                previous[k] = tree[node]
            node -= node & -node
        total[k] = total[previous[k]] + weights[k]
        node = values[k] + 1
        while node < len(tree):
            if total[k] > total[tree[node]]:
                tree[node] = k
            node += node & -node
    chain = []
    last = np.int64(np.argmax(total[:-1]))
    while last >= 0:
        chain.append(last)
        last = previous[last]
    return np.array(chain[::-1])

"""All alignments within a band as paths through a graph; forward-backward and Viterbi on it.

Each cell has two nodes, one for texts that are in step and one for the inside of a passage that
the other text lacks. That makes the cost of a gap affine, as in Gotoh's algorithm.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from textalign.arrays import Doubles, Floats, Int32s, Ints, Mask
from textalign.compiled import kernel
from textalign.sentences.crf.band import Band

LONGEST = 8
"""The most sentences on one side of a row."""
_LARGEST = 10
"""The most sentences on both sides together."""
_PRECISION = 0.9
"""About the share of rows that is right."""
_IMPLAUSIBLE = 1e-5
_UNLIKELY = 1e-3
PASSAGE, IN_STEP = 0, 1
"""A node's number is twice its cell's, plus one of these."""


class Edges(NamedTuple):
    """Sorted by target, and every source is below its target."""

    source: Int32s
    target: Int32s
    score: Floats

    @classmethod
    def of(cls, edges: Ints, score: Floats) -> "Edges":
        """From lines as `edges_into` gives them, which take four times the room."""
        return cls(edges[:, 4].astype(np.int32), edges[:, 5].astype(np.int32), score)

    @classmethod
    def joined(cls, parts: Iterable["Edges"]) -> "Edges":
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))

    def only(self, kept: Mask) -> "Edges":
        return Edges._make(column[kept] for column in self)


def spans(band: Band, edges: Edges) -> Ints:
    """The reverse of `Edges.of`."""
    i, j = band.cells()
    start, end = edges.source // 2, edges.target // 2
    return np.column_stack([i[start], i[end], j[start], j[end], edges.source, edges.target])


@kernel()
def edges_into(band: Band, first: int, last: int) -> Ints:
    """The edges that end in cells `first` to `last - 1`: i0, i1, j0, j1, source, target."""
    low, high, origin = band
    edges = np.empty(((last - first) * (LONGEST * _LARGEST // 2 + 12), 6), np.int64)
    count = 0
    i = int(np.searchsorted(origin + high, first))
    for cell in range(first, last):
        if cell > origin[i] + high[i]:
            i += 1
        j = cell - origin[i]
        for state in (PASSAGE, IN_STEP):
            for m in range(min(i, LONGEST if state == IN_STEP else 1) + 1):
                for n in range(min(j, LONGEST, _LARGEST - m) + 1):
                    gap = m + n == 1
                    if not (gap or (m and n and state == IN_STEP)):
                        continue
                    if j - n < low[i] or j > high[i - m]:
                        continue
                    start = 2 * (origin[i - m] + j - n)
                    for before in range(state, IN_STEP + 1):
                        _put(edges[count], (i - m, i, j - n, j, start + before, 2 * cell + state))
                        count += 1
        _put(edges[count], (i, i, j, j, 2 * cell + PASSAGE, 2 * cell + IN_STEP))
        count += 1
    return edges[:count]


@kernel(inline="always")
def _put(line: Ints, values: tuple[int, ...]) -> None:
    """`line[:] = values`, which numba would take seconds to compile."""
    for k in range(len(values)):
        line[k] = values[k]


@kernel()
def forward_backward(source: Int32s, target: Int32s, score: Floats) -> tuple[Floats, float]:
    """Each edge's probability of being on the path, and the log of the sum over all paths."""
    forward = np.full(target[-1] + 1, -np.inf)
    forward[IN_STEP] = 0.0
    for k in range(len(score)):
        forward[target[k]] = _log_add(forward[target[k]], forward[source[k]] + score[k])
    # Going back, a node's probability is shared among the edges that lead into it.
    through = np.zeros(len(forward))
    through[-1] = 1.0
    probability = np.zeros(len(score), np.float32)
    for k in range(len(score) - 1, -1, -1):
        if through[target[k]] > 1e-20:
            share = through[target[k]] * np.exp(forward[source[k]] + score[k] - forward[target[k]])
            probability[k] = share
            through[source[k]] += share
    return probability, forward[-1]


@kernel()
def _log_add(x: float, y: float) -> float:
    high, low = max(x, y), min(x, y)
    return high + np.log1p(np.exp(low - high)) if low > high - 20 else high


@kernel()
def viterbi(source: Int32s, target: Int32s, score: Floats) -> Ints:
    """The edges of the path with the highest sum."""
    best = np.full(target[-1] + 1, -np.inf)
    best[IN_STEP] = 0.0
    way_in = np.zeros(len(best), np.int64)
    for k in range(len(score)):
        if best[source[k]] + score[k] > best[target[k]]:
            best[target[k]] = best[source[k]] + score[k]
            way_in[target[k]] = k
    path = []
    node = target[-1]
    while node != IN_STEP:
        path.append(way_in[node])
        node = source[way_in[node]]
    return np.array(path[::-1])


def plausible(edges: Edges, doubt: float) -> Mask:
    """The edges that are worth a closer look. They hold at least one whole path.

    The scores are multiplied by `doubt` first, which allows for their being too sure.
    """
    edges = edges._replace(score=edges.score * np.float32(doubt))
    kept = forward_backward(*edges)[0] > _IMPLAUSIBLE
    kept[viterbi(*edges)] = True
    return kept


def two_sided(edges: Ints) -> Mask:
    return (edges[:, 0] < edges[:, 1]) & (edges[:, 2] < edges[:, 3])


def likely_rows(edges: Ints, score: Floats) -> tuple[Ints, Doubles]:
    """The edges of the rows with the highest expected strict F1, and their probabilities."""
    lattice = Edges.of(edges, score)
    right = forward_backward(*lattice)[0].astype(np.float64)
    m, n = edges[:, 1] - edges[:, 0], edges[:, 3] - edges[:, 2]
    recalled = right * ((m * n > 0) | (edges[:, 5] % 2 == PASSAGE))
    # A sentence is the same gap wherever it stands among the other text's sentences.
    for gaps, column in (((m == 1) & (n == 0), 0), ((m == 0) & (n == 1), 2)):
        for share in (right, recalled):
            share[gaps] = np.bincount(edges[gaps, column], share[gaps])[edges[gaps, column]]
    # Every row costs precision. If right it earns that back, and recall too unless it is a gap.
    # A passage's gaps count as pairs do: a reader wants a preface in one piece, whatever F1 says.
    worth = right + recalled - _PRECISION
    # Left to itself, that would sweep several doubtful gaps into one row that is surely wrong.
    worth[right < _UNLIKELY] = -LONGEST
    is_row = m + n > 0
    path = viterbi(lattice.source, lattice.target, (worth * is_row).astype(np.float32))
    path = path[is_row[path]]
    return edges[path], right[path].clip(0, 1)

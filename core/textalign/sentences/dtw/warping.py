"""Dynamic time warping, and the exact value it would have after each possible join.

A table of sums has a border: `sums[i, j]` is the value of the first `i` rows of the costs against
their first `j` columns. The backward table is the same for the costs read from their far corner.
"""

import numpy as np

from textalign.arrays import Doubles
from textalign.compiled import kernel

TIE = 1e-9
"""Values this close are equal, so that the order of additions decides nothing."""


def empty_sums(rows: int, columns: int) -> Doubles:
    sums = np.full((rows + 1, columns + 1), np.inf)
    sums[0, 0] = 0.0
    return sums


@kernel(fastmath={"nnan"})
def accumulate(cost: Doubles, sums: Doubles, first_row: int, first_column: int) -> None:
    """Fill in the sums from this row and column of the costs on. Those before are kept."""
    for i in range(first_row, cost.shape[0]):
        row, above, here = (
            cost[i, first_column:],
            sums[i, first_column:],
            sums[i + 1, first_column:],
        )
        left = here[0]
        for j in range(len(row)):
            left = row[j] + min(min(above[j], above[j + 1]), left)
            here[j + 1] = left


@kernel(fastmath={"nnan"})
def values_if_joined(joined: Doubles, forward: Doubles, backward: Doubles, batch: int) -> Doubles:
    """For each `i`, the DTW value if rows `i` and `i + 1` gave way to the one row `joined[i]`.

    Every path crosses that row, and the sums before and after it stay as they are, so one pass
    along it is enough. `batch` rows advance together, since each step waits for the one before.
    """
    joins, columns = joined.shape
    values = np.full(joins, np.inf)
    along = np.full(joins, np.inf)
    for first in range(0, joins, batch):
        for j in range(columns):
            for i in range(first, min(first + batch, joins)):
                along[i] = joined[i, j] + min(min(forward[i, j], forward[i, j + 1]), along[i])
                rows_left, columns_left = joins - 1 - i, columns - 1 - j
                rest = min(backward[rows_left, columns_left], backward[rows_left, columns_left + 1])
                values[i] = min(values[i], along[i] + rest)
    return values


def warping_path(sums: Doubles) -> list[tuple[int, int]]:
    """The cells of the best path. Of equal steps back: the diagonal, then A's, then B's."""
    i, j = sums.shape[0] - 1, sums.shape[1] - 1
    path = []
    while i and j:
        path.append((i - 1, j - 1))
        steps = [(i - 1, j - 1), (i - 1, j), (i, j - 1)]
        i, j = steps[first_lowest(np.array([sums[step] for step in steps]))]
    return path[::-1]


def first_lowest(values: Doubles) -> int:
    return int(np.argmax(values <= values.min() + TIE))

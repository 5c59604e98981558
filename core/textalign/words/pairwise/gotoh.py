"""Smith-Waterman and Needleman-Wunsch with Gotoh's affine gaps, in floating point.

A's words are the rows and B's the columns. `h` is the best score of a path that ends in a cell,
`e` of one that ends in a gap along the row, and `f` in a gap down the column.
"""

import numpy as np

from textalign.arrays import Doubles, Floats, Int32s, Ints, UInt8s
from textalign.compiled import kernel

NEVER = -1e30
STOP, DIAGONAL, ACROSS, DOWN = range(4)
E_EXTENDS, F_EXTENDS = 4, 8
ANY = 4
"""In a traceback, the state of a path that is not inside a gap."""


@kernel()
def first_row(n: int, open_: float, extend: float, local: bool) -> Doubles:
    """`h` and `f` before any word of A. Column 0 comes before any word of B."""
    state = np.zeros((2, n + 1))
    for j in range(1, n + 1):
        state[0, j] = 0.0 if local else -open_ - extend * (j - 1)
        state[1, j] = NEVER
    state[1, 0] = NEVER
    return state


@kernel(inline="always")
def larger(a: float, b: float) -> float:
    """One instruction, where `max` takes several to allow for NaN."""
    return a if a > b else b


@kernel()
def fill(
    table: Floats,
    a: Int32s,
    b: Int32s,
    state: Doubles,
    open_: float,
    extend: float,
    local: bool,
    moves: UInt8s | None,
) -> tuple[float, int, int]:
    """Advance `state` by the rows `a`. Returns the best `h`, and the words that it has used.

    Only `e` depends on the cell to the left, so the other loops along a row are vectorised.
    """
    n = len(b)
    before, h, f = state[0, :-1], state[0, 1:], state[1, 1:]
    paired, closed, e = np.empty(n), np.empty(n), np.empty(n)
    ramp = np.arange(n) * extend
    floor = 0.0 if local else NEVER
    best, best_i, best_j = 0.0, 0, 0
    for i in range(len(a)):
        scores = table[a[i]]
        for j in range(n):
            paired[j] = before[j] + scores[np.uint32(b[j])]
        if moves is not None:
            row = moves[i]
            for j in range(n):
                row[j] = F_EXTENDS * (f[j] - extend >= h[j] - open_)
        for j in range(n):
            f[j] = larger(f[j] - extend, h[j] - open_)
            closed[j] = larger(larger(paired[j], f[j]), floor)

        state[1, 0] = larger(state[1, 0] - extend, state[0, 0] - open_)
        state[0, 0] = larger(state[1, 0], floor)
        # With the cost of extending added back, `e` is a running maximum of where gaps open.
        running, highest = state[0, 0] - extend, best
        for j in range(n):
            e[j] = running
            running = larger(running, closed[j] + ramp[j])
            highest = larger(highest, closed[j])
        for j in range(n):
            h[j] = larger(closed[j], e[j] - ramp[j] + (extend - open_))

        if local and highest > best:
            best, best_i, best_j = highest, i + 1, 1
            while closed[best_j - 1] != highest:
                best_j += 1
        if moves is not None:
            for j in range(n):
                move = DIAGONAL if paired[j] == h[j] else DOWN if f[j] == h[j] else ACROSS
                row[j] += move * (h[j] > floor)
            later, following = row[1:], e[1:]
            for j in range(n - 1):
                later[j] += E_EXTENDS * (following[j] == e[j])
    return best, best_i, best_j


@kernel()
def score_pairs(
    table: Floats,
    a: Int32s,
    b: Int32s,
    pairs: Ints,
    open_: float,
    extend: float,
    local: bool,
) -> Doubles:
    """The score of each pair, which is given as a start and end in `a` and the same in `b`."""
    scores = np.empty(len(pairs))
    for k in range(len(pairs)):
        rows, columns = a[pairs[k, 0] : pairs[k, 1]], b[pairs[k, 2] : pairs[k, 3]]
        state = first_row(len(columns), open_, extend, local)
        best = fill(table, rows, columns, state, open_, extend, local, None)[0]
        scores[k] = best if local else state[0, -1]
    return scores


@kernel()
def trace_back(moves: UInt8s, j: int, within: int) -> tuple[UInt8s, int, int]:
    """Walk from the last row's `j`th word to the top, the left edge or a stop.

    `within` is the kind of gap that the path is in. Returns the steps, last first, and where the
    walk stands for the rows above.
    """
    i, count = len(moves), 0
    steps = np.empty(i + j, np.uint8)
    while i and j:
        move = moves[i - 1, j - 1]
        step = move & 3 if within == ANY else within
        if step == STOP:
            return steps[:count], j, STOP
        steps[count] = step
        count += 1
        extends = move & (E_EXTENDS if step == ACROSS else F_EXTENDS if step == DOWN else 0)
        within = step if extends else ANY
        i -= step != ACROSS
        j -= step != DOWN
    return steps[:count], j, within if j else STOP

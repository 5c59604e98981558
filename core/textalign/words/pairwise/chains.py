"""Chains: runs of related words that two texts have in the same order.

Two passes of Smith-Waterman, forwards and backwards, find the few cells of a matrix that lie on a
good local path. Sparse dynamic programming then chains those cells. A chain never skips more than
`REACH` words, so it ends where the likeness does, and every passage gets a chain of its own.

Scores are whole numbers: log-odds times `log_odds.SCALE`.
"""

import heapq
from typing import NamedTuple

import numpy as np

from textalign.arrays import Int8s, Int16s, Int32s, Ints
from textalign.compiled import kernel

REACH = 12
TILE, OVERLAP = 512, 32
"""A window is worked through in tiles of at most this size."""
HEADROOM = 64
"""A path's score is capped at this much above the floor, so that it fades soon after a passage."""
ROW_CELLS = 48
"""The most cells kept in a row of a tile. Only one word sung over and over has more."""


class Related(NamedTuple):
    """The scores of A's terms against B's, as a sparse matrix. Any other pair is a mismatch."""

    starts: Int32s
    columns: Int32s
    scores: Int8s
    width: int


class Costs(NamedTuple):
    mismatch: int
    gap_open: int
    gap_extend: int
    line_break: int
    """For each line break in a stretch that a chain skips."""


def tiles_of(windows: Ints) -> Ints:
    """Cut rows of `pair, top, bottom, left, right` into overlapping tiles of the same form."""
    for side in 1, 3:
        sizes = windows[:, side + 1] - windows[:, side] - OVERLAP
        counts = np.maximum(-(-sizes // (TILE - OVERLAP)), 1)
        numbers = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
        steps, windows = (-(-sizes // counts)).repeat(counts), windows.repeat(counts, axis=0)
        windows[:, side] += numbers * steps
        windows[:, side + 1] = np.minimum(windows[:, side + 1], windows[:, side] + steps + OVERLAP)
    return windows


@kernel()
def good_cells(
    related: Related, a: Int32s, b: Int32s, tiles: Ints, floors: Ints, costs: Costs
) -> Int32s:
    """Rows of `pair, i, j, score` for the cells on a local path that reaches its pair's floor.

    Until a pair has such a path, the cells of its best path so far are given too.
    """
    found, count = np.empty((1024, 4), np.int32), 0
    latest = np.full(related.width, -1, np.int32)
    room = np.empty((2, TILE * TILE), np.int8)
    sums = np.empty((2, TILE * TILE), np.int16)
    good = np.empty(TILE, np.int32)
    current, best = -1, 0
    for tile in tiles:
        pair, top, bottom, left, right = tile[0], tile[1], tile[2], tile[3], tile[4]
        m, n = bottom - top, right - left
        scores, mirrored = room[0, : m * n].reshape(m, n), room[1, : m * n].reshape(m, n)
        ahead, behind = sums[0, : m * n].reshape(m, n), sums[1, : m * n].reshape(m, n)
        _fill_scores(related, a[top:bottom], b[left:right], costs, latest, scores, mirrored)
        if pair != current:
            current, best = pair, 0
        highest = _sweep(scores, costs, floors[pair] + HEADROOM, ahead)
        if highest < floors[pair] and highest <= best:
            continue
        best, floor = max(best, highest), np.int16(min(highest, floors[pair]))
        _sweep(mirrored, costs, floors[pair] + HEADROOM, behind)
        for i in range(m):
            row, forwards, backwards = scores[i], ahead[i], behind[m - 1 - i]
            best_ahead = best_behind = np.int16(-0x8000)
            for j in range(n):
                best_ahead = max(best_ahead, forwards[j])
                best_behind = max(best_behind, backwards[j])
            if best_ahead + best_behind <= floor:
                continue
            first = last = 0
            for j in range(n):
                if forwards[j] + backwards[n - 1 - j] - row[j] >= floor and row[j] > 0:
                    good[last], last = j, last + 1
            while last - first > ROW_CELLS:  # Keep those nearest the diagonal.
                if abs(good[first] - i) > abs(good[last - 1] - i):
                    first += 1
                else:
                    last -= 1
            if count + ROW_CELLS > len(found):
                found = _doubled(found)
            for k in range(first, last):
                found[count, 0], found[count, 1] = pair, top + i
                found[count, 2], found[count, 3] = left + good[k], row[good[k]]
                count += 1
    return found[:count]


@kernel(no_cpython_wrapper=True)
def _doubled(cells: Int32s) -> Int32s:
    """With room for as many rows again. Loops compile in far less time than array assignments."""
    larger = np.empty((2 * len(cells), 4), np.int32)
    for row in range(len(cells)):
        for column in range(4):
            larger[row, column] = cells[row, column]
    return larger


@kernel(no_cpython_wrapper=True)
def _fill_scores(
    related: Related,
    a: Int32s,
    b: Int32s,
    costs: Costs,
    latest: Int32s,
    scores: Int8s,
    mirrored: Int8s,
) -> None:
    """The scores of `a` against `b`, and of both reversed. `latest` is all -1, and is left so."""
    m, n = scores.shape
    scores[:], mirrored[:] = -costs.mismatch, -costs.mismatch
    earlier = np.empty(n, np.int32)
    for j in range(n):
        earlier[j], latest[b[j]] = latest[b[j]], j
    for i in range(m):
        for k in range(related.starts[a[i]], related.starts[a[i] + 1]):
            j = latest[np.uint32(related.columns[np.uint32(k)])]
            while j >= 0:
                scores[i, j] = mirrored[m - 1 - i, n - 1 - j] = related.scores[k]
                j = earlier[j]
    for term in b:
        latest[term] = -1


@kernel(no_cpython_wrapper=True)
def _sweep(scores: Int8s, costs: Costs, cap: int, out: Int16s) -> int:
    """For each cell, the best local path that ends by pairing its words. Returns the highest.

    A gap along a row is found from shifted copies of the row, up to 12 words, so that no cell
    waits for its neighbour and the loops are vectorised.
    """
    short, n = np.int16, scores.shape[1]
    opening, extending, ceiling = short(costs.gap_open), short(costs.gap_extend), short(cap)
    above, down = np.zeros(n + 1, short), np.zeros(n, short)
    closed, across = np.zeros(n + 4, short), np.zeros(n + 8, short)
    h, closed_0, across_0, across_4 = above[1:], closed[4:], across[8:], across[4:]
    closed_1, closed_2, closed_3 = closed[3:], closed[2:], closed[1:]
    twice, four, eight = short(2 * extending), short(4 * extending), short(8 * extending)
    highest = short(0)
    for i in range(len(scores)):
        row, paired = scores[i], out[i]
        for j in range(n):
            paired[j] = above[j] + row[j]
        for j in range(n):
            down[j] = max(short(down[j] - extending), short(h[j] - opening))
        for j in range(n):
            closed_0[j] = min(max(max(paired[j], down[j]), short(0)), ceiling)
            highest = max(highest, paired[j])
        for j in range(n):
            near = max(closed_1[j], short(closed_2[j] - extending))
            far = max(closed_3[j], short(closed[j] - extending))
            across_0[j] = max(near, short(far - twice)) - opening
        for j in range(n):
            longer = max(short(across_4[j] - four), short(across[j] - eight))
            h[j] = max(max(closed_0[j], across_0[j]), longer)
    return int(highest)


@kernel()
def chain_cells(
    cells: Int32s, floors: Ints, a_lines: Int32s, b_lines: Int32s, costs: Costs
) -> tuple[Int32s, Ints]:
    """Chain sorted rows of `good_cells`. `a_lines` and `b_lines` number each word's line.

    Returns the chained cells, and for each chain its start and end among them and its score. A
    pair's chains share no word and come best first. All but the first reach its floor.
    """
    chained, chains = np.empty((len(cells), 4), np.int32), np.empty((len(cells), 3), np.int64)
    count = made = first = 0
    while first < len(cells):
        last, left, right = first, cells[first, 2], cells[first, 2]
        while last < len(cells) and cells[last, 0] == cells[first, 0]:
            left, right, last = min(left, cells[last, 2]), max(right, cells[last, 2]), last + 1
        own, floor, first = cells[first:last], floors[cells[first, 0]], last
        totals, previous = _link(own, left, right, a_lines, b_lines, costs)
        top = own[0, 1]
        a_used = np.zeros(own[-1, 1] - top + 1, np.bool_)
        b_used = np.zeros(right - left + 1, np.bool_)
        visited = np.zeros(len(own), np.bool_)
        floor = min(floor, max(totals))
        # The best end comes first. A heap compiles in far less time than a sort.
        ends = [end - totals[end] * len(own) for end in range(len(own)) if totals[end] >= floor]
        heapq.heapify(ends)
        while ends:
            end = heapq.heappop(ends) % len(own)
            # Walk back to a used word. The chain starts wherever that gives it the best score.
            cell, steps, length, score, start = end, 0, 0, 0, end
            while cell >= 0 and not (a_used[own[cell, 1] - top] or b_used[own[cell, 2] - left]):
                if visited[cell]:
                    break
                visited[cell], steps = True, steps + 1
                if totals[end] - totals[cell] + own[cell, 3] >= score:
                    score, length, start = totals[end] - totals[cell] + own[cell, 3], steps, cell
                cell = previous[cell]
            rows = a_used[own[start, 1] - top : own[end, 1] - top + 1]
            columns = b_used[own[start, 2] - left : own[end, 2] - left + 1]
            if score < floor or rows.any() or columns.any():
                continue
            rows[:], columns[:], cell = True, True, end
            for place in range(count + length - 1, count - 1, -1):
                for column in range(4):
                    chained[place, column] = own[cell, column]
                cell = previous[cell]
            chains[made, 0], chains[made, 1], chains[made, 2] = count, count + length, score
            made += 1
            count += length
    return chained[:count], chains[:made]


@kernel(no_cpython_wrapper=True)
def _link(
    cells: Int32s, left: int, right: int, a_lines: Int32s, b_lines: Int32s, costs: Costs
) -> tuple[Ints, Ints]:
    """For each cell of one pair, the score of the best chain that ends there, and its last step.

    `left` and `right` are the cells' first and last columns.
    """
    totals, previous = np.empty(len(cells), np.int64), np.full(len(cells), -1)
    # Each column's cells are a linked list, from the lowest up.
    lowest, higher = np.full(right - left + 1, -1), np.empty(len(cells), np.int64)
    for cell in range(len(cells)):
        i, j, best = cells[cell, 1], cells[cell, 2], 0
        for column in range(max(left, j - REACH), j):
            other = lowest[column - left]
            while other >= 0 and i - cells[other, 1] <= REACH:
                row = cells[other, 1]
                paired, gap = min(i - row, j - column) - 1, abs((i - row) - (j - column))
                total = totals[other] - paired * costs.mismatch
                if gap:
                    total -= costs.gap_open + (gap - 1) * costs.gap_extend
                if paired or gap:
                    lines = max(a_lines[i] - a_lines[row], b_lines[j] - b_lines[column])
                    total -= lines * costs.line_break
                if row < i and total > best:
                    best, previous[cell] = total, other
                other = higher[other]
        totals[cell] = best + cells[cell, 3]
        higher[cell], lowest[j - left] = lowest[j - left], cell
    return totals, previous

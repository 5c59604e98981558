"""The separate passages that two texts share."""

import heapq
import math
from collections.abc import Sequence

import numpy as np

from textalign.arrays import Int32s
from textalign.words.pairwise.paths import Box, Matrix, Trace

ENOUGH = 50
"""The search for more passages ends when it has this many."""
MARGIN = 8.0
"""Chance gives a log-odds score of about log(mn). A further passage must beat that by this."""
TOLL = 0.15
"""The ends of a path that gain less than this a step are chance words, and are trimmed."""
WIDEST, STUB, COVERED = 20, 4, 0.3
"""A passage that covers this share of a line or sentence grows to its end, by `WIDEST` words at
most. One that covers less gives up to `STUB` words back."""


def find_traces(
    matrix: Matrix, a_breaks: Int32s, b_breaks: Int32s, boxes: Sequence[Box] | None = None
) -> tuple[float, list[Trace]]:
    """The best local score, and local paths that share no word, best first.

    Where scores grow with length, nothing tells a passage from chance, and only the best is given.
    The breaks are the words before which a line or sentence ends, with 0 and the text's length.
    """
    boxes = boxes or [matrix.whole]
    best = max(map(matrix.smith_waterman, boxes), key=lambda trace: trace.score)
    if not len(best.a):
        return 0.0, []
    if matrix.scoring.linear:
        return best.score, [best]

    worth = math.log(len(matrix.a) * len(matrix.b)) + MARGIN
    found = _pieces(matrix, best, worth)
    # A box is solved only once the score of the box that it was cut from is the highest left.
    heap: list[tuple[float, Box, Trace | None]] = [
        (-best.score, box, None) for box in sorted(boxes)
    ]
    while heap and -heap[0][0] >= worth and len(found) < ENOUGH:
        bound, box, trace = heapq.heappop(heap)
        parts = next((left for used in found if (left := _without(box, used)) != [box]), None)
        if parts is not None:
            for part in parts:
                heapq.heappush(heap, (bound, part, None))
        elif trace is None:
            trace = matrix.smith_waterman(box)
            heapq.heappush(heap, (-trace.score, box, trace))
        else:
            found += _pieces(matrix, trace, worth)
            heapq.heappush(heap, (bound, box, None))
    found.sort(key=lambda trace: -trace.score)
    for place, trace in enumerate(found):
        box = Box(*_snapped(trace.a, a_breaks), *_snapped(trace.b, b_breaks))
        if all(_without(box, other) == [box] for other in found if other is not trace):
            found[place] = _fitted(matrix, trace, box)
    return best.score, found


def _pieces(matrix: Matrix, trace: Trace, worth: float) -> list[Trace]:
    """Cut a path where it crosses a stretch that loses more than a passage is worth.

    Two strong passages can pay for any unrelated words between them.
    """
    sums = np.concatenate([[0], matrix.column_scores(trace).cumsum()])
    pieces, pending = [], [(0, len(trace.a))]
    while pending:
        start, end = pending.pop()
        part = sums[start : end + 1]
        losses = np.maximum.accumulate(part) - part
        valley = int(losses.argmax())
        if losses[valley] > worth:
            pending += [(start, start + int(part[:valley].argmax())), (start + valley, end)]
        elif end > start:
            taxed = part - TOLL * np.arange(len(part))
            last = int((taxed - np.minimum.accumulate(taxed)).argmax())
            first, last = (int(taxed[:last].argmin()), last) if last else (0, end - start)
            kept = slice(start + first, start + last)
            pieces.append(Trace(float(part[last] - part[first]), trace.a[kept], trace.b[kept]))
    return [piece for piece in pieces if piece.score >= worth] or [
        max(pieces, key=lambda piece: piece.score)
    ]


def _extent(words: Int32s) -> tuple[int, int]:
    used = words[words >= 0]
    return int(used[0]), int(used[-1]) + 1


def _snapped(words: Int32s, breaks: Int32s) -> tuple[int, int]:
    """People reword whole lines and sentences, but the first and last words seldom survive."""
    start, end = _extent(words)

    def moved(edge: int, outer: int, inner: int) -> int:
        missing, covered = abs(outer - edge), min(abs(inner - edge), end - start)
        if covered > COVERED * abs(outer - inner):
            return outer if missing <= WIDEST else edge
        return inner if covered <= STUB and 2 * covered < end - start else edge

    i, j = np.searchsorted(breaks, start, "right"), np.searchsorted(breaks, end)
    return moved(start, int(breaks[i - 1]), int(breaks[i])), moved(
        end, int(breaks[j]), int(breaks[j - 1])
    )


def _fitted(matrix: Matrix, trace: Trace, box: Box) -> Trace:
    """The part of a path inside a box, carried on to its corners. It keeps its score."""
    a, b = trace.a, trace.b
    inside = np.flatnonzero((box.top <= a) & (a < box.bottom) & (box.left <= b) & (b < box.right))
    if not len(inside):
        return trace
    first, last = inside[0], inside[-1]
    head = matrix.needleman_wunsch(box._replace(bottom=int(a[first]), right=int(b[first])))
    tail = matrix.needleman_wunsch(box._replace(top=int(a[last]) + 1, left=int(b[last]) + 1))
    middle = slice(first, last + 1)
    return Trace(
        trace.score, np.hstack([head.a, a[middle], tail.a]), np.hstack([head.b, b[middle], tail.b])
    )


def _without(box: Box, used: Trace) -> list[Box]:
    """What is left of a box without the words of a path."""
    rows = _outside(box.top, box.bottom, *_extent(used.a))
    columns = _outside(box.left, box.right, *_extent(used.b))
    return [Box(*row, *column) for row in rows for column in columns]


def _outside(start: int, end: int, cut_start: int, cut_end: int) -> list[tuple[int, int]]:
    sides = (start, min(end, cut_start)), (max(start, cut_end), end)
    return [side for side in sides if side[0] < side[1]]

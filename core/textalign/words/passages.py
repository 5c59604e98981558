"""The separate passages that two texts share."""

import heapq
import math

import numpy as np

from textalign.words.pairwise import Box, Matrix, Route

ENOUGH = 50
"""The search for more passages ends when it has this many."""
MARGIN = 8.0
"""Chance gives a log-odds score of about log(mn). A further passage must beat that by this."""


def find_routes(matrix: Matrix) -> tuple[float, list[Route]]:
    """The best local score, and local paths that share no word, best first.

    Where scores grow with length, nothing tells a passage from chance, and only the best is given.
    """
    best = matrix.smith_waterman(matrix.whole)
    if not len(best.a):
        return 0.0, []
    if matrix.scoring.linear:
        return best.score, [best]

    worth = math.log(len(matrix.a) * len(matrix.b)) + MARGIN
    found = _pieces(matrix, best, worth)
    # A box is solved only once the score of the box that it was cut from is the highest left.
    heap: list[tuple[float, Box, Route | None]] = [(-best.score, matrix.whole, None)]
    while heap and -heap[0][0] >= worth and len(found) < ENOUGH:
        bound, box, route = heapq.heappop(heap)
        parts = next((left for used in found if (left := _without(box, used)) != [box]), None)
        if parts is not None:
            for part in parts:
                heapq.heappush(heap, (bound, part, None))
        elif route is None:
            route = matrix.smith_waterman(box)
            heapq.heappush(heap, (-route.score, box, route))
        else:
            found += _pieces(matrix, route, worth)
            heapq.heappush(heap, (bound, box, None))
    return best.score, sorted(found, key=lambda route: -route.score)


def _pieces(matrix: Matrix, route: Route, worth: float) -> list[Route]:
    """Cut a path where it crosses a stretch that loses more than a passage is worth.

    Two strong passages can pay for any unrelated words between them.
    """
    sums = np.concatenate([[0], matrix.column_scores(route).cumsum()])
    pieces, pending = [], [(0, len(route.a))]
    while pending:
        start, end = pending.pop()
        part = sums[start : end + 1]
        losses = np.maximum.accumulate(part) - part
        valley = int(losses.argmax())
        if losses[valley] > worth:
            pending += [(start, start + int(part[:valley].argmax())), (start + valley, end)]
        elif end > start:
            pieces.append(Route(float(part[-1] - part[0]), route.a[start:end], route.b[start:end]))
    return [piece for piece in pieces if piece.score >= worth or len(pieces) == 1]


def _without(box: Box, used: Route) -> list[Box]:
    """What is left of a box without the words of a path."""
    rows = _outside(box.top, box.bottom, int(used.a[0]), int(used.a[-1]) + 1)
    columns = _outside(box.left, box.right, int(used.b[0]), int(used.b[-1]) + 1)
    return [Box(*row, *column) for row in rows for column in columns]


def _outside(start: int, end: int, cut_start: int, cut_end: int) -> list[tuple[int, int]]:
    sides = (start, min(end, cut_start)), (max(start, cut_end), end)
    return [side for side in sides if side[0] < side[1]]

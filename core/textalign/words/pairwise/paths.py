"""The best paths between two sequences of terms, in memory linear in their length."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from textalign.arrays import Doubles, Floats, Int32s, Mask
from textalign.compiled import announce
from textalign.progress import Progress
from textalign.wording import tr
from textalign.words.pairwise import gotoh
from textalign.words.scoring.schemes import Scoring

STRIP_CELLS = 1 << 22
"""A matrix up to this size is held whole. A larger one is worked through in strips of rows."""
STRIP_ROWS = 256
SCORED_STEPS = 1024
"""So many steps of a path share a table of scores."""
CHECKPOINTS = 32
REACH = 1024
"""How far back from its end a local path's start is first looked for."""


class Trace(NamedTuple):
    """A path by word numbers. -1 is a gap."""

    score: float
    a: Int32s
    b: Int32s


class Box(NamedTuple):
    """Rows `top` up to `bottom`, and columns `left` up to `right`."""

    top: int
    bottom: int
    left: int
    right: int


class Matrix:
    """The words of A by the words of B."""

    def __init__(self, scoring: Scoring, a: Int32s, b: Int32s, progress: Progress) -> None:
        self.scoring, self.a, self.b, self._progress = scoring, a, b, progress
        self.whole = Box(0, len(a), 0, len(b))
        self._held = scoring.lookup(a, b) if len(a) * len(b) <= STRIP_CELLS else None
        announce(gotoh.fill, progress)

    def score(self, *, local: bool) -> float:
        if local:
            return self._best_end(self.whole)[0]
        state = gotoh.first_row(len(self.b), *self.scoring.gaps, False)
        self._advance(self.whole, state, local=False)
        return float(state[0, -1])

    def needleman_wunsch(self, box: Box) -> Trace:
        """The best path from corner to corner. Gaps at the ends cost as any others."""
        return self._trace(box, local=False)

    def smith_waterman(self, box: Box) -> Trace:
        """The best local path in a box. It is empty if no two words score above 0."""
        score, bottom, right = self._best_end(box)
        # Most passages are short, so look for the start near the end first.
        reach = REACH
        while True:
            near = Box(max(box.top, bottom - reach), bottom, max(box.left, right - reach), right)
            trace = self._trace(near, local=True)
            if trace.score >= score - 1e-4 or (near.top, near.left) == (box.top, box.left):
                return trace
            reach *= 8

    def column_scores(self, trace: Trace) -> Doubles:
        """What each step of a path adds to its score."""
        kinds = (trace.a < 0) + 2 * (trace.b < 0)
        opens = np.diff(kinds, prepend=0) != 0
        scores = -np.where(opens, *self.scoring.gaps)
        paired = np.flatnonzero(kinds == 0)
        for start in range(0, len(paired), SCORED_STEPS):
            part = paired[start : start + SCORED_STEPS]
            table, a, b = self._lookup(trace.a[part], trace.b[part])
            scores[part] = table[a, b]
        return scores

    def _lookup(self, i: Int32s | slice, j: Int32s | slice) -> tuple[Floats, Int32s, Int32s]:
        if self._held:
            table, a, b = self._held
            return table, a[i], b[j]
        return self.scoring.lookup(self.a[i], self.b[j])

    def _strip(self, box: Box) -> tuple[Floats, Int32s, Int32s]:
        if not self._held:
            self._progress.report(tr("Aligning words"), box.top, len(self.a))
        return self._lookup(slice(box.top, box.bottom), slice(box.left, box.right))

    def _strips(self, box: Box) -> list[Box]:
        height = max(STRIP_ROWS, STRIP_CELLS // max(1, box.right - box.left))
        tops = range(box.top, box.bottom, height)
        return [box._replace(top=top, bottom=min(top + height, box.bottom)) for top in tops]

    def _advance(self, box: Box, state: Doubles, *, local: bool) -> tuple[float, int, int]:
        best = (0.0, box.top, box.left)
        for strip in self._strips(box):
            score, i, j = gotoh.fill(*self._strip(strip), state, *self.scoring.gaps, local, None)
            if score > best[0]:
                best = (score, strip.top + i, box.left + j)
        return best

    def _best_end(self, box: Box) -> tuple[float, int, int]:
        state = gotoh.first_row(box.right - box.left, *self.scoring.gaps, True)
        return self._advance(box, state, local=True)

    def _trace(self, box: Box, *, local: bool) -> Trace:
        """The best path that ends in the box's last cell.

        Moves are held for one strip at a time. The rows above a strip are filled again from the
        nearest of a few checkpoints.
        """
        pieces, scores = [np.empty(0, np.uint8)], []
        j, within = box.right - box.left, gotoh.ANY

        def walk(strips: list[Box], state: Doubles) -> None:
            nonlocal j, within
            if within == gotoh.STOP:
                return
            state, right = state[:, : j + 1].copy(), box.left + j
            if len(strips) == 1:
                table, a, b = self._strip(strips[0]._replace(right=right))
                moves = np.empty((len(a), j), np.uint8)
                gotoh.fill(table, a, b, state, *self.scoring.gaps, local, moves)
                scores.append(state[0, -1])
                steps, j, within = gotoh.trace_back(moves, j, within)
                pieces.append(steps)
                return
            size = -(-len(strips) // CHECKPOINTS)
            parts = [strips[start : start + size] for start in range(0, len(strips), size)]
            checkpoints = [state.copy()]
            for part, following in pairwise(parts):
                self._advance(
                    Box(part[0].top, following[0].top, box.left, right), state, local=local
                )
                checkpoints.append(state.copy())
            for part in reversed(parts):
                walk(part, checkpoints.pop())

        start = gotoh.first_row(j, *self.scoring.gaps, local)
        if strips := self._strips(box):
            walk(strips, start)
        steps = np.concatenate(pieces)
        if not local:
            i = box.bottom - box.top - np.count_nonzero(steps != gotoh.ACROSS)
            steps = np.concatenate([steps, np.full(i, gotoh.DOWN), np.full(j, gotoh.ACROSS)])
        return Trace(
            float(scores[0] if scores else start[0, -1]),
            _words(steps[::-1] != gotoh.ACROSS, box.bottom),
            _words(steps[::-1] != gotoh.DOWN, box.right),
        )


def _words(used: Mask, end: int) -> Int32s:
    """The word that each step uses, or -1, when the last of them is the one before `end`."""
    return np.where(used, end - used.sum() + used.cumsum() - 1, -1).astype(np.int32)

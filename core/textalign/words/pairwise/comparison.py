"""The word alignment of two texts, for people to read: its passages and its global path."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from textalign.arrays import Int32s, Ints
from textalign.model.matches import Passage
from textalign.model.spans import Span
from textalign.model.word_alignment import Column, WordAlignment, WordPath
from textalign.progress import Progress
from textalign.words.pairwise.aligner import WordAligner
from textalign.words.pairwise.paths import Box, Matrix, Trace
from textalign.words.pairwise.scores import best_first, columns_of, pair_scores, weigh
from textalign.words.scoring.chance import SCORE_TAIL
from textalign.words.texts import Tokens

EXACT_CELLS = 100_000_000
"""The default method fills a larger matrix only between the words of its passages."""
PIECE = 800
"""It then aligns about so many words at a time."""
_GRID_WORDS = 2000
"""A picture of a longer text's similarities samples this many of its words."""


class Comparison:
    """Texts `a` and `b` of an aligner."""

    def __init__(self, aligner: WordAligner, a: int, b: int, progress: Progress) -> None:
        self._aligner, self._progress = aligner, progress
        self._texts, self._matrix = (
            (aligner.texts[a], aligner.texts[b]),
            aligner.matrix(a, b, progress),
        )
        self._whole = np.array([[a, b, *self._matrix.whole]])

    def align(self, windows: Ints | None = None, stored: Sequence[Passage] = ()) -> WordAlignment:
        """Passages are sought in the `windows` or anywhere, unless a scan has `stored` them."""
        matrix = self._matrix
        if self._aligner.scoring.linear:
            # Where scores grow with length, nothing tells a further passage from chance.
            best = matrix.smith_waterman(matrix.whole)
            score, traces = (best.score, [best]) if len(best.a) else (0.0, [])
            overall = matrix.needleman_wunsch(matrix.whole)
        else:
            chains: list[Ints] = []
            found = self._aligner.passages(
                self._whole if windows is None else windows,
                self._progress,
                evidence=not stored,
                anchors=chains,
            )
            score, anchors = float(found.local.max(initial=0)), _in_order(chains)
            if stored:
                traces = [self._stored(passage, chains) for passage in stored]
            else:
                scores = weigh(columns_of(found))
                order, firsts = best_first(found, scores)
                cells = np.full(len(order), len(matrix.a) * len(matrix.b))
                traces = [
                    self._through(Box(*found.boxes[k].tolist()), chains[k], PIECE**2)._replace(
                        score=float(found.local[k])
                    )
                    for k in order[pair_scores(scores[order], firsts, cells, SCORE_TAIL)[1]]
                ]
            overall = self._through(matrix.whole, anchors, EXACT_CELLS)
        return WordAlignment(
            score=score,
            passages=[self._path(trace) for trace in traces],
            overall=self._path(overall),
            shape=(len(matrix.a), len(matrix.b)),
            grid=partial(_grid, matrix),
        )

    def global_path(self) -> WordPath:
        return self._path(self._matrix.needleman_wunsch(self._matrix.whole))

    def _stored(self, passage: Passage, chains: list[Ints]) -> Trace:
        def words(text: Tokens, span: Span) -> tuple[int, int]:
            first = np.searchsorted(text.spans[:, 1], span.start, side="right")
            return int(first), int(np.searchsorted(text.spans[:, 0], span.end))

        box = Box(*words(self._texts[0], passage.a_span), *words(self._texts[1], passage.b_span))
        inside = [cells for chain in chains if len(cells := _within(box, chain))]
        return self._through(box, _in_order(inside), PIECE**2)._replace(score=passage.local)

    def _through(self, box: Box, anchors: Ints, exact_cells: int) -> Trace:
        """The best path across a box or, across a large one, a path by way of some anchors.

        Where there are none for a long way, it keeps near the straight line between two.
        """
        if (box.bottom - box.top) * (box.right - box.left) <= exact_cells:
            return self._matrix.needleman_wunsch(box)
        points = np.vstack([[box.top, box.left], _within(box, anchors), [box.bottom, box.right]])
        along = points.sum(axis=1)
        stops = np.linspace(along[0], along[-1], (along[-1] - along[0]) // PIECE + 2)
        nearest = points[np.searchsorted(along, stops)]
        straight = np.column_stack([np.interp(stops, along, side) for side in points.T])
        is_near = nearest.sum(axis=1) - stops < PIECE / 2
        corners = np.where(is_near[:, None], nearest, straight.astype(np.int64))
        corners = np.maximum.accumulate(corners).tolist()
        pieces = [
            self._matrix.needleman_wunsch(Box(top, bottom, left, right))
            for (top, left), (bottom, right) in pairwise(corners)
        ]
        scores, a, b = zip(*pieces, strict=True)
        return Trace(sum(scores), np.concatenate(a), np.concatenate(b))

    def _path(self, trace: Trace) -> WordPath:
        """Whole arrays at a time, since the path of two books has 200,000 columns."""
        matrix, paired = self._matrix, (trace.a >= 0) & (trace.b >= 0)
        i, j = trace.a[paired], trace.b[paired]
        scores = matrix.column_scores(trace)[paired].astype(np.float32)
        similarities = matrix.scoring.similarity(scores, matrix.a[i], matrix.b[j])

        def spans(text: Tokens, numbers: Int32s) -> list[Span | None]:
            found = map(Span, *text.spans[numbers[numbers >= 0]].T.tolist())
            return [next(found) if number >= 0 else None for number in numbers.tolist()]

        a, b = self._texts
        words, places = np.unique([a.words[i], b.words[j]], return_inverse=True)
        surfaces = [self._aligner.vocabulary[word].surface.casefold() for word in words.tolist()]
        identical, shown = np.zeros(len(paired), bool), np.full(len(paired), None)
        identical[paired] = np.equal(*np.array(surfaces, object)[places.reshape(2, -1)])
        shown[paired] = similarities.tolist()
        columns = list(map(Column, spans(a, trace.a), spans(b, trace.b), identical.tolist(), shown))
        rows, across = (np.maximum.accumulate(words.clip(min=0)) for words in (trace.a, trace.b))
        cells = list(zip(rows.tolist(), across.tolist(), strict=True))
        return WordPath(trace.score, columns, cells)


def _within(box: Box, cells: Ints) -> Ints:
    i, j = cells.T
    inside: Ints = cells[(box.top <= i) & (i < box.bottom) & (box.left <= j) & (j < box.right)]
    return inside


def _in_order(chains: Sequence[Ints]) -> Ints:
    """The most cells of the chains that one path can pass: a longest increasing subsequence."""
    cells = np.concatenate([np.empty((0, 2), np.int64), *chains])
    cells = cells[np.argsort(cells[:, 0])]
    tails: list[int] = []
    lengths = []
    for column in cells[:, 1].tolist():
        lengths.append(place := bisect_left(tails, column))
        tails[place : place + 1] = [column]
    chosen, wanted = [], len(tails) - 1
    for row in reversed(range(len(lengths))):
        if lengths[row] == wanted:
            chosen.append(row)
            wanted -= 1
    return cells[chosen[::-1]]


def _grid(matrix: Matrix, height: int, width: int) -> list[list[float]]:
    """The mean similarity in each cell of a coarse grid."""
    a, b = (terms[:: len(terms) // _GRID_WORDS + 1] for terms in (matrix.a, matrix.b))
    if min(len(a), len(b), height, width) < 1:
        return []
    table, i, j = matrix.scoring.lookup(a, b)
    values = matrix.scoring.similarity(table[i][:, j], a[:, None], b[None, :]).clip(0, 1)
    for axis, size in enumerate((min(height, len(a)), min(width, len(b)))):
        edges = np.arange(size + 1) * values.shape[axis] // size
        values = np.add.reduceat(values, edges[:-1], axis) / np.expand_dims(
            np.diff(edges), 1 - axis
        )
    grid: list[list[float]] = values.tolist()
    return grid

"""Texts with a scoring: what a comparison, a scan and a search all start from."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from textalign.arrays import Doubles, Int32s
from textalign.model.matches import Passage
from textalign.model.spans import Span
from textalign.model.word_alignment import Column, WordAlignment, WordPath
from textalign.progress import Progress
from textalign.similarity.word_vectors import Vectors
from textalign.words.options import ScoringOptions
from textalign.words.pairwise.passages import find_traces
from textalign.words.pairwise.paths import Box, Matrix, Trace
from textalign.words.scoring.log_odds import LogOdds, count_traits
from textalign.words.scoring.schemes import Background, Cosine, Scoring, centre_of
from textalign.words.texts import TokenisedTexts, Tokens

_GRID_WORDS = 2000
"""A picture of a longer text's similarities samples this many of its words."""


class WordAligner:
    """Aligns any two of its texts, which it numbers from 0."""

    def __init__(
        self,
        texts: TokenisedTexts,
        options: ScoringOptions,
        vectors: Vectors | None = None,
        background: Background | None = None,
        centred_on: int | None = None,
    ) -> None:
        """Without a `background`, the scoring learns one from these texts.

        A model's vectors are centred on those of the vocabulary's first `centred_on` words.
        """
        words, read = texts
        self.vocabulary = words
        centre = background.centre if background else centre_of(words[:centred_on], vectors)
        self.scoring: Scoring
        counts: dict[str, int] = {}
        if options.method == "paper":
            self.scoring = Cosine(words, vectors, centre, options.gaps)
        else:
            cosine = Cosine(words, vectors, centre, options.gaps) if vectors else None
            numbers = [text.words for text in read]
            counts = background.counts if background else count_traits(words, numbers, cosine)
            self.scoring = LogOdds(words, counts, cosine, options.gaps)
        self.background = Background(counts, centre)
        self.texts: Sequence[Tokens] = read
        """A library's are read from the cache at each use."""
        self.terms = [self.scoring.terms(text.words) for text in read]
        if any((terms < 0).any() for terms in self.terms):
            self.texts = [text.only(t >= 0) for text, t in zip(read, self.terms, strict=True)]
            self.terms = [terms[terms >= 0] for terms in self.terms]
        self.lengths = np.array([len(terms) for terms in self.terms], np.int64)
        self.coverage: float | None = None
        """The share of the tokens that have a vector."""
        if vectors:
            covered = np.array([vectors.vector(word) is not None for word in words], bool)
            count = sum(len(text.words) for text in read)
            self.coverage = sum(int(covered[text.words].sum()) for text in read) / max(count, 1)

    @cached_property
    def copy_from(self) -> Doubles:
        """For each text, the local score from which another text is its near-copy."""
        own = [self.scoring.own(terms).sum(dtype=float) for terms in self.terms]
        return self.scoring.copy_share * np.array(own)

    def passages(
        self, a: int, b: int, matrix: Matrix, boxes: Sequence[Box] | None = None
    ) -> tuple[Passage, ...]:
        def span(text: int, words: Int32s) -> Span:
            spans = self.texts[text].spans[words[words >= 0]]
            return Span(int(spans[0, 0]), int(spans[-1, 1]))

        _, traces = find_traces(matrix, self.texts[a].breaks, self.texts[b].breaks, boxes)
        return tuple(Passage(span(a, r.a), span(b, r.b), round(r.score, 4)) for r in traces)

    def align(self, a: int, b: int, progress: Progress) -> WordAlignment:
        matrix = self.matrix(a, b, progress)
        score, traces = find_traces(matrix, self.texts[a].breaks, self.texts[b].breaks)
        return WordAlignment(
            score=score,
            passages=[self._path(a, b, matrix, trace) for trace in traces],
            overall=self._path(a, b, matrix, matrix.needleman_wunsch(matrix.whole)),
            shape=(len(matrix.a), len(matrix.b)),
            grid=partial(_grid, matrix),
        )

    def align_globally(self, a: int, b: int, progress: Progress) -> WordPath:
        matrix = self.matrix(a, b, progress)
        return self._path(a, b, matrix, matrix.needleman_wunsch(matrix.whole))

    def matrix(self, a: int, b: int, progress: Progress) -> Matrix:
        return Matrix(self.scoring, self.terms[a], self.terms[b], progress)

    def _path(self, a: int, b: int, matrix: Matrix, trace: Trace) -> WordPath:
        paired = (trace.a >= 0) & (trace.b >= 0)
        scores = matrix.column_scores(trace)[paired].astype(np.float32)
        terms = matrix.a[trace.a[paired]], matrix.b[trace.b[paired]]
        similarities = iter(self.scoring.similarity(scores, *terms).tolist())

        def side(text: Tokens, numbers: Int32s) -> list[tuple[Span | None, str]]:
            return [
                (Span(*text.spans[i].tolist()), self.vocabulary[text.words[i]].surface.casefold())
                if i >= 0
                else (None, "")
                for i in numbers.tolist()
            ]

        sides = zip(side(self.texts[a], trace.a), side(self.texts[b], trace.b), strict=True)
        columns = [
            Column(x, y, x_word == y_word, next(similarities)) if x and y else Column(x, y)
            for (x, x_word), (y, y_word) in sides
        ]
        rows, across = (np.maximum.accumulate(words.clip(min=0)) for words in (trace.a, trace.b))
        return WordPath(
            trace.score, columns, list(zip(rows.tolist(), across.tolist(), strict=True))
        )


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

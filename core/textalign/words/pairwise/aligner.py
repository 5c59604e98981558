"""Texts with a scoring: what a comparison, a scan and a search all start from."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from textalign.model.matches import Passage
from textalign.model.spans import Span
from textalign.model.word_alignment import Column, WordAlignment, WordPath
from textalign.progress import Progress
from textalign.similarity.word_vectors import Vectors
from textalign.text.tokens import Word
from textalign.words.options import ScoringOptions
from textalign.words.pairwise.passages import find_routes
from textalign.words.pairwise.paths import Matrix, Route
from textalign.words.scoring.log_odds import LogOdds, count_traits
from textalign.words.scoring.schemes import Background, Cosine, Scoring, centre_of
from textalign.words.scoring.vocabulary import Ints, Text, Vocabulary

VectorsFor = Callable[[Sequence[Word], int], Vectors | None]
"""Gives the vectors of some words. Only the first so many are worth loading a model for."""

_STOP = re.compile(r"[\n。．！？!?]|\.\s")
_GRID_WORDS = 2000
"""A picture of a longer text's similarities samples this many of its words."""


class Tagged(NamedTuple):
    """A text and its language tag."""

    text: str
    language: str = "und"


class Aligner:
    """Aligns any two of its texts, which it numbers from 0."""

    def __init__(
        self,
        texts: Sequence[Tagged],
        options: ScoringOptions,
        vectors_for: VectorsFor,
        progress: Progress,
        background: Background | None = None,
        needed: int | None = None,
    ) -> None:
        """Without a `background`, the scoring learns one from these texts.

        A model is loaded only for the words of the first `needed` texts, or of all.
        """
        self._originals = texts
        vocabulary = Vocabulary()
        read = [vocabulary.add(*text) for text in progress.track("Reading words", texts)]
        self._words = words = vocabulary.words
        known = max((int(text.words.max(initial=-1)) + 1 for text in read[:needed]), default=0)
        vectors = vectors_for(words, known)
        centre = background.centre if background else centre_of(words[:known], vectors)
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
        self.texts: list[Text] = []
        self.terms: list[Ints] = []
        for text in read:
            terms = self.scoring.terms(text.words)
            self.texts.append(Text(text.words[terms >= 0], text.spans[terms >= 0]))
            self.terms.append(terms[terms >= 0])
        self.coverage: float | None = None
        """The share of the tokens that have a vector."""
        if vectors:
            covered = np.array([vectors.vector(word) is not None for word in words], bool)
            count = sum(len(text.words) for text in read)
            self.coverage = sum(int(covered[text.words].sum()) for text in read) / max(count, 1)

    def passages(self, a: int, b: int, matrix: Matrix) -> tuple[Passage, ...]:
        def span(text: int, words: Ints) -> Span:
            spans = self.texts[text].spans[words[words >= 0]]
            return Span(int(spans[0, 0]), int(spans[-1, 1]))

        _, routes = find_routes(matrix, self._breaks(a), self._breaks(b))
        return tuple(Passage(span(a, r.a), span(b, r.b), round(r.score, 4)) for r in routes)

    def align(self, a: int, b: int, progress: Progress) -> WordAlignment:
        matrix = self.matrix(a, b, progress)
        score, routes = find_routes(matrix, self._breaks(a), self._breaks(b))
        return WordAlignment(
            score=score,
            passages=[self._path(a, b, matrix, route) for route in routes],
            overall=self._path(a, b, matrix, matrix.needleman_wunsch(matrix.whole)),
            shape=(len(matrix.a), len(matrix.b)),
            grid=partial(_grid, matrix),
        )

    def align_globally(self, a: int, b: int, progress: Progress) -> WordPath:
        matrix = self.matrix(a, b, progress)
        return self._path(a, b, matrix, matrix.needleman_wunsch(matrix.whole))

    def matrix(self, a: int, b: int, progress: Progress) -> Matrix:
        return Matrix(self.scoring, self.terms[a], self.terms[b], progress)

    def _breaks(self, text: int) -> Ints:
        starts = self.texts[text].spans[:, 0]
        stops = [found.start() for found in _STOP.finditer(self._originals[text].text)]
        return np.unique([0, *np.searchsorted(starts, stops), len(starts)]).astype(np.int32)

    def _path(self, a: int, b: int, matrix: Matrix, route: Route) -> WordPath:
        paired = (route.a >= 0) & (route.b >= 0)
        scores = matrix.column_scores(route)[paired].astype(np.float32)
        terms = matrix.a[route.a[paired]], matrix.b[route.b[paired]]
        similarities = iter(self.scoring.similarity(scores, *terms).tolist())

        def side(text: Text, numbers: Ints) -> list[tuple[Span | None, str]]:
            return [
                (Span(*text.spans[i].tolist()), self._words[text.words[i]].surface.casefold())
                if i >= 0
                else (None, "")
                for i in numbers.tolist()
            ]

        sides = zip(side(self.texts[a], route.a), side(self.texts[b], route.b), strict=True)
        columns = [
            Column(x, y, x_word == y_word, next(similarities)) if x and y else Column(x, y)
            for (x, x_word), (y, y_word) in sides
        ]
        rows, across = (np.maximum.accumulate(words.clip(min=0)) for words in (route.a, route.b))
        return WordPath(
            route.score, columns, list(zip(rows.tolist(), across.tolist(), strict=True))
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

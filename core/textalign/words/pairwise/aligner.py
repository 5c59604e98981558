"""Tokenised texts with a scoring. A comparison, a scan and a search all start from one."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from textalign.arrays import Doubles, Ints
from textalign.model.spans import Span
from textalign.progress import Progress
from textalign.similarity.word_vectors import Vectors
from textalign.threads import cores, in_threads
from textalign.words.options import ScoringOptions
from textalign.words.pairwise.evidence import Lexicon
from textalign.words.pairwise.gotoh import score_pairs
from textalign.words.pairwise.passages import Passages, find_passages
from textalign.words.pairwise.paths import Matrix
from textalign.words.scoring.log_odds import LogOdds, count_traits, lemma_numbers
from textalign.words.scoring.phrases import Sample
from textalign.words.scoring.schemes import Background, Cosine, Scoring, centre_of
from textalign.words.texts import TokenisedTexts, Tokens

GLOBAL_CELLS = 1 << 22
"""A scan by the default method gives no global score for a pair with more pairs of words."""
CHUNK_WORDS = 3000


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
        self.texts: Sequence[Tokens] = read
        """A library's are read from the cache at each use."""
        centre = background.centre if background else centre_of(words[:centred_on], vectors)
        self.scoring: Scoring
        if options.method == "paper":
            self.background = Background({}, centre)
            self.scoring = Cosine(words, vectors, centre, options.gaps)
        else:
            cosine = Cosine(words, vectors, centre, options.gaps) if vectors else None
            self.background = background or Background(
                count_traits(words, self._sample, cosine), centre
            )
            self.scoring = LogOdds(words, self.background, cosine, options.gaps)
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
        return np.array([self.scoring.copy_share * score for score in own])

    @cached_property
    def _sample(self) -> Sample:
        return Sample.of(self.texts, lemma_numbers(self.vocabulary))

    @cached_property
    def _lexicon(self) -> Lexicon:
        assert isinstance(self.scoring, LogOdds)
        return Lexicon.of(self.scoring, self.vocabulary, self._sample)

    def passages(
        self,
        windows: Ints,
        progress: Progress,
        *,
        evidence: bool = True,
        anchors: list[Ints] | None = None,
    ) -> Passages:
        """The default method's passages in some windows: see `find_passages`."""
        assert isinstance(self.scoring, LogOdds)
        lexicon = self._lexicon if evidence else None
        texts = TokenisedTexts(self.vocabulary, self.texts)
        return find_passages(self.scoring, texts, self.lengths, windows, lexicon, progress, anchors)

    def global_scores(self, pairs: Ints, progress: Progress) -> list[float | None]:
        """Of each pair of texts, or None if it is too large. Neighbours share a table of scores."""
        small = np.flatnonzero(self.lengths[pairs].prod(axis=1) <= GLOBAL_CELLS)
        chunks = self.lengths[pairs[small]].max(axis=1, initial=0).cumsum() // CHUNK_WORDS

        def score(rows: Ints) -> list[float]:
            progress.check()
            ends = self.lengths[pairs[rows]].cumsum(axis=0)
            ranges = np.stack([ends - self.lengths[pairs[rows]], ends], axis=2).reshape(-1, 4)
            a, b = (np.concatenate([self.terms[k] for k in side]) for side in pairs[rows].T)
            found = score_pairs(*self.scoring.lookup(a, b), ranges, *self.scoring.gaps, False)
            return list(found.round(4).tolist())

        jobs = np.split(small, np.flatnonzero(np.diff(chunks)) + 1) if len(small) else []
        scores = dict(
            zip(small.tolist(), chain(*in_threads(score, jobs, cores(), progress)), strict=True)
        )
        return [scores.get(row) for row in range(len(pairs))]

    def matrix(self, a: int, b: int, progress: Progress) -> Matrix:
        return Matrix(self.scoring, self.terms[a], self.terms[b], progress)


def span_of(text: Tokens, start: int, end: int) -> Span:
    """The characters of the words from `start` up to `end`."""
    return Span(int(text.spans[start, 0]), int(text.spans[end - 1, 1]))

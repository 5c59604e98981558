"""What the engines need to know of a way to score two words, and the first paper's way."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from textalign.arrays import Floats, Int8s, Int32s, Ints
from textalign.similarity.word_vectors import Vectors
from textalign.text.tokens import Word
from textalign.words.options import Gaps

_BAND = 512


@dataclass(frozen=True)
class Background:
    """What a scoring learns from a corpus. A run keeps it, so as to score a pair the same again."""

    counts: dict[str, int] = field(default_factory=dict)
    """How many words have each trait; under the empty name, how many words there are."""
    centre: Floats | None = None
    """The mean of a model's vectors, which is subtracted from each."""
    packed_traits: dict[Word, bytes] = field(default_factory=dict, compare=False, repr=False)
    """Of the words that have been scored, so that a further search need not weigh them again."""


class Scoring(ABC):
    """Scores pairs of terms. A term is a number that stands for all the words that score alike."""

    gaps: Gaps
    scale: int
    """Scores times this fit in a byte."""
    linear: bool
    """Whether unrelated texts score in proportion to their length."""
    copy_share: float
    """The share of what two texts score against themselves that makes them near-copies."""

    @abstractmethod
    def terms(self, words: Int32s) -> Int32s:
        """The term of each word of a text, or -1 for a word that is left out."""

    @abstractmethod
    def table(self, rows: Int32s, columns: Int32s, room: Floats | None = None) -> Floats:
        """The scores of some distinct terms against others, which may be put in `room`."""

    @abstractmethod
    def own(self, terms: Int32s) -> Floats:
        """What each term scores against itself."""

    def fill_bytes(self, rows: Int32s, columns: Int32s, out: Int8s) -> bool:
        """If all scores times `scale` are whole, write those to `out`. Says whether they are."""
        return False

    def similarity(self, scores: Floats, a: Int32s, b: Int32s) -> Floats:
        """The scores of terms `a` against `b` as people see them, with 1 for the same word."""
        return scores

    def lookup(self, a: Int32s, b: Int32s) -> tuple[Floats, Int32s, Int32s]:
        """A table for two sequences of terms, and the sequences as its rows and columns."""
        (rows, a), (columns, b) = distinct(a), distinct(b)
        return self.table(rows, columns), a, b


def distinct(terms: Int32s) -> tuple[Int32s, Int32s]:
    """The distinct terms, and each term's place among them."""
    found, places = np.unique(terms, return_inverse=True)
    return found, places.astype(np.int32)


class Cosine(Scoring):
    """The first paper: the cosine of two words' vectors. A word that has none is left out.

    A word that was never looked up scores 1 against itself and 0 against any other.
    """

    scale = 120  # The usual gap costs stay whole.
    linear = True
    copy_share = 0.75

    def __init__(
        self, words: Sequence[Word], vectors: Vectors | None, centre: Floats | None, gaps: Gaps
    ) -> None:
        self.gaps = gaps
        numbers: dict[str, int] = {}
        keys = [vectors.key(word) if vectors else word.surface for word in words]
        self._terms = np.array(
            [-1 if key is None else numbers.setdefault(key, len(numbers)) for key in keys], np.int32
        )
        found = [vectors.known.get(key) if vectors else None for key in numbers]
        width = next((len(vector) for vector in found if vector is not None), 0)
        self._units = np.zeros((len(found), width), np.float32)
        for unit, vector in zip(self._units, found, strict=True):
            if vector is not None:
                unit[:] = vector if centre is None else vector - centre
        norms = np.sqrt(np.einsum("ij,ij->i", self._units, self._units))
        self._units /= np.maximum(norms, 1e-12)[:, None]

    def terms(self, words: Int32s) -> Int32s:
        return self._terms[words]

    def table(self, rows: Int32s, columns: Int32s, room: Floats | None = None) -> Floats:
        left, right = self._units[rows], self._units[columns]
        size = len(rows) * len(columns)
        table = np.empty(size, np.float32) if room is None else room[:size]
        table = table.reshape(len(rows), len(columns))
        if np.array_equal(rows, columns):
            # Half the work. numpy sees the symmetry too, but mirrors a large table slowly.
            for top in range(0, len(rows), _BAND):
                band, below = slice(top, top + _BAND), slice(top + _BAND, None)
                np.matmul(left[band], right[top:].T, out=table[band, top:])
                table[below, band] = table[band, below].T
        else:
            np.matmul(left, right.T, out=table)
        _, i, j = np.intersect1d(rows, columns, assume_unique=True, return_indices=True)
        table[i, j] = 1
        return table

    def above(self, rows: Int32s, columns: Int32s, least: float) -> tuple[Ints, Ints, Floats]:
        """The places and the cosines of the pairs that are closer than `least`."""
        cosines = self._units[rows] @ self._units[columns].T
        i, j = np.nonzero(cosines > least)
        return i, j, cosines[i, j]

    def own(self, terms: Int32s) -> Floats:
        return np.ones(len(terms), np.float32)


def centre_of(words: Sequence[Word], vectors: Vectors | None) -> Floats | None:
    """A model's vectors all point much the same way, so their mean is taken off. Not a file's."""
    if not (vectors and vectors.source.is_model):
        return None
    found = [
        v for key in vectors.source.all_keys(words) if (v := vectors.known.get(key)) is not None
    ]
    return np.mean(found, axis=0, dtype=np.float32) if found else None

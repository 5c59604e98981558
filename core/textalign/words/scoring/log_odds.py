"""The default scoring: how much likelier two words are in a reworded passage than by chance.

Two words score log(exp(MISMATCH) + Σ weight / frequency), summed over the traits that they share.
So a rare word counts for much, a particle for little, and unrelated words lose.
"""

import struct
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import regex
from scipy import sparse

from textalign.arrays import Floats, Int8s, Int32s, Ints
from textalign.text.kana import fold_kana
from textalign.text.tokens import Word
from textalign.words.options import Gaps
from textalign.words.scoring.fitted import FITTED
from textalign.words.scoring.phrases import Sample
from textalign.words.scoring.schemes import Background, Cosine, Scoring

GRAMMAR, LEMMA, SOUND, KANJI, STEM, ONSET, MEANING = "#=~+<^*"
TRAITS = {
    "grammar": GRAMMAR,
    "lemma": LEMMA,
    "sound": SOUND,
    "kanji": KANJI,
    "stem": STEM,
    "onset": ONSET,
}
WEIGHTS = {TRAITS[name]: weight for name, weight in FITTED["traits"].items()}
MISMATCH = -0.625
SCALE = 8
"""Scores are rounded to eighths, as BLOSUM's are to half bits, so that integers are exact."""

CEILING, GRAMMAR_CEILING = 9, 2
"""The most that a word can score, and a particle or auxiliary."""

PRIOR_WORDS = 2000
"""The weight, in words of text, of a guess at frequencies. It steadies a small corpus."""
NEAR, NEAR_WEIGHT = 0.5, 0.1
"""Given vectors, the cosine from which two words are related, and that trait's weight at 1."""
NEAR_SAMPLE = 4000

_PACKED = np.dtype([("hash", "i8"), ("rarity", "f8"), ("weight", "f8")])
_KANJI = regex.compile(r"[^\P{Han}々]")
_SYLLABIC = regex.compile(r"[\p{Han}\p{Hiragana}\p{Hangul}]")


@lru_cache(maxsize=1 << 16)
def sound_of(word: Word) -> str:
    """How the dictionary form is read, in one spelling."""
    return fold_kana(word.reading or word.lemma)


@lru_cache(maxsize=1 << 16)
def traits(word: Word) -> tuple[str, ...]:
    """What a word can share with another. Its dictionary form comes first."""
    if word.grammatical:
        return (GRAMMAR + word.lemma,)
    sound = sound_of(word)
    found = [LEMMA + word.lemma, SOUND + sound]
    found += [KANJI + kanji for kanji in dict.fromkeys(_KANJI.findall(word.surface + word.lemma))]
    if _SYLLABIC.match(sound):
        found += [kind + sound[:n] for kind, n in ((ONSET, 2), (STEM, 3)) if len(sound) > n]
        if not word.features and len(sound) == 2:
            found.append(ONSET + sound)  # A Korean noun without its particle.
    elif len(sound) >= 4:
        found.append(STEM + sound[:4])
    return tuple(found)


def _numbered(keys: Sequence[object]) -> Int32s:
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int32)


def lemma_numbers(words: Sequence[Word]) -> Int32s:
    return _numbered([word.lemma for word in words])


def count_traits(words: Sequence[Word], sample: Sample, cosine: Cosine | None) -> dict[str, int]:
    """In how many different contexts each trait occurs. A refrain or a copied line counts once."""
    tokens = np.bincount(sample.words[sample.is_new], minlength=len(words))
    counts = Counter({"": int(tokens.sum())})
    for word, count in zip(words, tokens.tolist(), strict=True):
        for trait in traits(word) if count else ():
            counts[trait] += count
    if cosine:
        for word, near in zip(words, _near_counts(words, tokens, cosine), strict=True):
            counts[MEANING + word.surface] = max(counts[MEANING + word.surface], round(near))
    return dict(+counts)


def _closeness(cosine: Cosine, a: Int32s, b: Int32s) -> tuple[Ints, Ints, Floats]:
    """The pairs of vectors that are near, and how near from 0 to 1. -1 is no vector."""
    rows, columns = np.flatnonzero(a >= 0), np.flatnonzero(b >= 0)
    i, j, cosines = cosine.above(a[rows], b[columns], NEAR)
    return rows[i], columns[j], np.square((cosines - np.float32(NEAR)) / np.float32(1 - NEAR))


def _vectors_of(words: Sequence[Word], cosine: Cosine | None) -> Int32s:
    every = np.arange(len(words), dtype=np.int32)
    terms = cosine.terms(every) if cosine else np.full_like(every, -1)
    return np.where([word.grammatical for word in words], -1, terms).astype(np.int32)


def _near_counts(words: Sequence[Word], tokens: Ints, cosine: Cosine) -> list[float]:
    """About how many tokens are near each word. A model crowds the words that it does not know."""
    vectors = _vectors_of(words, cosine)
    step = int(tokens.sum()) // NEAR_SAMPLE + 1
    sample = vectors.repeat(tokens)[::step]
    counts: list[float] = []
    for start in range(0, len(vectors), NEAR_SAMPLE):
        some = vectors[start : start + NEAR_SAMPLE]
        i, _, closeness = _closeness(cosine, some, sample)
        counts += (step * np.bincount(i, closeness, len(some))).tolist()
    return counts


class LogOdds(Scoring):
    """A term stands for the words whose traits are all the same."""

    scale = SCALE
    linear = False
    copy_share = 0.5

    def __init__(
        self, words: Sequence[Word], background: Background, cosine: Cosine | None, gaps: Gaps
    ) -> None:
        self.gaps, self._cosine = gaps, cosine
        counts, vectors = background.counts, _vectors_of(words, cosine)
        total = counts.get("", 0) + PRIOR_WORDS

        @cache
        def packed(trait: str) -> bytes:
            rarity = total / (counts.get(trait, 0) + _guess(trait))
            return struct.pack("=qdd", hash(trait), rarity, WEIGHTS[trait[0]])

        known = background.packed_traits
        known.update({w: b"".join(map(packed, traits(w))) for w in words if w not in known})
        described = [known[word] for word in words]
        self._kinds = _numbered(list(zip(described, vectors.tolist(), strict=True)))
        examples = np.unique(self._kinds, return_index=True)[1].tolist()

        rows = [described[example] for example in examples]
        table = np.frombuffer(b"".join(rows), _PACKED)
        rarity, roots = table["rarity"], np.sqrt(table["rarity"] * table["weight"])
        ends = np.cumsum([0, *map(len, rows)]) // _PACKED.itemsize
        numbers = np.unique(table["hash"], return_inverse=True)[1].astype(np.int32)
        shape = len(examples), numbers.max(initial=0) + 1
        self._traits = sparse.csr_array((roots, numbers, ends.astype(np.int32)), shape)
        self._own = self._traits.multiply(self._traits).sum(axis=1)

        grammatical = [words[example].grammatical for example in examples]
        self._ceilings = np.where(grammatical, GRAMMAR_CEILING, CEILING)
        self._vectors = vectors[examples]
        near = np.array(
            [counts.get(MEANING + words[k].surface, 0) for k in examples] if cosine else 0
        )
        self._near_rarity = 1 / (1 / rarity[ends[:-1]] + near / total)

    def terms(self, words: Int32s) -> Int32s:
        return self._kinds[words]

    def table(self, rows: Int32s, columns: Int32s, room: Floats | None = None) -> Floats:
        table = np.full((len(rows), len(columns)), MISMATCH, np.float32)
        i, j, scores = self._related(rows, columns)
        table[i, j] = scores
        return table

    def fill_bytes(self, rows: Int32s, columns: Int32s, out: Int8s) -> bool:
        out[:] = MISMATCH * SCALE
        i, j, scores = self._related(rows, columns)
        out[i, j] = scores * SCALE
        return True

    def own(self, terms: Int32s) -> Floats:
        return self._score(self._own[terms], terms, terms)

    def similarity(self, scores: Floats, a: Int32s, b: Int32s) -> Floats:
        best = np.minimum(
            self.own(a.ravel()).reshape(a.shape), self.own(b.ravel()).reshape(b.shape)
        )
        return np.clip((scores - np.float32(MISMATCH)) / (best - np.float32(MISMATCH)), 0, 1)

    def positive(self, rows: Int32s, columns: Int32s) -> tuple[Int32s, Int32s, Int8s]:
        """The pairs that score above 0, as a sparse matrix of scores times `SCALE`."""
        i, j, scores = self._related(rows, columns)
        kept = scores > 0
        starts = np.searchsorted(i[kept], np.arange(len(rows) + 1)).astype(np.int32)
        return starts, j[kept].astype(np.int32), (scores[kept] * SCALE).astype(np.int8)

    def _related(self, a: Int32s, b: Int32s) -> tuple[Int32s, Int32s, Floats]:
        """The places and the scores of the few pairs that are no plain mismatch."""
        odds = self._traits[a] @ self._traits[b].T
        if self._cosine:
            odds = odds.maximum(self._near(self._cosine, a, b))
        i, j = np.arange(len(a), dtype=np.int32).repeat(np.diff(odds.indptr)), odds.indices
        return i, j, self._score(odds.data, a[i], b[j])

    def _score(self, odds: Floats, a: Int32s, b: Int32s) -> Floats:
        ceiling = np.minimum(self._ceilings[a], self._ceilings[b])
        scores = np.minimum(np.log(np.exp(MISMATCH) + odds), ceiling)
        return np.asarray(np.round(scores * SCALE) / SCALE, np.float32)

    def _near(self, cosine: Cosine, a: Int32s, b: Int32s) -> sparse.csr_array:
        """The odds that vectors give for words of like meaning: never more than for one word."""
        i, j, closeness = _closeness(cosine, self._vectors[a], self._vectors[b])
        odds = NEAR_WEIGHT * closeness * np.sqrt(self._near_rarity[a[i]] * self._near_rarity[b[j]])
        odds = np.minimum(odds, np.minimum(self._own[a[i]], self._own[b[j]]))
        return sparse.csr_array((odds.astype(np.float32), (i, j)), (len(a), len(b)))


def _guess(trait: str) -> float:
    """How often a trait occurs in `PRIOR_WORDS` words. Particles and short words are common."""
    common = trait[0] == GRAMMAR or (len(trait) <= 4 and trait.isascii())
    return PRIOR_WORDS * (0.01 if common else 0.001)

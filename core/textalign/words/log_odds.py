"""The default scoring: how much likelier two words are in a reworded passage than by chance."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import regex
from numpy.typing import NDArray
from scipy import sparse

from textalign.text.kana import fold_kana
from textalign.text.tokens import Word
from textalign.words.options import Gaps
from textalign.words.scoring import Cosine, Scoring, Table
from textalign.words.vocabulary import Ints

LEMMA, READING, KANJI, STEM = "=", "~", "+", "<"
KEPT = {LEMMA: 0.3, READING: 0.1, KANJI: 0.05, STEM: 0.05}
"""The chance that a rewording carries a word over by each kind of trait."""
MISMATCH = -0.8
CEILING = 7.0
REPEAT_CEILING = 0.5
REFRAIN_REACH = 300
PRIOR_WORDS = 2000

_KANJI = regex.compile(r"[^\P{Han}々]")


def traits(word: Word) -> list[str]:
    """What a word can share with another."""
    found = [LEMMA + word.lemma]
    if word.features:
        found.append(READING + fold_kana(word.reading or word.lemma))
        found += [
            KANJI + kanji for kanji in dict.fromkeys(_KANJI.findall(word.surface + word.lemma))
        ]
    if not word.reading and len(word.lemma) >= 4:
        found.append(STEM + word.lemma[:4])
    return found


def repeats(lemmas: Ints) -> NDArray[np.bool_]:
    """The words of a text that belong to a refrain: three in a row that it has lately had."""
    repeated = np.zeros(len(lemmas), bool)
    wide = lemmas.astype(np.int64)
    runs = (wide[:-2] << 42) + (wide[1:-1] << 21) + wide[2:]
    order = np.argsort(runs, kind="stable")
    again = (np.diff(runs[order]) == 0) & (np.diff(order) <= REFRAIN_REACH)
    for step in range(3):
        repeated[order[1:][again] + step] = True
    repeated[1:] |= lemmas[1:] == lemmas[:-1]
    return repeated


def _lemma_numbers(words: Sequence[Word]) -> Ints:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(word.lemma, len(numbers)) for word in words], np.int32)


def count_traits(words: Sequence[Word], texts: Sequence[Ints]) -> dict[str, int]:
    lemmas = _lemma_numbers(words)
    uses = np.zeros(len(words), np.int64)
    for text in texts:
        np.add.at(uses, text[~repeats(lemmas[text])], 1)
    counts = Counter({"": int(uses.sum())})
    for word, count in zip(words, uses.tolist(), strict=True):
        for trait in traits(word):
            counts[trait] += count
    return dict(+counts)


class LogOdds(Scoring):
    linear = False
    copy_share = 0.5

    def __init__(
        self, words: Sequence[Word], counts: dict[str, int], cosine: Cosine | None, gaps: Gaps
    ) -> None:
        self.gaps = gaps
        self._lemmas = _lemma_numbers(words)
        numbers: dict[str, int] = {}
        columns, odds, ends = [], [], [0]
        total = counts.get("", 0) + PRIOR_WORDS
        for word in words:
            prior = PRIOR_WORDS * (0.02 if word.grammatical else 0.001)
            for trait in traits(word):
                columns.append(numbers.setdefault(trait, len(numbers)))
                odds.append(KEPT[trait[0]] * total / (counts.get(trait, 0) + prior))
            ends.append(len(columns))
        self._traits = sparse.csr_array(
            (np.sqrt(odds, dtype=np.float32), columns, ends), shape=(len(words), len(numbers))
        )
        self._own = self._traits.multiply(self._traits).sum(axis=1)

    def terms(self, words: Ints) -> Ints:
        return 2 * words + repeats(self._lemmas[words])

    def table(self, rows: Ints, columns: Ints) -> Table:
        odds = (self._traits[rows // 2] @ self._traits[columns // 2].T).tocoo()
        table = np.full(odds.shape, MISMATCH, np.float32)
        table[odds.row, odds.col] = _score(odds.data, rows[odds.row] | columns[odds.col])
        return table

    def own(self, terms: Ints) -> Table:
        return _score(self._own[terms // 2], terms)

    def similarity(self, scores: Table, a: Ints, b: Ints) -> Table:
        best = np.minimum(self.own(a), self.own(b))
        return np.clip((scores - MISMATCH) / (best - MISMATCH), 0, 1)


def _score(odds: Table, terms: Ints) -> Table:
    ceiling = np.where(terms % 2, REPEAT_CEILING, CEILING)
    return np.asarray(np.minimum(np.log(np.exp(MISMATCH) + odds), ceiling), np.float32)

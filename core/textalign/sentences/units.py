"""What sentences are compared by without a model: their words, spelling and sound."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from textalign.progress import Progress
from textalign.sentences.band import Ints
from textalign.text.kana import fold_kana
from textalign.text.language import CJK
from textalign.text.tokens import Word, tokenise


class Units(NamedTuple):
    """Sentence k holds the units `ids[starts[k] : starts[k + 1]]`, in order."""

    ids: Ints
    starts: Ints

    @classmethod
    def of(cls, sentences: Sequence[Sequence[int]]) -> "Units":
        starts = np.cumsum([0, *map(len, sentences)])
        return cls(np.fromiter(chain.from_iterable(sentences), np.int64, starts[-1]), starts)

    def take(self, sentences: Ints) -> "Units":
        """These sentences, in this order."""
        lengths = np.diff(self.starts)[sentences]
        starts = np.r_[0, np.cumsum(lengths)]
        shifts = np.repeat(self.starts[sentences] - starts[:-1], lengths)
        return Units(self.ids[shifts + np.arange(starts[-1])], starts)


def lexical_units(
    texts: Sequence[Sequence[str]], languages: Sequence[str], progress: Progress
) -> list[list[Units]]:
    """For each kind of unit, the units of each text. Equal units have equal ids."""
    vocabulary: defaultdict[Word, int] = defaultdict(count().__next__)
    words = [
        Units.of(
            [
                [vocabulary[word] for _, _, word in tokenise(sentence, language)]
                for sentence in progress.track("Reading the words", text)
            ]
        )
        for text, language in zip(texts, languages, strict=True)
    ]
    kinds = []
    for pieces in (_lemma, _spelling, _sound):
        table = _numbered(map(pieces, vocabulary))
        expanded = [(table.take(text.ids), text.starts) for text in words]
        kinds.append([Units(units.ids, units.starts[starts]) for units, starts in expanded])
    return kinds


def _numbered(entries: Iterable[Iterable[str]]) -> Units:
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    return Units.of([[numbers[piece] for piece in entry] for entry in entries])


def _lemma(word: Word) -> list[str]:
    return [word.lemma]


def _spelling(word: Word) -> list[str]:
    if CJK.match(word.lemma):
        return [c for c in word.lemma if c > "\u3100"] or [fold_kana(word.surface)]
    return [word.lemma[:4]]


def _sound(word: Word) -> list[str]:
    if not CJK.match(word.lemma):
        return []
    sound = fold_kana(word.reading or word.surface)
    return [sound[k : k + 2] for k in range(len(sound) - 1)]

"""What sentences are compared by without a model: their words and their sounds."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textalign.progress import Progress
from textalign.sentences.crf.band import Ints
from textalign.text.kana import fold_kana
from textalign.text.language import CJK, HAN
from textalign.text.tokens import Word, tokenise

LEXICAL_KINDS = ("words", "sounds")
NO_KEY = 0

_HAN = re.compile(f"[{HAN}]")


class Units(NamedTuple):
    """Sentence k holds the units `keys[starts[k] : starts[k + 1]]`, in order."""

    keys: NDArray[np.int32]
    """[unit, key]. Two units match if they have a key in common."""
    starts: Ints

    def take(self, sentences: NDArray[np.integer]) -> "Units":
        """These sentences, in this order."""
        lengths = np.diff(self.starts)[sentences]
        starts = np.r_[0, np.cumsum(lengths)]
        shifts = np.repeat(self.starts[sentences] - starts[:-1], lengths)
        return Units(self.keys[shifts + np.arange(starts[-1])], starts)


def lexical_units(
    texts: Sequence[Sequence[str]], languages: Sequence[str], progress: Progress
) -> list[Units]:
    """The units of each of `LEXICAL_KINDS`, with the sentences of one text after the other's."""
    vocabulary: defaultdict[Word, int] = defaultdict(count().__next__)
    sentences = [(s, tag) for text, tag in zip(texts, languages, strict=True) for s in text]
    numbered = [
        [vocabulary[word] for _, _, word in tokenise(sentence, language)]
        for sentence, language in progress.track("Reading the words", sentences)
    ]
    words = np.fromiter(chain.from_iterable(numbered), np.int32)
    starts = np.cumsum([0, *map(len, numbered)])
    kinds = []
    for spell, keys in ((_word, 4), (_sounds, 1)):
        units = _table(map(spell, progress.track("Spelling", vocabulary)), keys).take(words)
        kinds.append(Units(units.keys, units.starts[starts]))
    return [_with_word_pairs(kinds[0]), kinds[1]]


def _table(words: Iterable[list[str]], keys: int) -> Units:
    """Each word as a "sentence" of its units. It gives `keys` strings a unit, empty for none."""
    numbers = defaultdict(count(1).__next__, {"": NO_KEY})
    entries = [[numbers[key] for key in word] for word in words]
    flat = np.fromiter(chain.from_iterable(entries), np.int32)
    return Units(flat.reshape(-1, keys), np.cumsum([0, *map(len, entries)]) // keys)


def _with_word_pairs(words: Units) -> Units:
    """One more key, for a word together with the next: common words are rare in pairs."""
    first = words.keys[:, 0].astype(np.int64)
    second = np.roll(first, -1)
    second[words.starts[words.starts > 0] - 1] = NO_KEY
    pairs = np.unique(first << 32 | second, return_inverse=True)[1] + words.keys.max(initial=0) + 1
    return Units(np.column_stack([words.keys, pairs.astype(np.int32)]), words.starts)


def _word(word: Word) -> list[str]:
    """Its lemma; its reading, or its stem in an alphabet; and two of its kanji."""
    if not CJK.match(word.lemma):
        return [word.lemma, f" {word.lemma[:4]}", "", ""]
    kanji = [
        f"{character} " for character in dict.fromkeys(_HAN.findall(word.lemma + word.surface))
    ]
    return [word.lemma, f" {_reading(word)}", *[*kanji, "", ""][:2]]


def _sounds(word: Word) -> list[str]:
    """Pairs of kana, which still match where old spelling has misled the tokeniser."""
    if not CJK.match(word.lemma):
        return [word.lemma[:3]]
    sound = _reading(word)
    pairs = [sound[k : k + 2] for k in range(len(sound) - 1)]
    return pairs if pairs or word.reading else [sound]


def _reading(word: Word) -> str:
    return fold_kana(word.reading or word.surface)

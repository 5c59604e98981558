"""What sentences are compared by without a model: words and sounds, or a dictionary's glosses."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from textalign.arrays import Int32s, Ints
from textalign.progress import Progress
from textalign.similarity.dictionary import word_glosses
from textalign.text.kana import fold_kana
from textalign.text.language import CJK, HAN, UNKNOWN
from textalign.text.tokens import Vocabulary, Word
from textalign.wording import tr

NO_KEY = 0

_HAN = re.compile(f"[{HAN}]")
_GLOSSES = 10
"""The most glosses kept for a word, of those that occur in the English text."""
_MEANINGS = 3
"""The glosses by which two Japanese words may be synonyms."""


class Languages(StrEnum):
    """How the two texts' languages stand to each other. Each case has weights of its own."""

    SAME = "one language"
    DICTIONARY = "Japanese and English"
    OTHER = "two other languages"

    @classmethod
    def of(cls, tags: Sequence[str]) -> "Languages":
        """A text too short to tell is taken to be in the other's language, if the script allows."""
        if tags[0] == tags[1] or (UNKNOWN in tags and not {"ja", "zh"} & set(tags)):
            return cls.SAME
        return cls.DICTIONARY if "ja" in tags and {"en", UNKNOWN} & set(tags) else cls.OTHER


def ragged_take(starts: Ints, sentences: Ints) -> tuple[Ints, Ints]:
    """The numbers of these sentences' tokens, and where each sentence starts among them."""
    lengths = starts[sentences + 1] - starts[sentences]
    taken = np.r_[0, np.cumsum(lengths)]
    return np.repeat(starts[sentences] - taken[:-1], lengths) + np.arange(taken[-1]), taken


class Units(NamedTuple):
    """Sentence k holds the units `keys[starts[k] : starts[k + 1]]`, in order."""

    keys: Int32s
    """[unit, key]. Two units match if they have a key in common."""
    starts: Ints

    def take(self, sentences: Ints) -> "Units":
        """These sentences, in this order."""
        units, starts = ragged_take(self.starts, sentences)
        return Units(self.keys[units], starts)


class _Words(NamedTuple):
    """A text's words by their numbers in the vocabulary, and where each sentence starts."""

    numbers: Ints
    starts: Ints


def lexical_units(
    texts: Sequence[Sequence[str]], tags: Sequence[str], progress: Progress
) -> list[list[Units]]:
    """For each text, its close units (words, or their glosses) and its loose ones.

    The loose ones are sounds or, between Japanese and English, the meanings of single kanji.
    """
    vocabulary = Vocabulary()
    sides = []
    for text, tag in zip(texts, tags, strict=True):
        read = [vocabulary.add(s, tag)[0] for s in progress.track(tr("Reading the words"), text)]
        numbers = np.concatenate([np.zeros(0, np.int64), *read])
        sides.append(_Words(numbers, np.cumsum([0, *map(len, read)])))
    words = vocabulary.words
    if Languages.of(tags) == Languages.DICTIONARY:
        japanese = tags.index("ja")
        both = _glossed(words, sides[japanese], sides[1 - japanese], progress)
        return both[::-1] if japanese else both
    closely = (_word_and_meanings, 4 + _MEANINGS) if {*tags} == {"ja"} else (_word, 4)
    close, loose = (
        _table(map(spell, progress.track(tr("Spelling"), words)), width, _numbering())
        for spell, width in (closely, (_sounds, 1))
    )
    paired = _with_word_pairs([_spelt(side, close) for side in sides])
    return [[units, _spelt(side, loose)] for units, side in zip(paired, sides, strict=True)]


def _numbering() -> defaultdict[str, int]:
    return defaultdict(count(1).__next__, {"": NO_KEY})


def _table(words: Iterable[list[str]], width: int, numbers: dict[str, int]) -> Units:
    """Each word as a "sentence" of its units. A word gives `width` keys a unit, empty for none."""
    entries = [[numbers[key] for key in word] for word in words]
    flat = np.fromiter(chain.from_iterable(entries), np.int32)
    return Units(flat.reshape(-1, width), np.cumsum([0, *map(len, entries)]) // width)


def _spelt(text: _Words, table: Units) -> Units:
    units = table.take(text.numbers)
    return Units(units.keys, units.starts[text.starts])


def _following(values: Ints, starts: Ints, last: int) -> Ints:
    """For each token the next one's value, or `last` at the end of a sentence."""
    following = np.roll(values, -1)
    following[starts[starts > 0] - 1] = last
    return following


def _with_word_pairs(texts: Sequence[Units]) -> list[Units]:
    """One more key, for a word together with the next: common words are rare in pairs."""
    firsts = [keys[:, 0].astype(np.int64) for keys, _ in texts]
    codes = [f << 32 | _following(f, t.starts, NO_KEY) for f, t in zip(firsts, texts, strict=True)]
    unused = max(text.keys.max(initial=0) for text in texts) + 1
    pairs = (np.unique(np.concatenate(codes), return_inverse=True)[1] + unused).astype(np.int32)
    return [
        Units(np.column_stack([keys, own]), starts)
        for (keys, starts), own in zip(texts, np.split(pairs, [len(codes[0])]), strict=True)
    ]


def _glossed(
    words: Sequence[Word], japanese: _Words, english: _Words, progress: Progress
) -> list[list[Units]]:
    """The Japanese text's units, then the English text's. Grammar words have none."""
    from textalign.similarity import glosses

    numbers = _numbering()

    def table(keys: Iterable[list[str]], width: int) -> Units:
        padded = ([*k, *[""] * width][:width] if k else [] for k in keys)
        return _table(padded, width, numbers)

    def units(text: _Words, keys_of: Callable[[int], list[str]], width: int) -> Units:
        distinct, places = np.unique(text.numbers, return_inverse=True)
        keys = map(keys_of, progress.track(tr("Looking up words"), distinct.tolist()))
        return _spelt(_Words(places, text.starts), table(keys, width))

    def known(word: Word, keys: list[str]) -> list[str]:
        """A content word is a unit even if the English text has none of its glosses."""
        return [k for k in dict.fromkeys(keys) if k in numbers] or [""] * (not word.grammatical)

    def close_keys(code: int) -> list[str]:
        word, following = words[code >> 32], code & 0xFFFFFFFF
        compound = glosses.compound_keys(word, words[following - 1]) if following else []
        return known(word, compound + alone[code >> 32])

    in_english = units(english, lambda k: glosses.english_keys(words[k]), 2)
    alone = {
        k: glosses.japanese_keys(words[k])
        for k in progress.track(tr("Looking up words"), np.unique(japanese.numbers).tolist())
    }
    # A content word is looked up together with the next one too. 0 stands for no such word.
    content = np.array([not word.grammatical for word in words], bool)[japanese.numbers]
    following = _following((japanese.numbers + 1) * content, japanese.starts, 0) * content
    close = units(
        japanese._replace(numbers=japanese.numbers << 32 | following), close_keys, _GLOSSES
    )
    loose = units(japanese, lambda k: known(words[k], glosses.loose_keys(words[k])), _GLOSSES // 2)
    return [[close, loose], [in_english, in_english]]


def _word(word: Word) -> list[str]:
    """Its lemma; its reading, or its stem in an alphabet; and two of its kanji."""
    if not CJK.match(word.lemma):
        return [word.lemma, f" {_unaccented(word.lemma)[:4]}", "", ""]
    kanji = [
        f"{character} " for character in dict.fromkeys(_HAN.findall(word.lemma + word.surface))
    ]
    return [word.lemma, f" {_reading(word)}", *[*kanji, "", ""][:2]]


def _word_and_meanings(word: Word) -> list[str]:
    """With its first English glosses, which Japanese synonyms share."""
    glosses = () if word.grammatical else word_glosses(word.lemma, word.reading)
    return [*_word(word), *[*(f"={gloss}" for gloss in glosses), *[""] * _MEANINGS][:_MEANINGS]]


def _sounds(word: Word) -> list[str]:
    """Pairs of kana, which still match where old spelling has misled the tokeniser."""
    if not CJK.match(word.lemma):
        return [_unaccented(word.lemma)[:3]]
    sound = _reading(word)
    pairs = [sound[k : k + 2] for k in range(len(sound) - 1)]
    return pairs if pairs or word.reading else [sound]


def _unaccented(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


def _reading(word: Word) -> str:
    return fold_kana(word.reading or word.surface)

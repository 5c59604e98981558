"""The keys by which a word is looked up. Words that share a key are likely to score well."""

import re
import zlib
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from textalign.arrays import Floats, Int32s
from textalign.text.kana import fold_kana
from textalign.text.language import CJK, HAN
from textalign.text.tokens import Word

SOUND, FIRST_KANJI, LAST_KANJI = range(3)
NO_KEY = 0

_KANJI = re.compile(f"(?!々)[{HAN}]")
_HANGUL = re.compile("[가-힣]")


def word_keys(words: Iterable[Word]) -> Int32s:
    """A row for each word: hashes of its sound or stem, and of its first and last kanji.

    The sound of a particle or auxiliary is negative. Cached volumes hold these keys, so
    `volume.LAYOUT` must change when they do.
    """
    keys = [_keys(word.lemma, word.reading, word.grammatical) for word in words]
    return np.array(keys, np.int32).reshape(-1, 3)


def rarity(counts: NDArray[np.number], total: int) -> Floats:
    """A rough score for sharing a key that occurs so often. It only orders the candidates."""
    return np.asarray(np.log(0.1 * (total + 2000) / (counts + 2)).clip(0.3, 8), np.float32)


@lru_cache(maxsize=1 << 17)
def _keys(lemma: str, reading: str, grammatical: bool) -> tuple[int, int, int]:
    if grammatical:
        return -_hash(lemma), NO_KEY, NO_KEY
    if not (reading or CJK.match(lemma)):
        return _hash(lemma[: 2 if _HANGUL.match(lemma) else 4]), NO_KEY, NO_KEY
    kanji = [_hash(character) for character in _KANJI.findall(lemma)] or [NO_KEY]
    return _hash(fold_kana(reading or lemma)), kanji[0], kanji[-1]


def _hash(text: str) -> int:
    return zlib.crc32(text.encode()) >> 1 or 1

"""The forms in which texts are compared."""

import re
import unicodedata
from collections.abc import Callable

from textalign.text.kana import plain_katakana
from textalign.text.kanji import CharacterMap, modern_form, shared_form

_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_KANA = re.compile("[ァ-ヺ]")
_PUNCTUATION = dict(zip("’‘ʼ“”", "'''\"\"", strict=True))


def normalise(text: str) -> str:
    """NFKC, in which character width does not matter."""
    return unicodedata.normalize("NFKC", text)


def plain_characters(text: str) -> str:
    """NFKC, without the variation selectors that choose among the shapes of one character."""
    return _SELECTORS.sub("", normalise(text))


def fold(text: str) -> str:
    """A key in which width, case, the form of a kanji, the kind of kana and of quotes are lost.

    It folds a character at a time, so a part of a text folds to a part of the folded text.
    """
    if text.isascii():
        return text.lower()
    return plain_characters(text).casefold().translate(_FOLDED)


def fold_name(text: str) -> str:
    """As `fold`, but simplified Chinese also equals all that it stands for: 叶 and 葉.

    That would confuse words of Japanese prose, such as 机 and 機, but seldom two whole names.
    """
    return fold(text).translate(_SHARED)


def finder(query: str) -> Callable[[str], bool]:
    """A test of whether a text holds the query in any spelling. Every plain search uses it."""
    folded, as_chinese = fold(query), fold_name(query)

    def holds_query(text: str) -> bool:
        text = fold(text)
        if folded in text:
            return True
        return not (text.isascii() or _KANA.search(text)) and as_chinese in text.translate(_SHARED)

    return holds_query


_FOLDED = CharacterMap(lambda c: _PUNCTUATION.get(c) or plain_katakana(modern_form(c)))
_SHARED = CharacterMap(shared_form)

"""What is left of a chapter's name without the way that one edition writes it."""

import re
from collections import Counter
from collections.abc import Sequence

from textalign.text.normalise import fold_name

NameKey = tuple[str | int, ...]

_DIGITS = {kanji: value for value, kanji in enumerate("〇一二三四五六七八九")} | {"零": 0}
_POWERS = {"十": 10, "百": 100, "千": 1000}
_KANJI = "".join([*_DIGITS, *_POWERS])
_TOKEN = re.compile(rf"\d{{1,9}}|[{_KANJI}]{{1,9}}|[a-z]+|[^\W_a-z\d{_KANJI}]+")
_ROMAN = re.compile("c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
_ROMAN_DIGITS = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_ENGLISH = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
    " sixteen seventeen eighteen nineteen",
)
_TENS = re.findall(r"\w+", "twenty thirty forty fifty sixty seventy eighty ninety")
_CHAPTER = re.compile("第|[章回话話节節]$|^(?:ch|chap|chapter|chapitre|kapitel)$")


def _kanji_number(written: str) -> int:
    """Both 二十三 and 二三 are 23."""
    total = digits = 0
    for kanji in written:
        if kanji in _POWERS:
            total, digits = total + (digits or 1) * _POWERS[kanji], 0
        else:
            digits = digits * 10 + _DIGITS[kanji]
    return total + digits


def _value(token: str) -> str | int:
    if token.isdecimal():
        return int(token)
    if token[0] in _KANJI:
        return _kanji_number(token)
    if token in _ENGLISH:
        return _ENGLISH.index(token)
    if token in _TENS:
        return 20 + 10 * _TENS.index(token)
    if _ROMAN.fullmatch(token):
        digits = [_ROMAN_DIGITS[letter] for letter in token]
        return sum(
            -d if d < after else d for d, after in zip(digits, [*digits[1:], 0], strict=True)
        )
    return _CHAPTER.sub("", token)


def _parts(name: str, ignored: frozenset[str]) -> list[str | int]:
    parts: list[str | int] = []
    before = ""
    for token in _TOKEN.findall(fold_name(name)):
        value = "" if token in ignored else _value(token)
        if before in _TENS and token in _ENGLISH[1:10]:
            parts[-1] = int(parts[-1]) + int(value)
        elif value != "":
            parts.append(value)
        before = token
    return parts


def name_keys(names: Sequence[str], ignored: Sequence[str]) -> list[NameKey]:
    """For each name of one collection, its words and numbers: `ch01_en` and `第一章` give `(1,)`.

    The words of `ignored` are dropped, as are words for "chapter", and words that all the names
    have, such as the book's title.
    """
    dropped = frozenset(
        token
        for word in ignored
        for token in _TOKEN.findall(fold_name(word))
        if isinstance(_value(token), str)
    )
    parts = [_parts(name, dropped) for name in names]
    counts = Counter(part for name in parts for part in set(name) if isinstance(part, str))
    common = {word for word, count in counts.items() if count == len(names) > 1}
    return [tuple(part for part in name if part not in common) for name in parts]


def numbers_in(key: NameKey) -> NameKey:
    return tuple(part for part in key if isinstance(part, int))

"""Searching long texts in any spelling, without folding them whole."""

import re
import unicodedata

import numpy as np

from textalign.text.normalise import finder, fold, fold_name

_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_COMPARED = 6
"""The characters of the query that are looked for. Each has a bit in a character's flags."""
_IRREGULAR, _UNSEEN = 1 << _COMPARED, 1 << _COMPARED + 1
_STRETCH = 200
"""Characters folded at each place that may match, so that places close together share the work."""


class Sieve:
    """Answers as `finder` does. Folding is slow, so only the places that may match are folded.

    Nearly every character folds to one character, whatever stands beside it, and among those a
    table finds the query. The others, such as ㌔ or a combining accent, are looked at one by one.
    """

    def __init__(self, query: str) -> None:
        self._holds, self._folded, self._key = finder(query), fold(query), fold_name(query)
        self._reach = 4 * len(self._folded)
        self._flags = np.full(1 << 16, _UNSEEN, np.uint8)

    def holds(self, text: str) -> bool:
        end = 0
        for place in self._places(text):
            if place >= end:
                end = place + _STRETCH
                around = text[max(place - self._reach, 0) : end + self._reach]
                if self._holds(around):
                    if self._folded in fold(around):
                        return True
                    # It matches only as Chinese, which a text with any kana is not.
                    if not _KANA.search(text):
                        return self._holds(text)
        return not self._key

    def _places(self, text: str) -> list[int]:
        """Where the query's first characters stand in order, or an irregular character does."""
        codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        # The rare characters beyond the table all count as its last, which is irregular.
        flags = self._flags.take(codes, mode="clip")
        if (unseen := flags == _UNSEEN).any():
            for code in np.unique(codes[unseen].clip(max=0xFFFF)).tolist():
                self._flags[code] = self._flags_of(chr(code))
            flags = self._flags.take(codes, mode="clip")
        found = (flags & 1).view(bool)
        for at in range(1, min(len(self._key), _COMPARED)):
            found[:-at] &= (flags[at:] & 1 << at) > 0
        places: list[int] = np.flatnonzero(found | (flags == _IRREGULAR)).tolist()
        return places

    def _flags_of(self, character: str) -> int:
        folded = fold_name(character)
        if character == "\uffff" or not folded or _joins_the_one_before(folded[0]):
            return _IRREGULAR
        if len(folded) > 1:
            return 0 if set(folded).isdisjoint(self._key) else _IRREGULAR
        return sum(1 << at for at, wanted in enumerate(self._key[:_COMPARED]) if wanted == folded)


def _joins_the_one_before(character: str) -> bool:
    """A combining mark does, and so does a vowel or final consonant of Hangul."""
    return unicodedata.category(character)[0] == "M" or "\u1160" <= character <= "\u11ff"

"""Hyphens at the ends of lines: which only break a word, and which belong to it."""

import re
from collections import Counter
from collections.abc import Container
from functools import cache, cached_property

from textalign.text.language import detect_language, primary

_LETTERS = r"[^\W\d_]++"
_BROKEN_WORD = re.compile(rf"\b{_LETTERS}[-‐\xad]\s*\n\s*{_LETTERS}")
_WORD = re.compile(rf"{_LETTERS}(?:-{_LETTERS})*+")
_FIRST_WORD = re.compile(_LETTERS)
# After these, as in "pre- and post-war", the hyphen waits for the next compound.
_CONJUNCTIONS = frozenset(["and", "or", "und", "oder", "et", "ou"])


class Hyphens:
    """Decides by how the rest of a text spells the word, and failing that by a word list."""

    def __init__(self, text: str) -> None:
        self._text = text

    def closed(self, line: str, following: str) -> str | None:
        """`line` as it stands directly before `following`, if a hyphen ties them. Else None."""
        if line.endswith("\xad"):
            return line[:-1]
        if not line.endswith(("-", "‐")) or not line[-2:-1].isalnum():
            return None
        before, after = _FIRST_WORD.match(line[-2:-60:-1]), _FIRST_WORD.match(following)
        if not before or not after or (after[0][0].isupper() and not before[0].isupper()):
            return line
        head, tail = before[0][::-1].lower(), after[0].lower()
        solid, hyphenated = self._spellings[head + tail], self._spellings[f"{head}-{tail}"]
        if solid or hyphenated:
            return line[:-1] if solid >= hyphenated else line
        if self._is_word(head + tail):
            return line[:-1]
        if tail in _CONJUNCTIONS:
            return None
        return line if self._is_word(head) and self._is_word(tail) else line[:-1]

    def _is_word(self, word: str) -> bool:
        return word in self._spellings or word in self._word_list

    @cached_property
    def _spellings(self) -> Counter[str]:
        return Counter(_WORD.findall(_BROKEN_WORD.sub(" ", self._text).lower()))

    @cached_property
    def _word_list(self) -> Container[str]:
        return _word_list(primary(detect_language(self._text)))


@cache
def _word_list(language: str) -> Container[str]:
    from spellchecker import SpellChecker

    known = language in SpellChecker.languages()
    return SpellChecker(language=language).word_frequency.dictionary if known else ()

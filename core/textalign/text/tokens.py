"""Words: MeCab with UniDic for Japanese, characters for Chinese, spaces for the rest."""

import csv
import threading
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import regex

from textalign.text.language import primary
from textalign.text.normalise import normalise

_UNSPACED = r"\p{Han}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]]\p{{M}}*"
_WORD = regex.compile(rf"(?V1)[{_UNSPACED}]\p{{M}}*|(?:{_LETTER})+(?:['’](?:{_LETTER})+)*")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_CLUSTER = regex.compile(r"\X")
# MeCab stops at NUL, cannot take a surrogate and fails on a very long text. It gets a line at
# a time, and a long line is cut after a space or a full stop if there is one.
_PLAIN = r"[^\x00-\x1f\ud800-\udfff]"
_PIECE = regex.compile(
    rf"{_PLAIN}{{1,2000}}(?!{_PLAIN})|{_PLAIN}{{1,2000}}[。 ]|{_PLAIN}{{1,2000}}"
)
_FUNCTION_WORDS = ("助詞", "助動詞")

_threads = threading.local()


class Word(NamedTuple):
    """A word as it is written, in NFKC, with what the dictionary says about it."""

    surface: str
    lemma: str
    """The dictionary form, without letter case."""
    reading: str = ""
    """Of the lemma, in katakana. Only Japanese words have one."""
    grammatical: bool = False
    """A Japanese particle or auxiliary."""
    features: str = ""
    """UniDic's fields, as MeCab prints them."""

    @property
    def fields(self) -> dict[str, str]:
        """UniDic's fields by name, and `surface`. Those that the word lacks are `*`."""
        from fugashi import UnidicFeatures26

        names = UnidicFeatures26._fields
        known = dict(zip(names, next(csv.reader([self.features])), strict=False))
        return dict.fromkeys(names, "*") | {"lemma": self.lemma} | known | {"surface": self.surface}


Token = tuple[int, int, Word]
"""The start and end of a word in the original text, and the word."""


def tokenise(text: str, language: str = "und") -> list[Token]:
    """The words of a text, without punctuation and white space.

    Kana make a text Japanese whatever its tag says; the tag decides for one wholly in kanji.
    """
    normal = normalise(text)
    if primary(language) == "ja" or _KANA.search(normal):
        tokens = list(_japanese(normal))
    else:
        tokens = [(m.start(), m.end(), _plain_word(m[0])) for m in _WORD.finditer(normal)]
    if len(normal) == len(text) and all(len(normalise(c)) == 1 for c in set(text)):
        return tokens
    origins = _origins(text)
    return [(origins[start][0], origins[end - 1][1], word) for start, end, word in tokens]


def _origins(text: str) -> list[tuple[int, int]]:
    """For each character of the normalised text, the span of the original that gave it."""
    return [found.span() for found in _CLUSTER.finditer(text) for _ in normalise(found[0])]


def _japanese(text: str) -> Iterator[Token]:
    tagger = _tagger()
    for piece in _PIECE.finditer(text):
        line, offset, end = piece[0], piece.start(), 0
        # The next call to the tagger corrupts these nodes, so each is read at once.
        for node in tagger(line):
            surface = node.surface
            start = line.index(surface, end)
            end = start + len(surface)
            if word := _japanese_word(surface, node.feature_raw):
                yield offset + start, offset + end, word


def _tagger() -> Any:
    """One a thread. It names its dictionary, so that a full UniDic beside it changes nothing."""
    if not hasattr(_threads, "tagger"):
        from fugashi import GenericTagger
        from unidic_lite import DICDIR

        _threads.tagger = GenericTagger(f'-r "{DICDIR}/mecabrc" -d "{DICDIR}"')
    return _threads.tagger


@lru_cache(maxsize=1 << 16)
def _japanese_word(surface: str, features: str) -> Word | None:
    if not any(character.isalnum() for character in surface):
        return None
    fields = features.split(",", 8)
    # An unknown word has six fields. A lemma can carry a gloss, as in コーヒー-coffee.
    reading, lemma = (fields[6], fields[7].partition("-")[0]) if len(fields) > 8 else ("", "")
    lemma = normalise(lemma or surface).casefold()
    return Word(surface, lemma, reading, fields[0] in _FUNCTION_WORDS, features)


@lru_cache(maxsize=1 << 16)
def _plain_word(surface: str) -> Word:
    return Word(surface, surface.casefold().replace("’", "'"))

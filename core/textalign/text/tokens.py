"""Words: MeCab with UniDic for Japanese, characters for Chinese, spaces for the rest."""

import csv
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex

from textalign.arrays import Int32s
from textalign.text import mecab
from textalign.text.kana import spell_out_repeats
from textalign.text.kanji import CharacterMap, modern_form, shared_form, simplified_form
from textalign.text.language import primary
from textalign.text.normalise import normalise, plain_characters
from textalign.text.origins import original_spans

TOKENISER_VERSION = 1
"""Raise it whenever a text would get other tokens, so that cached ones are no longer used."""

_UNSPACED = r"\p{Han}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]]\p{{M}}*"
_WORD = regex.compile(rf"(?V1)[{_UNSPACED}]\p{{M}}*|(?:{_LETTER})+(?:['’](?:{_LETTER})+)*")
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_FUNCTION_WORDS = ("助詞", "助動詞")
_NOTHING = "\ufe00"
"""A variation selector, which `plain_characters` drops."""
_MODERN = CharacterMap(
    lambda character: {"ゐ": "い", "ゑ": "え"}.get(character, modern_form(character))
)
_SIMPLIFIED, _SHARED = CharacterMap(simplified_form), CharacterMap(shared_form)
_LENGTH_BITS = mecab.LONGEST_PIECE.bit_length()


class Word(NamedTuple):
    """A word, with what the dictionary says about it."""

    surface: str
    """In NFKC and, unless the text is read as written, in the usual spelling."""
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


def tokenise(text: str, language: str = "und", *, as_written: bool = False) -> list[Token]:
    """The words of a text, without punctuation and white space. See `Vocabulary`."""
    vocabulary = Vocabulary(as_written=as_written)
    numbers, spans = vocabulary.add(text, language)
    words = vocabulary.words
    return [
        (start, end, words[number])
        for number, (start, end) in zip(numbers.tolist(), spans.tolist(), strict=True)
    ]


def is_japanese(text: str, language: str) -> bool:
    """Kana make a text Japanese whatever its tag says; the tag decides for one wholly in kanji."""
    return primary(language) == "ja" or bool(_KANA.search(text))


class Vocabulary:
    """Reads texts, and numbers their words in the order in which it meets them.

    Old and variant kanji, repeat marks and lines in katakana are put in the usual spelling first,
    since they break MeCab's words. The papers' methods read a text `as_written` instead.
    """

    def __init__(self, words: Iterable[Word] = (), *, as_written: bool = False) -> None:
        self._as_written = as_written
        self._numbers: dict[Word, int] = {word: k for k, word in enumerate(words)}
        self._nodes = _Memo(self._packed)
        self._plain_words = _Memo(lambda found: self._number(_plain_word(found, as_written)))

    @property
    def words(self) -> list[Word]:
        return list(self._numbers)

    def add(self, text: str, language: str = "und") -> tuple[Int32s, Int32s]:
        """The number of each word of a text, and its start and end."""
        form = normalise if self._as_written else plain_characters
        if not self._as_written:
            text = spell_out_repeats(text, _NOTHING)
        normal = form(text)
        if not is_japanese(normal, language):
            words, spans = self._plain(normal)
        elif self._as_written:
            words, spans = self._japanese(normal)
        else:
            words, spans = self._japanese(mecab.with_usual_kana(normal).translate(_MODERN))
        return words, original_spans(text, form, len(normal), spans)

    def _plain(self, text: str) -> tuple[Int32s, Int32s]:
        numbers = self._plain_words
        found = [(numbers[m[0]], *m.span()) for m in _WORD.finditer(text)]
        table = np.array(found, np.int32).reshape(-1, 3)
        return table[:, 0].copy(), table[:, 1:].copy()

    def _japanese(self, text: str) -> tuple[Int32s, Int32s]:
        packed: list[int] = []
        offsets, firsts = [], []
        for offset, nodes in mecab.nodes(text):
            offsets.append(offset)
            firsts.append(len(packed))
            packed += map(self._nodes.__getitem__, nodes)
        rest, lengths = np.divmod(np.array(packed, np.int64), 1 << _LENGTH_BITS)
        numbers, widths = np.divmod(rest, 1 << _LENGTH_BITS)
        # Within a piece, each node starts where the one before it ends.
        ends = widths.cumsum()
        shifts = np.array(offsets, np.int64) - (ends - widths)[firsts]
        ends += shifts.repeat(np.diff([*firsts, len(packed)]))
        spans = np.column_stack([ends - lengths, ends])[numbers >= 0]
        return numbers[numbers >= 0].astype(np.int32), spans.astype(np.int32)

    def _packed(self, node: str) -> int:
        """In one integer: the word's number or -1, and its length with and without its spaces."""
        written, _, features = node.partition("\t")
        surface = written.lstrip(" ")
        word = _japanese_word(surface, features)
        number = self._number(word) if word else -1
        return (((number << _LENGTH_BITS) + len(written)) << _LENGTH_BITS) + len(surface)

    def _number(self, word: Word) -> int:
        return self._numbers.setdefault(word, len(self._numbers))


class _Memo(dict[str, int]):
    """Calls a function once for each key, and is as quick as a dictionary after that."""

    def __init__(self, function: Callable[[str], int]) -> None:
        self._function = function

    def __missing__(self, key: str) -> int:
        self[key] = value = self._function(key)
        return value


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
def _plain_word(surface: str, as_written: bool) -> Word:
    lemma = surface.casefold().replace("’", "'")
    if as_written or surface.isascii():
        return Word(surface, lemma)
    return Word(surface.replace("’", "'").translate(_SIMPLIFIED), lemma.translate(_SHARED))

"""A witness as the words, and on request the punctuation, that are compared."""

import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import regex

from textalign.arrays import Int32s, Mask
from textalign.model.collation import CollationOptions, Witness
from textalign.progress import Progress
from textalign.text.kana import fold_kana
from textalign.text.language import CJK
from textalign.text.marks import LINE_BREAK, SENTENCE_END
from textalign.text.normalise import fold_name
from textalign.text.tokens import Word
from textalign.words.texts import TaggedText, Tokens, tokenise_texts

KEY, SPELLING, LEMMA, SOUND = range(4)
"""The ways in which two tokens can be alike, the closest first."""

_WIDE = r"[\p{Han}\p{Hiragana}\p{Katakana}\u3001-\u303fー\uff01-\uff60]"
_MARK = regex.compile(rf"\n|(?<={_WIDE})[^\S\n]++(?=\S)|\S\p{{M}}*")
"""A line break, a space within Japanese, or any other character between words."""
_COMBINING = regex.compile(r"\p{Block=CombiningDiacriticalMarks}|[\u1160-\u11ff\u3099\u309a]")


class WitnessTokens(NamedTuple):
    spans: Int32s
    keys: list[str]
    """Tokens with equal keys agree. So do runs of them whose keys are equal when joined."""
    likeness: Int32s
    """A row for each token, with a number for its `KEY`, `SPELLING`, `LEMMA` and `SOUND`."""
    is_word: Mask
    begins_line: Mask
    """Whether it is the first word of a line or sentence."""
    characters: int


def read_witnesses(
    witnesses: Sequence[Witness], options: CollationOptions, progress: Progress
) -> list[WitnessTokens]:
    texts = tokenise_texts([TaggedText(w.text, w.language) for w in witnesses], progress)
    reader = _Reader(texts.vocabulary, options)
    return [reader.read(w.text, tokens) for w, tokens in zip(witnesses, texts.tokens, strict=True)]


class _Reader:
    """Gives the tokens of all the witnesses one numbering."""

    def __init__(self, vocabulary: Sequence[Word], options: CollationOptions) -> None:
        self._vocabulary, self._options = vocabulary, options
        self._numbers: dict[str, int] = {}

    def read(self, text: str, tokens: Tokens) -> WitnessTokens:
        # One character can be several words, as ½ is. The first stands for them all.
        tokens = tokens.only(tokens.spans[:, 0] >= np.append(0, tokens.spans[:, 1])[:-1])
        spans, words = tokens.spans, tokens.words
        begins = tokens.marks & (LINE_BREAK | SENTENCE_END) > 0
        begins[:1] = True
        if self._options.punctuation:
            marks = _marks_between(text, spans)
            spans = np.concatenate([spans, marks])
            order = np.argsort(spans[:, 0], kind="stable")
            spans = spans[order]
            words = np.pad(words, (0, len(marks)), constant_values=-1)[order]
            begins = np.pad(begins, (0, len(marks)))[order]
        kinds: dict[tuple[str, int], int] = {}
        written = (text[start:end] for start, end in zip(*spans.T.tolist(), strict=True))
        of_tokens = [
            kinds.setdefault(k, len(kinds)) for k in zip(written, words.tolist(), strict=True)
        ]
        forms = [self._forms(*kind) for kind in kinds]
        numbers = [[self._numbers.setdefault(f, len(self._numbers)) for f in row] for row in forms]
        likeness = np.array(numbers, np.int32).reshape(-1, 4)[of_tokens]
        keys = [forms[kind][KEY] for kind in of_tokens]
        return WitnessTokens(spans, keys, likeness, words >= 0, begins, len(text))

    def _forms(self, written: str, number: int) -> tuple[str, str, str, str]:
        """A token's `KEY`, `SPELLING`, `LEMMA` and `SOUND`."""
        # Only what is decomposed is composed: NFC would also level the old forms of some kanji.
        if _COMBINING.search(written):
            written = unicodedata.normalize("NFC", written)
        if number < 0:
            if written.isspace() and written != "\n":
                written = " "
            spelling = fold_name(written)
            return written if self._options.spelling else spelling, spelling, spelling, spelling
        word = self._vocabulary[number]
        # A spaced word keeps a space, so that "to day" differs from "today".
        end = "" if CJK.search(word.surface) else " "
        spelling = fold_kana(fold_name(word.surface)) + end
        key = written + end if self._options.spelling else spelling
        return key, spelling, word.lemma, fold_kana(word.reading) or word.lemma[:4]


def _marks_between(text: str, words: Int32s) -> Int32s:
    """The spans of the punctuation and line breaks. White space at either end is left out."""
    edges = [len(text) - len(text.lstrip()), *words.ravel().tolist(), len(text.rstrip())]
    marks = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if text[start:end] != " " or text[start - 1] > "\u3000":
            # The search sees one character more, to tell a space at the end of a line.
            found = (match.span() for match in _MARK.finditer(text, start, end + 1))
            marks += [(first, min(last, end)) for first, last in found if first < end]
    return np.array(marks, np.int32).reshape(-1, 2)

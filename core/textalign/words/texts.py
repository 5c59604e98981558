"""Texts as arrays of word numbers. Everything in `words` starts from these."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from textalign.arrays import Int32s
from textalign.progress import Progress
from textalign.text.tokens import Word, tokenise
from textalign.wording import tr

_STOP = re.compile(r"[\n。．！？!?]|\.\s")


class TaggedText(NamedTuple):
    """A text and its language tag."""

    text: str
    language: str = "und"


class Tokens(NamedTuple):
    """The words of one text."""

    words: Int32s
    """Each word's place in the vocabulary."""
    spans: Int32s
    """Each word's start and end in the original text."""
    breaks: Int32s
    """The words that begin a line or sentence, ascending, with 0 and the number of words."""


class TokenisedTexts(NamedTuple):
    """Texts that share one numbering of their words."""

    vocabulary: Sequence[Word]
    tokens: Sequence[Tokens]


class Vocabulary:
    """Numbers words in the order in which it meets them."""

    def __init__(self, words: Sequence[Word] = ()) -> None:
        self._numbers = {word: number for number, word in enumerate(words)}

    def add(self, text: str, language: str = "und") -> Tokens:
        numbers = self._numbers
        flat = [
            value
            for start, end, word in tokenise(text, language)
            for value in (numbers.setdefault(word, len(numbers)), start, end)
        ]
        table = np.array(flat, np.int32).reshape(-1, 3)
        stops = [found.start() for found in _STOP.finditer(text)]
        breaks = np.unique([0, *np.searchsorted(table[:, 1], stops), len(table)])
        return Tokens(table[:, 0], table[:, 1:], breaks.astype(np.int32))

    @property
    def words(self) -> list[Word]:
        return list(self._numbers)


def tokenise_texts(
    texts: Collection[TaggedText], progress: Progress, earlier: TokenisedTexts | None = None
) -> TokenisedTexts:
    """Tokenise the texts. They are numbered after those of `earlier`, which the result includes."""
    known, tokens = earlier or ((), ())
    vocabulary = Vocabulary(known)
    added = [vocabulary.add(*text) for text in progress.track(tr("Reading words"), texts)]
    return TokenisedTexts(vocabulary.words, [*tokens, *added])

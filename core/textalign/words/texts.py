"""Texts as arrays of word numbers. Everything in `words` starts from these."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from textalign.arrays import Int32s, Mask, UInt8s
from textalign.progress import Progress
from textalign.text.marks import LINE_BREAK, SENTENCE_END, marks_before
from textalign.text.tokens import Vocabulary, Word, is_japanese
from textalign.wording import tr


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
    marks: UInt8s
    """The punctuation before each word, as the bits of `text.marks`."""

    @property
    def breaks(self) -> Int32s:
        """The words that begin a line or sentence, ascending, with 0 and the number of words."""
        begins = np.append(self.marks & (SENTENCE_END | LINE_BREAK), 1)
        begins[0] = 1
        return np.flatnonzero(begins).astype(np.int32)

    def only(self, kept: Mask) -> "Tokens":
        """Without the other words, whose punctuation passes to the next word that is kept."""
        marks = np.zeros(np.count_nonzero(kept) + 1, np.uint8)
        np.bitwise_or.at(marks, kept.cumsum() - kept, self.marks)
        return Tokens(self.words[kept], self.spans[kept], marks[:-1])


class TokenisedTexts(NamedTuple):
    """Texts that share one numbering of their words."""

    vocabulary: Sequence[Word]
    tokens: Sequence[Tokens]


def tokenise_texts(
    texts: Collection[TaggedText],
    progress: Progress,
    earlier: TokenisedTexts | None = None,
    *,
    as_written: bool = False,
) -> TokenisedTexts:
    """Tokenise the texts. They are numbered after those of `earlier`, which the result includes.

    The paper's method reads them `as_written`, without putting them in the usual spelling.
    """
    known, tokens = earlier or ((), ())
    vocabulary = Vocabulary(known, as_written=as_written)
    added = []
    for text, language in progress.track(tr("Reading words"), texts):
        words, spans = vocabulary.add(text, language)
        marks = marks_before(text, spans, spaces_pause=is_japanese(text, language))
        added.append(Tokens(words, spans, marks))
    return TokenisedTexts(vocabulary.words, [*tokens, *added])

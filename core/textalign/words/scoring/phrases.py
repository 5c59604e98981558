"""How common words and phrases are, counted by the different contexts in which they occur.

A line that twenty texts have copied is one context, so its words stay rare and it scores as it
would in two texts. A stock phrase turns up in many different sentences, and is counted in each.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textalign.arrays import Int32s, Ints, Mask, UInt8s
from textalign.compiled import kernel
from textalign.text.marks import LINE_BREAK, SENTENCE_END
from textalign.words.texts import Tokens

SAMPLE_WORDS = 2_000_000
"""Of a larger corpus, the middle of each text is counted."""
CONTEXT = 3
"""A word's context is so many words on each side, within its line or sentence."""


class Sample(NamedTuple):
    """Texts laid end to end."""

    words: Int32s
    is_new: Mask
    """Whether this is the word's first occurrence in this context."""

    @classmethod
    def of(cls, texts: Sequence[Tokens], lemmas: Int32s) -> "Sample":
        """`lemmas` numbers the dictionary form of each word of the vocabulary."""
        share = min(1, SAMPLE_WORDS / max(1, sum(len(text.words) for text in texts)))
        words, marks = [np.empty(0, np.int32)], [np.empty(0, np.uint8)]
        for text in texts:
            left_out = int(len(text.words) * (1 - share) / 2)
            middle = slice(left_out, len(text.words) - left_out)
            words.append(text.words[middle].copy())
            marks.append(text.marks[middle].copy())
            marks[-1][:1] = LINE_BREAK
        joined = np.concatenate(words)
        contexts = _contexts(lemmas[joined], np.concatenate(marks), SENTENCE_END | LINE_BREAK)
        is_new = np.zeros(len(joined), bool)
        is_new[np.unique(contexts, return_index=True)[1]] = True
        return cls(joined, is_new)


@kernel()
def _contexts(lemmas: Int32s, marks: UInt8s, breaks: int) -> Ints:
    """A hash of each word with its context."""
    found = np.empty(len(lemmas), np.int64)
    for place in range(len(lemmas)):
        start, end = place, place + 1
        while place - start < CONTEXT and not marks[start] & breaks:
            start -= 1
        while end - place <= CONTEXT and end < len(lemmas) and not marks[end] & breaks:
            end += 1
        found[place] = place - start + 1
        for lemma in lemmas[start:end]:
            found[place] = found[place] * 0x5851F42D4C957F2D + lemma
    return found

"""Headers and footers: the lines that a site or a publisher puts around every text."""

from collections.abc import Sequence

import numpy as np

from textalign.arrays import Int32s, Ints, UInt8s
from textalign.compiled import kernel
from textalign.text.marks import LINE_BREAK
from textalign.words.texts import Tokens

EDGE = 120
"""Boilerplate is sought among so many words at each end of a text."""
RUN = 4
"""Lines are compared by runs of so many words, so that a title or a year in them may vary."""
COVERED = 0.6
"""The share of a line that must be common."""


def bodies(texts: Sequence[Tokens]) -> Ints:
    """For each text, the first word after its header and the first word of its footer."""
    # Half of a few texts, 50 of some hundreds, or one in 50 of a large corpus.
    common = max(5, min(len(texts) / 2, 50), len(texts) / 50)
    lengths = np.zeros(len(texts), np.int64)
    words = np.zeros((2, len(texts), EDGE), np.int32)
    begins = np.zeros(words.shape, np.uint8)
    for k, text in enumerate(texts):
        lengths[k], size = len(text.words), min(len(text.words), EDGE)
        # A footer is read backwards, as a header.
        words[:, k, :size] = text.words[:size], text.words[::-1][:size]
        begins[:, k, 1:size] = text.marks[1:size], text.marks[:0:-1][: max(size - 1, 0)]
    header, footer = (
        _header_lengths(words[end], begins[end] & LINE_BREAK, lengths, common) for end in (0, 1)
    )
    # Texts that are common throughout are copies of each other.
    has_body = header + footer < lengths
    return np.column_stack([header * has_body, lengths - footer * has_body])


def _header_lengths(words: Int32s, begins: UInt8s, lengths: Ints, common: float) -> Ints:
    runs = _runs(words, begins, lengths)
    ordered = np.sort(runs, axis=1)
    once_a_text = ordered[(np.diff(ordered, axis=1, prepend=0) != 0) & (ordered != 0)]
    distinct, counts = np.unique(once_a_text, return_counts=True)
    return _common_lines(np.isin(runs, distinct[counts >= common]).view(np.uint8), begins, lengths)


@kernel()
def _runs(words: Int32s, begins: UInt8s, lengths: Ints) -> Ints:
    """A hash of the run that ends at each word, which is shorter at the start of a line."""
    runs = np.zeros(words.shape, np.int64)
    for text in range(len(words)):
        line = 0
        for place in range(min(lengths[text], EDGE)):
            line = place if begins[text, place] else line
            ends_line = place + 1 == min(lengths[text], EDGE) or begins[text, place + 1]
            if place - line + 1 >= RUN or ends_line:
                run = 1
                for word in words[text, max(line, place + 1 - RUN) : place + 1]:
                    run = run * 0x5851F42D4C957F2D + word
                runs[text, place] = run
    return runs


@kernel()
def _common_lines(is_common: UInt8s, begins: UInt8s, lengths: Ints) -> Ints:
    """How many words the common lines at the start of each text have, if other lines follow."""
    found = np.zeros(len(begins), np.int64)
    for text in range(len(begins)):
        size = min(lengths[text], EDGE)
        line = covered = reached = 0
        for place in range(size):
            if is_common[text, place]:
                covered += min(RUN, place + 1 - reached)
                reached = place + 1
            if place + 1 == size or begins[text, place + 1]:
                if covered < COVERED * (place + 1 - line):
                    found[text] = line
                    break
                line, covered, reached = place + 1, 0, place + 1
    return found

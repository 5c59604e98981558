"""The punctuation between words, kept as bits so that engines need no strings."""

import numpy as np

from textalign.arrays import Int32s, UInt8s

PAUSE, SENTENCE_END, LINE_BREAK, OPENING_QUOTE, CLOSING_QUOTE = 1, 2, 4, 8, 16
"""`PAUSE` is any punctuation or line break and, in Japanese, a space."""

_BITS = np.full(0x10000, PAUSE, np.uint8)
for _characters, _bit in (
    ("。．！？!?｡", SENTENCE_END),
    ("\n", LINE_BREAK),
    ("「『“‘｢〝", OPENING_QUOTE),
    ("」』”’｣〟", CLOSING_QUOTE),
):
    _BITS[list(map(ord, _characters))] |= _bit


def marks_before(text: str, spans: Int32s, *, spaces_pause: bool) -> UInt8s:
    """For each word, the bits of what stands between it and the word before."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    starts = spans[:, 0]
    widths = (starts - np.concatenate([[0], spans[:, 1]])[:-1]).clip(min=0)
    words = np.arange(len(spans)).repeat(widths)
    places = np.arange(len(words)) + (starts - widths.cumsum())[words]

    between, following = codes[places], codes[places + 1]
    bits = _BITS[between.clip(max=0xFFFF)]
    if not spaces_pause:
        bits[between == ord(" ")] = 0
    # A full stop before a space ends a sentence, and a straight quote before a word opens.
    bits[(between == ord(".")) & (following <= ord(" "))] |= SENTENCE_END
    quotes, before_word = between == ord('"'), places + 1 == starts[words]
    bits[quotes & before_word] |= OPENING_QUOTE
    bits[quotes & ~before_word] |= CLOSING_QUOTE
    marks = np.zeros(len(spans), np.uint8)
    np.bitwise_or.at(marks, words, bits)
    return marks

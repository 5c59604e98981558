"""Each token's best match in each nearby sentence of the other text: the aligner's evidence.

A match's strength is about the log of how many tokens one would read to find as good a one by
chance. The other side of a row, with L tokens, gives chance L tries, so there the match *gains*
`strength - log L`. Words in common and a model's similar vectors are both put on this scale.
"""

from typing import NamedTuple

import numpy as np

from textalign.arrays import Floats, Ints, UInt8s, UInt16s
from textalign.sentences.crf.band import Band

STEPS = 16
"""Strengths are bytes, in this many steps to the unit, since a book has tens of millions."""


class TokenMatches(NamedTuple):
    """Of one text's tokens. Sentence i is compared with the other's `first[i]` to `stop[i] - 1`."""

    starts: Ints
    """The first token of each sentence, and the end."""
    first: Ints
    stop: Ints
    origin: Ints
    """Token t of sentence i, against sentence j, is at `origin[i] + j * len(sentence i) + t`."""
    strength: UInt8s
    position: UInt16s
    """Of the matching token, within its sentence."""
    ceiling: Floats
    """For each token, the strength of a perfect match."""


Evidence = tuple[TokenMatches, TokenMatches]
"""A's tokens in B, and B's in A."""


def no_matches(band: Band, starts: Ints, ceiling: Floats) -> TokenMatches:
    """Room for the matches of all the sentence pairs that a row inside the band can hold."""
    first, stop = band.low[1:], np.maximum(band.high[:-1], band.low[1:])
    lengths = np.diff(starts)
    ends = np.cumsum((stop - first) * lengths)
    strength, position = np.zeros(ends[-1], np.uint8), np.zeros(ends[-1], np.uint16)
    origin = ends - stop * lengths - starts[:-1]
    return TokenMatches(starts, first, stop, origin, strength, position, ceiling)

"""Extending chains: the local alignment score of each one's window."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textalign.arrays import Doubles, Int32s, Ints
from textalign.words.pairwise.gotoh import score_pairs
from textalign.words.scoring.schemes import Scoring

TABLE_CELLS = 1 << 22
"""Windows share a table of scores, for as many of A's words by B's as this."""


class Extension(NamedTuple):
    """Windows with their words, so that any worker can score them."""

    windows: Ints
    a: Int32s
    b: Int32s
    ranges: Ints
    """For each window, its start and end in `a`, and in `b`."""

    @classmethod
    def of(cls, windows: Ints, terms: Sequence[Int32s]) -> "Extension":
        windows = windows[np.lexsort((windows[:, 2], windows[:, 0]))]
        a, a_ranges = _covered(terms, windows[:, 0], windows[:, 2:4])
        b, b_ranges = _covered(terms, windows[:, 1], windows[:, 4:6])
        return cls(windows, a, b, np.hstack([a_ranges, b_ranges]))


def extend(scoring: Scoring, extension: Extension) -> tuple[Ints, Doubles]:
    """The windows and their scores. Neighbours in A share a table, as they share many words."""
    windows, a, b, ranges = extension
    a_reached = np.maximum.accumulate(ranges[:, 1])
    b_ends = np.concatenate([[0], (ranges[:, 3] - ranges[:, 2]).cumsum()])
    scores, first = np.empty(len(ranges)), 0
    while first < len(ranges):
        top, most = ranges[first, 0], slice(first + 1, first + 2000)
        cells = (a_reached[first:][: len(b_ends[most])] - top) * (b_ends[most] - b_ends[first])
        last = first + max(1, int(np.searchsorted(cells, TABLE_CELLS)))
        some, ends = ranges[first:last], b_ends[first : last + 1] - b_ends[first]
        places = np.arange(ends[-1]) + (some[:, 2] - ends[:-1]).repeat(np.diff(ends))
        table = scoring.lookup(a[top : a_reached[last - 1]], b[places])
        pairs = np.column_stack([some[:, :2] - top, ends[:-1], ends[1:]])
        scores[first:last] = score_pairs(*table, pairs, *scoring.gaps, True)
        first = last
    return windows, scores


def padded(windows: Ints, lengths: Ints, words: int) -> Ints:
    """The windows with so many more words on every side, as far as their texts go."""
    grown = windows[:, 2:] + np.array([-words, words, -words, words])
    return np.hstack([windows[:, :2], grown.clip(0, lengths[windows[:, [0, 0, 1, 1]]])])


def _covered(terms: Sequence[Int32s], texts: Ints, ranges: Ints) -> tuple[Int32s, Ints]:
    """The words of some ranges of texts, each word once and in order, and the ranges among them."""
    order = np.lexsort((ranges[:, 0], texts))
    starts, ends = ((texts[order, None] << 32) + ranges[order]).T
    reached = np.maximum.accumulate(ends)
    begins = starts > np.concatenate([[-1], reached[:-1]])
    firsts, lasts = starts[begins], reached[np.roll(begins, -1)]
    pieces = [
        terms[text][start:end]
        for text, start, end in np.column_stack(
            [firsts >> 32, firsts & 0xFFFFFFFF, lasts & 0xFFFFFFFF]
        ).tolist()
    ]
    shifts = ((lasts - firsts).cumsum() - lasts)[begins.cumsum() - 1]
    found = np.empty_like(ranges)
    found[order] = np.column_stack([starts, ends]) + shifts[:, None]
    return np.concatenate([np.empty(0, np.int32), *pieces]), found

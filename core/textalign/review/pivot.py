"""Laying several alignments to one text, the pivot, side by side in shared rows.

A shared row ends where every version's pair ends. Only the pivot's spans count, so text that a
translator moved, left out or added joins no rows together.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from textalign.arrays import Ints, Mask
from textalign.model.spans import Span

LONGEST_ROW = 12
"""A row with more places than this at which some version starts a pair is cut."""


def footprints(spans: Iterable[Span | None]) -> Ints:
    """The start and end in the pivot of each of one version's pairs.

    An addition, which has no text of the pivot, gets an empty span after the pair before it.
    """
    given = list(spans)
    at = next((span.start for span in given if span), 0)
    flat: list[int] = []
    for span in given:
        flat += span or (at, at)
        at = flat[-1]
    return np.array(flat, np.int64).reshape(-1, 2)


def _crossed(pairs: Ints, places: Ints) -> Mask:
    """Whether each place in the pivot lies inside one of the pairs."""
    begun = np.searchsorted(np.sort(pairs[:, 0]), places, "left")
    ended = np.searchsorted(np.sort(pairs[:, 1]), places, "right")
    return np.greater(begun, ended)


def _pieces(opens: Mask) -> Ints:
    """The edges of the pieces that start at the first place, and at those that `opens` marks."""
    return np.concatenate([[0], np.flatnonzero(opens[1:]) + 1, [len(opens)]])


def _longest_row(crossed: Mask) -> int:
    return int(np.diff(_pieces(np.logical_not(crossed.any(axis=0)))).max())


def _row_openings(crossed: Mask) -> Mask:
    """The places at which rows start, given which versions' pairs cross each place.

    Where the versions' pairs overlap like bricks, a row might never end. There, the version that
    does most to prevent it is disregarded, and its pairs run on from one row into the next.
    """
    opens = np.logical_not(crossed.any(axis=0))
    edges = _pieces(opens)
    for piece in np.flatnonzero(np.diff(edges) > LONGEST_ROW):
        start, stop = edges[piece : piece + 2]
        choices = [np.delete(crossed[:, start:stop], k, axis=0) for k in range(len(crossed))]
        # Of equally good choices, the last version gives way.
        rest = min(reversed(choices), key=_longest_row)
        opens[start + 1 : stop] = _row_openings(rest)[1:]
    return opens


class SharedRows:
    """Which shared row holds each pair of each version. `versions` are their `footprints`.

    An addition has a row of its own, unless another version's pair spans its place.
    """

    def __init__(self, versions: Sequence[Ints]) -> None:
        added = [pairs[:, 0] == pairs[:, 1] for pairs in versions]
        on_pivot = [pairs[~mask] for pairs, mask in zip(versions, added, strict=True)]
        places = np.unique(np.concatenate([pairs[:, 0] for pairs in on_pivot]))
        opens = _row_openings(np.array([_crossed(pairs, places) for pairs in on_pivot]))
        # One more place stands for the end of the pivot.
        opens, starts = np.append(opens, True), places[opens]
        stretch_of = opens.cumsum() - 1

        # Rows are sorted by a number: the stretch of the pivot, then the order of the additions
        # that come before it, and last the stretch's own row.
        scale = sum(map(len, versions)) + 1
        keys, counted = [], 0
        for pairs, is_added in zip(versions, added, strict=True):
            place = np.searchsorted(places, pairs[:, 0])
            order = np.where(is_added & opens[place], counted + np.arange(len(pairs)), scale - 1)
            keys.append(stretch_of[place] * scale + order)
            counted += len(pairs)
        rows = np.unique(np.concatenate(keys))
        self.row_of = [np.searchsorted(rows, own) for own in keys]
        """For each version, the row of each of its pairs."""
        self._order = [np.argsort(own, kind="stable") for own in self.row_of]
        self._sorted = [np.sort(own) for own in self.row_of]
        self._stretch = np.where(rows % scale == scale - 1, rows // scale, -1)
        self._edges = np.append(starts, np.iinfo(np.int64).max)

    def __len__(self) -> int:
        return len(self._stretch)

    def pairs_in(self, row: int, version: int) -> list[int]:
        """The indices of a version's pairs that start in a row."""
        start, stop = self._sorted[version].searchsorted((row, row + 1))
        return list(self._order[version][start:stop].tolist())

    def stretch(self, row: int) -> Span | None:
        """From the start of a row's text in the pivot to that of the next. None for an addition."""
        if (number := self._stretch[row]) < 0:
            return None
        return Span(*self._edges[number : number + 2].tolist())

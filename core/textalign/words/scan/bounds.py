"""Bounds on the scores of all pairs of two groups of texts, from the integer kernel."""

import math
from collections.abc import Sequence
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from textalign.arrays import Doubles, Floats, Int16s, Int32s, Ints
from textalign.progress import Progress
from textalign.threads import cores, in_threads
from textalign.words.scan import swipe
from textalign.words.scan.swipe import BLOCK, HIGHEST, LANES, LOWEST
from textalign.words.scoring.schemes import Scoring

STRIP = 66
"""Columns whose profile is held at a time. A power of two would crowd a few sets of the cache."""
_BAND = 1024


class PackedTexts(NamedTuple):
    """Texts laid end to end, with their terms numbered as the rows or columns of a table."""

    distinct: Int32s
    terms: Int32s
    ends: Ints

    @classmethod
    def of(cls, texts: Sequence[Int32s]) -> "PackedTexts":
        """Terms are numbered as they come, so the first texts need only the first of them."""
        found, first, places = np.unique(np.concatenate(texts), True, True)
        order = np.argsort(first)
        terms = np.argsort(order).astype(np.int32)[places]
        return cls(found[order], terms, np.cumsum([0, *map(len, texts)]))

    @property
    def lengths(self) -> Ints:
        return np.diff(self.ends)


class Bounds(NamedTuple):
    low: Doubles
    high: Doubles


class ByteScores:
    """The scores of two groups' terms, in bytes.

    Scores are rounded up and gap costs down, so that no path scores too low. With `unbiased`
    both go to the nearest, which estimates scores and bounds nothing.
    """

    def __init__(
        self,
        scoring: Scoring,
        rows: PackedTexts,
        columns: PackedTexts,
        room: Floats | None = None,
        *,
        unbiased: bool = False,
    ) -> None:
        self._scoring, self._rows, self._columns = scoring, rows, columns
        self._room = room
        scale, shift = scoring.scale, 0.5 if unbiased else 0
        self._costs = [math.floor(cost * scale + shift + 1e-9) for cost in scoring.gaps]
        self._bytes = np.zeros((len(columns.distinct) + 1, len(rows.distinct) + BLOCK), np.int8)
        self._bytes[-1] = -128  # A term that pads the short lanes, and can add to no score.
        inner = self._bytes[:-1, :-BLOCK]
        self._whole = scoring.fill_bytes(columns.distinct, rows.distinct, inner)
        if not self._whole:
            table, rounding = self.table, (np.float32(scale), np.float32(shift))
            bands = [slice(top, top + _BAND) for top in range(0, len(table), _BAND)]
            in_threads(
                lambda band: swipe.round_up(table[band], *rounding, self._bytes[band]),
                bands,
                cores(),
                Progress(),
            )

    @cached_property
    def table(self) -> Floats:
        """Unrounded: the terms of the columns' texts by those of the rows'."""
        return self._scoring.table(self._columns.distinct, self._rows.distinct, self._room)

    def scores(self, modes: Sequence[bool], threads: int, progress: Progress) -> Doubles:
        """For each mode (True for local), a matrix of scores; infinite where they overflow.

        Columns of like length waste least. For one group, only the upper triangle is filled.
        """
        count = len(self._columns.ends) - 1
        batches = in_threads(
            partial(self._batch, modes, progress), range(0, count, LANES), threads, progress
        )
        found = np.concatenate(batches, axis=2)[:, :, :count]
        return np.where(found == HIGHEST, np.inf, found / self._scoring.scale)

    def bounds(
        self, threads: int, progress: Progress, *, only_local: bool = False
    ) -> dict[str, Bounds]:
        """On the "local" and the "global" scores."""
        local, *others = self.scores((True,) if only_local else (True, False), threads, progress)
        scale, gaps = self._scoring.scale, self._scoring.gaps
        m, n = self._rows.lengths[:, None], self._columns.lengths[None, :]
        discount = max(
            0, *(cost - whole / scale for cost, whole in zip(gaps, self._costs, strict=True))
        )
        error = (m + n) * discount + (0 if self._whole else np.minimum(m, n) / scale)
        overflowed = np.isinf(local)
        found = {"local": Bounds(np.where(overflowed, 0, local - error), local)}
        if only_local:
            return found
        [overall] = others
        # No cell of the global matrix is above the local score, or below that of two long gaps.
        all_gaps = -2 * gaps.open - gaps.extend * (m + n - 2)
        underflowed = (all_gaps - gaps.open) * scale <= LOWEST
        return found | {
            "global": Bounds(
                np.where(overflowed | underflowed, all_gaps, overall - error),
                np.where(overflowed, np.inf, overall),
            ),
        }

    def _batch(self, modes: Sequence[bool], progress: Progress, first: int) -> Int16s:
        """The rows' texts against those of 32 columns, from `first`."""
        rows, columns = self._rows, self._columns
        ends = columns.ends[first : first + LANES + 1]
        lengths = np.zeros(LANES, np.int64)
        lengths[: len(ends) - 1] = np.diff(ends)
        padded = np.full((lengths.max(), LANES), len(self._bytes) - 1, np.int32)
        for lane, start in enumerate(ends[:-1]):
            padded[: lengths[lane], lane] = columns.terms[start : start + lengths[lane]]

        texts = rows.ends[: first + LANES] if rows is columns else rows.ends
        needed = int(rows.terms[: texts[-1]].max(initial=0)) + 1
        profile = np.empty((needed + BLOCK, STRIP, LANES), np.int8)
        edges = np.empty((len(modes), texts[-1], 2, LANES), np.int16)
        found = np.zeros((len(modes), len(rows.ends) - 1, LANES), np.int16)
        open_, extend = self._costs
        for start in range(0, len(padded), STRIP):
            progress.check()
            strip = padded[start : start + STRIP]
            swipe.build_profile(self._bytes, needed, strip, profile)
            for local, edge, out in zip(modes, edges, found, strict=True):
                where = rows.terms, texts, start, len(strip), lengths
                swipe.sweep(profile, *where, open_, extend, local, edge, out)
        return found

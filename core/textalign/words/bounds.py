"""Bounds on the scores of all pairs of two groups of texts, from the integer kernel."""

import math
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from textalign.progress import Progress
from textalign.words import lanes
from textalign.words.lanes import BLOCK, HIGHEST, LANES, LOWEST
from textalign.words.options import Gaps
from textalign.words.scoring import Floats, Table
from textalign.words.vocabulary import Ints

T = TypeVar("T")
R = TypeVar("R")

STRIP = 66
"""Columns whose profile is held at a time. A power of two would crowd a few sets of the cache."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(function: Callable[[T], R], items: Iterable[T], threads: int) -> list[R]:
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(function, items))


class Group(NamedTuple):
    """Texts laid end to end, with their terms numbered as the rows or columns of a table."""

    distinct: Ints
    terms: Ints
    ends: NDArray[np.int64]

    @classmethod
    def of(cls, texts: Sequence[Ints]) -> "Group":
        """Terms are numbered as they come, so the first texts need only the first of them."""
        found, first, places = np.unique(np.concatenate(texts), True, True)
        order = np.argsort(first)
        terms = np.argsort(order).astype(np.int32)[places]
        return cls(found[order], terms, np.cumsum([0, *map(len, texts)]))

    @property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.ends)


class Bounds(NamedTuple):
    local_high: Floats
    global_low: Floats
    global_high: Floats


class Rounded:
    """A table in bytes. Scores are rounded up and gap costs down, so no path scores too low."""

    def __init__(self, table: Table, gaps: Gaps, *, unbiased: bool = False) -> None:
        """`table` has the terms of the columns' texts against those of the rows'.

        `unbiased` rounds to the nearest, which estimates scores and bounds nothing.
        """
        scale = 126.5 / max(float(table.max()), -float(table.min()), 1)
        # A multiple of ten keeps the usual gap costs exact.
        self.scale = scale // 10 * 10 or scale
        self.gaps = gaps
        self.highest = HIGHEST / self.scale
        self._costs = [math.floor(cost * self.scale + (0.5 if unbiased else 1e-9)) for cost in gaps]
        # A last term pads the short lanes, and can add to no score.
        self._table = np.full((len(table) + 1, table.shape[1] + BLOCK), -128, np.int8)
        lanes.round_up(table, np.float32(self.scale), np.float32(unbiased / 2), self._table)

    def scores(
        self,
        rows: Group,
        columns: Group,
        modes: Sequence[bool],
        threads: int,
        progress: Progress,
    ) -> Floats:
        """For each mode (True for local), a matrix of scores; infinite where they overflow.

        Columns of like length waste least. If `rows is columns`, only the upper triangle is right.
        """
        counts = len(rows.ends) - 1, len(columns.ends) - 1

        def batch(first: int) -> lanes.Shorts:
            ends = columns.ends[first : first + LANES + 1]
            lengths = np.zeros(LANES, np.int64)
            lengths[: len(ends) - 1] = np.diff(ends)
            padded = np.full((lengths.max(), LANES), len(self._table) - 1, np.int32)
            for lane, start in enumerate(ends[:-1]):
                padded[: lengths[lane], lane] = columns.terms[start : start + lengths[lane]]
            texts = rows.ends[: first + LANES] if rows is columns else rows.ends
            needed = int(rows.terms[: texts[-1]].max(initial=0)) + 1
            profile = np.empty((needed + BLOCK, STRIP, LANES), np.int8)
            edges = np.empty((len(modes), texts[-1], 2, LANES), np.int16)
            found = np.zeros((len(modes), counts[0], LANES), np.int16)
            for start in range(0, len(padded), STRIP):
                progress.check()
                strip = padded[start : start + STRIP]
                lanes.build_profile(self._table, needed, strip, profile)
                for local, edge, out in zip(modes, edges, found, strict=True):
                    where = rows.terms, texts, start, len(strip), lengths
                    lanes.sweep(profile, *where, self._costs[0], self._costs[1], local, edge, out)
            return found

        found = np.concatenate(in_threads(batch, range(0, counts[1], LANES), threads), axis=2)
        return np.where(found == HIGHEST, np.inf, found / self.scale)[:, :, : counts[1]]

    def bounds(self, rows: Group, columns: Group, threads: int, progress: Progress) -> Bounds:
        local, overall = self.scores(rows, columns, (True, False), threads, progress)
        m, n = rows.lengths[:, None], columns.lengths[None, :]
        all_gaps = -2 * self.gaps.open - self.gaps.extend * (m + n - 2)
        discount = max(
            c - whole / self.scale for c, whole in zip(self.gaps, self._costs, strict=True)
        )
        low = overall - np.minimum(m, n) / self.scale - (m + n) * max(discount, 0)
        # No cell of the global matrix is above the local score, or below that of two long gaps.
        overflowed = np.isinf(local)
        underflowed = (all_gaps - self.gaps.open) * self.scale <= LOWEST
        return Bounds(
            local,
            np.where(overflowed | underflowed, all_gaps, low),
            np.where(overflowed, np.inf, overall),
        )

"""An index of seeds, and the chains of hits that it gives.

A seed is two words that stand close together, in either order. A hit is a seed that two texts
share, and a chain is a run of hits that lie close together in both.
"""

from collections.abc import Iterator

import numpy as np

from textalign.arrays import Ints
from textalign.compiled import announce
from textalign.progress import Progress
from textalign.wording import tr
from textalign.words.index import kernels
from textalign.words.index.stream import Stream

WIDEST, NARROWEST = 5, 2
"""How far apart a seed's words may be, in a small corpus and in a very large one."""
MOST_SEEDS = 240_000_000
"""Seeds grow narrower to stay under this. Each takes nine bytes."""
HITS_A_WORD = 4
"""The cap on a seed's frequency keeps the hits under this, or under a given number if more."""
LEAST_CAP, MOST_CAP = 8, 2000
_STEP = 2_000_000
"""Places between two reports of progress."""


class SeedIndex:
    """The seeds of the texts `b`, for looking up those of the texts `a`.

    Without `b`, each text of `a` is looked up in those that come after it.
    """

    def __init__(
        self, stream: Stream, a: Ints, b: Ints | None, hits: int, progress: Progress
    ) -> None:
        self._stream, self._later_only = stream, b is None
        indexed = a if b is None else b
        a_size, b_size = stream.size(a), stream.size(indexed)
        widest = min(max(MOST_SEEDS // min(a_size, b_size), NARROWEST), WIDEST)
        # In a small corpus one rare word is a seed too.
        self._widths = 0 if stream.keys.shape[1] > 1 else 1, widest
        seeds = min(a_size, b_size) * widest * stream.keys.shape[1] ** 2
        announce(kernels.chain_hits, progress)

        nothing = np.empty(0, np.int64)
        wanted = np.ones(1, bool)
        if 4 * a_size < b_size:  # A few new texts need only a few of a library's seeds.
            wanted = np.zeros(_power_of_two(32 * seeds), bool)
            kernels.visit_seeds(
                stream.keys, stream.ranges(a), self._widths, wanted, nothing, nothing
            )
        self._ends = np.zeros(_power_of_two(seeds // 8) + 1, np.int64)
        buckets = self._ends[1:]
        for ranges in self._steps(indexed, tr("Counting seeds"), progress):
            kernels.visit_seeds(stream.keys, ranges, self._widths, wanted, buckets, nothing)
        self._entries = np.empty(max(1, buckets.sum()), np.int64)
        buckets[:] = self._ends.cumsum()[:-1]
        for ranges in self._steps(indexed, tr("Indexing seeds"), progress):
            kernels.visit_seeds(stream.keys, ranges, self._widths, wanted, buckets, self._entries)
        for first in range(0, len(buckets), _STEP):
            progress.report(tr("Sorting seeds"), first, len(buckets))
            kernels.sort_buckets(self._ends[first : first + _STEP + 1], self._entries)

        self.cap = self._affordable_cap(a, max(hits, HITS_A_WORD * a_size))
        """A seed that occurs more often hits only a few of its other occurrences, or none."""

    def best_chains(self, texts: Ints, labels: Ints, count: int) -> Ints:
        """The windows of some texts' best chains. Texts that agree in a label have none."""
        stream = self._stream
        found = kernels.chain_hits(
            stream.keys,
            stream.weights,
            stream.ends,
            labels,
            texts,
            self._later_only,
            self._widths,
            self._ends,
            self._entries,
            self.cap,
            count,
        )
        best = np.argsort(-found[:, 0], kind="stable")[:count]
        return stream.windows(found[best, 1:])

    def _steps(self, texts: Ints, stage: str, progress: Progress) -> Iterator[Ints]:
        for some in progress.track(stage, runs_of(self._stream, texts, _STEP)):
            yield self._stream.ranges(some)

    def _affordable_cap(self, a: Ints, hits: int) -> int:
        """The highest cap at which there are about so many hits, judged from a sample."""
        ranges, size = self._stream.ranges(a), self._stream.size(a)
        sample = np.arange(0, size, size // 50_000 + 1)
        ends = np.diff(ranges)[:, 0].cumsum()
        places = sample + (ranges[:, 1] - ends)[np.searchsorted(ends, sample, "right")]
        tally = np.zeros(MOST_CAP + 2, np.int64)
        index = self._ends, self._entries
        kernels.tally_frequencies(self._stream.keys, places, self._widths, *index, tally)
        frequencies = np.arange(MOST_CAP + 1)
        partners = (frequencies - 1) / 2 if self._later_only else frequencies
        totals = (tally[:-1] * partners).cumsum() * size / len(sample)
        return max(LEAST_CAP, int(np.count_nonzero(totals <= hits)) - 1)


def runs_of(stream: Stream, texts: Ints, size: int) -> list[Ints]:
    """The texts in order, cut into runs of about `size` places."""
    parts = np.diff(stream.ranges(texts))[:, 0].cumsum() // size
    return np.split(texts, np.flatnonzero(np.diff(parts)) + 1)


def _power_of_two(least: int) -> int:
    return 1 << least.bit_length()

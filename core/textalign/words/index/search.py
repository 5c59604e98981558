"""The search that seeds and extends, as BLAST does, and the choice between it and all pairs."""

import io
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from textalign.arrays import Doubles, Ints, Mask
from textalign.progress import Progress
from textalign.threads import cores
from textalign.wording import tr
from textalign.words.index.extension import Extension, extend, padded
from textalign.words.index.seeds import SeedIndex, runs_of
from textalign.words.index.stream import Stream
from textalign.words.options import ScanOptions
from textalign.words.pairwise.aligner import WordAligner
from textalign.words.scan.all_pairs import BOOK_WORDS
from textalign.words.scan.pairing import Pairing, PairSet
from textalign.words.scan.search import Candidates, Save, candidate_count, whole_windows
from textalign.words.scoring.chance import LOCAL_TAIL

VERSION = 2
"""Raise it when the same texts would give other windows, so that no old checkpoint is resumed."""
QUICK_CELLS = 2e11
"""Two cores align all pairs with this many pairs of words in about 20 seconds."""
QUICK_WORDS = 1_500_000
"""With more words than this, all pairs are slow even if one side is a few short texts."""
BOOK_SLOWNESS = 5
"""A word of a book takes about so many times as long, for each side that is a book."""

WORDS_A_WINDOW = 25
"""A library extends one chain for so many places."""
KEPT_SHARE = 16
"""One in so many of the extended windows is kept until the end, and all that are promising."""
PARTS, PART_PLACES = 16, 500_000
"""The work is cut into at least so many parts, of at most about so many places."""
SCORED_MARGIN, RANKED_MARGIN = 10, 14
"""Words added around a chain to score it, and further words added to trace its passages."""
WHOLE_CELLS, WHOLE_WORDS = 250_000, 2000
"""A pair is traced whole if its matrix is as small as this, or both its texts as short."""
TEXTS_A_PAIR = 4
"""From a library, the ranking gets at least one pair for so many texts."""
PROMISING = 100
"""It also gets every pair with a window that is within this factor of being beyond chance."""


class Budget(NamedTuple):
    """How many hits a search follows and how many chains it extends. A library gets more."""

    hits: int
    windows: int


SCAN_BUDGET = Budget(40_000_000, 600_000)
COMPARISON_BUDGET = Budget(5_000_000, 30_000)
"""A comparison shows only what is beyond chance."""


def takes_index(options: ScanOptions, lengths: Ints, pair_set: PairSet) -> bool:
    """Whether a scan uses the index: when asked to, or when all pairs would be slow."""
    if options.search != "auto" or options.method == "paper":
        return options.search == "index"
    weights = lengths * np.where(lengths > BOOK_WORDS, BOOK_SLOWNESS, 1.0)
    return lengths.sum() > QUICK_WORDS or pair_set.total(weights.tolist()) > QUICK_CELLS


class Extended(NamedTuple):
    """The best windows of the first `done` parts of a search, and their local scores."""

    done: int
    windows: Ints
    scores: Doubles

    def to_bytes(self) -> bytes:
        windows, scores = self.windows.astype(np.int32), self.scores
        np.savez(buffer := io.BytesIO(), done=self.done, windows=windows, scores=scores)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, state: bytes | None) -> "Extended":
        if not state:
            return cls(0, np.empty((0, 6), np.int64), np.empty(0))
        saved = np.load(io.BytesIO(state), allow_pickle=False)
        return cls(int(saved["done"]), saved["windows"].astype(np.int64), saved["scores"])


class IndexSearch:
    """Aligns only the places where two texts have several seeds in common."""

    kind = "index"

    def __init__(
        self,
        aligner: WordAligner,
        pair_set: PairSet,
        options: ScanOptions,
        progress: Progress,
        budget: Budget = SCAN_BUDGET,
    ) -> None:
        self._aligner, self._pair_set, self._progress = aligner, pair_set, progress
        self._top, self._budget = min(options.top, pair_set.count), budget
        cells = max(1, pair_set.total(aligner.lengths.tolist()))
        self._promising = LOCAL_TAIL.score_reached(PROMISING * options.max_expected, cells)
        self._scheduler = options.scheduler
        self.plan: object = [self.kind, VERSION, aligner.lengths.tolist()]

    def run(self, state: bytes | None, save: Save) -> Candidates:
        _, windows, scores = self.extended(state, save)
        lengths = self._aligner.lengths
        promising = scores >= self._promising
        count = max(candidate_count(self._top), len(self._pair_set.a) // TEXTS_A_PAIR)
        windows = windows[_of_best_pairs(windows, scores, promising, lengths, count)]
        sizes = lengths[windows[:, :2]]
        small = (sizes.prod(axis=1) <= WHOLE_CELLS) | (sizes <= WHOLE_WORDS).all(axis=1)
        a, b = np.unique(windows[small, :2], axis=0).T
        parts = whole_windows(a, b, lengths), padded(windows[~small], lengths, RANKED_MARGIN)
        return Candidates(np.concatenate(parts))

    def extended(self, state: bytes | None, save: Save) -> Extended:
        """Seed, chain and extend, from the start or from a saved state."""
        aligner, pairs, progress = self._aligner, self._pair_set, self._progress
        stream = Stream.of(aligner, progress)
        a, b = np.array(pairs.a, np.int64), np.array(pairs.b, np.int64)
        size = stream.size(a)
        parts = runs_of(stream, a, min(size // PARTS + 1, PART_PLACES))
        # A few short texts need fewer windows than a corpus does.
        windows = max(min(self._budget.windows, 10 * size), size // WORDS_A_WINDOW, 200 * self._top)
        shares = [windows * stream.size(part) // size + KEPT_SHARE for part in parts]

        best = Extended.from_bytes(state)
        if best.done == len(parts):
            return best
        index = SeedIndex(stream, a, b if pairs.two_sided else None, self._budget.hits, progress)

        def extension(part: int) -> Extension:
            progress.check()
            found = index.best_chains(parts[part], pairs.labels, shares[part])
            return Extension.of(padded(found, aligner.lengths, SCORED_MARGIN), aligner.terms)

        progress.report(tr("Searching the index"), best.done, len(parts))
        with closing(self._results(extension, range(best.done, len(parts)))) as results:
            for found, scores in results:
                kept = scores >= self._promising
                kept[np.argsort(-scores, kind="stable")[: shares[best.done] // KEPT_SHARE]] = True
                best = Extended(
                    best.done + 1,
                    np.concatenate([best.windows, found[kept]]),
                    np.concatenate([best.scores, scores[kept]]),
                )
                save(best.to_bytes)
                progress.report(tr("Searching the index"), best.done, len(parts))
        return best

    def _results(
        self, extension: Callable[[int], Extension], parts: range
    ) -> Generator[tuple[Ints, Doubles], None, None]:
        """The parts' windows and scores, in order. With Dask the index stays on this machine."""
        scoring = self._aligner.scoring
        with threadpool_limits(1, "blas"), ThreadPoolExecutor(cores()) as pool:
            if not self._scheduler:
                yield from pool.map(lambda part: extend(scoring, extension(part)), parts)
                return
            from textalign.words.scan.dask_workers import on_cluster

            # A part a core at a time, so that jobs do not pile up while the cluster is busy.
            rounds = (parts[k : k + cores()] for k in range(0, len(parts), cores()))
            jobs = (job for some in rounds for job in pool.map(extension, some))
            yield from on_cluster(self._scheduler, extend, scoring, jobs, self._progress)


def seed_windows(aligner: WordAligner, a: int, b: int, progress: Progress) -> Ints:
    """Windows around all that two long texts share, for aligning them without the whole matrix."""
    pairs = PairSet(Pairing([a], [b]), aligner.lengths)
    search = IndexSearch(aligner, pairs, ScanOptions(), progress, COMPARISON_BUDGET)
    _, windows, scores = search.extended(None, lambda _: None)
    kept = (scores >= _beyond_chance(windows, aligner.lengths)) | (scores == scores.max(initial=0))
    return padded(windows[kept], aligner.lengths, RANKED_MARGIN)


def _beyond_chance(windows: Ints, lengths: Ints) -> Doubles:
    """For each window, a score that chance gives about once in the matrix of its two texts."""
    scores: Doubles = np.log(lengths[windows[:, 0]] * lengths[windows[:, 1]])
    return scores


def _of_best_pairs(
    windows: Ints, scores: Doubles, promising: Mask, lengths: Ints, count: int
) -> Mask:
    """Which windows go to the ranking: the good ones of promising pairs, and of the best `count`.

    Copies of whole texts have the best windows of all, so they are counted apart.
    """
    pairs, places = np.unique(windows[:, :2], axis=0, return_inverse=True)
    best = np.zeros(len(pairs))
    np.maximum.at(best, places, scores)
    good = (scores == best[places]) | (scores >= _beyond_chance(windows, lengths))
    covered = np.bincount(places, good * (windows[:, 3] - windows[:, 2]), len(pairs))
    copies = covered >= lengths[pairs].max(axis=1, initial=0) / 2
    chosen = np.bincount(places, promising, len(pairs)) > 0
    for kind in np.flatnonzero(copies), np.flatnonzero(~copies):
        chosen[kind[np.argsort(-best[kind], kind="stable")[:count]]] = True
    kept: Mask = good & chosen[places]
    return kept

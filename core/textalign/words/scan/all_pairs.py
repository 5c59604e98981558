"""All pairs of many texts, tile by tile."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from textalign.arrays import Int32s, Ints
from textalign.compiled import announce
from textalign.progress import Progress
from textalign.threads import cores
from textalign.wording import tr
from textalign.words.pairwise.aligner import WordAligner
from textalign.words.scan.pairing import PairSet
from textalign.words.scan.search import Candidates, Save, whole_windows
from textalign.words.scan.shuffled import Chance
from textalign.words.scan.swipe import sweep
from textalign.words.scan.tiles import TABLE_CELLS, Tile, TileEdge, scan_tile
from textalign.words.scan.top_pairs import (
    TopPairs,
    highest,
    ranking_keys,
)

BLOCK_TERMS = math.isqrt(TABLE_CELLS)
BLOCK_TEXTS = 1024
BLOCK_WORDS = 200_000
BOOK_WORDS = 8000
"""A longer text is a block by itself: beside short ones it would leave most lanes idle."""


def blocks(texts: Sequence[Int32s], numbers: Iterable[int]) -> list[Ints]:
    """Runs of texts, longest first, few enough for a table of one's terms by another's."""
    found: list[list[int]] = [[]]
    seen: set[int] = set()
    words = 0
    for number in sorted(numbers, key=lambda number: (-len(texts[number]), number)):
        terms = set(texts[number].tolist())
        words += len(texts[number])
        if found[-1] and (
            len(seen) + len(terms - seen) > BLOCK_TERMS
            or len(found[-1]) == BLOCK_TEXTS
            or words > BLOCK_WORDS
            or len(texts[found[-1][0]]) > BOOK_WORDS
        ):
            found.append([])
            seen, words = set(), len(texts[number])
        found[-1].append(number)
        seen |= terms
    return [np.array(block) for block in found]


class AllPairs:
    """The search that aligns every pair of texts."""

    kind = "all"

    def __init__(
        self,
        aligner: WordAligner,
        pair_set: PairSet,
        chance: Chance | None,
        top: int,
        scheduler: str | None,
        progress: Progress,
    ) -> None:
        self._aligner, self._pair_set, self._chance, self._top = aligner, pair_set, chance, top
        self._scheduler, self._progress = scheduler, progress
        rows = blocks(aligner.terms, pair_set.a)
        columns = blocks(aligner.terms, pair_set.b) if pair_set.two_sided else rows
        self._tiling = [
            (row, column)
            for i, row in enumerate(rows)
            for column in (columns if pair_set.two_sided else columns[i:])
        ]
        self.plan: object = [top, [block.tolist() for block in rows + columns]]

    def run(self, state: bytes | None, save: Save) -> Candidates:
        scoring, scheduler, progress = self._aligner.scoring, self._scheduler, self._progress
        best = TopPairs.from_bytes(state) if state else TopPairs.empty(len(self._aligner.terms))
        announce(sweep, progress)
        if scheduler:
            from textalign.words.scan.dask_workers import scan_tiles

            results = scan_tiles(scheduler, scoring, self._tiles(best), progress)
        else:
            terms = len(np.unique(np.concatenate(self._aligner.terms)))
            room = np.empty(min(terms**2, TABLE_CELLS), np.float32)
            tiles = (replace(tile, room=room) for tile in self._tiles(best))
            results = (scan_tile(scoring, tile, cores(), progress) for tile in tiles)
        try:
            progress.report(tr("Scanning"), best.done, len(self._tiling))
            for found in results:
                best.add(found, self._chance, self._top)
                save(best.to_bytes)
                progress.report(tr("Scanning"), best.done, len(self._tiling))
        finally:
            results.close()
        texts, places = np.nonzero(best.partners >= 0)
        others = best.partners[texts, places]
        a = np.concatenate([best.pairs["a"], texts, others])
        b = np.concatenate([best.pairs["b"], others, texts])
        pairs = np.unique(np.column_stack([a, b])[self._pair_set.holds(a, b)], axis=0)
        return Candidates(whole_windows(pairs[:, 0], pairs[:, 1], self._aligner.lengths), best)

    def _tiles(self, best: TopPairs) -> Iterator[Tile]:
        """The tiles still to do. Each is made as late as can be, to have the highest cut-offs."""

        def side(numbers: Ints) -> TileEdge:
            terms = [self._aligner.terms[number] for number in numbers]
            floors = best.partner_scores[numbers]
            return TileEdge(
                numbers,
                terms,
                self._aligner.copy_from[numbers],
                self._pair_set.labels[numbers],
                floors,
            )

        for row, column in self._tiling[best.done :]:
            rows = side(row)
            leaders = highest(ranking_keys(best.pairs, self._chance), self._top)
            columns = rows if column is row else side(column)
            yield Tile(rows, columns, self._pair_set.two_sided, self._chance, leaders)

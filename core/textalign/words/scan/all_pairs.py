"""All pairs of many texts, tile by tile."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from threadpoolctl import threadpool_limits

from textalign.compiled import announce
from textalign.errors import TextAlignError
from textalign.model.matches import Match
from textalign.progress import Progress
from textalign.threads import cores, in_threads
from textalign.words.arranging import arrange
from textalign.words.pairwise.aligner import Aligner
from textalign.words.scan import swipe
from textalign.words.scan.tiles import TABLE_CELLS, Indices, Side, Tile, scan_tile
from textalign.words.scan.top_pairs import (
    DECIMALS,
    Best,
    Pairs,
    highest,
    ranking_keys,
    top_places,
    unscored_pairs,
)
from textalign.words.scoring.significance import fit_chance
from textalign.words.scoring.vocabulary import Ints

BLOCK_TERMS = math.isqrt(TABLE_CELLS)
BLOCK_TEXTS = 1024
BLOCK_WORDS = 200_000
BOOK_WORDS = 8000
"""A longer text is a block by itself: beside short ones it would leave most lanes idle."""


@dataclass(frozen=True)
class Pairing:
    """Which of an aligner's texts are compared, by number."""

    a: Sequence[int]
    b: Sequence[int] | None = None
    """None for every pair within `a`."""
    labels: Sequence[Sequence[str]] = ()
    """For some fields, each text's value. Two that have the same one are not compared."""


def blocks(texts: Sequence[Ints], numbers: Iterable[int]) -> list[Indices]:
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


class Scan:
    def __init__(self, aligner: Aligner, pairing: Pairing, top: int, progress: Progress) -> None:
        self._aligner, self._progress = aligner, progress
        self._lengths = np.array([len(terms) for terms in aligner.terms], np.int64)
        own = [aligner.scoring.own(terms).sum(dtype=float) for terms in aligner.terms]
        self._copy_from = aligner.scoring.copy_share * np.array(own)
        self._ordered = pairing.b is not None
        self._labels = np.empty((len(self._lengths), len(pairing.labels)), np.int64)
        for column, values in zip(self._labels.T, pairing.labels, strict=True):
            column[:] = np.unique(["", *values], return_inverse=True)[1][1:] - 1

        self._a = a = [number for number in pairing.a if self._lengths[number]]
        b = a if pairing.b is None else [number for number in pairing.b if self._lengths[number]]
        self.pairs = self._count_pairs(a, b)
        """How many pairs are compared."""
        if not self.pairs:
            hint = " that have vectors" if aligner.coverage == 0 else ""
            raise TextAlignError(f"There are no two texts to compare, with words{hint}.")
        self._top = min(top, self.pairs)

        rows = blocks(aligner.terms, a)
        columns = blocks(aligner.terms, b) if self._ordered else rows
        self._plan = [
            (row, column)
            for i, row in enumerate(rows)
            for column in (columns if self._ordered else columns[i:])
        ]
        self.tiling = [block.tolist() for block in rows + columns]
        """A saved state belongs to one way of cutting the work."""
        announce(swipe.sweep, progress)
        words = [text.words for text in aligner.texts]
        self.chance = fit_chance(aligner.scoring, words, (a, b), cores(), progress)
        self.best = Best.empty(len(words))
        """Replace it with a saved one to resume."""

    def run(
        self, scheduler: str | None = None, after_tile: Callable[[], None] = lambda: None
    ) -> None:
        scoring, progress = self._aligner.scoring, self._progress
        if scheduler:
            from textalign.words.scan.dask_workers import scan_tiles

            results = scan_tiles(scheduler, scoring, self._tiles(), progress)
        else:
            terms = len(np.unique(np.concatenate(self._aligner.terms)))
            room = np.empty(min(terms**2, TABLE_CELLS), np.float32)
            tiles = (replace(tile, room=room) for tile in self._tiles())
            results = (scan_tile(scoring, tile, cores(), progress) for tile in tiles)
        try:
            progress.report("Scanning", self.best.done, len(self._plan))
            for found in results:
                self.best.add(found, self.chance, self._top)
                after_tile()
                progress.report("Scanning", self.best.done, len(self._plan))
        finally:
            results.close()

    def matches(self, ids: Sequence[int], *, margins: bool = True) -> list[Match]:
        """The best pairs of every ranking with their passages, given each text's id."""
        pairs = self.best.pairs
        scores = pairs["local"]
        if margins and not self._aligner.scoring.linear:
            pairs = self._with_best_margins()
            scores = self.best.margins(pairs)

        def match(place: int) -> Match:
            self._progress.report("Tracing passages", place, len(pairs))
            a, b, _, _, local, overall, copy_from = pairs[place].tolist()
            matrix = self._aligner.matrix(a, b, self._progress)
            if np.isnan(overall):
                overall = round(matrix.score(local=False), DECIMALS)
            return Match(
                a_id=ids[a],
                b_id=ids[b],
                score=float(scores[place]),
                local=local,
                global_score=overall,
                expected=self.expected(a, b, local),
                copy=local >= copy_from,
                passages=self._aligner.passages(a, b, matrix),
            )

        # BLAS's own threads would fight these over each pair's small table.
        with threadpool_limits(1, "blas"):
            return arrange(in_threads(match, range(len(pairs)), cores(), self._progress))

    def _with_best_margins(self) -> Pairs:
        """The kept pairs, and those pairs of partners that rank among the best by margin."""
        best = self.best
        texts, ranks = np.nonzero(best.partners >= 0)
        others = best.partners[texts, ranks]
        first = np.isin(texts, self._a) if self._ordered else texts < others
        a, b = np.where(first, texts, others), np.where(first, others, texts)
        copy_from = (self._copy_from[a] + self._copy_from[b]) / 2
        partners = unscored_pairs(a, b, self._lengths[a], self._lengths[b], copy_from)
        partners["local"] = best.partner_scores[texts, ranks]

        pairs = np.concatenate([best.pairs, partners])
        _, once = np.unique(pairs["a"] * len(self._lengths) + pairs["b"], return_index=True)
        pairs, kept = pairs[once], once < len(best.pairs)
        margins = best.margins(pairs)
        for keys in margins, np.where(pairs["local"] < pairs["copy_from"], margins, -np.inf):
            kept[top_places(pairs, keys, self._top)] = True
        chosen: Pairs = pairs[kept]
        return chosen

    def partners(self, ids: Sequence[int]) -> Iterator[tuple[int, int, float, float]]:
        """Each text with each of its best partners, their local score and its significance."""
        for text, rank in zip(*np.nonzero(self.best.partners >= 0), strict=True):
            other, score = self.best.partners[text, rank], self.best.partner_scores[text, rank]
            yield ids[text], ids[other], float(score), self.expected(text, other, score)

    def expected(self, a: int, b: int, score: float) -> float:
        return self.pairs * self.chance.probability(score, self._lengths[a], self._lengths[b])

    def _count_pairs(self, a: list[int], b: list[int]) -> int:
        """All pairs less those that agree in some label, by inclusion and exclusion."""

        def agreeing(fields: tuple[int, ...]) -> int:
            ours, theirs = (
                Counter(map(tuple, self._labels[s][:, fields].tolist())) for s in (a, b)
            )
            return sum(
                count * theirs[labels] if self._ordered else math.comb(count, 2)
                for labels, count in ours.items()
                if -1 not in labels
            )

        every = range(self._labels.shape[1])
        subsets = (fields for size in range(len(every) + 1) for fields in combinations(every, size))
        return sum(-agreeing(fields) if len(fields) % 2 else agreeing(fields) for fields in subsets)

    def _tiles(self) -> Iterator[Tile]:
        """The tiles still to do. Each is made as late as can be, to have the highest cut-offs."""

        def side(numbers: Indices) -> Side:
            terms = [self._aligner.terms[number] for number in numbers]
            floors = self.best.partner_scores[numbers]
            return Side(numbers, terms, self._copy_from[numbers], self._labels[numbers], floors)

        for row, column in self._plan[self.best.done :]:
            rows = side(row)
            leaders = highest(ranking_keys(self.best.pairs, self.chance), self._top)
            columns = rows if column is row else side(column)
            yield Tile(rows, columns, self._ordered, self.chance, leaders)

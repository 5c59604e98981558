"""One tile of a scan: some texts against others, on this machine or a worker of a cluster.

Integer arithmetic bounds every pair's scores. Only a pair whose bound reaches a ranking's
cut-off is scored in floating point, so the result is that of a floating-point scan.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from textalign.arrays import Doubles, Floats, Int32s, Ints, Mask
from textalign.progress import Progress
from textalign.threads import in_threads
from textalign.words.pairwise import gotoh
from textalign.words.pairwise.paths import Matrix
from textalign.words.scan import top_pairs
from textalign.words.scan.bounds import ByteScores, PackedTexts
from textalign.words.scan.shuffled import Chance
from textalign.words.scan.top_pairs import (
    DECIMALS,
    PARTNERS,
    Pairs,
    highest,
    ranking_keys,
    unscored_pairs,
)
from textalign.words.scoring.schemes import Scoring

TABLE_CELLS = 1 << 27
"""The most scores that a tile holds: 512 MB. Smaller tiles repeat more of the same cosines."""
_CHUNK_CELLS = 1 << 25
_SLACK = 1e-3
"""More than floating-point error can add to a score."""


class TileEdge(NamedTuple):
    """The texts along one edge of a tile, longest first."""

    numbers: Ints
    terms: Sequence[Int32s]
    copy_from: Doubles
    """The local score that makes a near-copy of each."""
    labels: Ints
    """A column for each field in which two texts must differ. -1 differs from everything."""
    partner_scores: Doubles

    def part(self, which: slice) -> "TileEdge":
        return TileEdge._make(values[which] for values in self)


@dataclass(frozen=True)
class Tile:
    rows: TileEdge
    columns: TileEdge
    """`rows` itself, for the pairs within one group."""
    ordered: bool
    """Whether A is always the row. Otherwise it is the lower number."""
    chance: Chance | None
    """None for the default method, which needs the local scores alone."""
    leaders: Doubles
    """The keys of each ranking's best pairs so far."""
    room: Floats | None = None
    """Memory for the table, used by tile after tile, since fresh pages are slow."""


def scan_tile(scoring: Scoring, tile: Tile, threads: int, progress: Progress) -> Pairs:
    """Every pair of the tile that may belong in a ranking, or among a text's best partners."""
    if tile.ordered and len(tile.rows.numbers) > len(tile.columns.numbers):
        # The columns fill the lanes, so there should be many.
        found = scan_tile(
            scoring, replace(tile, rows=tile.columns, columns=tile.rows), threads, progress
        )
        found["a"], found["b"] = found["b"].copy(), found["a"].copy()
        return found

    rows = PackedTexts.of(tile.rows.terms)
    columns = rows if tile.columns is tile.rows else PackedTexts.of(tile.columns.terms)
    pairs, wanted = _pairs(tile, rows, columns)
    if not wanted.any():
        return pairs[wanted]
    if wanted.size == 1:
        matrix = Matrix(scoring, tile.rows.terms[0], tile.columns.terms[0], progress)
        fields = ("local", "global") if tile.chance else ("local",)
        scores = in_threads(
            lambda field: matrix.score(local=field == "local"), fields, threads, progress
        )
        for field, score in zip(fields, scores, strict=True):
            pairs[field] = np.round(score, DECIMALS)
        return pairs[wanted]
    if len(rows.distinct) * len(columns.distinct) <= TABLE_CELLS:
        return _Selection(scoring, tile, rows, columns, pairs, wanted, threads, progress).select()
    if half := len(tile.columns.numbers) // 2:
        parts = [replace(tile, columns=tile.columns.part(p)) for p in np.s_[:half, half:]]
    else:
        half = len(tile.rows.numbers) // 2
        parts = [replace(tile, rows=tile.rows.part(p)) for p in np.s_[:half, half:]]
    return np.concatenate([scan_tile(scoring, part, threads, progress) for part in parts])


def _pairs(tile: Tile, rows: PackedTexts, columns: PackedTexts) -> tuple[Pairs, Mask]:
    """The tile's pairs, still unscored, and which of them the scan is to compare."""
    a, b = tile.rows.numbers[:, None], tile.columns.numbers[None, :]
    m, n = rows.lengths[:, None], columns.lengths[None, :]
    # Each pair once, however the tile has been cut: the longer text, or else the lower, is the row.
    wanted = tile.ordered | (m > n) | ((m == n) & (a < b))
    for ours, theirs in zip(tile.rows.labels.T, tile.columns.labels.T, strict=True):
        wanted &= (ours[:, None] != theirs) | (theirs < 0)
    if not tile.ordered:
        a, b = np.minimum(a, b), np.maximum(a, b)
    copy_from = (tile.rows.copy_from[:, None] + tile.columns.copy_from) / 2
    return unscored_pairs(a, b, m, n, copy_from), wanted


class _Selection:
    """Scores exactly the pairs that their bounds cannot rule out."""

    def __init__(
        self,
        scoring: Scoring,
        tile: Tile,
        rows: PackedTexts,
        columns: PackedTexts,
        pairs: Pairs,
        wanted: Mask,
        threads: int,
        progress: Progress,
    ) -> None:
        self._tile, self._rows, self._columns = tile, rows, columns
        self._gaps, self._threads, self._progress = scoring.gaps, threads, progress
        self._rounded = ByteScores(scoring, rows, columns, tile.room)
        self._bounds = self._rounded.bounds(threads, progress, only_local=not tile.chance)
        self._wanted = wanted & (self._bounds["local"].high > 0)
        self._pairs = pairs.ravel()

    def select(self) -> Pairs:
        cells = np.flatnonzero(self._wanted)
        local = self._bounds["local"].high.ravel()[cells]
        ceilings = [local, local]
        if chance := self._tile.chance:
            low, high = (bound.ravel()[cells] for bound in self._bounds["global"])
            m, n = self._pairs["m"][cells], self._pairs["n"][cells]
            ceilings += [chance.surprise(local, m, n), high, local - low]
        ranked = [self._rank(k, cells, ceiling + _SLACK) for k, ceiling in enumerate(ceilings)]
        if chance:
            self._score(np.concatenate(ranked), "global")
        self._find_partners()
        found: Pairs = self._pairs[~np.isnan(self._pairs["local"])]
        return found

    def _rank(self, number: int, cells: Ints, ceilings: Doubles) -> Ints:
        """Score pairs in order of their bounds, until no other can reach the ranking."""
        leaders = self._tile.leaders[number]
        top = count = len(leaders)
        scored = [cells[:0]]
        while (hopeful := ceilings >= leaders[-1]).any():
            cells, ceilings = cells[hopeful], ceilings[hopeful]
            order = np.argpartition(-ceilings, min(count, len(cells)) - 1)
            batch = cells[order[:count]]
            cells, ceilings = cells[order[count:]], ceilings[order[count:]]
            self._score(batch, "local")
            if number in (top_pairs.GLOBAL, top_pairs.DIFFERENCE):
                self._score(batch, "global")
            keys = ranking_keys(self._pairs[batch], self._tile.chance)[number]
            leaders = highest(np.concatenate([leaders, keys]), top)
            scored.append(batch[keys >= leaders[-1]])
            count *= 2
        return np.concatenate(scored)

    def _find_partners(self) -> None:
        """Score each text's likeliest partners, and then any others that might beat those."""
        cells = np.arange(self._wanted.size).reshape(self._wanted.shape)
        ceilings = np.where(self._wanted, self._bounds["local"].high + _SLACK, -np.inf)
        if self._rows is self._columns:
            views = [
                (
                    self._tile.rows,
                    np.where(self._wanted, cells, cells.T),
                    np.fmax(ceilings, ceilings.T),
                )
            ]
        else:
            views = [(self._tile.rows, cells, ceilings), (self._tile.columns, cells.T, ceilings.T)]
        for side, places, ceiling in views:
            floor = np.maximum(highest(ceiling, PARTNERS)[:, -1:], side.partner_scores[:, -1:])
            self._score(places[ceiling >= floor.clip(min=0)], "local")
            known = np.where(ceiling > 0, np.nan_to_num(self._pairs["local"][places]), 0)
            floor = highest(np.hstack([side.partner_scores, known]), PARTNERS)[:, -1:]
            self._score(places[ceiling >= floor.clip(min=0)], "local")

    def _score(self, cells: Ints, field: str) -> None:
        cells = np.unique(cells[np.isnan(self._pairs[field][cells])])
        low, high = (bound.ravel()[cells] for bound in self._bounds[field])
        self._pairs[field][cells[low == high]] = high[low == high]
        if not len(cells := cells[low != high]):
            return
        i, j = np.divmod(cells, self._wanted.shape[1])
        rows, columns = self._rows, self._columns
        extents = np.stack(
            [columns.ends[j], columns.ends[j + 1], rows.ends[i], rows.ends[i + 1]], 1
        )
        work = np.cumsum(rows.lengths[i] * columns.lengths[j])
        size = min(_CHUNK_CELLS, work[-1] // (4 * self._threads) + 1)

        texts = self._rounded.table, columns.terms, rows.terms

        def score(chunk: Ints) -> Doubles:
            self._progress.check()
            return gotoh.score_pairs(*texts, chunk, *self._gaps, field == "local")

        chunks = np.split(extents, np.flatnonzero(np.diff(work // size)) + 1)
        scores = np.concatenate(in_threads(score, chunks, self._threads, self._progress))
        self._pairs[field][cells] = scores.round(DECIMALS)

"""From stretches of two texts to what their alignment is decided on: a band, and evidence in it."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from textalign.arrays import Doubles, Ints, Mask
from textalign.progress import Progress
from textalign.sentences.crf.band import Band, band_around, heaviest_chain, join_bands
from textalign.sentences.crf.bitext import Bitext, Facts
from textalign.sentences.crf.features import Surface
from textalign.sentences.crf.habits import Habits, length_scales, running_totals
from textalign.sentences.crf.lattice import edges_into
from textalign.sentences.crf.lexical import lexical_evidence
from textalign.sentences.crf.matches import Evidence
from textalign.sentences.crf.neural import neural_evidence, whitened
from textalign.sentences.crf.punctuation import CUTS, ENDINGS
from textalign.wording import tr

Stretch = tuple[Ints, Ints]
"""Sentences of A and of B that are aligned with each other alone. Neither side is empty."""

_CELLS = 512
"""The edges into this many cells are listed at a time."""
NO_PAIRS = np.zeros((0, 2), np.int64)


class Plan(NamedTuple):
    """What is to be aligned. All its numbers are the bitext's."""

    stretches: Sequence[Stretch]
    pins: Ints = NO_PAIRS
    """Pairs of sentences that must share a row."""
    within_paragraphs: bool = False
    """Whether no row may span a paragraph break."""


class Problem(NamedTuple):
    """A plan's stretches, laid end to end and numbered from 0."""

    whole: Bitext
    numbers: Sequence[Ints]
    """For each side, its sentences' numbers in the whole."""
    bitext: Bitext
    band: Band
    pins: Ints
    walls: Sequence[Ints]
    """For each side and sentence, how many places up to there no row may span."""
    evidence: dict[str, Evidence]
    """By kind."""

    def edges(self, progress: Progress) -> Iterator[Ints]:
        """All those of the band that keep the pins and the walls."""
        size = self.band.size
        walled = [side for side in (0, 1) if self.walls[side][-1]]
        for first in progress.track(tr("Looking for rows"), range(0, size, _CELLS)):
            edges = edges_into(self.band, first, min(first + _CELLS, size))
            if len(self.pins):
                # A path that always has both of a pin's sentences behind it, or neither, takes
                # them in one step.
                passed = [np.searchsorted(self.pins[:, k], edges[:, 2 * k + 1]) for k in (0, 1)]
                edges = edges[passed[0] == passed[1]]
            for side in walled:
                start, stop = edges[:, 2 * side], edges[:, 2 * side + 1]
                walls = np.r_[self.walls[side], 0]
                edges = edges[(start == stop) | (walls[start] == walls[stop - 1])]
            yield edges

    def surfaces(self, habits: Habits) -> tuple[Surface, Surface]:
        scales = length_scales(self.whole, habits.length_ratio)
        lengths, clauses = (running_totals(self.bitext, field) for field in ("length", "clauses"))
        a, b = (
            Surface(
                lengths[side] * scales[side],
                clauses[side] * habits.clause_ratio ** (side - 0.5),
                _cuts(text.facts),
                np.r_[text.facts["opens paragraph"], False],
                _paragraph_evidence(self.whole, side, habits),
                np.ascontiguousarray(text.facts["anchored"]),
                np.ascontiguousarray(text.facts["wordless"]),
                self.whole.blindness,
            )
            for side, text in enumerate(self.bitext.texts)
        )
        return a, b

    def in_context(self, encoded: Sequence[Mask], progress: Progress) -> "Problem":
        """With the evidence of these sentences' contextual vectors. The others get no tokens."""
        assert self.bitext.encoder
        sides = []
        for text, wanted in zip(self.bitext.texts, encoded, strict=True):
            vectors = self.bitext.encoder.contextual(text.sentences[wanted].tolist())
            sides.append(vectors._replace(starts=vectors.starts[np.r_[0, np.cumsum(wanted)]]))
        found = neural_evidence(whitened(sides, progress), self.band, progress)
        return self._replace(evidence=self.evidence | {"context": found})


def pose(whole: Bitext, plan: Plan, anchors: Ints, habits: Habits, progress: Progress) -> Problem:
    """`anchors` are pairs of sentences that the band is to follow, where they keep its order."""
    numbers = [np.concatenate(side) for side in zip(*plan.stretches, strict=True)]
    bitext = whole.take(*numbers)
    pins = places_of(plan.pins, numbers, whole.shape)
    walls = []
    for text, own in zip(bitext.texts, numbers, strict=True):
        apart = np.diff(own, prepend=own[0] - 1) != 1
        walls.append(np.cumsum(apart | (plan.within_paragraphs & text.facts["opens paragraph"])))
    lengths = running_totals(bitext, "length")
    lengths[0] /= habits.length_ratio
    band = _band(plan, _pinned(places_of(anchors, numbers, whole.shape), pins), lengths)

    evidence = {}
    if bitext.a.vectors and bitext.b.vectors:
        evidence["vectors"] = neural_evidence([bitext.a.vectors, bitext.b.vectors], band, progress)
    for k, kind in enumerate(progress.track(tr("Comparing words"), ("close", "loose"))):
        units, rarity = zip(
            *((text.units[k], text.rarities[k]) for text in bitext.texts), strict=True
        )
        evidence[kind] = lexical_evidence(units, rarity, band)
    return Problem(whole, numbers, bitext, band, pins, walls, evidence)


def renumbered_rows(rows: Ints, numbers: Sequence[Ints]) -> Ints:
    """Rows (i0, i1, j0, j1) with sentence k as `numbers[side][k]`. Empty sides start anywhere."""
    columns = []
    for side, own in enumerate(numbers):
        start, stop = rows[:, 2 * side], rows[:, 2 * side + 1]
        first = own[start.clip(max=len(own) - 1)]
        columns += [first, first + stop - start]
    return np.column_stack(columns)


def places_of(pairs: Ints, numbers: Sequence[Ints], shape: Sequence[int]) -> Ints:
    """Those pairs whose sentences are both among `numbers`, by their places there, along A."""
    columns = []
    for side, own in enumerate(numbers):
        place = np.full(shape[side], -1)
        place[own] = np.arange(len(own))
        columns.append(place[pairs[:, side]])
    found = np.column_stack(columns)
    found = found[(found >= 0).all(axis=1)]
    return found[np.argsort(found[:, 0], kind="stable")]


def _pinned(anchors: Ints, pins: Ints) -> Ints:
    """The pins, and the anchors that do not cross them."""
    ends: tuple[Literal["left", "right"], ...] = "left", "right"
    before = [np.searchsorted(pins[:, k], anchors[:, k], end) for k in (0, 1) for end in ends]
    both = np.concatenate([anchors[np.ptp(before, axis=0) == 0], pins])
    return both[np.argsort(both[:, 0], kind="stable")]


def _band(plan: Plan, anchors: Ints, lengths: Sequence[Doubles]) -> Band:
    bands = []
    i = j = 0
    for n, m in (map(len, stretch) for stretch in plan.stretches):
        inside = anchors[slice(*np.searchsorted(anchors[:, 0], [i, i + n]))] - (i, j)
        inside = inside[(inside[:, 1] >= 0) & (inside[:, 1] < m)]
        inside = inside[heaviest_chain(inside, np.ones(len(inside), np.float32))]
        bands.append(band_around(inside, lengths[0][i : i + n + 1], lengths[1][j : j + m + 1]))
        i, j = i + n, j + m
    return join_bands(bands)


def _cuts(facts: Facts) -> Mask:
    cuts = np.zeros((len(facts) + 1, len(CUTS)), bool)
    cuts[1:, : len(ENDINGS)], cuts[:-1, len(ENDINGS) :] = facts["ending"], facts["beginning"]
    return cuts


def _paragraph_evidence(whole: Bitext, side: int, habits: Habits) -> Doubles:
    """Breaks say little where nearly every sentence has one, or the other text seldom agrees."""
    own, other = (whole.texts[k].facts["opens paragraph"].mean() for k in (side, 1 - side))
    shared = np.clip(habits.shared_breaks[side], other.clip(0.01, 0.95), 0.95)
    alone = -np.log((1 - shared) / (1 - other.clip(0.01, 0.95)))
    return np.array(
        [(1 - own) * (0.5 + shared / 2), alone, np.log(shared / other.clip(0.01, 0.95))]
    )

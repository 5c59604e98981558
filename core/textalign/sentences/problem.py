"""From two texts to their lattice: anchors, the band, the evidence in it, and edge features."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from textalign.compiled import announce
from textalign.progress import Progress
from textalign.sentences.band import Band, Floats, Ints, band_around, chain_anchors, join_bands
from textalign.sentences.cuts import cut_flags
from textalign.sentences.evidence import lexical_candidates, lexical_evidence, rarities
from textalign.sentences.features import Texts, edge_features
from textalign.sentences.lattice import edges_into
from textalign.sentences.units import lexical_units
from textalign.text.normalise import normalise

Stretch = tuple[range, range]

_CONTEXT = 100
"""Sentences on each side of a stretch whose words and lengths also count in the statistics."""
_CHUNK = 512
"""Cells whose features are in memory at once."""


class Problem(NamedTuple):
    """The free stretches, laid end to end and numbered from 0."""

    numbers: tuple[Ints, Ints]
    """Each sentence's number in its whole text."""
    band: Band
    texts: Texts

    def chunks(self, progress: Progress) -> Iterator[tuple[Ints, Floats]]:
        """The lattice's edges and their features, a part at a time."""
        announce(edge_features, progress)
        for first in range(0, self.band.size, _CHUNK):
            edges = edges_into(self.band, first, min(first + _CHUNK, self.band.size))
            yield edges, edge_features(self.texts, edges)
            progress.report("Scoring rows", first, self.band.size)


def pose(
    texts: Sequence[Sequence[str]],
    stretches: Sequence[Stretch],
    languages: tuple[str, str],
    pin: tuple[int, int] | None,
    progress: Progress,
) -> Problem:
    """`pin` counts in the stretches' own numbers."""
    numbers = [np.concatenate([np.array(s[k], np.int64) for s in stretches]) for k in (0, 1)]
    context = [_context([s[k] for s in stretches], len(texts[k])) for k in (0, 1)]
    free = [np.searchsorted(context[k], numbers[k]) for k in (0, 1)]
    read = [[normalise(texts[k][n]).strip() for n in context[k]] for k in (0, 1)]
    whole = lexical_units(read, languages, progress)
    kinds = [[units[k].take(free[k]) for k in (0, 1)] for units in whole]

    announce(edge_features, progress)
    lengths = [np.array([len(s) + 1 for s in side], np.float32) for side in read]
    pairs, weights = lexical_candidates(whole)
    anchors = chain_anchors(pairs, weights)
    lengths = _common_unit(lengths, anchors)
    lengths = [lengths[k][free[k]] for k in (0, 1)]
    anchors = anchors[np.isin(anchors[:, 0], free[0]) & np.isin(anchors[:, 1], free[1])]
    anchors = np.stack([np.searchsorted(free[k], anchors[:, k]) for k in (0, 1)], axis=1)
    if pin:
        before, after = (anchors < pin).all(axis=1), (anchors > pin).all(axis=1)
        anchors = np.concatenate([anchors[before], [pin], anchors[after]])
    band = _band(stretches, anchors, lengths)

    evidence = [
        lexical_evidence(units, rarities(all_units), band)
        for units, all_units in progress.track(
            "Comparing words", list(zip(kinds, whole, strict=True))
        )
    ]
    gain, mass = map(np.stack, zip(*evidence, strict=True))
    ends = _padded([np.r_[0, np.cumsum(side, dtype=np.float64)] for side in lengths])
    cuts = _padded([cut_flags([read[k][n] for n in free[k]]) for k in (0, 1)])
    return Problem((numbers[0], numbers[1]), band, Texts(band.origin, ends, cuts, gain, mass))


def _context(stretches: Sequence[range], size: int) -> Ints:
    near = np.zeros(size, bool)
    for stretch in stretches:
        near[max(0, stretch.start - _CONTEXT) : stretch.stop + _CONTEXT] = True
    return np.flatnonzero(near)


def _common_unit(lengths: Sequence[Floats], anchors: Ints) -> list[Floats]:
    """Lengths in mean sentences, scaled so that what corresponds is about equally long."""
    ratio = lengths[0].sum() / lengths[1].sum()
    if len(anchors) > 12:
        # Between anchors, since a preface or a missing chapter would falsify the totals.
        a, b = (np.cumsum(lengths[k], dtype=float)[anchors[:, k]] for k in (0, 1))
        ratio = np.median((a[8:] - a[:-8]) / (b[8:] - b[:-8]))
    a, b = lengths[0], lengths[1] * ratio
    unit = (a.sum() + b.sum()) / (len(a) + len(b))
    return [a / unit, b / unit]


def _band(stretches: Sequence[Stretch], anchors: Ints, lengths: Sequence[Floats]) -> Band:
    bands = []
    start = np.zeros(2, np.int64)
    for a, b in stretches:
        stop = start + np.array([len(a), len(b)])
        inside = anchors[slice(*np.searchsorted(anchors[:, 0], [start[0], stop[0]]))]
        inside = inside[(start[1] <= inside[:, 1]) & (inside[:, 1] < stop[1])]
        bands.append(band_around(inside - start, *(lengths[k][start[k] : stop[k]] for k in (0, 1))))
        start = stop
    return join_bands(bands)


def _padded(sides: Sequence[NDArray[Any]]) -> NDArray[Any]:
    size = max(map(len, sides))
    return np.stack([np.pad(side, (0, size - len(side))) for side in sides])

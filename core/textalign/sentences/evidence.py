"""How well each sentence's tokens are matched by each run of nearby sentences in the other text.

A match has a strength: about the log of how many tokens one would have to read to find as good a
one by chance. A run of L tokens gives chance L tries, so the match gains `strength - log L`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from textalign.compiled import kernel
from textalign.sentences.band import Band, Floats, Ints
from textalign.sentences.lattice import LONGEST
from textalign.sentences.units import Units

_UNSEEN = 500
"""Tokens added to a text's length, so that the words of a very short text do not seem common."""
_RAREST = 1 / 8000
"""Words come in bursts: none is much rarer than this near a place where it occurs."""
_ANCHOR_SENTENCES = 40
"""A unit found in more sentences than this proposes no anchors, which keeps their cost linear."""


class Evidence(NamedTuple):
    """One kind of evidence, for A (index 0) and B (index 1)."""

    gain: Floats
    """[side, cell, k]: of the side's sentence before the cell, from the other's k + 1 before it."""
    mass: Floats
    """[side, sentence]: what the sentence would gain from a copy of itself."""


def both_ways(band: Band, gains: Sequence[Floats], masses: Sequence[Floats]) -> Evidence:
    """Puts together what was computed on the band and on the transposed band."""
    i, j = band.cells()
    mass = np.zeros((2, max(map(len, masses))), np.float32)
    for side, values in enumerate(masses):
        mass[side, : len(values)] = values
    return Evidence(np.stack([gains[0], gains[1][band.transposed().origin[j] + i]]), mass)


def rarities(texts: Sequence[Units]) -> list[Floats]:
    """For each text, the strength of finding each of its units in the other."""
    size = max(text.ids.max(initial=0) for text in texts) + 1
    rates = [np.bincount(t.ids, minlength=size) / (len(t.ids) + _UNSEEN) for t in texts[::-1]]
    return [np.where(rate > 0, -np.log(rate + _RAREST), 0).astype(np.float32) for rate in rates]


def lexical_evidence(texts: Sequence[Units], rarity: Sequence[Floats], band: Band) -> Evidence:
    bands = band, band.transposed()
    gains, masses = zip(
        *(_lexical_gains(texts[k], texts[1 - k], rarity[k], bands[k]) for k in (0, 1)), strict=True
    )
    return both_ways(band, gains, masses)


def lexical_candidates(kinds: Sequence[Sequence[Units]]) -> tuple[Ints, Floats]:
    """For each sentence of A, the sentence of B that shares the most rare units, and how many."""
    blocks = []
    for texts in kinds:
        size = max(text.ids.max(initial=0) for text in texts) + 1
        a, b = (
            sparse.csr_array(
                (np.ones(len(ids), bool), ids, starts), (len(starts) - 1, size)
            ).tocsc()
            for ids, starts in texts
        )
        a.sum_duplicates()
        b.sum_duplicates()
        spread = np.maximum(np.diff(a.indptr), np.diff(b.indptr))
        rare = np.flatnonzero((spread > 0) & (spread <= _ANCHOR_SENTENCES))
        weight = np.sqrt(np.log(2 * _ANCHOR_SENTENCES / spread[rare]), dtype=np.float32)
        blocks.append((a[:, rare] * weight, b[:, rare] * weight))
    a, b = (sparse.hstack(side, format="csr") for side in zip(*blocks, strict=True))
    a, b = (sparse.diags_array(((x * x).sum(axis=1) + 10) ** -0.5) @ x for x in (a, b))
    cosines = (a @ b.T).tocsr()
    best = cosines.max(axis=1).toarray()
    rows = np.flatnonzero(best)
    return np.stack([rows, cosines.argmax(axis=1)[rows]], axis=1), best[rows]


@kernel()
def _lexical_gains(own: Units, other: Units, rarity: Floats, band: Band) -> tuple[Floats, Floats]:
    low, high, origin = band
    gain = np.zeros((origin[-1] + high[-1] + 1, LONGEST), np.float32)
    mass = np.zeros(len(low) - 1, np.float32)
    slot = np.full(len(rarity), -1)
    for i in range(1, len(low)):
        units = np.unique(own.ids[own.starts[i - 1] : own.starts[i]])
        chance = np.log(max(1, own.starts[i] - own.starts[i - 1]))
        mass[i - 1] = np.maximum(rarity[units] - chance, 0).sum()
        slot[units] = np.arange(len(units))
        strength = np.zeros((max(0, high[i - 1] - low[i]), len(units)), np.float32)
        for j in range(low[i], high[i - 1]):
            for unit in other.ids[other.starts[j] : other.starts[j + 1]]:
                if slot[unit] >= 0:
                    strength[j - low[i], slot[unit]] = rarity[unit]
        slot[units] = -1
        add_gains(strength, other.starts[low[i] :], gain[origin[i] + low[i] + 1 :])
    return gain, mass


@kernel(fastmath=True)
def add_gains(strength: Floats, starts: Ints, gain: Floats) -> None:
    """From each token's best match in each of a row of sentences, `strength[sentence, token]`."""
    best = np.empty(strength.shape[1], np.float32)
    for last in range(len(strength)):
        best[:] = 0
        for k in range(min(LONGEST, last + 1)):
            chance = np.float32(np.log(max(1, starts[last + 1] - starts[last - k])))
            total = np.float32(0)
            for token in range(len(best)):
                best[token] = max(best[token], strength[last - k, token])
                total += max(best[token] - chance, np.float32(0))
            gain[last, k] = total

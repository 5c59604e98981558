"""Evidence from units that both texts hold, stronger the rarer they are."""

from collections.abc import Sequence

import numpy as np

from textalign.arrays import Floats
from textalign.compiled import kernel
from textalign.sentences.crf.band import Band
from textalign.sentences.crf.matches import STEPS, Evidence, TokenMatches, no_matches
from textalign.sentences.crf.units import NO_KEY, Units

_UNSEEN = 500
"""Units added to a text's length, so that the words of a very short text do not seem common."""
_RAREST = 1 / 8000
"""Words come in bursts: none is much rarer than this near a place where it occurs."""
_COMMONEST = 1 / 20
"""Even a commoner word counts this much, so that a refrain that fills a text matches itself."""
_REPEATS = 8
"""Occurrences of a key in one sentence among which the nearest is looked for."""


def rarities(texts: Sequence[Units], one_language: bool) -> list[Floats]:
    """For each text, the strength of a match of each key in the other text.

    Within a language, a word that the other text lacks has failed to match, and keeps its
    strength. Across languages it never could have matched, and has none.
    """
    size = max(text.keys.max(initial=0) for text in texts) + 1
    sides = []
    for keys, _ in reversed(texts):
        counts = np.bincount(keys.ravel(), minlength=size)
        rate = (counts.clip(1) / (len(keys) + _UNSEEN)).clip(max=_COMMONEST)
        rarity = (-STEPS * np.log(rate + _RAREST)).round() * (one_language | (counts > 0))
        rarity[NO_KEY] = 0
        sides.append(rarity.astype(np.float32))
    return sides


def lexical_evidence(texts: Sequence[Units], rarity: Sequence[Floats], band: Band) -> Evidence:
    bands = band, band.transposed()
    sides = []
    for own in (0, 1):
        ceiling = rarity[own][texts[own].keys].max(axis=1) / STEPS
        sides.append(no_matches(bands[own], texts[own].starts, ceiling))
        _match_keys(texts[own], texts[1 - own], rarity[own], bands[1 - own], sides[-1])
    return sides[0], sides[1]


@kernel()
def _match_keys(own: Units, other: Units, rarity: Floats, across: Band, out: TokenMatches) -> None:
    """The rarest key wins, and of its occurrences the one at about the same place."""
    width = other.keys.shape[1]
    latest = np.full(len(rarity), -1, np.int32)
    for j in range(len(other.starts) - 1):
        keys = other.keys[other.starts[j] : other.starts[j + 1]].ravel()
        earlier = np.empty(len(keys), np.int32)
        for k, key in enumerate(keys):
            earlier[k], latest[key] = latest[key], k
        for i in range(across.low[j + 1], across.high[j]):
            start, length = own.starts[i], own.starts[i + 1] - own.starts[i]
            for token in range(start, start + length):
                best = NO_KEY
                for column in range(own.keys.shape[1]):
                    key = own.keys[token, column]
                    if latest[key] >= 0 and rarity[key] > rarity[best]:
                        best = key
                if best == NO_KEY:
                    continue
                place, k = (token - start + 0.5) * len(keys) / length, latest[best]
                for _ in range(_REPEATS):
                    if earlier[k] < 0 or abs(earlier[k] - place) > abs(k - place):
                        break
                    k = earlier[k]
                at = out.origin[i] + j * length + token
                out.strength[at], out.position[at] = rarity[best], k // width
        for key in keys:
            latest[key] = -1

"""Evidence from units that both texts hold, stronger the rarer they are."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from textalign.compiled import kernel
from textalign.sentences.crf.band import Band, Floats, Ints, tie_breaker
from textalign.sentences.crf.matches import STEPS, Evidence, Matches, no_matches
from textalign.sentences.crf.units import NO_KEY, Units

_UNSEEN = 500
"""Units added to a text's length, so that the words of a very short text do not seem common."""
_RAREST = 1 / 8000
"""Words come in bursts: none is much rarer than this near a place where it occurs."""
_COMMONEST = 1 / 20
"""Nor is any worth nothing: a refrain that fills a text still matches itself."""
_ANCHOR_SENTENCES = 30
"""A key found in more sentences than this proposes no anchors, which keeps their cost linear."""
_REPEATS = 8
"""Occurrences of a key in one sentence among which the nearest is looked for."""


def lexical_evidence(texts: Sequence[Units], wider: Sequence[Units], band: Band) -> Evidence:
    """`wider` are the same texts with their surroundings, from which rarity is estimated."""
    size = max(text.keys.max(initial=0) for text in wider) + 1
    sides = []
    for own, bands in enumerate([(band, band.transposed()), (band.transposed(), band)]):
        keys = wider[1 - own].keys
        rate = np.bincount(keys.ravel(), minlength=size).clip(1) / (len(keys) + _UNSEEN)
        rarity = (-STEPS * np.log(rate.clip(max=_COMMONEST) + _RAREST)).round().astype(np.float32)
        rarity[NO_KEY] = 0
        ceiling = rarity[texts[own].keys].max(axis=1) / STEPS
        sides.append(no_matches(bands[0], texts[own].starts, ceiling))
        _match_keys(texts[own], texts[1 - own], rarity, bands[1], sides[-1])
    return sides[0], sides[1]


@kernel()
def _match_keys(own: Units, other: Units, rarity: Floats, across: Band, out: Matches) -> None:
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
                for column in range(width):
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


def lexical_candidates(texts: Sequence[Units]) -> tuple[Ints, Floats]:
    """Sentences of A with the sentence of B that is most like each in rare keys, and the cosine."""
    size = max(text.keys.max(initial=0) for text in texts) + 1
    a, b = (
        sparse.csr_array(
            (np.ones(keys.size, bool), keys.ravel(), starts * keys.shape[1]),
            (len(starts) - 1, size),
        ).tocsc()
        for keys, starts in texts
    )
    a.sum_duplicates()
    b.sum_duplicates()
    spread = np.maximum(np.diff(a.indptr), np.diff(b.indptr))
    spread[NO_KEY] = 0
    rare = np.flatnonzero((spread > 0) & (spread <= _ANCHOR_SENTENCES))
    weight = np.sqrt(np.log(2 * _ANCHOR_SENTENCES / spread[rare]), dtype=np.float32)
    a, b = ((x[:, rare] * weight).tocsr() for x in (a, b))
    a, b = (sparse.diags_array(((x * x).sum(axis=1) + 10) ** -0.5) @ x for x in (a, b))
    cosines = (a @ b.T).tocsr()
    i = np.repeat(np.arange(a.shape[0]), np.diff(cosines.indptr))
    cosines.data *= tie_breaker(i / a.shape[0], cosines.indices / b.shape[0])
    best = cosines.max(axis=1).toarray()
    rows = np.flatnonzero(best)
    return np.stack([rows, cosines.argmax(axis=1)[rows]], axis=1), best[rows]

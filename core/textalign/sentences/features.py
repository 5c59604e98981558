"""The features of an edge of the lattice. Its score is their sum, with fitted weights."""

from typing import NamedTuple

import numpy as np

from textalign.compiled import kernel
from textalign.sentences.band import Floats, Ints
from textalign.sentences.cuts import CUTS
from textalign.sentences.lattice import IN_STEP, PASSAGE

_GAP = ("gap", "gap length", "passage opens", "passage goes on", "passage length")
_SHAPE = ("1:1", "1:2", "1:3", "2:2", "m:n", "joins", "joins on both sides")
_LENGTH = ("length mismatch", "length mismatch squared", "log length")
_EVIDENCE = ("gain", "root gain", "mass", "share", "lower share", "unsupported")
_AT_SHAPE = len(_GAP)
_AT_LENGTH = _AT_SHAPE + len(_SHAPE)
_AT_CUTS = _AT_LENGTH + len(_LENGTH)
_CUTS = len(CUTS)
_AT_EVIDENCE = _AT_CUTS + 2 * _CUTS
_EACH = len(_EVIDENCE)


class Texts(NamedTuple):
    """All that features are made from. The first index, after any kind, is the side."""

    origin: Ints
    """The band's."""
    ends: Floats
    """[side, place]: the length of the text up to there, in the same unit on both sides."""
    cuts: Ints
    gain: Floats
    mass: Floats


def feature_names(kinds: tuple[str, ...]) -> list[str]:
    cuts = [f"{use}: {cut}" for use in ("joined at", "one side only") for cut in CUTS]
    evidence = [f"{kind}: {name}" for kind in kinds for name in _EVIDENCE]
    return [*_GAP, *_SHAPE, *_LENGTH, *cuts, *evidence]


@kernel(fastmath=True, error_model="numpy")
def edge_features(texts: Texts, edges: Ints) -> Floats:
    origin, ends, cuts, gain, mass = texts
    x = np.zeros((len(edges), _AT_EVIDENCE + _EACH * len(gain)), np.float32)
    for e in range(len(edges)):
        i0, i1, j0, j1 = edges[e, 0], edges[e, 1], edges[e, 2], edges[e, 3]
        few, many = min(i1 - i0, j1 - j0), max(i1 - i0, j1 - j0)
        length_a, length_b = ends[0, i1] - ends[0, i0], ends[1, j1] - ends[1, j0]
        if not many:
            continue
        if not few:
            if edges[e, 5] % 2 == IN_STEP:
                x[e, 0], x[e, 1] = 1, np.log(length_a + length_b)
            else:
                x[e, 3 if edges[e, 4] % 2 == PASSAGE else 2] = 1
                x[e, 4] = np.log(length_a + length_b)
            continue
        if few == 1 and many <= 3:
            x[e, _AT_SHAPE + many - 1] = 1
        else:
            x[e, _AT_SHAPE + (3 if many == 2 else 4)] = 1
        x[e, _AT_SHAPE + 5], x[e, _AT_SHAPE + 6] = few + many - 2, few - 1
        mismatch = abs(length_a - length_b) / np.sqrt(length_a + length_b)
        x[e, _AT_LENGTH], x[e, _AT_LENGTH + 1] = mismatch, mismatch**2
        x[e, _AT_LENGTH + 2] = np.log(length_a + length_b)
        for bit in range(_CUTS):
            for i in range(i0 + 1, i1):
                x[e, _AT_CUTS + bit] += cuts[0, i] >> bit & 1
            for j in range(j0 + 1, j1):
                x[e, _AT_CUTS + bit] += cuts[1, j] >> bit & 1
            x[e, _AT_CUTS + _CUTS + bit] = (cuts[0, i1] ^ cuts[1, j1]) >> bit & 1
        for kind in range(len(gain)):
            gain_a = gain_b = mass_a = mass_b = unsupported = 0.0
            for i in range(i0, i1):
                value = gain[kind, 0, origin[i + 1] + j1, j1 - j0 - 1]
                gain_a, mass_a = gain_a + value, mass_a + mass[kind, 0, i]
                unsupported += 1 / (1 + value)
            for j in range(j0, j1):
                value = gain[kind, 1, origin[i1] + j + 1, i1 - i0 - 1]
                gain_b, mass_b = gain_b + value, mass_b + mass[kind, 1, j]
                unsupported += 1 / (1 + value)
            at = _AT_EVIDENCE + kind * _EACH
            x[e, at] = gain_a + gain_b
            x[e, at + 1] = np.sqrt(gain_a + gain_b)
            x[e, at + 2] = mass_a + mass_b
            x[e, at + 3] = (gain_a + gain_b) / (mass_a + mass_b + 4)
            x[e, at + 4] = min(gain_a / (mass_a + 2), gain_b / (mass_b + 2))
            x[e, at + 5] = unsupported
    return x

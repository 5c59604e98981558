"""The features of an edge of the lattice. Its score is their sum, with fitted weights.

An edge is a line of i0, i1, j0, j1, source, target: sentences i0 to i1 - 1 against j0 to j1 - 1.
"""

from typing import NamedTuple

import numpy as np

from textalign.arrays import Doubles, Floats, Ints, Mask
from textalign.compiled import kernel
from textalign.sentences.crf.lattice import IN_STEP, PASSAGE
from textalign.sentences.crf.matches import STEPS, TokenMatches
from textalign.sentences.crf.punctuation import CUTS

ROUGH = (
    *("gap", "gap length", "passage opens", "passage goes on", "passage length"),
    *("row", "joins", "joins on both sides", "length mismatch"),
    *("length", "rough gain", "root of rough gain", "passage among anchors", "blind passage"),
)
SURFACE = (
    *("1:1", "1:2", "2:2", "log length", "log length ratio", "clause mismatch"),
    *("mismatch for these texts", "short sentences joined", "wordless sentences joined"),
    *("joined across paragraphs", "paragraph on one side", "paragraph on both sides"),
    *(f"{use} {cut}" for use in ("joined at:", "on one side:") for cut in CUTS),
)
TOKENS = (
    *("gain", "possible gain", "lower share", "weakest sentence"),
    *("root gain", "beginnings", "ends", "leak", "in order", "leak at edges"),
    *("unsupported", "deficit", "edges not needed"),
)
_ROUGH, _SURFACE, _CUTS = len(ROUGH), len(SURFACE), len(CUTS)

_MOST = 3.0
"""The most that one token gains: a rare name is no surer a match than a rare noun."""
_DRIFT = 2.0
"""Strength lost by a match that lies at the opposite end of the row."""


class Surface(NamedTuple):
    """What one text shows without a look at the other, for each place between its sentences."""

    length: Doubles
    """Up to there, in mean sentences, scaled so that what corresponds is about equally long."""
    clauses: Doubles
    """Up to there, scaled likewise."""
    cuts: Mask
    """[place, cut]: which of `CUTS` hold."""
    paragraph: Mask
    """Whether one starts there."""
    paragraph_evidence: Doubles
    """How much it says that a row spans one, that it ends at one alone, and at one in both."""
    anchored: Doubles
    wordless: Mask
    """Both of the sentence after the place."""
    blind: float
    """1 if nothing in this text could match the other, and near 0 if much could."""


@kernel(fastmath=True)
def pair_gains(own: TokenMatches, other: TokenMatches, origin: Ints, size: int) -> Floats:
    """What sentence i gains from sentence j alone, at the number of cell (i, j)."""
    gains = np.zeros(size, np.float32)
    for i in range(len(own.first)):
        start, stop = own.starts[i], own.starts[i + 1]
        for j in range(own.first[i], own.stop[i]):
            chance = np.log(max(1, other.starts[j + 1] - other.starts[j]))
            at, total = own.origin[i] + j * (stop - start), 0.0
            for strength in own.strength[at + start : at + stop]:
                total += min(_MOST, max(0.0, strength / STEPS - chance))
            gains[origin[i] + j] = total
    return gains


@kernel(fastmath=True)
def rough_features(
    edges: Ints, a: Surface, b: Surface, gains: tuple[Floats, Floats], origins: tuple[Ints, Ints]
) -> Floats:
    """`ROUGH`: cheap enough for every edge in the band. `gains` are each side's `pair_gains`."""
    x = np.zeros((len(edges), _ROUGH), np.float32)
    (gains_a, gains_b), (origin_a, origin_b) = gains, origins
    ends_a, ends_b = a.length, b.length
    for e in range(len(edges)):
        i0, i1, j0, j1 = edges[e, 0], edges[e, 1], edges[e, 2], edges[e, 3]
        m, n = i1 - i0, j1 - j0
        length_a, length_b = ends_a[i1] - ends_a[i0], ends_b[j1] - ends_b[j0]
        length = length_a + length_b
        if m and n:
            gain = 0.0
            for i in range(i0, i1):
                best = np.float32(0)
                for j in range(j0, j1):
                    best = max(best, gains_a[origin_a[i] + j])
                gain += float(best)
            for j in range(j0, j1):
                best = np.float32(0)
                for i in range(i0, i1):
                    best = max(best, gains_b[origin_b[j] + i])
                gain += float(best)
            x[e, 5], x[e, 6], x[e, 7] = 1, m + n - 2, min(m, n) - 1
            x[e, 8], x[e, 9] = abs(length_a - length_b) / np.sqrt(length), length
            x[e, 10], x[e, 11] = gain, np.sqrt(gain)
        elif (m or n) and edges[e, 5] % 2 == IN_STEP:
            x[e, 0], x[e, 1] = 1, np.log(length)
        elif m or n:
            x[e, 2], x[e, 3], x[e, 4] = edges[e, 4] % 2 != PASSAGE, 1, np.log(length)
            x[e, 12], x[e, 13] = (a.anchored[i0], a.blind) if m else (b.anchored[j0], b.blind)
    return x


@kernel(fastmath=True)
def surface_features(rows: Ints, a: Surface, b: Surface, spread: float) -> Floats:
    """`SURFACE`, of two-sided rows."""
    x = np.zeros((len(rows), _SURFACE), np.float32)
    for e in range(len(rows)):
        i0, i1, j0, j1 = rows[e, 0], rows[e, 1], rows[e, 2], rows[e, 3]
        m, n = i1 - i0, j1 - j0
        x[e, 0], x[e, 1], x[e, 2] = m + n == 2, m + n == 3, m == n == 2
        length_a, length_b = a.length[i1] - a.length[i0], b.length[j1] - b.length[j0]
        x[e, 3] = np.log(length_a + length_b)
        x[e, 4] = abs(np.log((length_a + 0.1) / (length_b + 0.1)))
        clauses_a, clauses_b = a.clauses[i1] - a.clauses[i0], b.clauses[j1] - b.clauses[j0]
        x[e, 5] = abs(clauses_a - clauses_b) / np.sqrt(clauses_a + clauses_b)
        x[e, 6] = np.log1p((length_a - length_b) ** 2 / (length_a + length_b) / (2 * spread) ** 2)
        for own, first, stop, other, other_first, other_stop in (
            (a, i0, i1, b, j0, j1),
            (b, j0, j1, a, i0, i1),
        ):
            for i in range(first, stop):
                if stop - first > 1:
                    x[e, 7] += 1 / (1 + (4 * (own.length[i + 1] - own.length[i])) ** 2)
                    x[e, 8] += own.wordless[i] and i in (first, stop - 1)
            for i in range(first + 1, stop):
                x[e, 9] += own.paragraph[i] * own.paragraph_evidence[0]
                for cut in range(_CUTS):
                    x[e, 12 + cut] += own.cuts[i, cut]
            for here, there in ((first, other_first), (stop, other_stop)):
                if own.paragraph[here]:
                    both = int(other.paragraph[there])
                    x[e, 10 + both] += own.paragraph_evidence[1 + both] / 2
        for cut in range(_CUTS):
            x[e, 12 + _CUTS + cut] = a.cuts[i1, cut] != b.cuts[j1, cut]
    return x


def token_features(rows: Ints, in_b: TokenMatches, in_a: TokenMatches, usual: float) -> Floats:
    """`TOKENS`, of two-sided rows. `usual` is the similarity of an average row of these texts."""
    a = _side_totals(np.ascontiguousarray(rows[:, :4]), in_b, in_a.starts, usual)
    b = _side_totals(np.ascontiguousarray(rows[:, [2, 3, 0, 1]]), in_a, in_b.starts, usual)
    both = a + b
    gain, possible, _, beginnings, ends, leak = both.T[:6]
    return np.column_stack([
        gain,
        possible,
        np.minimum(a[:, 0] / (a[:, 1] + _MOST), b[:, 0] / (b[:, 1] + _MOST)),
        np.minimum(a[:, 2], b[:, 2]),
        *np.sqrt([gain, beginnings, ends, leak]),
        both[:, 6:],
    ])  # fmt: skip


@kernel(fastmath=True, error_model="numpy")
def _side_totals(rows: Ints, own: TokenMatches, other_starts: Ints, usual: float) -> Floats:
    """Sums over the tokens of each row's first side, each with its best match in the second.

    A token leaks if it matches better just outside the row: a sign of a cut in the wrong place.
    A sentence has a deficit if it gains less than is usual in these texts. A sentence of the
    second side is needed as far as tokens would gain less without it.
    """
    starts, first, stop, origin, strength, position, ceiling = own
    totals = np.zeros((len(rows), 11), np.float32)
    for e in range(len(rows)):
        i0, i1, j0, j1 = rows[e, 0], rows[e, 1], rows[e, 2], rows[e, 3]
        size, other_size = starts[i1] - starts[i0], max(1, other_starts[j1] - other_starts[j0])
        chance = np.log(other_size)
        gain = possible = unsupported = beginnings = ends = in_order = 0.0
        leak = leak_before = most_before = leak_after = 0.0
        deficit = first_needed = last_needed = 0.0
        weakest = _MOST
        for i in range(i0, i1):
            length, earlier, possible_earlier = starts[i + 1] - starts[i], gain, possible
            for token in range(starts[i], starts[i + 1]):
                here, at = token - starts[i0], origin[i] + token
                best, second, partner, there, drift = -_DRIFT, -_DRIFT, j0, 0, 0.0
                for j in range(j0, j1):
                    place = other_starts[j] - other_starts[j0] + position[at + j * length]
                    away = abs((here + 0.5) / size - (place + 0.5) / other_size)
                    value = strength[at + j * length] / STEPS - _DRIFT * away
                    second = max(second, min(best, value))
                    if value > best:
                        best, partner, there, drift = value, j, place, away
                x = min(_MOST, max(0.0, best - chance))
                gain += x
                possible += min(_MOST, max(0.0, ceiling[token] - chance))
                beginnings += x / (1 + ((here + there) / 3) ** 2)
                ends += x / (1 + ((size - here + other_size - there - 2) / 3) ** 2)
                in_order += x / (1 + (10 * drift) ** 2)
                needed = x - min(_MOST, max(0.0, second - chance))
                first_needed += needed * (partner == j0)
                last_needed += needed * (partner == j1 - 1)
                before = strength[at + (j0 - 1) * length] / STEPS if j0 > first[i] else 0.0
                after = strength[at + j1 * length] / STEPS if j1 < stop[i] else 0.0
                before = min(_MOST, max(0.0, before - chance)) - x
                after = min(_MOST, max(0.0, after - chance)) - x
                leak += max(0.0, before - 0.5, after - 0.5)
                leak_before += before
                most_before = max(most_before, leak_before)
                leak_after = max(0.0, leak_after + after)
            gained, expected = gain - earlier, usual * (possible - possible_earlier)
            unsupported += 1 / (1 + gained)
            deficit += max(0.0, np.sqrt(expected) - np.sqrt(gained)) ** 2
            weakest = min(weakest, gained / (length + 2))
        at_edges = np.sqrt(most_before) + np.sqrt(leak_after)
        not_needed = (j1 - j0 > 1) * (1 / (1 + first_needed) + 1 / (1 + last_needed))
        of_matches = gain, possible, weakest, beginnings, ends, leak, in_order, at_edges
        of_sentences = unsupported, deficit, not_needed
        for k, total in enumerate(of_matches + of_sentences):
            totals[e, k] = total
    return totals

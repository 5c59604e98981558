"""Single sentences that have changed places, which a path in order cannot pair."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textalign.arrays import Doubles, Floats, Ints
from textalign.progress import Progress
from textalign.sentences.crf.bitext import Bitext
from textalign.sentences.crf.candidates import Profiles
from textalign.sentences.crf.lattice import IN_STEP, two_sided
from textalign.sentences.crf.problem import NO_PAIRS, Plan, pose
from textalign.sentences.crf.scoring import Scorer, Stage, Weights, similarities
from textalign.sentences.crf.solving import Solution, solve

MOVE = (
    *("constant", "score", "similarity for these texts", "lead over any other sentence"),
    *("likeness in place", "share of gaps nearby", "log distance"),
    *("log length", "gaps", "paired alone in place"),
)
"""The features of a proposal, in a logistic regression for its being right."""
_TAKEN = 0.7
"""A proposal must be this likely, since real texts have fewer moves than those it is fitted on."""
_SETTLED = 0.95
_AROUND = 5
_FAR = 100
"""In rows. No fitted text is much longer, and beyond this one place is as likely as another."""
_LONG = 100
"""In bytes. Shorter sentences are often alike by chance."""
_CARRIED = 2
"""Gaps on each side of a moved sentence that go with it, since they may be part of its row."""


class Proposals(NamedTuple):
    pairs: Ints
    """Lines of a sentence of A and a sentence of B."""
    features: Floats


def with_moves(
    bitext: Bitext, profiles: Profiles, found: Solution, weights: Weights, progress: Progress
) -> Solution:
    """The solution with each likely proposal paired, and the rows around it aligned again."""
    pairs, features = propose(bitext, profiles, found, weights, progress)
    likely = 1 / (1 + np.exp(-(features @ weights[Stage.MOVE]).astype(np.float64).clip(-30, 30)))
    taken = likely > _TAKEN
    if taken.any():
        after = _moved(bitext, found, pairs[taken], weights, progress)
        most = _most_confidence(found, after.rows, pairs[taken], likely[taken], bitext.shape)
        found = after._replace(confidence=np.minimum(after.confidence, most))
    # A row is right only if the proposals for its sentences were rightly taken or left.
    right = np.ones(len(found.rows))
    for side, row_of in enumerate(_row_numbers(found.rows, bitext.shape)):
        np.minimum.at(right, row_of[pairs[:, side]], np.where(taken, likely, 1 - likely))
    return found._replace(confidence=found.confidence * right)


def _most_confidence(
    before: Solution, rows: Ints, pairs: Ints, likely: Doubles, shape: Sequence[int]
) -> Doubles:
    """A row that stayed is no surer than it was, and a new one no surer than the nearest move."""
    old = _row_numbers(before.rows, shape)
    has_a = rows[:, 0] < rows[:, 1]
    place = np.zeros(len(rows), np.int64)
    place[has_a], place[~has_a] = old[0][rows[has_a, 0]], old[1][rows[~has_a, 2]]
    sizes, sizes_before = (x[:, [1, 3]] - x[:, [0, 2]] for x in (rows, before.rows[place]))
    same_start = (rows[:, [0, 2]] == before.rows[place][:, [0, 2]]) | (sizes == 0)
    stayed = ((sizes == sizes_before) & same_start).all(axis=1)
    ends = np.r_[old[0][pairs[:, 0]], old[1][pairs[:, 1]]]
    order = np.argsort(ends)
    nearest = order[np.searchsorted((ends[order][1:] + ends[order][:-1]) / 2, place)]
    return np.where(stayed, before.confidence[place], np.tile(likely, 2)[nearest])


def propose(
    bitext: Bitext, profiles: Profiles, found: Solution, weights: Weights, progress: Progress
) -> Proposals:
    """Pairs out of order whose sentences are each other's likest among those not firmly paired."""
    rows = found.rows
    sizes = rows[:, [1, 3]] - rows[:, [0, 2]]
    loose = (sizes != 1).any(axis=1) | (found.confidence < _SETTLED)
    row_of = _row_numbers(rows, bitext.shape)
    a, b = (
        np.flatnonzero(loose[side] & ~text.facts["wordless"])
        for side, text in zip(row_of, bitext.texts, strict=True)
    )
    none = Proposals(NO_PAIRS, np.zeros((0, len(MOVE)), np.float32))
    if not (len(a) and len(b)):
        return none
    pairs = profiles.nearest(a, b, 1, progress).pairs
    back = profiles.swapped().nearest(np.unique(pairs[:, 1]), a, 1, progress).pairs
    pairs = pairs[np.isin(pairs @ (1 << 31, 1), back @ (1, 1 << 31))]

    # A pair is out of order if a row lies between its sentences, or if it crosses the next pair.
    at = np.column_stack([row_of[side][pairs[:, side]] for side in (0, 1)])
    pairs_before = np.r_[0, np.cumsum(two_sided(rows))]
    distance = (pairs_before[at.max(axis=1)] - pairs_before[at.min(axis=1) + 1]).clip(0)
    near = distance == 0
    place = at[near, 1] * bitext.shape[1] + pairs[near, 1]
    crosses = np.zeros(len(pairs), bool)
    crosses[near] = np.r_[np.diff(place) < 0, False][: len(place)]
    crosses[near] |= np.r_[False, np.diff(place) < 0][: len(place)]
    pairs, at, distance = (x[crosses | ~near] for x in (pairs, at, distance))
    if not len(pairs):
        return none

    score, similarity = _alone(bitext, pairs, found, weights, progress)
    likeness = profiles.of_pairs(*pairs.T).clip(0.01)
    in_place, elsewhere = np.zeros((2, 2, len(pairs)), np.float32)
    for side, view in enumerate((profiles, profiles.swapped())):
        own, partner = pairs[:, side], pairs[:, 1 - side]
        start, stop = rows[at[:, side], 2 - 2 * side], rows[at[:, side], 3 - 2 * side]
        for step in range((stop - start).max()):
            held = np.flatnonzero((start + step < stop) & (start + step != partner))
            np.maximum.at(in_place[side], held, view.of_pairs(own[held], start[held] + step))
        rivals = view.nearest(own, np.arange(bitext.shape[1 - side]), 2, progress).pairs
        number = np.argsort(own)[np.searchsorted(np.sort(own), rivals[:, 0])]
        other = rivals[:, 1] != partner[number]
        np.maximum.at(elsewhere[side], number[other], view.of_pairs(*rivals[other].T))
    around = (at[..., None] + np.arange(-_AROUND, _AROUND + 1)).clip(0, len(rows) - 1)
    usual = np.nanmedian(np.r_[found.similarity, 0.3]) + 0.02
    lengths = [text.facts["length"][pairs[:, k]] for k, text in enumerate(bitext.texts)]
    features = np.column_stack([
        np.ones(len(pairs)),
        np.clip(score / 10, -1, 2),
        np.minimum(similarity / usual, 1),
        np.log(likeness / elsewhere.clip(0.01)).clip(-0.5, 1).mean(axis=0),
        np.minimum(in_place / likeness, 1.5).mean(axis=0),
        (~two_sided(rows))[around].mean(axis=(1, 2)),
        np.log1p(distance.clip(max=_FAR)),
        np.log(np.min(lengths, axis=0).clip(max=_LONG) / _LONG),
        (~two_sided(rows))[at].sum(axis=1),
        ((sizes[at, [0, 1]] == 1) * two_sided(rows)[at] * found.confidence[at]).sum(axis=1),
    ])  # fmt: skip
    return Proposals(pairs, features.astype(np.float32))


def _row_numbers(rows: Ints, shape: Sequence[int]) -> list[Ints]:
    """For each side and sentence, the row that holds it."""
    numbers = []
    for side, size in enumerate(shape):
        start, stop = rows[:, 2 * side], rows[:, 2 * side + 1]
        by_start = np.argsort(start, kind="stable")
        numbers.append(np.repeat(by_start, (stop - start)[by_start]))
        assert len(numbers[-1]) == size
    return numbers


def _alone(
    bitext: Bitext, pairs: Ints, found: Solution, weights: Weights, progress: Progress
) -> tuple[Floats, Floats]:
    """The score and the similarity of each pair as a row with no neighbours."""
    habits = found.habits._replace(shapes=np.zeros_like(found.habits.shapes))
    plan = Plan([(pair[:1], pair[1:]) for pair in pairs])
    problem = pose(bitext, plan, NO_PAIRS, habits, progress)
    k = np.arange(len(pairs))
    rows = np.column_stack([k, k + 1, k, k + 1, np.full((len(k), 2), IN_STEP)])
    return Scorer(problem, habits).close(rows, weights, progress), similarities(problem, rows)


def _moved(
    bitext: Bitext, found: Solution, pairs: Ints, weights: Weights, progress: Progress
) -> Solution:
    """Puts each pair's sentence of B beside its sentence of A, and aligns what that disturbs."""
    rows = found.rows
    row_of_a, row_of_b = _row_numbers(rows, bitext.shape)
    # A sentence's place is the number of its row, plus how far through the row it is.
    place_a, place_b = (_places(rows, of, side) for side, of in enumerate((row_of_a, row_of_b)))
    free = np.zeros(len(rows), bool)
    stays_gap = ~two_sided(rows)[row_of_b]
    stays_gap[pairs[:, 1]] = False
    for i, j in pairs.tolist():
        free[[row_of_a[i], row_of_b[j]]] = True
        # It goes before or after the sentences that are in that row already.
        place_b[j] = row_of_a[i] + (0.01 if place_a[i] % 1 < 0.5 else 0.98) + place_a[i] % 1 / 100
        for way in (-1, 1):
            for other in range(j + way, j + way * (_CARRIED + 1), way):
                if not (0 <= other < len(place_b) and stays_gap[other]):
                    break
                stays_gap[other], free[row_of_b[other]] = False, True
                place_b[other] = place_b[j] + (other - j) * 1e-5
    free |= np.r_[free[1:], False] | np.r_[False, free[:-1]]

    run = np.where(free, np.cumsum(~free), -1)
    runs = np.unique(run[free])
    sides = []
    for place in (place_a, place_b):
        order = np.argsort(place, kind="stable")
        order = order[free[place[order].astype(int)]]
        sides.append(np.split(order, np.searchsorted(run[place[order].astype(int)], runs[1:])))
    stretches = [(a, b) for a, b in zip(*sides, strict=True) if len(a) and len(b)]
    lone = [(a, b) for a, b in zip(*sides, strict=True) if not (len(a) and len(b))]
    problem = pose(bitext, Plan(stretches, pairs), NO_PAIRS, found.habits, progress)
    again = solve(problem, weights, found.habits, progress, context=None)
    gaps = [(i, i + 1, 0, 0) for a, _ in lone for i in a]
    gaps += [(0, 0, j, j + 1) for _, b in lone for j in b]
    return found._replace(
        rows=np.concatenate([rows[~free], again.rows, np.array(gaps, np.int64).reshape(-1, 4)]),
        similarity=np.r_[found.similarity[~free], again.similarity, np.full(len(gaps), np.nan)],
        confidence=np.r_[found.confidence[~free], again.confidence, np.full(len(gaps), 0.5)],
    )


def _places(rows: Ints, row_of: Ints, side: int) -> Doubles:
    start, stop = rows[row_of, 2 * side], rows[row_of, 2 * side + 1]
    places: Doubles = row_of + (np.arange(len(row_of)) - start + 0.5) / (stop - start)
    return places

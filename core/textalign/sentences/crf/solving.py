"""Aligning a plan's stretches in passes, each closer and over fewer edges than the one before."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textalign.arrays import Doubles, Floats, Ints, Mask
from textalign.progress import Progress
from textalign.sentences.crf.habits import FIRST_SHAPES, Habits, measured, shape_odds
from textalign.sentences.crf.lattice import (
    Edges,
    forward_backward,
    likely_rows,
    plausible,
    spans,
    two_sided,
)
from textalign.sentences.crf.problem import Problem, renumbered_rows
from textalign.sentences.crf.scoring import Scorer, Weights, mean_similarities, similarities
from textalign.sentences.crf.units import Languages

_ROUGH_DOUBT, _CLOSE_DOUBT = 0.4, 0.5
"""Scores are scaled down by these before an edge is ruled out on their word."""
_ROUNDS = 3
"""The most times that the habits are measured again and the edges scored again."""
SURE = 0.98
"""A row this sure from words and static vectors is kept, and its sentences are never encoded."""
_SURE_IN_ONE_LANGUAGE = 0.999
"""There a model is a choice of accuracy over speed, and shared words make the first pass bold."""
_FEWEST_ENCODED = 16
"""Sentences a side. Fewer would not show what all of a text's vectors have in common."""
_TEMPERATURE = 1.6
"""Log-odds are divided by this, since on works that it was not fitted on the model is too sure."""
NO_ROWS = np.zeros((0, 4), np.int64)


class Solution(NamedTuple):
    rows: Ints
    """Lines of i0, i1, j0, j1 in the numbers of the whole bitext, in the order of the plan."""
    similarity: Floats
    """Not a number for a gap."""
    confidence: Doubles
    habits: Habits


class Decoded(NamedTuple):
    edges: Ints
    score: Floats
    rows: Ints
    """The edges of the chosen rows."""
    confidence: Doubles
    habits: Habits

    def plausible_edges(self) -> Ints:
        return self.edges[plausible(Edges.of(self.edges, self.score), _CLOSE_DOUBT)]


def solve(
    problem: Problem,
    weights: Weights,
    habits: Habits,
    progress: Progress,
    *,
    context: Ints | None = NO_ROWS,
    only_cached: bool = False,
) -> Solution:
    """`context` are settled rows outside the problem, which count towards the texts' habits.
    With None, the habits are known already.

    With `only_cached`, no model is loaded for the sake of the doubtful rows.
    """
    edges = rough_pass(problem, weights, habits, progress)
    found = close_pass(problem, edges, weights, habits, context, progress)
    if problem.bitext.encoder:
        found = _context_pass(problem, found, weights, only_cached, progress)
    is_pair = two_sided(found.rows)
    similarity = np.full(len(is_pair), np.nan, np.float32)
    similarity[is_pair] = similarities(problem, found.rows[is_pair])
    rows = renumbered_rows(found.rows, problem.numbers)
    return Solution(rows, similarity, _calibrated(found.confidence), found.habits)


def _calibrated(probability: Doubles) -> Doubles:
    right, wrong = probability ** (1 / _TEMPERATURE), (1 - probability) ** (1 / _TEMPERATURE)
    return right / (right + wrong)


def rough_pass(problem: Problem, weights: Weights, habits: Habits, progress: Progress) -> Ints:
    """The edges of the band that are plausible by their lengths and their sentence pairs."""
    scorer = Scorer(problem, habits)
    lattice = Edges.joined(Edges.of(e, scorer.rough(e, weights)) for e in problem.edges(progress))
    return spans(problem.band, lattice.only(plausible(lattice, _ROUGH_DOUBT)))


def close_pass(
    problem: Problem,
    edges: Ints,
    weights: Weights,
    habits: Habits,
    context: Ints | None,
    progress: Progress,
) -> Decoded:
    """Scores the edges and measures the texts' habits in turn, until the rows stay the same."""
    score = Scorer(problem, habits).close(edges, weights, progress)
    if context is None:
        return _decoded(edges, score, habits)
    guesses = [score + shape_odds(edges, shapes).astype(np.float32) for shapes in FIRST_SHAPES]
    likeliest = max(guesses, key=lambda guess: forward_backward(*Edges.of(edges, guess))[1])
    found = _decoded(edges, likeliest, habits)
    edges = found.plausible_edges()
    for _ in range(_ROUNDS):
        rows = np.concatenate([renumbered_rows(found.rows, problem.numbers), context])
        habits = measured(problem.whole, rows, mean_similarities(problem, found.rows), habits)
        before = found.rows
        found = _decoded(edges, Scorer(problem, habits).close(edges, weights, progress), habits)
        kept = np.isin(_codes(found.rows), _codes(before))
        if kept.mean() > 0.99:
            break
    return found


def _codes(edges: Ints) -> Ints:
    """One number for each edge, by which two sets of edges can be compared."""
    return edges[:, 4:] @ (1 << 31, 1)


def _decoded(edges: Ints, score: Floats, habits: Habits) -> Decoded:
    return Decoded(edges, score, *likely_rows(edges, score), habits)


def _context_pass(
    problem: Problem, found: Decoded, weights: Weights, only_cached: bool, progress: Progress
) -> Decoded:
    """Decides the doubtful rows again, with their sentences' contextual vectors."""
    one_language = problem.bitext.languages == Languages.SAME
    doubtful = found.confidence < (_SURE_IN_ONE_LANGUAGE if one_language else SURE)
    if not doubtful.any():
        return found
    encoded = _sentences_of(found.rows[_with_neighbours(found.rows, doubtful)], problem)
    if only_cached:
        assert problem.bitext.encoder
        for text, wanted in zip(problem.bitext.texts, encoded, strict=True):
            wanted[wanted] = problem.bitext.encoder.at_hand(text.sentences[wanted].tolist())
        doubtful &= _within(found.rows, encoded)
    if not (doubtful.any() and all(side.any() for side in encoded)):
        return found
    problem = problem.in_context(encoded, progress)

    edges = found.plausible_edges()
    edges = edges[_within(edges, _sentences_of(found.rows[doubtful], problem))]
    seen = found.rows[_within(found.rows, encoded)]
    similarity = {**mean_similarities(problem, seen), **found.habits.similarity}
    habits = found.habits._replace(similarity=similarity)
    return _redecided(problem, found, doubtful, edges, weights, habits, progress)


def _redecided(
    problem: Problem,
    found: Decoded,
    doubtful: Mask,
    edges: Ints,
    weights: Weights,
    habits: Habits,
    progress: Progress,
) -> Decoded:
    """The sure rows, with the best of these edges between them."""
    # The path that was found stays open. A sure gap may stand anywhere among the other text's.
    sure_gaps = _sentences_of(found.rows[~doubtful & ~two_sided(found.rows)], problem)
    kept = np.isin(_codes(found.edges), _codes(np.concatenate([found.rows, edges])))
    kept |= ~two_sided(found.edges) & _within(found.edges, sure_gaps)
    edges = found.edges[kept]
    again = _decoded(edges, Scorer(problem, habits).close(edges, weights, progress), habits)
    # This pass takes the sure rows for granted, so they keep the confidence that they had.
    most = [np.ones(size + 1) for size in problem.bitext.shape]
    for side in (0, 1):
        own = ~doubtful & (found.rows[:, 2 * side] < found.rows[:, 2 * side + 1])
        most[side][found.rows[own, 2 * side]] = found.confidence[own]
    has_a = again.rows[:, 0] < again.rows[:, 1]
    bound = np.where(has_a, most[0][again.rows[:, 0]], most[1][again.rows[:, 2]])
    return again._replace(confidence=np.minimum(again.confidence, bound))


def _with_neighbours(rows: Ints, chosen: Mask) -> Mask:
    """The chosen rows and, if they are too few to be encoded alone, the rows nearest to them."""
    sizes = rows[:, [1, 3]] - rows[:, [0, 2]]
    while not chosen.all() and sizes[chosen].sum(axis=0).min() < _FEWEST_ENCODED:
        chosen = chosen | np.r_[chosen[1:], False] | np.r_[False, chosen[:-1]]
        if sizes[chosen].sum() > 8 * _FEWEST_ENCODED:
            break
    return chosen


def _sentences_of(rows: Ints, problem: Problem) -> list[Mask]:
    """For each side, which sentences these rows hold."""
    held = []
    for side, size in enumerate(problem.bitext.shape):
        opened, closed = (np.bincount(rows[:, 2 * side + k], minlength=size + 1) for k in (0, 1))
        held.append(np.cumsum(opened - closed)[:-1] > 0)
    return held


def _within(edges: Ints, sentences: Sequence[Mask]) -> Mask:
    """The edges that hold none but these sentences."""
    a, b = (np.r_[0, np.cumsum(~side)] for side in sentences)
    inside: Mask = (a[edges[:, 0]] == a[edges[:, 1]]) & (b[edges[:, 2]] == b[edges[:, 3]])
    return inside

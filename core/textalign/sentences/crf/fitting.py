"""Fitting the weights to reference alignments, by maximum likelihood."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from textalign.arrays import Doubles, Floats, Int32s, Ints, Mask
from textalign.sentences.crf.lattice import Edges, forward_backward, viterbi
from textalign.sentences.crf.scoring import SHAPE
from textalign.sentences.crf.units import Languages

Reference = Collection[tuple[tuple[int, ...], tuple[int, ...]]]
"""Rows by their sorted sentence numbers, with gaps one sentence a row."""

_GIVEN = {
    # Fitted, this would come out low, for the many short omissions of a free translation, and
    # every chance likeness would then interrupt a preface.
    "passage opens": -12.0,
    # Bayes' rule for a change of prior. Fitted, it would come out high, since in fitting the
    # shapes are counted in the reference itself.
    SHAPE: 1.0,
}
_GIVEN_IN_CLOSE = {
    # Beside the heavy-tailed mismatch, this would come out positive and reward absurd rows.
    "length mismatch": -0.5,
}
_BY_CASE = ("passage goes on", "passage length")
"""Not held near one another: what a passage must beat depends on how much a true row can gain."""


class Example(NamedTuple):
    """A lattice, and which of its edges agree with the reference."""

    source: Int32s
    target: Int32s
    features: Floats
    agrees: Mask

    @classmethod
    def of(cls, edges: Ints, features: Floats, reference: Reference) -> "Example":
        source, target, _ = Edges.of(edges, features)
        return cls(source, target, features, agreeing(edges, reference))

    def only(self, kept: Mask) -> "Example":
        return Example._make(column[kept] for column in self)

    def matters(self, weights: Floats, least: float) -> Mask:
        """The edges that are this likely, with or without the reference."""
        (free, _), (held, _) = self._both_ways(weights)
        return np.maximum(free, held) > least

    def loss(self, weights: Floats) -> tuple[float, Floats]:
        """Minus the log-probability of the reference, and its gradient."""
        (free, all_paths), (held, right_paths) = self._both_ways(weights)
        return all_paths - right_paths, (free - held) @ self.features

    def curvature(self, weights: Floats) -> Floats:
        """A rough estimate of the loss's second derivatives, from the edges that are in doubt."""
        likely = forward_backward(self.source, self.target, self.features @ weights / 2)[0]
        doubt = likely * (1 - likely)
        features = self.features[doubt > 1e-3]
        return np.asarray((features.T * doubt[doubt > 1e-3]) @ features / 4, np.float32)

    def _both_ways(self, weights: Floats) -> list[tuple[Floats, float]]:
        score = self.features @ weights
        held = np.where(self.agrees, score, np.float32(-np.inf))
        return [forward_backward(self.source, self.target, s) for s in (score, held)]


def agreeing(edges: Ints, rows: Reference) -> Mask:
    """The reference's rows, and any edge among sentences that it leaves out or no path can hold."""
    wanted = [
        (a[0], a[-1] + 1, b[0], b[-1] + 1)
        for a, b in rows
        if a and b and a[-1] - a[0] < len(a) and b[-1] - b[0] < len(b)
    ]
    digits = (edges[:, :4].max() + 1) ** np.arange(4)
    exact = np.isin(edges[:, :4] @ digits, np.array(wanted, np.int64).reshape(-1, 4) @ digits)
    # Where the reference's rows cross, the best path shows which of them can be kept.
    exact &= np.isin(np.arange(len(edges)), viterbi(*Edges.of(edges, exact.astype(np.float32))))
    is_gap = (edges[:, 0] == edges[:, 1]) | (edges[:, 2] == edges[:, 3])
    agrees = np.ones(len(edges), bool)
    for side in (0, 1):
        start, stop = edges[:, 2 * side], edges[:, 2 * side + 1]
        matched, alone = np.zeros((2, stop.max()), bool)
        for first, last in zip(start[exact], stop[exact], strict=True):
            matched[first:last] = True
        alone[[row[side][0] for row in rows if not row[1 - side]]] = True
        before_matched, before_taken = (np.r_[0, np.cumsum(x)] for x in (matched, matched | alone))
        agrees &= np.where(
            is_gap,
            before_matched[start] == before_matched[stop],
            before_taken[start] == before_taken[stop],
        )
    agrees[exact] = True
    return agrees


class Lesson(NamedTuple):
    example: Example
    languages: Languages
    share: float
    """How much it counts."""


def fit(
    lessons: Sequence[Lesson],
    names: Sequence[str],
    penalties: tuple[float, float],
    start: Floats | None = None,
) -> Floats:
    """[case of `Languages`, feature]: the most probable weights under a Gaussian prior.

    The prior is on the standardised features. The first penalty holds the mean of the cases near
    0, and the second holds each case near that mean, so that they learn from one another.
    `start` only saves time.
    """
    cases, size = list(Languages), len(names)
    curvature = np.zeros((len(cases), size, len(cases), size))
    squares, counts = np.ones(size), np.ones(size)
    for example, languages, share in lessons:
        sample, k = example.features[example.agrees], cases.index(languages)
        squares += (sample**2).sum(axis=0)
        counts += np.count_nonzero(sample, axis=0)
        guess = np.zeros(size, np.float32) if start is None else start[k]
        curvature[k, :, k] += share * example.curvature(guess)
    mean = np.full((len(cases), len(cases)), 1 / len(cases))
    ties = np.where(np.isin(names, _BY_CASE), penalties[0], penalties[1])
    prior = np.kron(mean, np.diag(penalties[0] * squares / counts))
    prior += np.kron(np.eye(len(cases)) - mean, np.diag(ties * squares / counts))
    known = _GIVEN | (_GIVEN_IN_CLOSE if SHAPE in names else {})
    centre = np.tile([known.get(name, 0.0) for name in names], len(cases))
    given = np.flatnonzero(centre)
    prior[given, given] = 1e4
    # The features are strongly correlated, and L-BFGS is much faster once they are not.
    basis = np.linalg.cholesky(np.linalg.inv(curvature.reshape(prior.shape) + prior))

    def objective(point: Doubles) -> tuple[float, Doubles]:
        away = basis @ point
        weights = (centre + away).astype(np.float32).reshape(len(cases), size)
        slope = (prior @ away).reshape(weights.shape)
        value = float(away @ slope.ravel() / 2)
        for example, languages, share in lessons:
            k = cases.index(languages)
            loss, gradient = example.loss(weights[k])
            value += share * loss
            slope[k] += share * gradient
        return value, slope.ravel() @ basis

    point = np.linalg.solve(basis, (centre if start is None else start.ravel()) - centre)
    found = minimize(objective, point, jac=True, method="L-BFGS-B", options={"ftol": 2e-5})
    weights: Floats = (centre + basis @ found.x).astype(np.float32).reshape(len(cases), size)
    return weights

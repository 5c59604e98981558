"""Fitting the weights to reference alignments, by maximum likelihood."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from textalign.formats.beads import Numbers
from textalign.progress import Progress
from textalign.review.reference import comparable
from textalign.sentences.band import Band, Floats, Ints
from textalign.sentences.lattice import Doubles, Nodes, forward_backward, viterbi
from textalign.sentences.problem import Problem

Mask = NDArray[np.bool_]


class Example(NamedTuple):
    """A lattice, and which of its edges agree with the reference."""

    source: Nodes
    target: Nodes
    features: Floats
    agrees: Mask

    def pruned(self, weights: Floats, least: float = 1e-8) -> "Example":
        """Without the edges that are too unlikely to matter, with or without the reference."""
        score = self.features @ weights
        free, _ = forward_backward(self.source, self.target, score)
        held, _ = forward_backward(self.source, self.target, self._held(score))
        kept = np.maximum(free, held) > least
        return Example._make(column[kept] for column in self)

    def _held(self, score: Floats) -> Floats:
        return np.where(self.agrees, score, np.float32(-np.inf))

    def loss(self, weights: Floats) -> tuple[float, Floats]:
        """Minus the log-probability of the reference, and its gradient."""
        score = self.features @ weights
        free, all_paths = forward_backward(self.source, self.target, score)
        held, right_paths = forward_backward(self.source, self.target, self._held(score))
        return all_paths - right_paths, (free - held) @ self.features


def example(problem: Problem, reference: Sequence[Numbers]) -> Example:
    edges, features = map(np.concatenate, zip(*problem.chunks(Progress()), strict=True))
    source, target = edges[:, 4].astype(np.int32), edges[:, 5].astype(np.int32)
    return Example(source, target, features, _agreeing(problem.band, edges, reference))


def _agreeing(band: Band, edges: Ints, reference: Sequence[Numbers]) -> Mask:
    """The reference's rows, and any edge among sentences whose row no path can hold."""
    rows = comparable(reference)
    spans = {
        (a[0], a[-1] + 1, b[0], b[-1] + 1)
        for a, b in rows
        if a and b and a[-1] - a[0] < len(a) and b[-1] - b[0] < len(b)
    }
    exact = np.array([tuple(edge) in spans for edge in edges[:, :4].tolist()])
    source, target = edges[:, 4].astype(np.int32), edges[:, 5].astype(np.int32)
    # Where the reference's rows cross, the best path shows which of them can be kept.
    path = viterbi(source, target, exact.astype(np.float32))
    exact &= np.isin(np.arange(len(edges)), path)
    is_gap = (edges[:, 0] == edges[:, 1]) | (edges[:, 2] == edges[:, 3])
    agrees = np.ones(len(edges), bool)
    for side, size in enumerate((len(band.low) - 1, band.high[-1])):
        start, stop = edges[:, 2 * side], edges[:, 2 * side + 1]
        matched, alone = np.zeros(size, bool), np.zeros(size, bool)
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


def fit(examples: Sequence[Example], start: Floats, penalty: float = 0.5) -> Floats:
    """The most probable weights, under a Gaussian prior on the standardised features."""
    sample = np.concatenate([e.features[e.agrees] for e in examples]).astype(np.float64)
    scale = np.sqrt((sample**2).sum(axis=0) / (np.count_nonzero(sample, axis=0) + 1)) + 0.01
    prior = np.diag(penalty * scale**2)
    # The features are strongly correlated, and L-BFGS is much faster once they are not.
    basis = np.linalg.cholesky(np.linalg.inv(0.02 * sample.T @ sample + prior))

    def objective(point: Doubles) -> tuple[float, Doubles]:
        weights = basis @ point
        losses, gradients = zip(
            *(e.loss(weights.astype(np.float32)) for e in examples), strict=True
        )
        pull = prior @ weights
        return sum(losses) + weights @ pull / 2, (sum(gradients) + pull) @ basis

    point = np.linalg.solve(basis, start)
    found = minimize(objective, point, jac=True, method="L-BFGS-B", options={"ftol": 1e-5})
    weights: Floats = (basis @ found.x).astype(np.float32)
    return weights

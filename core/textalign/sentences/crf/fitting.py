"""Fitting the weights to reference alignments, by maximum likelihood."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from textalign.formats.bitext.beads import Numbers
from textalign.review.reference import comparable
from textalign.sentences.crf.band import Doubles, Floats, Ints
from textalign.sentences.crf.features import ROUGH
from textalign.sentences.crf.lattice import Edges, Mask, Nodes, forward_backward, viterbi

PASSAGE_COST = 12.0
"""To open a passage. Fitted, it would come out low, for the many short omissions of a free
translation, and every chance likeness would then interrupt a preface."""
_OPENS = ROUGH.index("passage opens")


class Example(NamedTuple):
    """A lattice, and which of its edges agree with the reference."""

    source: Nodes
    target: Nodes
    features: Floats
    agrees: Mask

    @classmethod
    def of(cls, edges: Ints, features: Floats, reference: Sequence[Numbers]) -> "Example":
        source, target, _ = Edges.of(edges, features)
        return cls(source, target, features, _agreeing(edges, reference))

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

    def _both_ways(self, weights: Floats) -> list[tuple[Floats, float]]:
        score = self.features @ weights
        held = np.where(self.agrees, score, np.float32(-np.inf))
        return [forward_backward(self.source, self.target, s) for s in (score, held)]


def _agreeing(edges: Ints, reference: Sequence[Numbers]) -> Mask:
    """The reference's rows, and any edge among sentences that it leaves out or no path can hold."""
    rows = comparable(reference)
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


def fit(
    examples: Sequence[tuple[Example, float]], penalty: float, start: Floats | None = None
) -> Floats:
    """The most probable weights, under a Gaussian prior on the standardised features.

    Each example comes with how much it counts. `start` only saves time.
    """
    sample = np.concatenate([e.features[e.agrees] for e, _ in examples]).astype(np.float64)
    typical = ((sample**2).sum(axis=0) + 1) / (np.count_nonzero(sample, axis=0) + 1)
    prior, centre = np.diag(penalty * typical), np.zeros(len(typical))
    prior[_OPENS, _OPENS], centre[_OPENS] = 1e4, -PASSAGE_COST
    # The features are strongly correlated, and L-BFGS is much faster once they are not.
    basis = np.linalg.cholesky(np.linalg.inv(sample.T @ sample * (500 / len(sample)) + prior))

    def objective(point: Doubles) -> tuple[float, Doubles]:
        weights = centre + basis @ point
        slope = prior @ (weights - centre)
        value = (weights - centre) @ slope / 2
        for example, share in examples:
            loss, gradient = example.loss(weights.astype(np.float32))
            value, slope = value + share * loss, slope + share * gradient
        return value, slope @ basis

    point = np.zeros(len(basis)) if start is None else np.linalg.solve(basis, start - centre)
    found = minimize(objective, point, jac=True, method="L-BFGS-B", options={"ftol": 2e-6})
    weights: Floats = (centre + basis @ found.x).astype(np.float32)
    return weights

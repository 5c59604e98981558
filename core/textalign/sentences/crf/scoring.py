"""Scoring a problem's lattice in two passes: roughly everywhere, then closely where it matters."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from textalign.model.rows import Bead
from textalign.progress import Progress
from textalign.sentences.crf.band import Floats, Ints
from textalign.sentences.crf.features import (
    ROUGH,
    SURFACE,
    TOKENS,
    pair_gains,
    rough_features,
    surface_features,
    token_features,
)
from textalign.sentences.crf.lattice import Edges, edges_into, likely_rows, plausible, spans
from textalign.sentences.crf.problem import Problem, Setting

_CELLS = 512
_EDGES = 8192
"""With `_CELLS`, how much is scored at a time."""
_DOUBT = 0.6
"""The rough scores are scaled down by this before anything is ruled out on their word."""


class Weights(NamedTuple):
    rough: Floats
    close: Floats


@cache
def fitted_weights(setting: Setting) -> Weights:
    """What scripts/fit_aligner.py wrote."""
    passes = json.loads(files(__package__).joinpath("weights.json").read_bytes())[setting.name]
    return Weights(*(np.array([*passes[name].values()], np.float32) for name in Weights._fields))


def feature_names(problem: Problem) -> tuple[list[str], list[str]]:
    tokens = [f"{kind}: {name}" for kind in problem.evidence for name in TOKENS]
    return [*ROUGH], [*ROUGH, *SURFACE, *tokens]


def all_edges(problem: Problem, progress: Progress) -> Iterator[Ints]:
    size = problem.band.size
    for first in progress.track("Looking for rows", range(0, size, _CELLS)):
        edges = edges_into(problem.band, first, min(first + _CELLS, size))
        if pin := problem.pin:
            # A path that is always before both sentences or after both takes them in one step.
            edges = edges[(edges[:, 1] > pin[0]) == (edges[:, 3] > pin[1])]
        yield edges


def rough_pass(problem: Problem) -> Callable[[Ints], Floats]:
    """The function from edges to their rough features."""
    in_b, in_a = next(iter(problem.evidence.values()))
    band, across = problem.band, problem.band.transposed()
    origins = band.origin, across.origin
    gains = (
        pair_gains(in_b, in_a, origins[0], band.size),
        pair_gains(in_a, in_b, origins[1], band.size),
    )
    return lambda edges: rough_features(edges, *problem.surfaces, gains, origins)


def close_pass(problem: Problem, rough: Callable[[Ints], Floats], edges: Ints) -> Floats:
    """All the features of these edges."""
    two_sided = (edges[:, 0] < edges[:, 1]) & (edges[:, 2] < edges[:, 3])
    rows = edges[two_sided]
    of_rows = np.hstack([
        surface_features(rows, *problem.surfaces),
        *(token_features(rows, *evidence) for evidence in problem.evidence.values()),
    ])  # fmt: skip
    features = np.zeros((len(edges), of_rows.shape[1]), np.float32)
    features[two_sided] = of_rows
    return np.hstack([rough(edges), features])


def solve(problem: Problem, weights: Weights, progress: Progress) -> list[Bead]:
    """The rows, in the problem's own numbers."""
    rough = rough_pass(problem)
    doubtful = weights.rough * np.float32(_DOUBT)
    lattice = Edges.joined(Edges.of(e, rough(e) @ doubtful) for e in all_edges(problem, progress))
    edges = spans(problem.band, lattice.only(plausible(lattice)))
    del lattice
    parts = np.split(edges, range(_EDGES, len(edges), _EDGES))
    scores = [
        close_pass(problem, rough, e) @ weights.close for e in progress.track("Scoring rows", parts)
    ]
    rows, confidences = likely_rows(edges, np.concatenate(scores))

    two_sided = (rows[:, 0] < rows[:, 1]) & (rows[:, 2] < rows[:, 3])
    found = token_features(rows[two_sided], *next(iter(problem.evidence.values())))
    gain, possible = (found[:, TOKENS.index(name)] for name in ("gain", "possible gain"))
    similarities = iter((gain / possible.clip(1e-6)).clip(0, 1).tolist())
    return [
        Bead(range(i0, i1), range(j0, j1), next(similarities) if is_pair else None, confidence)
        for (i0, i1, j0, j1), is_pair, confidence in zip(
            rows.tolist(), two_sided.tolist(), confidences.tolist(), strict=True
        )
    ]

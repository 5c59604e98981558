"""The fitted weights, and the scores that they give a problem's edges."""

import json
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache
from importlib.resources import files

import numpy as np

from textalign.arrays import Floats, Ints
from textalign.progress import Progress
from textalign.sentences.crf.clues import Clues
from textalign.sentences.crf.features import (
    ROUGH,
    SURFACE,
    TOKENS,
    pair_gains,
    rough_features,
    surface_features,
    token_features,
)
from textalign.sentences.crf.habits import Habits, shape_odds
from textalign.sentences.crf.lattice import two_sided
from textalign.sentences.crf.problem import Problem
from textalign.sentences.crf.units import Languages
from textalign.wording import tr

SHAPE = "shape for these texts"
_FIRST_KINDS = ("vectors", "close")
"""The evidence of the rough pass, and of the similarity that is shown."""
_BESIDE_VECTORS = (
    *("gain", "lower share", "root gain"),
    *("leak at edges", "deficit", "edges not needed"),
)
"""The features of words that add to those of vectors. With the rest, the weights overfit."""
_USUAL_SIMILARITY = 0.25
_USUAL_GAIN = 50.0
"""Until rows are known that could gain much more than this, their similarity is the usual one."""
_EDGES = 8192
"""How many are scored at a time."""


class Stage(StrEnum):
    """Each pass over the lattice has weights of its own."""

    ROUGH_WORDS = "rough, without a model"
    WORDS = "close, without a model"
    ROUGH_STATIC = "rough, with static vectors"
    STATIC = "close, with static vectors"
    CONTEXT = "close, with contextual vectors"
    MOVE = "moved sentence"


EVIDENCE = {
    Stage.ROUGH_WORDS: (),
    Stage.WORDS: ("close", "loose"),
    Stage.ROUGH_STATIC: (),
    Stage.STATIC: ("vectors", "close", "loose"),
    Stage.CONTEXT: ("context", "close", "loose"),
}
"""The kinds of evidence that each pass reads token by token."""

Weights = Mapping[Stage, Floats]
"""For one case of `Languages`."""


@cache
def fitted_weights(languages: Languages) -> Weights:
    """What scripts/fit_aligner.py wrote: by stage and feature, a weight for each case."""
    table = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    case = list(Languages).index(languages)
    return {s: np.array([line[case] for line in table[s].values()], np.float32) for s in Stage}


def rough_stage(problem: Problem) -> Stage:
    return Stage.ROUGH_STATIC if "vectors" in problem.evidence else Stage.ROUGH_WORDS


def close_stage(problem: Problem) -> Stage:
    if "context" in problem.evidence:
        return Stage.CONTEXT
    return Stage.STATIC if "vectors" in problem.evidence else Stage.WORDS


def feature_names(kinds: Sequence[str]) -> list[str]:
    """Of the close pass. The rough pass has the first of them, `ROUGH`."""
    tokens = [f"{kind}: {TOKENS[k]}" for kind in kinds for k in _columns(kind, kinds)]
    return [*ROUGH, SHAPE, *SURFACE, *tokens]


def _columns(kind: str, kinds: Sequence[str]) -> list[int]:
    """Which of `TOKENS` a kind of evidence has, among these kinds."""
    brief = kind in EVIDENCE[Stage.WORDS] and len(kinds) > len(EVIDENCE[Stage.WORDS])
    return [*map(TOKENS.index, _BESIDE_VECTORS if brief else TOKENS)]


class Scorer:
    """The features and scores of a problem's edges, given its texts' habits."""

    def __init__(self, problem: Problem, habits: Habits) -> None:
        self._problem, self._habits = problem, habits
        self._surfaces = problem.surfaces(habits)
        self._clues = Clues(problem.bitext)
        first = [problem.evidence[kind] for kind in _FIRST_KINDS if kind in problem.evidence]
        band = problem.band
        self._origins = band.origin, band.transposed().origin
        self._gains = (
            np.sum([pair_gains(a, b, self._origins[0], band.size) for a, b in first], axis=0),
            np.sum([pair_gains(b, a, self._origins[1], band.size) for a, b in first], axis=0),
        )

    def rough_features(self, edges: Ints) -> Floats:
        return rough_features(edges, *self._surfaces, self._gains, self._origins)

    def close_features(self, edges: Ints, kinds: Sequence[str]) -> Floats:
        habits, evidence, is_row = self._habits, self._problem.evidence, two_sided(edges)
        rows, usual = edges[is_row], habits.similarity
        parts = [surface_features(rows, *self._surfaces, habits.spread)]
        for kind in kinds:
            found = token_features(rows, *evidence[kind], usual.get(kind, _USUAL_SIMILARITY))
            parts.append(found[:, _columns(kind, kinds)])
        of_rows = np.hstack(parts)
        features = np.zeros((len(edges), len(ROUGH) + 1 + of_rows.shape[1]), np.float32)
        features[:, : len(ROUGH)] = self.rough_features(edges)
        features[:, len(ROUGH)] = shape_odds(edges, habits.shapes)
        features[is_row, len(ROUGH) + 1 :] = of_rows
        return features

    def rough(self, edges: Ints, weights: Weights) -> Floats:
        return self.rough_features(edges) @ weights[rough_stage(self._problem)] + self._clues(edges)

    def close(self, edges: Ints, weights: Weights, progress: Progress) -> Floats:
        stage = close_stage(self._problem)
        parts = progress.track(
            tr("Scoring rows"), np.split(edges, range(_EDGES, len(edges), _EDGES))
        )
        return np.concatenate(
            [
                self.close_features(e, EVIDENCE[stage]) @ weights[stage] + self._clues(e)
                for e in parts
            ]
        )


def _gains(problem: Problem, rows: Ints, kind: str) -> tuple[Floats, Floats]:
    """What two-sided rows gain from one kind of evidence, and what perfect copies would."""
    found = token_features(rows, *problem.evidence[kind], _USUAL_SIMILARITY)
    return found[:, TOKENS.index("gain")], found[:, TOKENS.index("possible gain")]


def similarities(problem: Problem, rows: Ints) -> Floats:
    """Of two-sided rows: their gain as a share of a perfect copy's, in words or static vectors."""
    gains = [_gains(problem, rows, kind) for kind in _FIRST_KINDS if kind in problem.evidence]
    least = np.full(len(rows), 1e-6)
    if problem.bitext.languages != Languages.SAME:
        # Few words could match at all, and one shared name does not make a perfect translation.
        a, b = (text.units[0].starts for text in problem.bitext.texts)
        least += a[rows[:, 1]] - a[rows[:, 0]] + b[rows[:, 3]] - b[rows[:, 2]]
    shares = [gain / np.maximum(possible, least) for gain, possible in gains]
    return np.asarray(np.max(shares, axis=0).clip(0, 1), np.float32)


def mean_similarities(problem: Problem, rows: Ints) -> dict[str, float]:
    """For each kind of evidence, the same share for all these rows together."""
    pairs = rows[two_sided(rows)]
    pairs = pairs[:: len(pairs) // 2000 + 1]
    gains = {kind: _gains(problem, pairs, kind) for kind in problem.evidence}
    return {
        kind: float((gain.sum() + _USUAL_GAIN * _USUAL_SIMILARITY) / (possible.sum() + _USUAL_GAIN))
        for kind, (gain, possible) in gains.items()
    }

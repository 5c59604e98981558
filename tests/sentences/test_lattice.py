import json
from importlib.resources import files

import numpy as np
import pytest

from textalign.progress import Progress
from textalign.sentences.crf.band import Band, band_around, chain_anchors
from textalign.sentences.crf.bitext import read_bitext
from textalign.sentences.crf.features import ROUGH
from textalign.sentences.crf.fitting import Example, Lesson, fit
from textalign.sentences.crf.habits import first_guess
from textalign.sentences.crf.lattice import IN_STEP, Edges, edges_into, forward_backward, viterbi
from textalign.sentences.crf.moves import MOVE
from textalign.sentences.crf.problem import NO_PAIRS, Plan, pose
from textalign.sentences.crf.scoring import (
    EVIDENCE,
    Scorer,
    Stage,
    close_stage,
    feature_names,
    rough_stage,
)
from textalign.sentences.crf.units import Languages


def paths(lattice, node):
    if node == IN_STEP:
        return [[]]
    into = np.flatnonzero(lattice.target == node)
    return [[*path, k] for k in into for path in paths(lattice, lattice.source[k])]


def test_the_recurrences_agree_with_listing_every_path():
    band = Band.between(np.zeros(4, np.int64), np.full(4, 2))
    edges = edges_into(band, 0, band.size)
    lattice = Edges.of(edges, np.random.default_rng(0).normal(size=len(edges)).astype(np.float32))
    every = paths(lattice, lattice.target[-1])
    weights = np.exp([lattice.score[path].sum() for path in every])
    expected = np.zeros(len(edges))
    for path, weight in zip(every, weights, strict=True):
        expected[path] += weight / weights.sum()
    probability, log_sum = forward_backward(*lattice)
    assert probability == pytest.approx(expected, abs=1e-5)
    assert log_sum == pytest.approx(np.log(weights.sum()), abs=1e-4)
    assert viterbi(*lattice).tolist() == every[weights.argmax()]


def test_the_chain_keeps_order_and_drops_strays():
    true = [(k, k + 5) for k in range(10, 30)]
    pairs = np.array([*true, (15, 2), (20, 300), (200, 250)])
    assert chain_anchors(pairs, np.ones(len(pairs), np.float32)).tolist() == [*map(list, true)]


def test_the_band_grows_linearly_even_without_anchors():
    ends = np.arange(100_001.0)
    assert band_around(np.zeros((0, 2), np.int64), ends, ends).size < 20 * 100_000


def test_the_band_survives_three_wrong_anchors_beside_a_jump():
    right = [(k, k) for k in (*range(20), *range(34, 50))]
    anchors, ends = np.array(sorted([*right, (30, 20), (31, 21), (32, 22)])), np.arange(51.0)
    band = band_around(anchors, ends, ends)
    assert all(band.low[k] <= k <= band.high[k] for k in range(51))


def problem(a, b, languages=("en", "en"), model=None):
    bitext = read_bitext((a, b), ((), ()), languages, model, Progress())
    plan, habits = Plan([(np.arange(len(a)), np.arange(len(b)))]), first_guess(bitext, NO_PAIRS)
    return pose(bitext, plan, NO_PAIRS, habits, Progress()), habits


def test_fitting_learns_a_reference_even_with_crossing_rows():
    a = [f"Word{k} item{k}." for k in range(12)]
    reference = [((k, k + 1), (k, k + 1)) for k in range(0, 10, 2)]
    reference += [((10,), (11,)), ((11,), (10,))]
    posed, habits = problem(a, a)
    edges = np.concatenate(list(posed.edges(Progress())))
    example = Example.of(edges, Scorer(posed, habits).rough_features(edges), reference)
    after = fit([Lesson(example, Languages.SAME, 1)], ROUGH, (0.01, 0.01))[0]
    assert example.loss(after)[0] < example.loss(np.zeros_like(after))[0] / 2
    best = edges[viterbi(*Edges.of(edges, example.features @ after))]
    assert best[:5, :4].tolist() == [[k, k + 2, k, k + 2] for k in range(0, 10, 2)]


def test_the_weights_are_those_of_todays_features(small_model):
    stored = json.loads(files("textalign.sentences.crf").joinpath("weights.json").read_bytes())
    static = problem(["a"], ["a"], model=small_model)[0]
    in_context = static.in_context([np.ones(1, bool)] * 2, Progress())
    for posed in (problem(["a"], ["a"])[0], static, in_context):
        assert list(stored[close_stage(posed)]) == feature_names(EVIDENCE[close_stage(posed)])
        assert tuple(stored[rough_stage(posed)]) == ROUGH
    assert tuple(stored[Stage.MOVE]) == MOVE

import json
from importlib.resources import files

import numpy as np
import pytest

from textalign.progress import Progress
from textalign.sentences.crf.band import Band, band_around, chain_anchors
from textalign.sentences.crf.features import ROUGH
from textalign.sentences.crf.fitting import Example, fit
from textalign.sentences.crf.lattice import IN_STEP, Edges, edges_into, forward_backward, viterbi
from textalign.sentences.crf.problem import pose
from textalign.sentences.crf.scoring import all_edges, feature_names, rough_pass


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


def problem(a, b, **options):
    return pose((a, b), [(range(len(a)), range(len(b)))], progress=Progress(), **options)


def test_fitting_learns_a_reference_even_with_crossing_rows():
    a = [f"Word{k} item{k}." for k in range(12)]
    reference = [((k, k + 1), (k, k + 1)) for k in range(0, 10, 2)] + [
        ((10,), (11,)),
        ((11,), (10,)),
    ]
    posed = problem(a, a)
    edges = np.concatenate(list(all_edges(posed, Progress())))
    example = Example.of(edges, rough_pass(posed)(edges), reference)
    before, after = np.zeros(len(ROUGH), np.float32), fit([(example, 1)], 0.01)
    assert example.loss(after)[0] < example.loss(before)[0] / 2
    best = edges[viterbi(*Edges.of(edges, example.features @ after))]
    assert best[:5, :4].tolist() == [[k, k + 2, k, k + 2] for k in range(0, 10, 2)]


@pytest.mark.parametrize("languages", [("en", "en"), ("en", "fr")])
@pytest.mark.parametrize("neural", [False, True])
def test_the_weights_are_those_of_todays_features(languages, neural, small_model):
    posed = problem(["a"], ["a"], languages=languages, model=small_model if neural else None)
    stored = json.loads(files("textalign.sentences.crf").joinpath("weights.json").read_bytes())
    assert tuple(map(list, stored[posed.setting.name].values())) == feature_names(posed)

import numpy as np
import pytest

from textalign.errors import TextAlignError
from textalign.progress import Progress
from textalign.sentences.dtw.distances import make_distance
from textalign.sentences.dtw.merge import dtw_merge
from textalign.similarity.models import load_model

A = ["猫が庭で眠っていた。", "朝から雨が降り、風も強かった。", "私は駅で切符を買った。"]
B = [
    "庭で猫が寝ていました。",
    "朝から雨が降りました。",
    "風も強く吹きました。",
    "駅で切符を買いました。",
]
PAIRS = [([0], [0]), ([1], [1, 2]), ([2], [3])]


def distance(name, model=None, vectors=None):
    return make_distance(name, model=model, vectors=vectors, language="ja", progress=Progress())


def pairs(beads):
    return [(list(bead.a), list(bead.b)) for bead in beads]


@pytest.fixture
def vectors(tmp_path):
    path = tmp_path / "words.vec"
    path.write_text("4 2\n猫 6 0\n犬 0 8\n走る 2 2\n東京 1 1\n", encoding="utf-8")
    return path


def test_wordvec_averages_the_files_vectors_unnormalised(vectors):
    wordvec = distance("wordvec", vectors=vectors)
    texts = ["猫と犬。", "走った", "……"]
    wordvec.prepare(texts)
    means = wordvec.measure(texts)
    assert np.array(means).tolist() == [[3, 4], [2, 2], [0, 0]]
    assert wordvec.between(means[:1], means[2:]).tolist() == [[5.0]]
    assert wordvec.similarity(means[0], means[2]) == 0.0
    assert wordvec.settings["coverage"] == 3 / 5
    assert wordvec.settings["vectors"].startswith("words.vec")


def test_a_joined_text_is_tokenised_afresh(vectors):
    beads = dtw_merge(
        ["東", "京", "猫"], ["東京", "猫"], distance("wordvec", vectors=vectors), Progress()
    )
    assert pairs(beads) == [([0, 1], [0]), ([2], [1])]
    assert beads[0].similarity == pytest.approx(1)


def test_vectors_that_cover_nothing_are_refused(vectors):
    with pytest.raises(TextAlignError, match=r"words\.vec has a vector for no word"):
        dtw_merge(["雨だ。"], ["雪だ。"], distance("wordvec", vectors=vectors), Progress())


def test_wordvec_takes_a_models_vectors_where_there_is_no_file(small_model):
    wordvec = distance("wordvec", small_model)
    wordvec.prepare(["猫と犬"])
    expected = load_model(small_model, Progress()).encode(["猫", "と", "犬"]).mean(axis=0)
    assert wordvec.measure(["猫と犬"])[0] == pytest.approx(expected, abs=1e-3)
    assert "MiniLM" in wordvec.settings["vectors"] and wordvec.settings["coverage"] == 1.0


def test_sbert_is_euclidean_between_the_models_own_vectors(small_model):
    sbert = distance("sbert", small_model)
    a, b = load_model(small_model, Progress()).encode([A[0], B[1]])
    measured = sbert.between(sbert.measure(A), sbert.measure(B))
    assert measured[0, 1] == pytest.approx(np.linalg.norm(a - b), rel=1e-4)
    assert pairs(dtw_merge(A, B, sbert, Progress())) == PAIRS


def test_sbert_records_the_texts_that_the_model_cuts(small_model):
    sbert = distance("sbert", small_model)
    sbert.measure([A[0], A[0] * 50, A[0] * 50])
    assert sbert.settings["texts_cut_at_model_limit"] == 1


def test_an_unknown_distance_is_refused():
    with pytest.raises(TextAlignError, match="cosine is not one of"):
        distance("cosine")

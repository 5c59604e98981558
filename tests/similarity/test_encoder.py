import os

import numpy as np
import pytest

from textalign.progress import Progress
from textalign.similarity import encoding_cache
from textalign.similarity.encoder import encode_tokens
from textalign.similarity.encoding_cache import EncodingCache
from textalign.similarity.models import load_model


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTALIGN_CACHE", str(tmp_path))
    return tmp_path / "encodings"


def encode(sentences, model):
    """The encodings, and how many tokens went through the model."""
    totals = {}
    progress = Progress(lambda stage, done, total: totals.update({stage: total}))
    return encode_tokens(sentences, model, progress), totals.get("Encoding sentences", 0)


def test_a_sentence_is_encoded_once(small_model):
    _, cost = encode(["雨だ。"], small_model)
    (first, second), repeated_cost = encode(["風だ。", "風だ。"], small_model)
    (again, _), later_cost = encode(["風だ。", "雨だ。"], small_model)
    assert (repeated_cost, later_cost) == (cost, 0)
    assert np.array_equal(first, second)
    assert np.array_equal(first, again)


def test_the_vectors_are_the_whole_models_at_two_thirds_of_its_depth(small_model):
    (tokens, _), _ = encode(
        ["A cat.", "A much longer sentence, which pads the first."], small_model
    )
    model = load_model(small_model, Progress())
    inputs = model.tokenizer("A cat.", return_tensors="pt").to(model.device)
    layers = model[0].auto_model(**inputs, output_hidden_states=True).hidden_states
    assert len(layers) == 13
    expected = layers[8][0, 1:-1].detach().cpu().numpy()
    assert tokens == pytest.approx(expected / np.linalg.norm(expected, axis=1)[:, None], abs=2e-3)


def test_a_long_sentence_is_not_cut(small_model):
    model, sentence = load_model(small_model, Progress()), "The river ran on and on, " * 70
    (tokens,), _ = encode([sentence], small_model)
    whole = model.tokenizer(sentence, add_special_tokens=False)["input_ids"]
    assert len(tokens) == len(whole) > 2 * model.max_seq_length


@pytest.mark.parametrize("kept", [0, 20, 200])
def test_a_damaged_entry_is_encoded_again(kept, cache, small_model):
    (before,), cost = encode(["雨だ。"], small_model)
    (path,) = cache.iterdir()
    path.write_bytes(path.read_bytes()[:kept])
    (after,), second_cost = encode(["雨だ。"], small_model)
    assert second_cost == cost
    assert np.array_equal(before, after)


def test_a_pickle_in_the_cache_is_not_loaded(cache):
    entries = EncodingCache(b"model")
    entries.put("a", np.ones((1, 4), np.float16))
    np.save(next(cache.iterdir()), np.array([{}]), allow_pickle=True)
    assert entries.get("a") is None


def test_the_cache_is_bounded_and_keeps_models_apart(cache, monkeypatch):
    monkeypatch.setattr(encoding_cache, "CACHE_BYTES", 5000)
    entries = EncodingCache(b"model")
    for sentence in "abc":
        entries.put(sentence, np.ones((10, 100), np.float16))
    for path in cache.iterdir():
        os.utime(path, (0, 0))
    assert entries.get("a") is not None
    assert EncodingCache(b"other").get("a") is None
    entries.trim()
    assert len(list(cache.iterdir())) == 2
    assert entries.get("a") is not None


def test_a_model_of_static_vectors_works_too(tmp_path):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer, models

    tokenizer = Tokenizer(models.WordLevel({"?": 0, "cat": 1, "dog": 2}, unk_token="?"))
    static = StaticEmbedding(tokenizer, embedding_weights=np.eye(3, dtype=np.float32))
    SentenceTransformer(modules=[static]).save(str(tmp_path / "static"), create_model_card=False)
    (tokens,), _ = encode(["dog cat"], str(tmp_path / "static"))
    assert tokens.tolist() == [[0, 0, 1], [0, 1, 0]]

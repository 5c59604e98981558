import numpy as np
import pytest

from textalign.progress import Progress
from textalign.similarity import encoder
from textalign.similarity.encoder import Encoder
from textalign.similarity.encoding_cache import EncodingCache
from textalign.similarity.model_files import cached_folder
from textalign.similarity.models import load_network


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTALIGN_CACHE", str(tmp_path))
    return tmp_path / "encodings" / "encodings.db"


def sentence_arrays(vectors):
    return np.split(vectors.table[vectors.rows], vectors.starts[1:-1])


def encode(sentences, model):
    """The vectors in context, and how many tokens went through the model."""
    totals = {}
    progress = Progress(lambda stage, done, total: totals.update({stage: total}))
    vectors = Encoder(model, progress).contextual(sentences)
    return sentence_arrays(vectors), totals.get("Encoding sentences", 0)


def test_a_sentence_is_encoded_once(small_model):
    _, cost = encode(["雨だ。"], small_model)
    (first, second), repeated_cost = encode(["風だ。", "風だ。"], small_model)
    (again, _), later_cost = encode(["風だ。", "雨だ。"], small_model)
    assert (repeated_cost, later_cost) == (cost, 0)
    assert np.array_equal(first, second)
    assert np.array_equal(first, again)


def test_with_nothing_to_encode_no_model_is_loaded(small_model, monkeypatch):
    def both():
        model = Encoder(small_model, Progress())
        return [*model.static(["雨だ。", "Rain."]), *model.contextual(["雨だ。"])]

    before = both()
    monkeypatch.setattr(encoder, "load_network", None)
    assert all(map(np.array_equal, before, both()))


def test_the_vectors_are_the_whole_models_at_its_input_and_at_half_its_depth(small_model):
    from transformers import AutoModel, AutoTokenizer

    texts = ["A cat.", "A much longer sentence, which pads the first."]
    (tokens, _), _ = encode(texts, small_model)
    static, _ = sentence_arrays(Encoder(small_model, Progress()).static(texts))
    folder = cached_folder(small_model)
    inputs = AutoTokenizer.from_pretrained(folder)("A cat.", return_tensors="pt")
    whole = AutoModel.from_pretrained(folder)
    layers = whole(**inputs, output_hidden_states=True).hidden_states
    assert len(layers) == 13
    embedded = whole.get_input_embeddings()(inputs["input_ids"])
    for ours, states in ((tokens, layers[6]), (static, embedded)):
        expected = states[0, 1:-1].detach().numpy()
        cosines = (ours * expected).sum(axis=1) / np.linalg.norm(expected, axis=1)
        assert cosines == pytest.approx(1, abs=2e-3)


def test_a_long_sentence_is_not_cut(small_model):
    sentence = "The river ran on and on, " * 90
    (tokens,), _ = encode([sentence], small_model)
    assert len(tokens) == len(load_network(small_model, Progress()).split([sentence])[0]) > 600


@pytest.mark.parametrize("kept", [0, 20, 5000])
def test_a_damaged_cache_is_replaced(kept, cache, small_model):
    (before,), cost = encode(["雨だ。"], small_model)
    cache.write_bytes(cache.read_bytes()[:kept])
    (after,), second_cost = encode(["雨だ。"], small_model)
    assert (second_cost, encode(["雨だ。"], small_model)[1]) == (cost, 0)
    assert np.array_equal(before, after)


def test_the_cache_is_bounded_and_keeps_models_apart(monkeypatch):
    monkeypatch.setenv("TEXTALIGN_CACHE_GB", "0.0005")
    entries = EncodingCache("model")
    for sentence in "abc":
        entries.put({sentence: bytes(100_000)})
    assert list(entries.get("abc")) == ["b", "c"]
    assert EncodingCache("other").get("abc") == {}


def test_a_tokeniser_that_is_not_a_fast_one(tmp_path):
    from transformers import AutoTokenizer, BertConfig, BertJapaneseTokenizer, BertModel

    folder, vocabulary = tmp_path / "bert", tmp_path / "vocab.txt"
    vocabulary.write_text("[PAD]\n[UNK]\n[CLS]\n[SEP]\n[MASK]\n猫\nが\nいる\n", "utf-8")
    BertJapaneseTokenizer(
        vocabulary, word_tokenizer_type="mecab", mecab_kwargs={"mecab_dic": "unidic_lite"}
    ).save_pretrained(folder)
    sizes = {"hidden_size": 12, "intermediate_size": 12, "max_position_embeddings": 16}
    BertModel(BertConfig(vocab_size=8, num_hidden_layers=3, **sizes)).save_pretrained(folder)
    assert not AutoTokenizer.from_pretrained(folder).is_fast
    texts = ["猫がいる", "猫がいる" * 10, ""]
    assert [len(tokens) for tokens in encode(texts, str(folder))[0]] == [3, 30, 0]
    assert Encoder(str(folder), Progress()).static(texts).starts.tolist() == [0, 3, 33, 33]


def test_a_model_of_static_vectors_works_too(tmp_path):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import StaticEmbedding
    from tokenizers import Tokenizer, models

    tokenizer = Tokenizer(models.WordLevel({"?": 0, "cat": 1, "dog": 2}, unk_token="?"))
    static = StaticEmbedding(tokenizer, embedding_weights=np.eye(3, dtype=np.float32))
    SentenceTransformer(modules=[static]).save(str(tmp_path / "static"), create_model_card=False)
    (tokens,), _ = encode(["dog cat"], str(tmp_path / "static"))
    assert tokens.tolist() == [[0, 0, 1], [0, 1, 0]]

import bz2
import gzip
import lzma
import weakref

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors, Word2Vec
from gensim.models.fasttext import save_facebook_model

from packing import zipped
from textalign.errors import TextAlignError
from textalign.operations.comparing import find_passages
from textalign.operations.scanning import ScanOptions, scan_corpus
from textalign.progress import Progress
from textalign.similarity import models, word_files
from textalign.similarity.word_files import read_vectors
from textalign.store.scans import load_matches
from textalign.words.options import ScoringOptions
from word_fixtures import WORDS, add_texts, compare_strings, write_vectors

TRAINING = {"sentences": [["猫", "犬", "ＣＤ"]], "vector_size": 4, "min_count": 1}


def save(form, path):
    if form == "fasttext":
        save_facebook_model(model := FastText(**TRAINING, bucket=20), str(path))
        return model.wv
    model = Word2Vec(**TRAINING)
    if form in ("model", "keyed"):
        (model if form == "model" else model.wv).save(str(path))
    else:
        KeyedVectors.save_word2vec_format(
            model.wv, str(path), binary=form == "binary", write_header=form != "glove"
        )
    if form == "windows":
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    return model.wv


@pytest.mark.parametrize(
    "form", ["text", "windows", "binary", "glove", "fasttext", "model", "keyed"]
)
def test_every_form_is_known_by_its_content_and_read_once(form, tmp_path, monkeypatch):
    saved = save(form, path := tmp_path / "vectors")
    for _ in range(2):
        cat, missing, disc = read_vectors(path, ["猫", "鳥", "CD"], Progress())
        assert missing is None
        np.testing.assert_allclose([cat, disc], saved[["猫", "ＣＤ"]], atol=1e-3)
        monkeypatch.setattr(word_files, "load_vectors", None)


@pytest.mark.parametrize("form", ["text", "binary", "glove", "fasttext"])
@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lzma.compress, lambda data: zipped({"v": data})]
)
def test_every_form_is_read_when_compressed(form, pack, tmp_path):
    saved = save(form, path := tmp_path / "vectors")
    path.write_bytes(pack(path.read_bytes()))
    np.testing.assert_allclose(read_vectors(path, ["猫"], Progress())[0], saved["猫"], atol=1e-3)


@pytest.mark.parametrize("header", ["", "5 2\n", "5 2\r"])
def test_keys_with_spaces(header, tmp_path):
    keys = ["route 66", ". . .", "\u3000", "1999", "猫"]
    rows = "".join(f"{key} {number} 0.5\n" for number, key in enumerate(keys))
    (path := tmp_path / "v.txt").write_text(header + rows, "utf-8")
    assert [vector[0] for vector in read_vectors(path, keys, Progress())] == [0, 1, 2, 3, 4]


def test_a_compressed_file_and_a_changed_one(tmp_path):
    path = tmp_path / "cc.vec.gz"
    for numbers in "1 2", "30 40":
        path.write_bytes(gzip.compress(f"1 2\n猫 {numbers} \n".encode()))
        assert read_vectors(path, ["猫"], Progress())[0].tolist() == [*map(int, numbers.split())]


@pytest.mark.parametrize(
    "data", [b"", b"hello there\n", b"3 2\na 1 2\n", b"1 2\na nan 1\n", b"\x80x"]
)
def test_a_bad_file_is_named(data, tmp_path):
    (path := tmp_path / "bad.vec").write_bytes(data)
    with pytest.raises(TextAlignError, match=r"bad\.vec: "):
        read_vectors(path, ["a"], Progress())


def test_lookup_by_surface_then_lemma_or_by_pattern(tmp_path):
    def aligned(vectors, key=None):
        path = write_vectors(tmp_path / f"{len(vectors)}.txt", vectors)
        options = ScoringOptions(method="paper", vectors=path, vector_key=key)
        columns = compare_strings("猫が走った", "犬が歩いた", options).overall.columns
        return [round(column.similarity, 2) for column in columns]

    plain = {"猫": [1, 0], "犬": [3, 4], "走っ": [1, 0], "走る": [0, 1], "歩く": [4, 3]}
    assert aligned(plain) == [0.6, 0.8]
    assert aligned({"猫/名詞": [1, 0], "犬/名詞": [4, 3]}, "{lemma}/{pos1}") == [0.8]
    with pytest.raises(TextAlignError, match="fields in braces"):
        aligned(plain, "{part}")


def test_vectors_relate_words_for_the_default_scoring(tmp_path):
    path = write_vectors(tmp_path / "v.txt", {"boat": [1, 0.1], "ship": [1, 0], "moon": [0, 1]})
    options = ScoringOptions(vectors=path)
    assert compare_strings("boat", "ship", options).score > 2
    assert compare_strings("boat", "moon", options).score == 0
    assert compare_strings("boat", "ship").score == 0


def test_vectors_that_all_crowd_together_relate_nothing(tmp_path):
    path = write_vectors(tmp_path / "v.txt", dict.fromkeys(WORDS, (1, 0)))
    a, b = " ".join(WORDS[:700]), " ".join(WORDS[700:])
    assert compare_strings(a, b, ScoringOptions(vectors=path)).score == 0


def test_a_read_only_corpus_can_be_searched(corpus, tmp_path):
    add_texts(corpus, ["red boat", "pale moon"])
    path = write_vectors(tmp_path / "v.txt", {"boat": [1, 0.1], "ship": [1, 0], "moon": [0, 1]})
    corpus.read_only = True
    findings = find_passages(corpus, "ship", ScanOptions(method="paper", vectors=path))
    assert [match.b_id for match in findings.matches] == [1]
    assert corpus.read("SELECT count(*) FROM word_vectors") == [(0,)]


def test_a_model_is_needed_once(corpus, small_model, monkeypatch):
    add_texts(corpus, ["猫が広場を歩いている", "犬が草原を走っていく", "計算機の部品を買う"])
    options = ScanOptions(method="paper", model=small_model)
    first = scan_corpus(corpus, options)
    best = load_matches(corpus, first.id)[0]
    assert (best.a_id, best.b_id, first.summary["coverage"]) == (1, 2, 1)

    monkeypatch.setattr(models, "load_model", None)
    assert load_matches(corpus, scan_corpus(corpus, options).id) == load_matches(corpus, first.id)
    assert find_passages(corpus, "宇宙の計算機", options).matches[0].b_id == 3


def test_a_scan_does_not_keep_its_model_in_memory(corpus, small_model):
    add_texts(corpus, ["猫が歩く", "犬が歩く"])
    model = weakref.ref(models.load_model(small_model, Progress()))
    scan_corpus(corpus, ScanOptions())
    assert model() is not None
    scan_corpus(corpus, ScanOptions(method="paper", model=small_model))
    assert model() is None


def test_a_missing_model_names_the_ways_that_need_none(tmp_path):
    with pytest.raises(TextAlignError, match="from a file instead"):
        compare_strings("a", "b", ScoringOptions(method="paper", model=str(tmp_path)))
    assert (
        compare_strings("a b c", "b c d", ScoringOptions(method="paper", model="none")).score == 2
    )

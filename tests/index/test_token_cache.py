import os
from pathlib import Path

import numpy as np
import pytest

from textalign.errors import Cancelled
from textalign.model.documents import Draft
from textalign.operations import tokenising
from textalign.operations.word_inputs import read_words
from textalign.progress import Progress
from textalign.store.documents import add_documents
from textalign.store.token_cache import MOST_SMALL
from textalign.words.index import packing
from word_fixtures import tokenised

TEXTS = [
    "木の實が落ちる。\n「學校」へ行く",
    "",
    "The river said nothing." + " " * 300 + "The boat drifted on.",
    "㍿と" + "、" * 400 + "雨が降る",
    "木の実が落ちる",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTALIGN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache/tokens"


def volumes(folder):
    return list(folder.glob("*.volume"))


def store(corpus, texts, language="und"):
    return add_documents(corpus, [Draft(title="t", text=t, language=language) for t in texts])


def plain(texts):
    return list(texts.vocabulary), [[part.tolist() for part in text] for text in texts.tokens]


def read(corpus, ids, **options):
    """The words, and whether any text had to be tokenised for them."""
    stages = set()
    words = read_words(corpus, ids, Progress(lambda stage, *_: stages.add(stage)), **options)
    return plain(words), "Tokenising" in stages


def test_a_text_is_tokenised_once_whatever_else_was_read_with_it(corpus):
    ids = store(corpus, TEXTS)
    read(corpus, ids[3:])
    assert read(corpus, ids) == (plain(tokenised(TEXTS)), True)
    assert read(corpus, ids[::-1]) == (plain(tokenised(TEXTS[::-1])), False)
    assert read(corpus, store(corpus, TEXTS[:1])) == (plain(tokenised(TEXTS[:1])), False)


def test_language_and_spelling_are_part_of_the_key(corpus):
    japanese, chinese = (store(corpus, ["東京大學"], language) for language in ("ja", "zh"))
    found = [read(corpus, japanese), read(corpus, chinese), read(corpus, japanese, as_written=True)]
    surfaces = [" ".join(word.surface for word in words) for (words, _), _ in found]
    assert surfaces == ["東京 大学", "东 京 大 学", "東京 大學"]


def test_an_excerpt_has_the_spans_of_the_whole_text(corpus):
    library = tokenising.open_library(corpus, store(corpus, TEXTS), Progress())
    found = library.excerpts(np.array([2, 3]), np.array([5, 3]), np.array([7, 5]), Progress())
    for text, tokens in zip(TEXTS[2:4], found.tokens, strict=True):
        written = [text[start:end] for start, end in tokens.spans]
        assert written == [found.vocabulary[word].surface for word in tokens.words]
    assert [word.surface for word in found.vocabulary] == ["boat", "drifted", "雨", "が"]


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: None,
        lambda data: b"",
        lambda data: data[:100],
        lambda data: data[:-8],
        lambda data: data[:-300] + bytes([data[-300] ^ 1]) + data[-299:],
    ],
)
def test_a_lost_or_damaged_file_is_made_again(corpus, folder, harm):
    ids = store(corpus, TEXTS)
    read(corpus, ids)
    [file] = volumes(folder)
    data = harm(file.read_bytes())
    file.unlink()
    if data is not None:
        file.write_bytes(data)
    assert read(corpus, ids) == (plain(tokenised(TEXTS)), True)
    assert len(volumes(folder)) == 1


def test_a_cache_that_cannot_be_written_is_done_without(corpus, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert read(corpus, store(corpus, TEXTS)) == (plain(tokenised(TEXTS)), True)


def test_use_marks_a_file_as_recent(corpus, folder):
    ids = store(corpus, TEXTS)
    read(corpus, ids)
    [file] = volumes(folder)
    os.utime(file, (0, 0))
    read(corpus, ids[:1])
    assert file.stat().st_mtime > 0


def test_small_files_are_merged(corpus, folder):
    texts = [f"{number} 番の歌" for number in range(MOST_SMALL + 2)]
    ids = store(corpus, texts)
    for id_ in ids:
        read(corpus, [id_])
    assert len(volumes(folder)) == 2
    assert read(corpus, ids) == (plain(tokenised(texts)), False)


def test_other_processes_give_the_same_words(corpus, folder, monkeypatch):
    monkeypatch.setattr(tokenising, "PROCESS_CHARACTERS", 10)
    monkeypatch.setattr(tokenising, "VOLUME_CHARACTERS", 400)
    monkeypatch.setattr(packing, "pack_here", None)
    assert read(corpus, store(corpus, TEXTS)) == (plain(tokenised(TEXTS)), True)
    assert len(volumes(folder)) > 1


def test_tokenising_goes_on_here_if_no_process_can_start(corpus, monkeypatch):
    monkeypatch.setattr(tokenising, "PROCESS_CHARACTERS", 700)
    monkeypatch.setattr("sys.executable", str(Path("no/such/python")))
    assert read(corpus, store(corpus, TEXTS)) == (plain(tokenised(TEXTS)), True)


def test_cancelling_stops_the_other_processes(corpus, folder, monkeypatch):
    monkeypatch.setattr(tokenising, "PROCESS_CHARACTERS", 700)
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        read_words(corpus, store(corpus, TEXTS), progress)
    assert not volumes(folder)

"""The import operation and its command."""

import json
import signal
import subprocess
import sys

import pytest

from formats.sample_files import LYRIC
from textalign.errors import Cancelled, TextAlignError
from textalign.operations.importing import ImportOptions, read_sources, store_sources
from textalign.progress import Progress
from textalign.store.alignments import load_alignment
from textalign.store.corpus import Corpus
from textalign.store.documents import document_ids, load_documents
from textalign.store.runs import all_runs


@pytest.fixture
def db(tmp_path):
    return tmp_path / "corpus.db"


@pytest.fixture
def write(tmp_path):
    def write(name, text=LYRIC, encoding="utf-8"):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text(text, encoding)
        return path

    return write


def documents_in(db):
    with Corpus(db) as corpus:
        assert corpus.read("PRAGMA integrity_check") == [("ok",)]
        return load_documents(corpus, document_ids(corpus))


def rows_in(db):
    a, b = documents_in(db)
    with Corpus(db) as corpus:
        [run] = all_runs(corpus)
        alignment = load_alignment(corpus, run.id)
    assert (run.method, run.a_id, run.b_id) == ("imported", a.id, b.id)
    return [
        ([alignment.a[i].of(a.text) for i in bead.a], [alignment.b[j].of(b.text) for j in bead.b])
        for bead in alignment.beads
    ]


def test_a_folder_is_a_document_a_file(cli, db, write, tmp_path):
    for name in ("10.txt", "2.txt", ".hidden.txt", "~$lock.docx", "cover.png"):
        write(f"songs/{name}", encoding="cp932")
    result = cli("import", db, tmp_path / "songs", "--collection", "歌", "--split", "paper")
    assert [(d.title, d.text, d.collection, d.split, d.language) for d in documents_in(db)] == [
        (title, LYRIC, "歌", "paper", "ja") for title in ("2", "10")
    ]
    assert "document 2, 10 (text; cp932; ja)" in result.stderr
    assert "cover.png" in result.stderr
    assert not result.stdout


def test_the_same_file_is_reported_and_a_reprint_is_kept(cli, db, write):
    first = write("a.txt")
    cli("import", db, first, first)
    result = cli(
        "import", db, first, write("b.txt"), write("c.csv", "title,text\n雨,ふる\n雨,ふる")
    )
    assert "a.txt: already imported as document 1" in result.stderr
    assert [document.title for document in documents_in(db)] == ["a", "b", "雨", "雨"]


@pytest.mark.parametrize(
    ("name", "text"),
    [("empty.txt", ""), ("nul.txt", "\0\1"), ("cut.xlsx", "PK"), ("a.pdf", "%PDF")],
)
def test_a_bad_file_is_named_and_changes_nothing(cli, db, write, name, text):
    good, bad = write("good.txt"), write(name, text)
    assert name in cli("import", db, good, bad, status=1).stderr
    assert not db.exists()
    cli("import", db, write("first.txt"))
    cli("import", db, good, bad, status=1)
    assert [document.title for document in documents_in(db)] == ["first"]


@pytest.mark.parametrize("option", [("--lang", "japanese"), ("--encoding", "rot13")])
def test_a_bad_option_is_named(cli, db, write, option):
    message = cli("import", db, write("a.txt"), *option, status=1).stderr
    assert all(word in message for word in option)


def test_a_missing_file_or_an_empty_folder_is_named(cli, db, tmp_path):
    assert "gone.txt: cannot be read" in cli("import", db, tmp_path / "gone.txt", status=1).stderr
    assert "has no file" in cli("import", db, tmp_path, status=1).stderr


def test_a_table_of_pairs_becomes_a_run(cli, db, write):
    cli("import", db, write("a.tsv", "ja\ten\n雨だ。寒い。\tRain.\n\tA note.\n"))
    assert rows_in(db) == [(["雨だ。寒い。"], ["Rain."]), ([], ["A note."])]


def test_beads_and_their_two_texts_become_a_run(cli, db, write):
    a, b = write("a.txt", "一。二。\n\n三。\n四。\n"), write("b.txt", "One.\nFour.\n")
    beads = write("gold.txt", "[0, 1]:[0]:0.25\n[2]:[1]:0.5\n")
    assert "its two texts" in cli("import", db, beads, status=1).stderr
    assert "order of the two texts" in cli("import", db, b, a, beads, status=1).stderr
    cli("import", db, a, b, beads)
    assert rows_in(db) == [(["一。二。", "三。"], ["One."]), (["四。"], ["Four."])]


def test_cancelling_stores_nothing(corpus, write):
    sources = read_sources([write("a.txt"), write("b.txt")], ImportOptions(), Progress())
    progress = Progress(lambda stage, done, total: progress.cancel() if done else None)
    with pytest.raises(Cancelled):
        store_sources(corpus, sources, ImportOptions(), progress)
    assert document_ids(corpus) == []


@pytest.fixture
def many(write):
    """More than SQLite's cache holds, so that part of an import reaches the disk early."""
    line = json.dumps({"title": "雨", "text": LYRIC * 100}, ensure_ascii=False)
    return write("many.jsonl", f"{line}\n" * 500)


KILLED = """
import os, signal, sys
from pathlib import Path
from textalign.operations.importing import ImportOptions, read_sources, store_sources
from textalign.progress import Progress
from textalign.store.corpus import Corpus

corpus, *files = map(Path, sys.argv[1:])
sources = read_sources(files, ImportOptions(), Progress())
die = Progress(lambda stage, done, total: done and os.kill(os.getpid(), signal.SIGKILL))
store_sources(Corpus(corpus), sources, ImportOptions(), die)
"""


def test_a_killed_import_stores_nothing(cli, db, write, many):
    cli("import", db, write("first.txt"))
    killed = subprocess.run([sys.executable, "-c", KILLED, db, many, write("last.txt")])
    assert killed.returncode == -signal.SIGKILL
    assert db.with_name("corpus.db-wal").stat().st_size > 1_000_000
    assert [document.title for document in documents_in(db)] == ["first"]


def test_a_full_database_stores_nothing(corpus, write, many):
    sources = read_sources([write("first.txt"), many], ImportOptions(), Progress())
    corpus.read("PRAGMA max_page_count = 200")
    with pytest.raises(TextAlignError, match="full"):
        store_sources(corpus, sources, ImportOptions(), Progress())
    assert document_ids(corpus) == []


FILLING = """
import resource, sys
from textalign_tui.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))
main(sys.argv[1:])
"""


def test_an_import_that_the_disk_refuses_stores_nothing(cli, db, write, many):
    cli("import", db, write("first.txt"))
    command = [sys.executable, "-c", FILLING, "import", db, write("second.txt"), many]
    refused = subprocess.run(command, capture_output=True, text=True)
    assert "not saved" in refused.stderr.splitlines()[-1]
    assert [document.title for document in documents_in(db)] == ["first"]

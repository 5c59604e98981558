"""The import operation and its command."""

import hashlib
import json
import os
import signal
import subprocess
import sys

import pytest

from formats.sample_files import AOZORA, LYRIC
from packing import zipped
from textalign.errors import Cancelled, TextAlignError
from textalign.model.documents import Draft
from textalign.operations.importing import ImportOptions, read_sources, store_sources
from textalign.operations.imports import batch
from textalign.progress import Progress
from textalign.store.alignments import load_alignment
from textalign.store.corpus import Corpus
from textalign.store.documents import add_documents, document_ids, listings, load_documents
from textalign.store.runs import all_runs


@pytest.fixture
def db(tmp_path):
    return tmp_path / "corpus.db"


@pytest.fixture
def write(tmp_path):
    def write(name, text=LYRIC, encoding="utf-8"):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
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
    [("empty.txt", ""), ("nul.txt", "\0\1"), ("cut.xlsx", "PK"), ("a.rtf", "{")],
)
def test_a_bad_file_is_named_and_changes_nothing(cli, db, write, name, text):
    good, bad = write("good.txt"), write(name, text)
    assert name in cli("import", db, good, bad, status=1).stderr
    assert not db.exists()
    cli("import", db, write("first.txt"))
    cli("import", db, good, bad, status=1)
    assert [document.title for document in documents_in(db)] == ["first"]


def test_all_bad_files_are_named_and_can_be_skipped(cli, db, write, tmp_path):
    write("in/a.txt"), write("in/b.txt", ""), write("in/c.txt", "\0\1")
    (tmp_path / "in/d.zip").write_bytes(zipped({"e.txt": LYRIC, "f.txt": "", "g.png": "12345"}))
    refused = cli("import", db, tmp_path / "in", status=1).stderr
    assert not db.exists()
    assert "3 files cannot be read" in refused
    assert "(--skip-bad)" in refused
    done = cli("import", db, tmp_path / "in", "--skip-bad").stderr
    assert [document.title for document in documents_in(db)] == ["a", "e"]
    assert all(name in refused and name in done for name in ("b.txt", "c.txt", "d.zip: f.txt"))
    assert "(5 bytes): g.png" in done


def test_names_in_a_zip_from_japanese_windows(cli, db, tmp_path):
    data = zipped({"AAAA.txt": LYRIC}).replace(b"AAAA", "雨音".encode("cp932"))
    (tmp_path / "a.zip").write_bytes(data)
    cli("import", db, tmp_path / "a.zip")
    assert [document.title for document in documents_in(db)] == ["雨音"]


def test_the_summary_names_what_is_left_out_and_stays_short(cli, db, write, tmp_path):
    assert "Left out: legend of the notation (" in cli("import", db, write("a.txt", AOZORA)).stderr
    for n in range(60):
        write(f"many/{n}.txt", AOZORA, "cp932" if n else "utf-8")
    lines = cli("import", db, tmp_path / "many").stderr.splitlines()
    assert len(lines) < 10
    assert "1 file (Aozora Bunko text; utf-8; ja): 0.txt." in lines
    assert any(line.startswith("Left out: legend") for line in lines)
    assert "60 files were already imported" in cli("import", db, tmp_path / "many").stderr
    assert cli("import", db, tmp_path / "many", "--each-file").stderr.count("already") == 60


@pytest.mark.parametrize("processes", [1, 2])
def test_a_large_batch_gives_what_a_small_one_does(processes, write, tmp_path, monkeypatch):
    paths = [write("a.txt", AOZORA), write("b.txt", ""), write("c.tsv", "ja\ten\n雨だ。\tRain.")]
    options = ImportOptions(skip_bad=True)
    small = read_sources(paths, options, Progress())
    monkeypatch.setattr(batch, "LARGE_BATCH_BYTES", 1)
    large = read_sources(paths, options, Progress(), processes=processes)
    assert [(s.contents, s.digests) for s in large] == [(s.contents, s.digests) for s in small]
    assert (len(large), large.refusals) == (2, small.refusals)


def test_a_source_keeps_its_folder_but_not_the_users_home(cli, db, write, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    write("x/y/old/1.txt"), write("x/new/part/1.txt")
    cli("import", db, "x/y/old/1.txt", tmp_path / "x/new", write("x/y/2.txt"), write("3.txt"))
    with Corpus(db) as corpus:
        sources = [listing.source for listing in listings(corpus, document_ids(corpus))]
    assert sources == ["x/y/old/1.txt", "new/part/1.txt", "y/2.txt", "3.txt"]


def test_a_file_saved_in_another_encoding_is_the_same_and_an_edited_one_is_not(cli, db, write):
    cli("import", db, write("a.txt"))
    assert "already" in cli("import", db, write("a.txt", encoding="cp932")).stderr
    assert "already" not in cli("import", db, write("a.txt", LYRIC + "ね")).stderr


def test_a_file_that_the_first_release_imported_is_known_until_it_is_changed(cli, db, write):
    path = write("a.txt", "雨だ。傘がない。")
    then = Draft(title="a", text="雨だ。傘がない。")
    digest = hashlib.sha256(os.fsencode(path.resolve()) + f"\0a\0{then.text}[]".encode())
    with Corpus(db, create=True) as corpus:
        add_documents(corpus, [then], source="a.txt", source_digest=digest.hexdigest())
    assert "already imported as document 1" in cli("import", db, path).stderr
    assert "already" not in cli("import", db, write("old/a.txt", path.read_text("utf-8"))).stderr
    assert "already" not in cli("import", db, write("a.txt", "雨だ。")).stderr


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

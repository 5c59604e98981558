import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest
from sqlite_utils import Database

from alignments import ROOT, verdicts
from textalign.errors import TextAlignError
from textalign.model.documents import Draft
from textalign.review.workbench import Workbench
from textalign.store.corpus import FORMAT_VERSION, Corpus, file_uri
from textalign.store.documents import add_documents, find_document
from textalign.store.schema import migrations


def execute(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(sql)


def newer(path):
    shutil.copy(ROOT / "corpus.db.example", path)
    execute(path, f"PRAGMA user_version = {FORMAT_VERSION + 1}")


def truncated(path):
    path.write_bytes((ROOT / "corpus.db.example").read_bytes()[:50_000])


def overwritten(path):
    data = bytearray((ROOT / "corpus.db.example").read_bytes())
    data[1_000_000:1_020_000] = b"\xa5" * 20_000
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.write_text("歌詞です。" * 50), "not a corpus"),
        (lambda path: execute(path, "CREATE TABLE documents (id)"), "another program's"),
        (newer, "newer release"),
        (truncated, "damaged"),
        (overwritten, "damaged"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_by_name_and_left_alone(tmp_path, cli, make, cause):
    make(path := tmp_path / "other.db")
    (text := tmp_path / "a.txt").write_text("雨だ。")
    before = path.read_bytes()
    for command in (["list", path], ["import", path, text], ["export", path], [path]):
        [line] = [line for line in cli(*command, status=1).stderr.splitlines() if "Error" in line]
        assert "other.db" in line and cause in line
    assert path.read_bytes() == before
    assert sorted(file.name for file in tmp_path.iterdir()) == ["a.txt", "other.db"]


def test_a_missing_corpus_is_not_created_by_reading(tmp_path, cli):
    assert "no such corpus" in cli("list", tmp_path / "typo.db", status=1).stderr
    assert not list(tmp_path.iterdir())


def test_the_format_version_counts_the_migrations():
    assert len(migrations.pending(Database(memory=True))) == FORMAT_VERSION


def test_the_example_has_todays_tables(corpus, tmp_path):
    shutil.copy(ROOT / "corpus.db.example", tmp_path / "example.db")
    with Corpus(tmp_path / "example.db") as example:
        query = "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY name"
        assert example.read(query) == corpus.read(query)
    assert (ROOT / "corpus.db.example").stat().st_size < 3_000_000


def test_a_copy_of_the_file_alone_is_whole_after_a_checkpoint(bench, tmp_path):
    bench.judge(0, "correct")
    bench.corpus.checkpoint()
    with Corpus(shutil.copy(bench.corpus.path, tmp_path / "copy.db")) as copy:
        assert verdicts(Workbench(copy, bench.run, "default"))[0] == "correct"


def test_a_read_only_corpus_is_browsed_and_exported_but_not_changed(bench, tmp_path):
    bench.judge(0, "correct")
    bench.corpus.checkpoint()
    (folder := tmp_path / "shelf").mkdir()
    path = shutil.copy(bench.corpus.path, folder / "corpus.db")
    path.chmod(0o444)
    folder.chmod(0o555)
    # Permissions bind root only without its power to override them.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)

    def run(command, *more):
        program = [sys.executable, "-m", "textalign_tui", command, path, *more]
        return subprocess.run([*unprivileged, *program], capture_output=True, text=True)

    assert "雨になった。" in run("export").stdout
    assert "read-only" in run("align", "1", "2").stderr
    assert list(folder.iterdir()) == [path]
    folder.chmod(0o755)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\歌 #1.db", "file:////server/share/%E6%AD%8C%20%231.db"),
        (r"C:\work\a?.db", "file:///C:/work/a%3F.db"),
    ],
)
def test_a_windows_path_makes_a_uri_without_a_host(path, uri):
    assert file_uri(PureWindowsPath(path)) == uri


def test_a_path_picks_between_files_of_one_name(corpus):
    for source in ("book/old/ch01.txt", "book/new/ch01.txt"):
        add_documents(corpus, [Draft(title="ch01", text="雨だ。")], source=source)
    assert [find_document(corpus, name).id for name in ("old/ch01.txt", "./new/ch01")] == [1, 2]
    with pytest.raises(TextAlignError, match=r"Several.*book/old/ch01\.txt"):
        find_document(corpus, "ch01.txt")


def test_the_text_cannot_be_set_as_if_it_were_metadata(bench, cli):
    refusal = cli("edit", bench.corpus.path, "1", "--set", "Text=雪だ。", status=1).stderr
    assert "not a field" in refusal
    assert find_document(bench.corpus, "1").metadata == {}

"""A corpus of the first release opens whole. `make_format_1.py` made it, and recorded its state."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from alignments import ROOT, dump
from textalign.errors import TextAlignError
from textalign.model.documents import Draft
from textalign.operations.merging import merge_corpus
from textalign.progress import Progress
from textalign.review.route import LEAST_SURE, Route
from textalign.review.workbench import Workbench
from textalign.store.corpus import FORMAT_VERSION, Corpus
from textalign.store.documents import add_documents
from textalign.store.history import History
from textalign.store.runs import load_run
from textalign.store.scans import load_matches

FIXTURE = Path(__file__).with_name("format_1.sqlite")
SHOWN = json.loads(FIXTURE.with_suffix(".json").read_text("utf-8"))
SCAN = 3
REWRITTEN = {"matches": {"passages"}, "steps": {"action"}, "reviews": {"place"}}
"""The columns that format 2 stores otherwise. Tests of their own check them."""


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(FIXTURE, tmp_path / "old.db"))


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def as_json(value):
    return json.loads(json.dumps(value))


def test_every_value_of_every_table_is_still_there(path):
    tables = query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    queries = []
    for (table,) in tables:
        if not table.startswith(("sqlite_", "_sqlite")):
            columns = {name for _, name, *_ in query(path, f"PRAGMA table_info({table})")}
            kept = ", ".join(sorted(columns - REWRITTEN.get(table, set())))
            queries.append(f"SELECT {kept} FROM {table} ORDER BY {kept}")
    [documented] = re.findall(
        r"```sql\n(.*?)```", (ROOT / "docs/database.md").read_text("utf-8"), re.S
    )
    before = [query(path, sql) for sql in [*queries, documented]]
    assert sum(map(bool, before)) == len(before) - 2, "only checkpoints and vectors are empty"
    Corpus(path).close()
    assert [query(path, sql) for sql in [*queries, documented]] == before
    assert query(path, "PRAGMA user_version") == [(FORMAT_VERSION,)]
    assert query(path, "PRAGMA foreign_key_check") == []


def test_it_gets_the_tables_of_a_new_corpus_and_reuses_no_deleted_id(path, corpus):
    sql = "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY name"
    [(last,)] = query(path, "SELECT max(id) FROM documents")
    with Corpus(path) as old:
        assert old.read(sql) == corpus.read(sql)
        assert add_documents(old, [Draft(title="新", text="雨だ。")]) == [last + 2]


def test_undo_and_redo_pass_through_the_states_that_the_release_showed(path):
    shown = SHOWN["history"]
    with Corpus(path) as corpus:
        bench = Workbench(corpus, load_run(corpus, shown["run"]), shown["reviewer"])
        assert bench.history.applied() == shown["applied"]
        for _ in range(len(shown["states"]) - 1 - shown["applied"]):
            bench.travel(undo=False)
        actions = set()
        for rows, judgements in shown["states"]:
            assert as_json([[row.a, row.b] for row in bench.rows]) == rows
            assert as_json(sorted([key, *j] for key, j in bench.judgements.items())) == judgements
            if bench.history.applied():
                actions.add(bench.travel(undo=True).action)
    assert {"realign", "split_sentence", "join_sentences"} <= actions


def test_passages_and_places_are_as_they_were(path):
    with Corpus(path) as corpus:
        found = [
            [
                m.a_id,
                m.b_id,
                m.score,
                m.expected,
                [[p.a_span, p.b_span, p.score] for p in m.passages],
            ]
            for m in load_matches(corpus, SCAN)
        ]
        assert as_json(found) == SHOWN["passages"]
        bench = Workbench(corpus, load_run(corpus, 1), "default")
        (route := Route(bench)).resume(place := bench.history.place())
        assert (place["row"], route.order) == (7, LEAST_SURE)
        view = {"sort": "local", "copies": "hide", "different": "artist", "where": ""}
        assert History(corpus, SCAN, "default").place() == {"row": 2, "view": view}


def test_two_copies_that_are_migrated_apart_have_the_same_ids(path):
    with Corpus(path) as corpus:
        before = dump(corpus)
        assert not merge_corpus(corpus, FIXTURE, Progress()).changed
        assert dump(corpus) == before
    assert query(FIXTURE, "PRAGMA user_version") == [(1,)]


def test_a_read_only_one_is_browsed_and_exported_as_it_is(path, cli, monkeypatch):
    monkeypatch.setattr("os.access", lambda _, mode: mode != os.W_OK)
    assert "lyrics" in cli("list", path).stdout
    assert (
        len(cli("export", path, "--reviewer", "default", "--format", "jsonl").stdout.splitlines())
        > 4
    )
    assert "read-only" in cli("edit", path, "1", "--set", "year=1", status=1).stderr
    assert path.read_bytes() == FIXTURE.read_bytes()
    assert list(path.parent.iterdir()) == [path]


DIE_AT = """
import os, sqlite3, sys
from pathlib import Path
from textalign.store.corpus import Corpus

def connect(*arguments, real=sqlite3.connect, **keywords):
    connection = real(*arguments, **keywords)
    connection.execute("PRAGMA cache_size = 1")  # So that the file is written before the commit.
    connection.set_trace_callback(lambda sql: sys.argv[2] in sql and os._exit(9))
    return connection

sqlite3.connect = connect
Corpus(Path(sys.argv[1]))
"""


@pytest.mark.parametrize(
    "statement", ["RENAME TO documents", "RENAME TO matches", "user_version = "]
)
def test_a_kill_during_the_migration_leaves_the_old_corpus(path, statement):
    query(path, "PRAGMA journal_mode = WAL")
    assert subprocess.run([sys.executable, "-c", DIE_AT, path, statement]).returncode == 9
    with closing(sqlite3.connect(path)) as now, closing(sqlite3.connect(FIXTURE)) as then:
        assert list(now.iterdump()) == list(then.iterdump())
    Corpus(path).close()


def test_a_full_disk_during_the_migration_leaves_the_old_corpus(path, monkeypatch):
    def connect(*arguments, real=sqlite3.connect, **keywords):
        connection = real(*arguments, **keywords)
        connection.execute(f"PRAGMA max_page_count = {FIXTURE.stat().st_size // 4096 + 12}")
        return connection

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", connect)
        with pytest.raises(TextAlignError, match="full"):
            Corpus(path)
    assert path.read_bytes() == FIXTURE.read_bytes()
    Corpus(path).close()

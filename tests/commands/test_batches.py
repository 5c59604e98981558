"""Many chapters at once, on the command line."""

import json
import subprocess

import pytest

from alignments import ROOT
from terminal import PROGRAM
from textalign.operations.batches.stored import all_batches
from textalign.review.workbench import Workbench
from textalign.similarity import models
from textalign.store.runs import all_runs
from textalign.text.chapter_names import name_keys
from versions_fixtures import LYRICS, store_book, store_books

BATCH = "--collections", "x", "y"


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def partners(corpus, cli):
    def plan(*more):
        found = records(cli("align", corpus.path, *BATCH, "--dry-run", "--format", "jsonl", *more))
        return [(pair["a_title"], pair["b_title"], pair["basis"]) for pair in found]

    return plan


@pytest.mark.parametrize(
    "name", ["ch21_en", "Chapter XXI", "Chapter Twenty-One", "第二十一章", "第２１回", "二一"]
)
def test_a_chapters_number_is_read_however_it_is_written(name):
    assert name_keys([name], ["en"]) == [(21,)]


def test_partners_are_found_by_number_and_shown_before_any_work(corpus, partners):
    store_books(corpus)
    store_book(corpus, "y", ["あとがき"], ["この本を母に捧げる。"])
    assert partners() == [
        *((f"ch0{n}", f"第{n}章", "number") for n in (1, 2, 3)),
        (None, "あとがき", "none"),
    ]
    assert all_runs(corpus) == []


def test_partners_are_found_by_content_when_names_differ(corpus, partners):
    store_book(corpus, "x", "春夏秋", LYRICS[:3])
    store_book(corpus, "y", "松竹梅", LYRICS[2::-1])
    assert partners() == [(*pair, "content") for pair in ("春梅", "夏竹", "秋松")]


def test_content_overrules_numbers_that_are_one_out(corpus, partners):
    store_book(corpus, "x", "123", LYRICS[:3])
    store_book(corpus, "y", "1234", ["訳者のまえがき。", *LYRICS[:3]])
    assert [pair[:2] for pair in partners()] == [("1", "2"), ("2", "3"), ("3", "4"), (None, "1")]


def test_the_user_has_the_last_word(corpus, partners):
    store_books(corpus)
    found = partners("--pair", "ch01", "第2章", "--skip", "ch03")
    assert [pair for pair in found if pair[2] != "none"] == [("ch01", "第2章", "chosen")]


def test_a_batch_is_exported_and_reported_as_one(corpus, cli):
    store_books(corpus)
    cli("align", corpus.path, "ch01", "ch02")
    rows = records(cli("align", corpus.path, *BATCH, "--format", "jsonl"))
    assert {row["run"] for row in rows} == {2, 3, 4}
    words = "--batch", "y", "--format", "jsonl"
    exported = records(cli("export", corpus.path, *words, "--verdict", "all", "--gaps"))
    assert [row["a_text"] for row in exported] == [row["a_text"] for row in rows]
    report = cli("report", corpus.path, "--batch", "y", "--translators").stdout
    assert "by chapter" in report and all(f"ch0{n}" in report for n in (1, 2, 3))


def test_every_chapter_is_exported_beside_all_its_versions(corpus, cli):
    store_books(corpus)
    store_book(corpus, "z", ["二", "三"], LYRICS[1:3])
    cli("align", corpus.path, "--collections", "z", "x")
    cli("align", corpus.path, *BATCH)
    words = "export", corpus.path, "--pivot-collection", "x", "--verdict", "all", "--format"
    rows = records(cli(*words, "jsonl"))
    assert [*dict.fromkeys((r["a_title"], r.get("b_title"), r["c_title"]) for r in rows)] == [
        ("ch01", None, "第1章"),
        ("ch02", "二", "第2章"),
        ("ch03", "三", "第3章"),
    ]
    assert all(row["b_text"] == row["a_text"] for row in rows if "b_title" in row)
    assert cli(*words, "html").stdout.count("<h2") == 3
    assert cli(*words, "tmx").stdout.count("</tu>") >= len(rows)
    assert "one chapter" in cli(*words, "beads", status=1).stderr


def test_the_model_loads_once(corpus, cli, small_model, monkeypatch, tmp_path):
    monkeypatch.setenv("TEXTALIGN_CACHE", str(tmp_path / "cache"))
    store_books(corpus)
    models.release_model()
    cli("align", corpus.path, *BATCH, "--model", small_model)
    assert len(all_runs(corpus)) == 3 and models._load.cache_info().misses == 1


def test_a_killed_batch_goes_on_where_it_stopped(corpus, cli):
    store_books(corpus, count := len(LYRICS))
    command = [*PROGRAM, "align", corpus.path, *BATCH]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as job:
        while not all_runs(corpus) and job.poll() is None:
            pass
        job.kill()
    before = all_runs(corpus)
    assert 0 < len(before) < count
    Workbench(corpus, before[0], "default").judge(0, "correct")

    assert f"{count - len(before)} pairs to align" in cli("align", corpus.path, *BATCH).stderr
    [batch] = all_batches(corpus)
    assert [run.documents for run in batch.runs] == [(n, n + count) for n in range(1, count + 1)]
    assert all(run in batch.runs for run in before)
    assert len(records(cli("export", corpus.path, "--batch", "x", "--format", "jsonl"))) == 1


def test_a_batch_goes_on_after_its_collection_is_renamed(corpus, cli):
    store_books(corpus)
    cli("align", corpus.path, *BATCH, "--skip", "ch03")
    cli("edit", corpus.path, "--collection", "y", "--set", "collection=z")
    assert "1 pair to align" in cli("align", corpus.path, "--collections", "x", "z").stderr
    assert [len(batch.runs) for batch in all_batches(corpus)] == [3]


def test_a_batch_survives_a_new_edition_a_merge_and_a_deletion(corpus, cli, tmp_path):
    store_books(corpus)
    cli("align", corpus.path, *BATCH)
    (edition := tmp_path / "new.txt").write_text(f"{LYRICS[0]}\n書き足した一行", "utf-8")
    cli("revise", corpus.path, "ch01", edition)
    assert "0 pairs to align" in cli("align", corpus.path, *BATCH).stderr

    cli("import", other := tmp_path / "other.db", ROOT / "example/tale.jsonl")
    cli("merge", other, corpus.path)
    assert "3 are aligned already" in cli("align", other, *BATCH).stderr

    cli("delete", corpus.path, "--run", 1, "--yes")
    assert "1 pair to align" in cli("align", corpus.path, *BATCH).stderr
    [batch] = all_batches(corpus)
    assert [run.a_id for run in batch.runs] == [1, 2, 3]
    whole, *chapters = records(cli("report", corpus.path, "--translators", "--format", "jsonl"))
    assert (whole["translator"], [c["work"] for c in chapters]) == ("y", ["ch01", "ch02", "ch03"])

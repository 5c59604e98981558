"""The Versions screen, and the screens of a batch."""

import pytest

from alignments import ROOT, shapes, verdicts
from driving import driving
from textalign.operations.batches.stored import all_batches
from textalign.review.workbench import Workbench
from textalign.store.runs import all_runs
from versions_fixtures import store_book, store_books, store_versions


def benches(corpus):
    return [Workbench(corpus, run, "default") for run in all_runs(corpus)]


def header(app):
    return app.text.splitlines()[1]


async def test_marked_documents_are_aligned_to_the_first(corpus, cli):
    cli("import", corpus.path, ROOT / "example/tale.jsonl")
    async with driving(corpus.path) as app:
        await app.press("home", "j", "space", "space", "space", "a", "down", "right", "enter")
        assert "The Bell Mender" in header(app) and "In a town" in app.text
    assert [(run.method, run.documents) for run in all_runs(corpus)] == [
        ("lexical", (1, 2)),
        ("lexical", (1, 3)),
    ]


async def test_verdicts_and_corrections_go_to_the_current_version_and_undo_in_turn(corpus):
    store_versions(corpus)
    async with driving(corpus.path, (120, 30)) as app:
        await app.press("end", "V", "n", "tab", "c", "tab", "home", "m")
        first, second, third = benches(corpus)
        assert (verdicts(first)[0], verdicts(second)[1]) == ("wrong", "coarse")
        assert shapes(third)[0] == (2, 2)
        await app.press("u", "u")
        first, second, third = benches(corpus)
        assert (verdicts(first)[0], verdicts(second)[1]) == ("wrong", None)
        assert shapes(third)[0] == (1, 1)


async def test_one_key_confirms_a_row_and_one_undoes_it(corpus):
    store_versions(corpus)
    async with driving(corpus.path, (120, 30)) as app:
        await app.press("end", "V", "O")
        assert [verdicts(bench)[:2] for bench in benches(corpus)] == [["correct", None]] * 3
        await app.press("u")
        assert not any(any(verdicts(bench)) for bench in benches(corpus))


async def test_an_edit_of_the_original_reaches_every_version(corpus):
    store_versions(corpus)
    async with driving(corpus.path, (120, 30)) as app:
        await app.press("end", "V", "tab", "y", "shift+tab", "home", "i", "left", "!")
        await app.press("enter")
        assert "It rained!." in app.text and "↺✓" in app.text
        await app.press("u")
        assert "It rained." in app.text and "↺" not in app.text


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_each_of_six_versions_can_be_reached(corpus, size):
    store_versions(corpus, copies=2)
    async with driving(corpus.path, size) as app:
        await app.press("end", "V")
        for name in ("甲", "乙", "丙", "甲1", "乙1", "丙1"):
            assert f"B {name} " in header(app) and "It rained." in app.text
            await app.press("tab")
        await app.press("z")
        assert app.text.count("雨ぞ。") == 2


async def test_the_choice_and_order_of_columns_is_kept_and_exported(corpus, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    store_versions(corpus)
    async with driving(corpus.path, (120, 30)) as app:
        await app.press("end", "V", "O", ">", ">", "f", "space", "enter", "escape")
        await app.press("home", "V")
        assert header(app).split() == ["#", "A", "Rain", "B", "丙", "甲"]
        await app.press("e", "enter")
    lines = (tmp_path / "corpus-versions.tsv").read_text("utf-8").splitlines()
    assert lines[1].startswith("It rained.\t雨ぞ。\t雨だ。\t")


async def test_a_batch_shows_its_partners_and_then_aligns_those_that_are_kept(corpus):
    store_books(corpus)
    store_book(corpus, "y", ["あとがき"], ["この本を母に捧げる。"])
    async with driving(corpus.path) as app:
        await app.press("B", "enter")
        assert app.text.count("by number") == 3 and "no partner: 1" in app.text
        assert all_runs(corpus) == []
        await app.press("n", "enter")
        assert "2 runs" in app.text and "ch02" in app.text and "ch01" not in app.text
        await app.press("escape")
        assert "x ↔ y: 2 runs" in app.text


async def test_a_batch_is_reviewed_least_sure_first_across_its_chapters(corpus, cli):
    store_books(corpus)
    cli("align", corpus.path, "--collections", "x", "y")
    lowest = sorted(row.confidence for bench in benches(corpus) for row in bench.rows)[:8]
    async with driving(corpus.path) as app:
        await app.press("enter", "o")
        seen, runs = [], set()
        for _ in lowest:
            seen.append(app.page.cursor.row.confidence)
            runs.add(app.page.bench.run.id)
            await app.press("y")
        assert seen == pytest.approx(lowest, abs=1e-5) and len(runs) > 1
        await app.press(*"u" * len(lowest))
    assert not any(any(verdicts(bench)) for bench in benches(corpus))


async def test_a_batch_is_accepted_in_bulk_exported_and_loses_a_chapter(
    corpus, cli, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    store_books(corpus)
    cli("align", corpus.path, "--collections", "x", "y")
    async with driving(corpus.path) as app:
        await app.press("enter", "Y", "enter", "e", "enter")
        written = (tmp_path / "corpus-x-y.tsv").read_text("utf-8")
        assert all(f"ch0{n}" in written for n in (1, 2, 3))
        await app.press("E", "enter")
        assert "ch03" in (tmp_path / "corpus-versions.tsv").read_text("utf-8")
        await app.press("r", "e", "enter")
        assert (tmp_path / "translators.svg").exists()
        assert "y, along the book" in app.text
        await app.press("escape", "u")
        assert not any(any(verdicts(bench)) for bench in benches(corpus))
        await app.press("D", "enter")
        assert "2 runs" in app.text
    assert len(all_batches(corpus)[0].runs) == 2

import json

import pytest

from alignments import store_documents, store_run
from textalign.model.documents import Draft, Unit
from textalign.model.spans import Span
from textalign.model.structure import Heading, Structure
from textalign.operations.report_tables import translator_tables
from textalign.operations.reporting import build_report
from textalign.review import edits
from textalign.review.habits import chapters_of, habits_in
from textalign.store.documents import add_documents, load_documents


def counts(corpus):
    [translator] = build_report(corpus).translators
    return dict(habits_in(translator.renderings).counts)


def pair_of(corpus, original, translation, **fields):
    drafts = [
        Draft(title="原", text=original, language="ja", **fields),
        Draft(title="訳", text=translation, language="ja", metadata={"translator": "甲"}),
    ]
    return load_documents(corpus, add_documents(corpus, drafts))


def test_the_rows_count_as_corrected_and_without_the_wrong_ones(bench):
    assert counts(bench.corpus) == {"one_to_one": 3, "joined": 1, "added": 1, "regrouped": 1}
    bench.correct(edits.split(bench.rows, 5, 1, 0))
    bench.judge(0, "wrong")
    assert counts(bench.corpus) == {
        "one_to_one": 2,
        "joined": 1,
        "added": 1,
        "omitted": 1,
        "split": 1,
    }
    bench.correct(edits.link(bench.rows, 3, 5))
    assert counts(bench.corpus) == {"one_to_one": 2, "joined": 1, "moved": 1, "split": 1}


def test_the_original_is_the_text_without_a_translator_and_only_the_last_run_counts(corpus):
    original, translation = pair_of(corpus, "雨だ。雪。", "雨。降る 雨。")
    store_run(corpus, [original, translation], [(1, 1)] * 2)
    store_run(corpus, [translation, original], [(2, 1), (0, 1)])
    [translator] = build_report(corpus).translators
    habits = habits_in(translator.renderings)
    assert (translator.name, habits.counts) == ("甲", {"split": 1, "omitted": 1})
    assert habits.length_ratio == pytest.approx(6 / 3)


def test_by_chapter_and_over_several_works(corpus, cli):
    headings = Structure(headings=(Heading(Span(0, 1), 1), Heading(Span(5, 6), 1)))
    book = pair_of(corpus, "上\n雨。\n下\n雪。", "上\n雨。\n下", structure=headings)
    store_run(corpus, book, [(1, 1), (1, 1), (1, 1), (1, 0)])
    store_run(corpus, pair_of(corpus, "風。", "風。吹く。"), [(1, 2)])
    lines = cli("report", corpus.path, "--translators", "--format", "jsonl").stdout.splitlines()
    whole, *chapters = map(json.loads, lines)
    assert (whole["runs"], whole["shares"]["one_to_one"]) == ([1, 2], 0.6)
    assert [(c["chapter"], c["shares"]["omitted"]) for c in chapters] == [
        ("上", 0),
        ("下", 0.5),
        ("", 0),
    ]
    assert "甲, by chapter" in cli("report", corpus.path, "--translators").stdout


@pytest.mark.parametrize("name", ["Chapter", "sura"])
def test_a_tables_labels_give_its_chapters(name):
    units = [Unit(Span(n, n + 1), {name: str(n // 5), "verse": str(n % 5)}) for n in range(10)]
    assert chapters_of(Draft(title="", text="", units=tuple(units))) == [(0, "0"), (5, "1")]


def test_the_plot_shows_where_the_omissions_are(corpus):
    documents = store_documents(corpus, "雨。" * 20, "雪。" * 15)
    store_run(corpus, documents, [(1, 1)] * 10 + [(1, 0)] * 5 + [(1, 1)] * 5)
    _, plot = translator_tables(build_report(corpus).translators, detail=True)
    assert plot.rows[:2] == [["1:1", "100%", "|██ █|"], ["omitted", "100%", "|  █ |"]]


def test_the_plot_is_drawn_for_a_paper_if_there_are_rows_enough(bench, cli, tmp_path):
    words = "report", bench.corpus.path, "--figure", (figure := tmp_path / "habits.svg")
    assert "10 rows or more" in cli(*words, status=1).stderr and not figure.exists()
    store_run(bench.corpus, pair_of(bench.corpus, "雨。" * 20, "雪。" * 20), [(1, 1)] * 20)
    cli(*words)
    assert all(f">{label}<" in figure.read_text("utf-8") for label in ("甲", "omitted", "length"))

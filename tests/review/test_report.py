from dataclasses import replace

import pytest

from alignments import SHAPES, store_documents, store_long_run, store_run
from textalign.model.rows import Bead
from textalign.operations.pairs import match_keys
from textalign.operations.reporting import build_report
from textalign.review import edits
from textalign.review.accuracy import wilson_interval
from textalign.review.route import LEAST_SURE, Route
from textalign.review.session import Review
from textalign.review.workbench import Workbench
from textalign.store.alignments import load_alignment, replace_alignment
from textalign.store.runs import load_run


def score(corpus):
    [line] = build_report(corpus).lines
    return line.scores["lexical"]


def follow(route, verdict):
    seen = []
    while (index := route.next_open(0)) is not None:
        route.bench.judge(index, verdict(index))
        seen.append(index)
    return seen


def test_accuracy_needs_every_row_inspected(bench):
    bench.judge(0, "correct")
    bench.correct(edits.split(bench.rows, 5, 1, 1))
    bench.accept(range(7))
    assert (score(bench.corpus).accuracy, str(score(bench.corpus))) == (None, "(2 of 6 judged)")
    for index, verdict in enumerate(["correct", "wrong", "unsure", "correct"], 1):
        bench.judge(index, verdict)
    assert str(score(bench.corpus)) == "4/6"
    assert build_report(bench.corpus).lines[0].sentences == (7, 7)


def test_least_sure_first(bench):
    route = Route(bench)
    route.order = LEAST_SURE
    assert follow(route, lambda _: "correct") == [5, 2, 3, 4, 1, 0]


def test_a_sample_gives_an_interval_and_cannot_be_drawn_again(corpus):
    run = store_long_run(corpus, 200)
    route = Route(Workbench(corpus, run, "default"))
    route.sample(20)
    seen = follow(route, lambda index: "wrong" if index % 5 == 0 else "correct")
    correct = sum(index % 5 != 0 for index in seen)
    assert len(seen) == 20 and max(seen) > 100
    assert score(corpus).interval == wilson_interval(correct, 20)
    route.sample(30)
    assert score(corpus).accuracy is None
    assert len(follow(route, lambda _: "correct")) == 10
    assert score(corpus).accuracy == (correct + 10) / 30


def test_wilson_interval_is_the_textbook_one():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_two_runs_are_compared_on_the_rows_where_they_differ(bench):
    other = store_run(bench.corpus, bench.documents, [*SHAPES[:5], (1, 1), (1, 1)], method="neural")
    route = Route(bench)
    route.compare_with(other.id)
    assert follow(route, lambda _: "wrong") == [5]
    assert not build_report(bench.corpus).comparisons
    route = Route(Workbench(bench.corpus, other, "default"))
    route.compare_with(bench.run.id)
    assert follow(route, lambda _: "correct") == [5, 6]
    [comparison] = build_report(bench.corpus).comparisons
    assert [(t.correct, t.total) for t in comparison.tallies] == [(0, 1), (2, 2)]


def test_cohens_kappa_of_two_blind_reviewers(corpus):
    run = store_long_run(corpus, 52)
    first = ["correct"] * 25 + ["wrong"] * 25
    second = ["correct"] * 20 + ["wrong"] * 5 + ["correct"] * 10 + ["wrong"] * 15
    for name, given in (("one", first), ("two", second)):
        bench = Workbench(corpus, run, name)
        assert not bench.judgements
        for index, verdict in enumerate(given):
            bench.judge(index, verdict)
        bench.accept([50, 51])
    found = build_report(corpus).agreements["one", "two"]
    assert (found.rows, found.agreed, found.kappa) == (50, 35, pytest.approx(0.4))
    assert [line.reviewer for line in build_report(corpus, "two").lines] == ["two"]


def test_runs_that_repeat_are_lines_and_are_compared_once(bench):
    for shapes in [SHAPES, *[[*SHAPES[:5], (1, 1), (1, 1)]] * 3]:
        last = store_run(bench.corpus, bench.documents, shapes)
    bench.judge(5, "wrong")
    other = Workbench(bench.corpus, last, "default")
    other.judge(5, "correct")
    other.judge(6, "correct")
    report = build_report(bench.corpus)
    assert [line.scores["lexical"].run.id for line in report.lines] == [1, 2, 3, 4, 5]
    assert [[run.id for run in each.runs] for each in report.comparisons] == [[1, 3]]


def test_moved_text_counts_once(corpus):
    documents = store_documents(corpus, "一。二。", "弐。壱。")
    run = store_run(corpus, documents, [(1, 0), (1, 1), (0, 1)])
    moved = replace(load_alignment(corpus, run.id), moves=[Bead(range(1), range(1, 2))])
    bench = Workbench(corpus, replace_alignment(corpus, run, moved), "default")
    bench.judge(0, "correct")
    bench.judge(1, "wrong")
    assert str(score(corpus)) == "1/2"


def test_a_scan_is_reported_once_it_is_judged(corpus, cli):
    for shared in "月の兎が餅をつく 遠い山から風が吹く", "赤い靴をはいた女の子 港の船で旅に出る":
        store_documents(corpus, f"朝\n{shared}", f"夕方\n{shared}")
    cli("scan", corpus.path)
    assert not build_report(corpus).scans
    run = load_run(corpus, 1)
    review = Review(corpus, run, "default", match_keys(corpus, run))
    review.judge(0, "coarse")
    [scan] = build_report(corpus).scans
    assert (scan.verdicts["coarse"], scan.best.correct, scan.best.total) == (1, 1, 1)
    exported = cli("export", corpus.path, "--verdict", "all", "--format", "jsonl").stdout
    assert scan.passages == len(exported.splitlines()) > 1
    assert "Judged scans" in cli("report", corpus.path).stdout

"""Merging a colleague's copy of a corpus."""

import shutil

import pytest

from alignments import A, B, dump, shapes, store_documents, store_run, texts, verdicts
from textalign.errors import Cancelled, TextAlignError
from textalign.model.documents import Draft
from textalign.operations.merging import merge_corpus
from textalign.operations.revising import plan_edition, take_edition
from textalign.operations.scanning import scan_corpus
from textalign.progress import Progress
from textalign.review import edits
from textalign.review.workbench import Workbench
from textalign.store.corpus import Corpus
from textalign.store.documents import add_documents, document_ids, load_document
from textalign.store.runs import all_runs, load_run
from textalign.store.scans import load_matches
from textalign.store.verdicts import load_verdicts
from textalign.words.options import ScanOptions


@pytest.fixture
def copy(tmp_path):
    """Gives a reviewer's workbench in a copy of another's corpus."""
    opened = []

    def make(bench, reviewer="default", name="ueda"):
        bench.corpus.checkpoint()
        opened.append(Corpus(shutil.copy(bench.corpus.path, tmp_path / f"{name}.db")))
        return Workbench(opened[-1], bench.run, reviewer)

    yield make
    for corpus in opened:
        corpus.close()


def merge(bench, other, **options):
    """Merge, and check that the other corpus is unchanged and that again changes nothing."""
    theirs = dump(other.corpus)
    merged = merge_corpus(bench.corpus, other.corpus.path, Progress(), **options)
    once = dump(bench.corpus)
    assert not merge_corpus(bench.corpus, other.corpus.path, Progress(), **options).changed
    assert (dump(bench.corpus), dump(other.corpus)) == (once, theirs)
    bench.refresh()
    return merged


def as_seen_by(name, bench):
    return Workbench(bench.corpus, load_run(bench.corpus, bench.run.id), name)


def test_a_colleagues_work_stays_theirs_and_can_still_be_undone(bench, copy):
    other = copy(bench, "上田")
    bench.judge(0, "correct")
    other.judge(0, "wrong")
    other.annotate(1, "要確認")
    other.correct(edits.split(other.rows, 5, 1, 1))
    merge(bench, other)
    theirs = as_seen_by("上田", bench)
    assert (theirs.rows, theirs.judgements) == (other.rows, other.judgements)
    assert verdicts(bench) == ["correct", *[None] * 5]
    assert (len(all_runs(bench.corpus)), len(document_ids(bench.corpus))) == (1, 2)
    theirs.travel(undo=True)
    assert shapes(theirs) == shapes(bench)


def test_two_people_under_the_default_name_lose_nothing(bench, copy):
    bench.judge(0, "correct")
    bench.judge(1, "correct")
    bench.correct(edits.split(bench.rows, 5, 1, 1))
    other = copy(bench)
    bench.judge(2, "correct")
    other.judge(1, "wrong")
    other.judge(2, "unsure")
    merge(bench, other)
    assert verdicts(bench)[:3] == ["correct"] * 3
    theirs = as_seen_by("default (ueda)", bench)
    assert verdicts(theirs)[:3] == [None, "wrong", "unsure"]
    assert theirs.rows == other.rows

    other.judge(2, "coarse")
    merge(bench, other)
    assert verdicts(as_seen_by("default (ueda)", bench))[2] == "coarse"
    merge(other, bench)
    assert verdicts(other)[:3] == ["correct", "wrong", "coarse"]
    assert len(load_verdicts(other.corpus)) == 2


def test_an_older_copy_takes_nothing_back(bench, copy):
    bench.judge(0, "correct")
    other = copy(bench)
    bench.judge(0, None)
    assert not merge(bench, other).changed
    assert load_verdicts(bench.corpus) == {}


def test_one_person_on_two_machines_gets_both_halves_of_the_work(bench, copy):
    here, there = as_seen_by("上田", bench), copy(bench, "上田")
    here.correct(edits.merge(here.rows, 0))
    there.correct(edits.split(there.rows, 5, 1, 1))
    there.judge(6, "correct")
    merge(here, there)
    assert shapes(here) == [(2, 2), (2, 1), (0, 1), (1, 1), (1, 1), (1, 1)]
    assert verdicts(here)[-1] == "correct"


def test_namesakes_who_contradict_each_other_are_kept_apart(bench, copy):
    here, there = as_seen_by("上田", bench), copy(bench, "上田")
    here.judge(0, "correct")
    there.judge(0, "wrong")
    merge(here, there)
    assert (verdicts(here)[0], verdicts(as_seen_by("上田 (ueda)", bench))[0]) == (
        "correct",
        "wrong",
    )


def test_work_under_the_default_name_can_be_given_its_owners(bench, copy):
    (other := copy(bench)).judge(0, "wrong")
    merge(bench, other, reviewer="上田")
    assert list(load_verdicts(bench.corpus)) == ["上田"]


def test_a_corpus_that_was_made_separately_is_recognised_by_its_contents(bench, tmp_path):
    with Corpus(tmp_path / "ueda.db", create=True) as theirs:
        add_documents(theirs, [Draft(title="丙", text="別の本だ。")])
        b, a = store_documents(theirs, B, A, titles=("乙", "甲"))
        other = Workbench(theirs, store_run(theirs, (a, b)), "上田")
        other.judge(2, "coarse")
        merge(bench, other)
    assert (len(all_runs(bench.corpus)), len(document_ids(bench.corpus))) == (1, 3)
    assert verdicts(as_seen_by("上田", bench))[2] == "coarse"


def test_a_new_scan_comes_with_its_passages_under_our_ids(bench, tmp_path):
    line = "白い灯台の下で遠い汽笛を聞きながら君の帰りを待っていた"
    with Corpus(tmp_path / "ueda.db", create=True) as theirs:
        store_documents(theirs, line, f"夜だ。\n{line}", titles=("丙", "丁"))
        scan_corpus(theirs, ScanOptions(top=5))
    merge_corpus(bench.corpus, tmp_path / "ueda.db", Progress())
    [match] = load_matches(bench.corpus, all_runs(bench.corpus)[-1].id)
    assert match.b_span.of(load_document(bench.corpus, match.b_id).text) == line


def test_both_copies_typo_fixes_are_kept_and_a_clash_is_reported(bench, copy):
    other = copy(bench, "上田")
    for reviewer, fixes in (
        (bench, {0: "大雨が降った。", 4: "夜は明けた。"}),
        (other, {1: "日傘がない。", 4: "夜も明けた。"}),
    ):
        for index in range(6):
            reviewer.judge(index, "correct")
        for index, words in fixes.items():
            reviewer.edit_text(index, 0, reviewer.rows[index].a[0], words)
    merged = merge(bench, other)
    assert [texts(bench)[i][0] for i in (0, 1, 4)] == [
        "大雨が降った。",
        "日傘がない。",
        "夜は明けた。",
    ]
    assert any("夜も明けた。" in line for line in merged.lines)
    theirs = as_seen_by("上田", bench)
    assert verdicts(bench) == ["correct", None, *["correct"] * 4]
    assert verdicts(theirs) == [None, "correct", "correct", "correct", None, "correct"]
    assert theirs.reopened(4).seen[0] == "夜も明けた。"


def test_work_on_the_old_edition_joins_a_corpus_that_has_taken_a_new_one(bench, copy):
    other = copy(bench, "上田")
    other.correct(edits.split(other.rows, 5, 1, 1))
    other.judge(6, "correct")
    edition = Draft(title="", text="まえがきである。" + A)
    take_edition(
        bench.corpus, plan_edition(bench.corpus, bench.documents[0], edition, None, Progress())
    )
    merge(bench, other)
    theirs = as_seen_by("上田", bench)
    assert (texts(theirs)[-1], verdicts(theirs)[-1]) == (("電車が来た。", "電車だ。"), "correct")
    assert len(all_runs(bench.corpus)) == 1


def test_a_merge_that_is_cancelled_leaves_nothing(bench, copy):
    other = copy(bench, "上田")
    other.judge(0, "wrong")
    add_documents(other.corpus, [Draft(title="丙", text="別の本だ。")])
    before = dump(bench.corpus)
    progress = Progress(lambda stage, *_: stage == "Merging reviews" and progress.cancel())
    with pytest.raises(Cancelled):
        merge_corpus(bench.corpus, other.corpus.path, progress)
    assert dump(bench.corpus) == before


def test_a_corpus_is_not_merged_with_itself(bench):
    with pytest.raises(TextAlignError, match="itself"):
        merge_corpus(bench.corpus, bench.corpus.path, Progress())

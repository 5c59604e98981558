"""Editing a sentence and taking a new edition, as reviewers see them."""

import pytest

from alignments import (
    A,
    B,
    shapes,
    store_documents,
    store_long_run,
    store_moved_run,
    store_run,
    texts,
    verdicts,
)
from textalign.errors import TextAlignError
from textalign.model.documents import Draft, Unit
from textalign.model.spans import Span
from textalign.model.structure import Ruby, Structure
from textalign.model.verdicts import key_of
from textalign.operations.revising import (
    as_imported,
    describe,
    imported_words,
    plan_edition,
    take_edition,
)
from textalign.operations.scanning import scan_corpus
from textalign.progress import Progress
from textalign.review import edits
from textalign.review.route import Route
from textalign.review.session import Overtaken, Review
from textalign.review.workbench import Workbench
from textalign.store.corpus import Corpus
from textalign.store.documents import add_documents, load_document
from textalign.store.scans import load_matches
from textalign.words.options import ScanOptions


def judge_all(bench):
    for index in range(len(bench.rows)):
        bench.judge(index, "correct")


def edit(bench, index, words, side=0):
    return bench.edit_text(index, side, bench.rows[index][side][0], words)


def plan(bench, text, side=0):
    document = load_document(bench.corpus, bench.run.documents[side])
    return plan_edition(bench.corpus, document, Draft(title="", text=text), None, Progress())


def revise(bench, text, side=0):
    take_edition(bench.corpus, plan(bench, text, side))
    bench.refresh()


def test_a_typo_fix_keeps_the_editors_verdicts_and_reopens_only_that_row_for_others(bench):
    other = Workbench(bench.corpus, bench.run, "other")
    judge_all(bench)
    judge_all(other)
    edit(bench, 1, "日傘がない。")
    other.refresh()
    assert texts(other) == texts(bench)
    assert texts(bench)[1:3] == [
        ("日傘がない。", "傘はない。"),
        ("猫が鳴いた。犬も吠えた。", "猫が鳴き、犬も吠えた。"),
    ]
    assert verdicts(bench) == ["correct"] * 6
    assert verdicts(other) == ["correct", None, *["correct"] * 4]
    assert other.overview.reopened().tolist() == [False, True, False, False, False, False]
    assert other.reopened(1).seen == ("傘がない。", "傘はない。")
    assert other.reopened(1).judgement.verdict == "correct"


def test_undoing_an_edit_gives_back_the_words_and_everyones_verdicts(bench):
    other = Workbench(bench.corpus, bench.run, "other")
    other.judge(1, "wrong")
    bench.judge(1, "coarse")
    edit(bench, 1, "日傘がない。")
    bench.travel(undo=True)
    other.refresh()
    assert bench.documents[0].text == A
    assert (verdicts(bench)[1], verdicts(other)[1]) == ("coarse", "wrong")
    bench.travel(undo=False)
    assert (texts(bench)[1][0], verdicts(bench)[1]) == ("日傘がない。", "coarse")
    bench.travel(undo=True)
    bench.travel(undo=True)
    assert verdicts(bench)[1] is None


def test_redo_does_not_put_a_verdict_on_words_that_changed_since(bench):
    bench.judge(1, "correct")
    bench.travel(undo=True)
    edit(Workbench(bench.corpus, bench.run, "other"), 1, "傘がある。")
    bench.refresh()
    bench.travel(undo=False)
    assert verdicts(bench)[1] is None


def test_a_verdict_is_refused_if_another_window_changed_the_words_on_screen(bench):
    with Corpus(bench.corpus.path) as second:
        edit(Workbench(second, bench.run, "other"), 1, "傘がある。")
    with pytest.raises(Overtaken):
        bench.judge(1, "correct")
    assert (texts(bench)[1][0], verdicts(bench)[1]) == ("傘がある。", None)


def test_a_note_typed_during_another_windows_edit_lands_on_its_row(bench):
    key = bench.keys[4]
    edit(Workbench(bench.corpus, bench.run, "other"), 0, "冷たい雨が降った。")
    bench.annotate_pair(key, "要確認")
    assert bench.judgement(4).note == "要確認"


def test_passages_and_their_verdicts_follow_an_edit(corpus):
    line = "白い灯台の下で遠い汽笛を聞きながら君の帰りを待っていた。"
    documents = store_documents(corpus, "朝だ。\n" + line, "猫が走る！\n" + line)
    bench = Workbench(corpus, store_run(corpus, documents, [(1, 1)] * 2), "default")
    scan = scan_corpus(corpus, ScanOptions(top=5))

    def review():
        [match] = load_matches(corpus, scan.id)
        words = match.a_span.of(load_document(corpus, match.a_id).text)
        key = key_of(match.a_id, match.a_span, match.b_id, match.b_span)
        return words, Review(corpus, scan, "default", [key])

    words, stale = review()
    stale.judge(0, "correct")
    edit(bench, 0, "よく晴れた朝だ。")
    assert (review()[0], verdicts(review()[1])) == (words, ["correct"])
    with pytest.raises(TextAlignError, match="has been changed"):
        stale.judge(0, "wrong")


def test_units_and_ruby_follow_an_edit_and_the_imported_text_can_be_had_back(corpus):
    units = (Unit(Span(0, 3), {"verse": "1"}), Unit(Span(4, 8), {"verse": "2"}))
    structure = Structure(ruby=(Ruby(Span(4, 6), "ともしび"),))
    draft = Draft(title="甲", text="雨だ。\n灯火だ。", units=units, structure=structure)
    documents = [load_document(corpus, id_) for id_ in add_documents(corpus, [draft, draft])]
    bench = Workbench(corpus, store_run(corpus, documents, [(1, 1)] * 2), "default")
    edit(bench, 0, "大雨だ。")
    edit(bench, 0, "ひどい大雨だ。")
    now = bench.documents[0]
    assert [unit.span.of(now.text) for unit in now.units] == ["ひどい大雨だ。", "灯火だ。"]
    assert now.structure.ruby[0].span.of(now.text) == "灯火"
    assert imported_words(corpus, now, bench.rows[0].a[0]) == "雨だ。"
    assert as_imported(corpus, now) == documents[0]


def test_an_edition_keeps_the_work_on_unchanged_text_and_says_so_first(bench):
    bench.correct(edits.split(bench.rows, 5, 1, 1))
    bench.annotate(0, "冒頭")
    judge_all(bench)
    new = A.replace("傘がない。", "傘がなかった。").replace("夜が明けた。", "訳注。夜が明けた。")
    assert "Verdicts and notes kept: 7. Reopened: 1." in describe(plan(bench, new))
    assert load_document(bench.corpus, bench.run.a_id).text == A
    revise(bench, new)
    assert bench.documents[0].text == new
    said = dict(zip(texts(bench), verdicts(bench), strict=True))
    assert [pair for pair, verdict in said.items() if not verdict] == [
        ("傘がなかった。", "傘はない。"),
        ("訳注。", ""),
    ]
    assert texts(bench)[-2:] == [("駅へ走った。", "駅まで走る。"), ("電車が来た。", "電車だ。")]
    assert bench.judgement(0).note == "冒頭"


def test_a_new_sentence_is_aligned_with_a_gap_that_nobody_has_judged(corpus):
    a = "".join(f"{n}番の船が港を出た。" for n in range(12))
    b = "".join(f"{n}番の船は港を出ました。" for n in range(12))
    shortened = a.replace("5番の船が港を出た。", "")
    run = store_run(
        corpus, store_documents(corpus, shortened, b), [(1, 1)] * 5 + [(0, 1)] + [(1, 1)] * 6
    )
    revise(bench := Workbench(corpus, run, "default"), a)
    assert shapes(bench) == [(1, 1)] * 12


def test_deleted_words_get_their_verdict_back_when_the_original_is_restored(bench):
    judge_all(bench)
    before = texts(bench)
    revise(bench, B.replace("傘はない。", ""), side=1)
    assert verdicts(bench).count("correct") == 5
    assert bench.reopened(1).seen == ("傘がない。", "傘はない。")
    revise(bench, B, side=1)
    assert (texts(bench), verdicts(bench)) == (before, ["correct"] * 6)


def test_moved_rows_follow_an_edit_and_part_when_one_is_deleted(corpus):
    bench = Workbench(corpus, store_moved_run(corpus), "default")
    bench.judge(0, "correct")
    edit(bench, 1, "暑い夏です。", side=1)
    assert (bench.partner(0), verdicts(bench)[4]) == (4, "correct")
    revise(bench, "暑い夏です。秋です。冬です。", side=1)
    assert not any(row.partner for row in bench.rows)


def test_a_sample_keeps_its_rows_when_sentences_are_added_before_them(corpus):
    bench = Workbench(corpus, store_long_run(corpus, 40), "default")
    (route := Route(bench)).sample(1)
    chosen = texts(bench)[route.next_open(0)]
    judged = [index for index in range(40) if texts(bench)[index] != chosen]
    bench.accept(judged)
    revise(bench, "前書き。まだ前書き。" + bench.documents[0].text)
    assert texts(bench)[route.next_open(0)] == chosen


def test_a_plan_is_dropped_if_someone_worked_while_it_waited(bench):
    waiting = plan(bench, A + "終わり。")
    bench.judge(0, "correct")
    with pytest.raises(TextAlignError, match="changed meanwhile"):
        take_edition(bench.corpus, waiting)
    assert load_document(bench.corpus, bench.run.a_id).text == A

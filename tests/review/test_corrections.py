import pytest

from alignments import (
    SHAPES,
    engine_verdicts,
    shapes,
    store_beads,
    store_documents,
    store_long_run,
    store_run,
    verdicts,
)
from made_up_books import book
from textalign.errors import TextAlignError
from textalign.model.rows import Bead
from textalign.progress import Progress
from textalign.review import edits
from textalign.review.realign import Pin, plan_realignment
from textalign.review.workbench import Workbench


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda rows: edits.merge(rows, 2), [(1, 1), (1, 1), (2, 2), (1, 1), (2, 2)]),
        (lambda rows: edits.split(rows, 5, 1, 1), [*SHAPES[:5], (1, 1), (1, 1)]),
        (
            lambda rows: edits.move(rows, 2, 0, down=True),
            [*SHAPES[:2], (1, 1), (1, 1), *SHAPES[4:]],
        ),
        (lambda rows: edits.move(rows, 3, 1, down=False), [*SHAPES[:2], (2, 2), *SHAPES[4:]]),
        (lambda rows: edits.make_gap(rows, 5, 1, 1), [*SHAPES[:5], (2, 1), (0, 1)]),
        (lambda rows: edits.make_gap(rows, 0, 0, 0), [(1, 0), (0, 1), *SHAPES[1:]]),
        (lambda rows: edits.join_sentences(rows, 2, 0, 1), [*SHAPES[:2], (1, 1), *SHAPES[3:]]),
    ],
)
def test_an_edit_is_stored_and_leaves_the_engines_rows(bench, edit, expected):
    bench.correct(edit(bench.rows))
    reopened = Workbench(bench.corpus, bench.run, "default")
    assert shapes(bench) == shapes(reopened) == expected
    assert shapes(Workbench(bench.corpus, bench.run, "another")) == SHAPES


def test_the_likeliest_cut_follows_the_words(corpus):
    documents = store_documents(
        corpus, "猫が鳴いた。犬が吠えた。鳥が飛んだ。", "猫が鳴く。犬が吠え、鳥が飛ぶ。"
    )
    bench = Workbench(corpus, store_run(corpus, documents, [(3, 2)]), "default")
    assert edits.likeliest_cut(bench.rows[0], *(d.text for d in documents)) == (1, 1)


def test_splitting_a_sentence_keeps_the_verdict_since_the_text_is_the_same(bench):
    text = bench.documents[1].text
    bench.judge(2, "correct")
    bench.correct(edits.split_sentence(bench.rows, 2, 1, text.index("犬"), text))
    assert [span.of(text) for span in bench.rows[2].b] == ["猫が鳴き、", "犬も吠えた。"]
    assert bench.judgement(2).verdict == "correct"


def test_a_correction_implies_wrong_or_coarse_until_the_row_is_put_back(bench):
    bench.correct(edits.split(bench.rows, 5, 1, 1))
    assert engine_verdicts(bench)[5] == "coarse"
    assert verdicts(bench) == [None] * 7
    bench.correct(edits.move(bench.rows, 5, 0, down=False))
    assert engine_verdicts(bench)[4:] == ["wrong", "wrong"]
    bench.correct(edits.move(bench.rows, 4, 0, down=True))
    bench.correct(edits.merge(bench.rows, 5))
    assert bench.rows == bench.engine
    assert bench.judgements == {}


def test_a_confirmed_row_does_not_move_but_a_bulk_verdict_gives_way(bench):
    bench.judge(1, "correct")
    with pytest.raises(TextAlignError, match="Row 2 is confirmed"):
        bench.correct(edits.merge(bench.rows, 0))
    bench.accept(range(6))
    bench.correct(edits.merge(bench.rows, 4))
    assert engine_verdicts(bench) == ["correct"] * 4 + ["wrong"] * 2
    assert verdicts(bench)[4] is None


def test_a_verdict_is_shared_with_a_run_that_has_the_documents_the_other_way_round(bench):
    bench.judge(2, "correct")
    bench.judge(3, "wrong")
    swapped = store_run(bench.corpus, bench.documents[::-1], [shape[::-1] for shape in SHAPES])
    assert verdicts(Workbench(bench.corpus, swapped, "default")) == verdicts(bench)


def test_undo_leaves_a_verdict_that_was_changed_later_in_another_run(bench):
    bench.judge(0, "correct")
    Workbench(bench.corpus, store_run(bench.corpus, bench.documents), "default").judge(0, "wrong")
    bench.refresh()
    bench.travel(undo=True)
    assert bench.judgement(0).verdict == "wrong"


def test_dtw_cells_are_grouped_in_a_step_that_can_be_undone(corpus):
    documents = store_documents(corpus, "一。二。三。", "壱。弐。参。")
    cells = [Bead(range(i, i + 1), range(j, j + 1)) for i, j in [(0, 0), (0, 1), (1, 1), (2, 2)]]
    bench = Workbench(corpus, store_beads(corpus, documents, cells, "dtw-merge"), "default")
    assert [bench.index_of(row) for row in bench.rows] == [0, 1, 2, 3]
    assert bench.group()
    assert shapes(bench) == [(2, 2), (1, 1)]
    assert not bench.group()
    bench.travel(undo=True)
    assert len(bench.rows) == 4


def realign(bench, index, pin=None):
    step = plan_realignment(bench, index, pin).compute(None, Progress())
    return step and bench.correct(step, inspected=False)


def test_a_pin_joins_two_sentences_and_spares_confirmed_rows(bench):
    bench.judge(0, "correct")
    bench.judge(5, "correct")
    first, last = bench.rows[0], bench.rows[5]
    pin = Pin(bench.rows[1].a[0], bench.rows[4].b[0])
    realign(bench, 1, pin)
    assert any(pin.a in row.a and pin.b in row.b for row in bench.rows)
    assert (bench.rows[0], bench.rows[-1]) == (first, last)
    assert engine_verdicts(bench) == ["correct", None, None, None, None, "correct"]


def test_a_pin_across_a_confirmed_row_is_refused(bench):
    bench.judge(2, "correct")
    with pytest.raises(TextAlignError, match="Row 3 is confirmed"):
        realign(bench, 1, Pin(bench.rows[1].a[0], bench.rows[4].b[0]))


def test_realigning_mends_shifted_rows(corpus):
    text = "雨が降った。傘がない。猫が鳴いた。犬も吠えた。夜が明けた。"
    shifted = [(1, 0), (1, 1), (1, 1), (1, 1), (1, 1), (0, 1)]
    bench = Workbench(corpus, store_run(corpus, store_documents(corpus, text, text), shifted), "me")
    realign(bench, 2)
    assert shapes(bench) == [(1, 1)] * 5
    assert realign(bench, 2) is None


def test_realigning_follows_a_slip_beyond_the_nearest_rows(corpus):
    text = " ".join(book(120, 1))
    shifted = [(1, 1)] * 10 + [(1, 0)] + [(1, 1)] * 99 + [(0, 1)] + [(1, 1)] * 10
    bench = Workbench(corpus, store_run(corpus, store_documents(corpus, text, text), shifted), "me")
    realign(bench, 60)
    assert shapes(bench) == [(1, 1)] * 120


def test_a_far_pin_in_a_long_book_changes_only_the_rows_around_it(corpus):
    bench = Workbench(corpus, store_long_run(corpus, 2000), "me")
    pin = Pin(bench.rows[900].a[0], bench.rows[1100].b[0])
    step = realign(bench, 900, pin)
    assert any(pin.a in row.a and pin.b in row.b for row in step.added)
    assert (bench.rows[:690], bench.rows[-690:]) == (bench.engine[:690], bench.engine[-690:])
    for side in edits.SIDES:
        before, after = (
            [s for row in rows for s in row[side]] for rows in (bench.engine, bench.rows)
        )
        assert after == before

import pytest

from alignments import SHAPES, shapes, verdicts
from textalign.review import edits
from textalign.review.session import Overtaken
from textalign.review.workbench import Workbench
from textalign.store.corpus import Corpus


@pytest.fixture
def second(bench):
    with Corpus(bench.corpus.path) as corpus:
        yield Workbench(corpus, bench.run, "default")


def test_a_verdict_lands_on_its_text_though_the_other_window_shifted_the_rows(bench, second):
    bench.correct(edits.merge(bench.rows, 0))
    second.judge(4, "correct")
    second.correct(edits.split(second.rows, 4, 1, 1))
    assert bench.refresh()
    assert shapes(bench) == [(2, 2), *SHAPES[2:5], (1, 1), (1, 1)]
    assert verdicts(bench) == [None, None, None, "correct", None, None]


@pytest.mark.parametrize(
    "late",
    [
        lambda bench: bench.judge(0, "wrong"),
        lambda bench: bench.correct(edits.merge(bench.rows, 0)),
        lambda bench: bench.accept(range(6)),
        lambda bench: bench.travel(undo=True),
    ],
)
def test_work_that_a_window_has_not_seen_is_not_overwritten(bench, second, late):
    bench.judge(0, "correct")
    with pytest.raises(Overtaken):
        late(second)
    assert not bench.refresh()
    assert verdicts(second) == ["correct"] + [None] * 5


def test_a_row_that_the_other_window_merged_away_gets_no_verdict(bench, second):
    bench.correct(edits.merge(bench.rows, 4))
    with pytest.raises(Overtaken):
        second.judge(5, "correct")
    assert verdicts(second) == [None] * 5

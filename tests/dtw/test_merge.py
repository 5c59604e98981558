import json
import math
import unicodedata
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from textalign.errors import Cancelled, TextAlignError
from textalign.progress import Progress
from textalign.sentences.dtw.distances import Jaccard, Length
from textalign.sentences.dtw.limit import MAX_SENTENCES, check_size
from textalign.sentences.dtw.merge import dtw_merge
from textalign.text.split import split_sentences

TIE = 1e-9
DISTANCES = [
    (Length, lambda x, y: abs(len(x) - len(y))),
    (Jaccard, lambda x, y: 1 - len(set(x) & set(y)) / len(set(x) | set(y))),
]


def as_printed(a, b, distance):
    """Section 3.2 of the paper, step by step. It shares no code with the product."""

    @cache
    def between(x, y):
        texts = "".join(a[i] for i in x), "".join(b[j] for j in y)
        return distance(*(unicodedata.normalize("NFKC", text) for text in texts))

    def steps(i, j):
        return [(i - 1, j - 1), (i - 1, j), (i, j - 1)]

    def table(xs, ys):
        sums = {(-1, -1): 0}
        for i, x in enumerate(xs):
            for j, y in enumerate(ys):
                sums[i, j] = between(x, y) + min(sums.get(s, math.inf) for s in steps(i, j))
        return sums

    def value(xs, ys):
        return table(xs, ys)[len(xs) - 1, len(ys) - 1]

    def joins(xs):
        return [[*xs[:i], xs[i] + xs[i + 1], *xs[i + 2 :]] for i in range(len(xs) - 1)]

    def first_lowest(options, values):
        return next(o for o, v in zip(options, values, strict=True) if v <= min(values) + TIE)

    xs, ys = [(i,) for i in range(len(a))], [(j,) for j in range(len(b))]
    while True:
        candidates = [(x, ys) for x in joins(xs)] + [(xs, y) for y in joins(ys)]
        values = [value(*candidate) for candidate in candidates]
        if not values or min(values) >= value(xs, ys) - TIE:
            break
        xs, ys = first_lowest(candidates, values)
    sums, cell, path = table(xs, ys), (len(xs) - 1, len(ys) - 1), []
    while cell != (-1, -1):
        path.insert(0, (xs[cell[0]], ys[cell[1]]))
        cell = first_lowest(steps(*cell), [sums.get(s, math.inf) for s in steps(*cell)])
    return path


def cells(a, b, distance):
    return [(tuple(bead.a), tuple(bead.b)) for bead in dtw_merge(a, b, distance, Progress())]


# Few letters and short sentences make ties common.
sentences = st.lists(st.text("あいうえおか雨", min_size=1, max_size=6), min_size=1, max_size=11)


@pytest.mark.parametrize(("fast", "plain"), DISTANCES)
@settings(max_examples=300)
@given(a=sentences, b=sentences)
def test_the_search_equals_the_printed_procedure(fast, plain, a, b):
    assert cells(a, b, fast()) == as_printed(a, b, plain)


@pytest.mark.parametrize(("fast", "plain"), DISTANCES)
def test_it_does_so_on_prose(fast, plain):
    lines = (Path(__file__).parents[2] / "example/tale.jsonl").read_text("utf-8").splitlines()
    texts = [json.loads(line)["text"] for line in lines[1:]]
    a, b = ([span.of(text) for span in split_sentences(text, "paper")][:35] for text in texts)
    assert cells(a, b, fast()) == as_printed(a, b, plain)


def test_a_sentence_recurs_where_no_join_helps():
    assert cells(["雨だ"], ["晴れ", "曇り"], Length()) == [((0,), (0,)), ((0,), (1,))]


def test_a_split_sentence_is_joined_and_compared_in_nfkc():
    beads = dtw_merge(["ｱﾒが降る", "猫"], ["アメが", "降る", "子猫"], Jaccard(), Progress())
    assert [(bead.a, bead.b, bead.similarity, bead.confidence) for bead in beads] == [
        (range(0, 1), range(0, 2), 1.0, None),
        (range(1, 2), range(2, 3), 0.5, None),
    ]


def test_sentences_of_a_spaced_language_are_joined_with_a_space():
    [bead] = dtw_merge(["Run.", "Hide."], ["Run. Hide."], Jaccard(), Progress())
    assert bead.similarity == 1.0


@pytest.mark.parametrize("stage", ["Measuring B", "Computing distances", "Joining sentences"])
def test_each_stage_can_be_cancelled(stage):
    progress = Progress(lambda now, *_: progress.cancel() if now == stage else None)
    with pytest.raises(Cancelled):
        dtw_merge(["あ", "い"] * 20, ["あい"] * 20, Jaccard(), progress)


def test_an_empty_side_is_refused():
    with pytest.raises(TextAlignError, match="B has no sentences"):
        dtw_merge(["雨だ。"], [], Jaccard(), Progress())


def test_past_the_limit_the_default_method_is_named():
    check_size(MAX_SENTENCES, MAX_SENTENCES)
    with pytest.raises(TextAlignError, match=r"B has 3,001.*default method.*range"):
        check_size(1, MAX_SENTENCES + 1)

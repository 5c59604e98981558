"""What the default scoring finds, and what it makes of it."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest

from textalign.errors import TextAlignError
from textalign.figures.network import network_of_matches
from textalign.model.matches import Match, Passage
from textalign.model.spans import Span
from textalign.words.arranging import View, arrange
from textalign.words.options import ScanOptions
from textalign.words.pairwise import paths
from textalign.words.pairwise.links import differing_phrases, link_words
from word_fixtures import WORDS, babble, compare_strings, find_string, scan_strings

RARE = [" ".join(WORDS[start : start + 14]) for start in (1000, 1100, 1200)]


@pytest.mark.parametrize(
    ("a", "b", "other"),
    [
        (
            "港の灯りが霧ににじんで、汽笛が遠く響いた",
            "霧に滲む港のあかり、遠くで汽笛がひびく",
            "朝の畑で麦を踏んだ",
        ),
        ("てふてふが海峡を渡つてゐる", "蝶々が海峡を渡っている", "子どもが学校へ行っている"),
        (
            "The lanterns flickered over the harbour",
            "A lantern flickers above the harbours",
            "The cows came over the hill",
        ),
        ("港口的灯在雾里闪烁", "港口灯光在大雾中闪烁着", "孩子们的书在家里"),
        ("항구의 등불이 안개에 흔들린다", "항구 등불은 안개 속에서 흔들렸다", "아이가 학교에 간다"),
    ],
)
def test_a_rewording_beats_an_unrelated_text(a, b, other):
    assert compare_strings(a, b).score > compare_strings(a, other).score + 5


def test_length_and_refrains_do_not_win():
    texts = [babble(seed, 400) for seed in range(10)]
    texts += [f"{babble(seed, 20)} {'tra la lee ' * 40}" for seed in (20, 21)]
    texts += [f"{babble(seed, 20)} {RARE[0]} {babble(seed + 5, 9)}" for seed in (22, 23)]
    best = scan_strings(texts)[0]
    assert (best.a_id, best.b_id) == (12, 13)
    assert RARE[0] in best.a_span.of(texts[12])
    assert best.expected < 1e-3


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (0, 2, 1)])
def test_separate_passages_in_any_order(order):
    a = " ".join(f"{RARE[k]} {' '.join(WORDS[40 * k : 40 * k + 40])}" for k in range(3))
    b = " ".join(f"{RARE[k]} {' '.join(WORDS[500 + 40 * k :][:40])}" for k in order)
    passages = compare_strings(a, b).passages
    assert sorted((p.a_span.of(a), p.b_span.of(b)) for p in passages) == [(r, r) for r in RARE]


def test_a_passage_takes_in_the_reworded_ends_of_its_sentence():
    a, b = f"Well then {RARE[0]} he said", f"So {RARE[0]} came the answer"
    texts = f"{RARE[1]}. {a}.\n{babble(1, 9)}", f"{babble(2, 9)}\n{b}! {RARE[2]}"
    [passage] = compare_strings(*texts).passages
    assert (passage.a_span.of(texts[0]), passage.b_span.of(texts[1])) == (a, b)


def test_significance_holds_on_texts_without_order():
    found = [
        match.expected
        for first in range(0, 400, 80)
        for match in scan_strings(
            [babble(first + k, 30 + 2 * k) for k in range(80)], ScanOptions(top=40)
        )
    ]
    assert sum(expected <= 10 for expected in found) <= 100
    assert sum(expected <= 0.01 for expected in found) <= 1


def test_long_texts_take_memory_by_their_length(monkeypatch):
    monkeypatch.setattr(paths, "STRIP_CELLS", 1 << 16)
    a, b = (f"{babble(seed, 4000)} {RARE[0]} {babble(seed + 2, 4000)}" for seed in (0, 1))
    compare_strings(a[:5000], b[:5000])
    tracemalloc.start()
    alignment = compare_strings(a, b)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert RARE[0] in alignment.passages[0].a_span.of(a)
    assert peak < np.prod(alignment.shape) / 3


def test_find_ranks_answers_against_a_model_answer():
    answers = ["植物は水を吸う", "植物は光を使って二酸化炭素と水から糖を作る", "猫", "光で糖を作る"]
    findings = find_string("植物が光で水と二酸化炭素から糖を合成する", answers)
    assert [match.b_id for match in findings.matches] == [1, 3, 0]
    assert findings.align(findings.matches[0]).score == findings.matches[0].score
    with pytest.raises(TextAlignError, match="no words"):
        find_string("…", answers)


def test_links_give_the_differing_phrases():
    a, b = "川は答えません。舟は流れていきます。", "川は何も言わず、舟だけが流れていきます。"
    phrases = [(x.of(a), y.of(b)) for x, y in differing_phrases(link_words(a, b))]
    assert phrases == [("答えません", "何も言わず"), ("は", "だけが")]
    assert differing_phrases(link_words("", b)) == []


def match(a, b, score, copy=False):
    passages = (Passage(Span(0, 1), Span(0, 1), score),)
    return Match(
        a_id=a,
        b_id=b,
        score=score,
        local=score,
        global_score=0,
        expected=1,
        copy=copy,
        passages=passages,
    )


def test_copies_hide_and_fold():
    matches = [
        match(1, 2, 9, True),
        match(2, 3, 8, True),
        match(1, 4, 7),
        match(3, 4, 6),
        match(4, 5, 5),
    ]
    assert arrange(matches, view=View(copies="hide")) == matches[2:]
    folded = [replace(matches[0], folded=1), replace(matches[2], folded=1), matches[4]]
    assert arrange(matches, view=View(copies="fold")) == folded


def test_filters_ignore_case_width_and_spacing():
    metadata = {1: {"Artist": "ＡＫＢ 48", "year": 2010}, 2: {"artist": "akb48", "year": "2010"}}
    matches = [match(1, 2, 3), match(1, 3, 2), match(3, 4, 1)]
    assert arrange(matches, metadata, view=View(different=["artist"])) == matches[1:]
    assert (
        arrange(matches, metadata, view=View(where=[("year", "2010"), ("year", "2011")]))
        == matches[:1]
    )
    assert arrange(matches, metadata, view=View(where=[("year", "2010"), ("artist", "x")])) == []


def test_the_network_has_clusters_and_hubs():
    pairs = [(1, 2), (1, 3), (1, 4), (1, 5), (6, 7)]
    network = network_of_matches([match(a, b, 1) for a, b in pairs], dict(enumerate("-abcdefg")))
    assert network.clusters == [[1, 2, 3, 4, 5], [6, 7]]
    assert [(node.label, node.degree) for node in network.hubs] == [("a", 4)]

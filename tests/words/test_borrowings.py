"""What a scan takes for a borrowing, and what for a coincidence."""

import pytest

import textalign
from word_fixtures import WORDS, babble

LINES = [" ".join(WORDS[start : start + 6]) for start in (1000, 1100, 1200)]


def song(seed, *lines):
    """Made-up lines, with the given ones among them."""
    own = [babble(100 * seed + k, 7) for k in range(8)]
    for place, line in enumerate(lines):
        own.insert(3 * place + 1, line)
    return "\n".join(own)


def pairs(matches):
    return [(match.a_id, match.b_id) for match in matches]


def test_a_pair_counts_all_its_lines_in_any_order():
    longer = " ".join(WORDS[1300:1308])
    texts = [song(1, *LINES), "\n".join(LINES[::-1]), song(2, longer), song(3, longer)]
    texts += [song(seed) for seed in range(4, 30)]
    assert pairs(textalign.scan(texts)[:2]) == [(0, 1), (2, 3)]
    best, *others = textalign.scan(texts, by="passage", top=4)
    assert pairs([best]) == [(2, 3)]
    assert sorted(match.b_span.of(texts[1]) for match in others) == LINES


def test_a_line_that_many_texts_share_loses_nothing():
    def scores(sharing):
        texts = [song(seed, *LINES[:1] * (seed < sharing)) for seed in range(40)]
        return {(match.a_id, match.b_id): match.score for match in textalign.scan(texts)}

    two, twelve = scores(2), scores(12)
    assert sum(b < 12 for _, b in twelve) == 66
    assert twelve[0, 1] > 0.9 * two[0, 1]


def test_a_phrase_in_many_different_sentences_is_stock():
    def score(using):
        sentences = [f"{babble(seed, 4)} {LINES[0]} {babble(seed + 50, 4)}" for seed in range(40)]
        texts = [song(seed, *[sentences[seed]] * (seed < using)) for seed in range(40)]
        return next(m.score for m in textalign.scan(texts, top=1000) if m.b_id == 1)

    assert score(using=40) < 0.7 * score(using=2)


def test_a_footer_is_no_finding():
    texts = [
        f"{song(seed, *LINES[:1] * (seed < 2))}\n{LINES[1]} {1990 + seed}\n{LINES[2]}"
        for seed in range(20)
    ]
    found = [m.a_span.of(texts[m.a_id]) for m in textalign.scan(texts, by="passage", top=50)]
    assert found[0] == LINES[0]
    assert not any(line in passage for line in LINES[1:] for passage in found)


@pytest.mark.parametrize(
    "texts",
    [
        ["猫は屋根で昼寝をする", "雨が降るから傘をさす"],
        ["窓辺の琥珀が光る", "母は琥珀を売った"],
        ["軟体動物、浜に干からびる", "図鑑で見た軟体動物"],
        ["A zeppelin crossed the bay", "Nobody builds zeppelin sheds now"],
    ],
)
def test_one_word_is_no_finding(texts):
    assert textalign.scan(texts) == []
    assert len(textalign.scan(texts, top=1)) == 1


def test_two_short_texts_that_share_a_line_are_a_finding():
    texts = ["雨が降る\n月の兎が餅をつく\n傘をさす", "猫が眠る夜\n月の兎が餅をつく"]
    [found] = textalign.scan(texts)
    assert found.b_span.of(texts[1]) == "月の兎が餅をつく"


def test_synonyms_are_evidence_of_a_rewording():
    texts = [
        "その晩、船長は港の酒場で、山の頂上から見た氷河の話を医者に聞かせた",
        "その晩、船長は港の酒場で、山の天辺から見た氷河の話をドクターに聞かせた",
        "その晩、船長は港の酒場で、山の牧場から見た氷河の話をピアニストに聞かせた",
    ]
    reworded, changed = (textalign.scan([texts[0], other], top=1)[0] for other in texts[1:])
    assert reworded.local == pytest.approx(changed.local, abs=0.5)
    assert reworded.score > changed.score + 0.5


def test_a_verbatim_line_is_found_whole_though_its_words_came_earlier():
    line = "あの山越えて里へ行た"
    texts = [f"あの山見えた\n川を越えて\n里の灯ともる\n{line}", f"雨の晩\n{line}", "猫が眠る"]
    found = textalign.find(line, texts)
    assert [match.b_span.of(texts[match.b_id]) for match in found] == [line, line]
    assert found[0].score == found[1].score

"""The concordance of plain strings."""

import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import textalign
from textalign import TextAlignError
from textalign.words.concordance import hits, patterns


def matches(query, *texts, **options):
    return [hit.match for hit in textalign.concord(query, list(texts), **options)]


@pytest.mark.parametrize(
    ("query", "written"),
    [
        ("学校", "學校"),
        ("ほたる", "ホタル"),
        ("ガラス", "ｶﾞﾗｽ"),
        ("がらす", unicodedata.normalize("NFD", "がらす")),
        ("いる", "ゐる"),
        ("光って", "光つて"),
        ("こころ", "こゝろ"),
        ("こゝろ", "こころ"),
        ("つづく", "つゞく"),
        ("人人", "人々"),
        ("人々", "人人"),
        ("きらきら", "きら／＼"),
        ("しみじみ", "しみ／″＼"),
        ("ゝ", "ゝ"),
        ("…", "…"),
        (".", "…"),
        ("strasse", "STRAßE"),
        ("don't", "Don’t"),
        ("old  man", "old\nman"),
        ("山 川", "山川"),
        ("月夜の浜辺", "月夜の　浜\n辺"),
        ("[a", "[a"),
    ],
)
def test_a_query_is_found_in_any_spelling_and_shown_as_written(query, written):
    text = f"㍻の「{written}」と"
    [hit] = textalign.concord(query, ["ﬁ", text], language="ja")
    assert (hit.text_id, hit.span.of(text)) == (1, written)
    assert hit[2:] == ("㍻の「", written, "」と")


def test_a_short_word_is_not_made_of_two_lines_nor_any_phrase_of_two_texts():
    assert matches("山川", "青い山\n川の音") == []
    assert matches("月夜の浜辺", "月夜の", "浜辺") == []
    assert matches("a\0b", "a", "b") == []


def test_spaced_words_are_whole_unless_starred():
    text = "Love, lovely glove: love's"
    assert matches("love", text) == ["Love", "love"]
    assert matches("love*", text) == ["Love", "lovely", "love"]
    assert matches("*love", text) == ["Love", "glove", "love"]
    assert matches("a*a*a*c", "aaac a*a*a*c") == ["a*a*a*c"]
    assert matches("사랑", "사랑을") == ["사랑"]


def test_simplified_and_traditional_are_one_only_in_chinese():
    assert matches("后来", "他後來走了", language="zh") == ["後來"]
    assert matches("机", "機械の机", language="ja") == ["机"]


@given(
    st.lists(st.text("山川月 \n", max_size=12), max_size=5),
    st.text("山川月", min_size=1, max_size=3),
)
def test_hits_are_those_of_a_plain_search(texts, query):
    expected = [(k, m.span()) for k, text in enumerate(texts) for m in re.finditer(query, text)]
    for by in ("text", "regex"):
        assert [
            hit[:2] for hit in textalign.concord(query, texts, by=by, language="ja")
        ] == expected


def test_a_lemma_is_found_in_any_inflection():
    text = "鳥が鳴いた。猫は鳴かない。鳴り物。"
    assert matches("鳴く", text, by="lemma") == ["鳴い", "鳴か"]
    assert matches("鳥が鳴く", text, "鳥が", "鳴く", by="lemma") == ["鳥が鳴い"]
    english = "She went home, and he goes to the gods."
    assert matches("go", english, by="lemma", language="en") == ["went", "goes"]


def test_a_regular_expression_sees_lines_as_written_and_skips_empty_matches():
    assert matches("^[ぁ-ん]+", "あめ降る\nユキ\nかぜ", by="regex") == ["あめ", "かぜ"]
    assert matches("a*", "baab", by="regex") == ["aa"]


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("(", "not a regular expression"),
        (r"\p{Nothing}", "not a regular expression"),
        ("((a{999}){999}){999}", "too large"),
        ("(" * 30 + "a" + ")+" * 30, "too large"),
        ("(" * 490 + ")" * 490, "too large"),
        ("(a|aa)+$", "takes too long"),
        ("", "Give a word"),
    ],
)
def test_a_bad_or_runaway_pattern_gets_a_message(pattern, message, monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS", 0.05)
    with pytest.raises(TextAlignError, match=message):
        matches(pattern, "a" * 80 + "b", by="regex")


def test_too_many_hits_are_refused(monkeypatch):
    monkeypatch.setattr(hits, "MOST_HITS", 2)
    with pytest.raises(TextAlignError, match="more than 2 hits"):
        matches("あ", "あ、あ、あ")


def test_contexts_are_sorted_by_their_words_without_case_or_punctuation():
    texts = ["the zebra cat, Ate", "a bat cat at", "Big ant cat about", "cat a lot", "an ant cat"]

    def order(sort):
        return [hit.text_id for hit in textalign.concord("cat", texts, sort=sort, language="en")]

    assert order("left") == [3, 4, 2, 1, 0]
    assert order("right") == [4, 3, 2, 1, 0]
    texts = ["青いウミ月か", "赤い、あさ月ん", "黒いうみ月「あ"]
    assert [h.text_id for h in textalign.concord("月", texts, sort="left")] == [1, 0, 2]
    assert [h.text_id for h in textalign.concord("月", texts, sort="right")] == [2, 0, 1]


def test_repeated_phrases_are_whole_and_listed_once():
    refrain = "row the boat ashore"
    texts = [
        f"Far over the misty hills we go\n{refrain}\n{refrain}\n{refrain}\n{refrain}",
        "and far over the misty hills they ride",
        "Far over the misty hills\nwe go",
    ]
    by_texts = textalign.repeated_phrases(texts, words=3, language="en")
    assert by_texts[0] == ("Far over the misty hills", 5, 3, 3)
    assert by_texts[1:] == [(refrain, 4, 4, 1)]
    assert textalign.repeated_phrases(texts, by="hits", top=1, language="en")[0].text == refrain
    assert textalign.repeated_phrases([]) == textalign.repeated_phrases(["短い"]) == []

"""Collating plain strings, and the files that a collation is written to."""

import csv
import random
import unicodedata
from xml.etree import ElementTree

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import textalign
from textalign import TextAlignError
from textalign.words.collation import profile

TEI = "{http://www.tei-c.org/ns/1.0}"


def variants(*texts, **options):
    collation = textalign.collate(list(texts), **options)
    return [tuple(collation.readings(column)) for column in collation.variants]


def text_of(apparatus, siglum):
    """A witness's text, read back from the TEI."""
    body = apparatus.find(f".//{TEI}ab")
    pieces = [body.text or ""]
    for element in body:
        readings = [r for r in element if f"#{siglum}" in r.get("wit").split()]
        assert len(readings) == (element.tag == f"{TEI}app")
        pieces += [*(text for r in readings for text in r.itertext()), element.tail or ""]
    return "".join(pieces)


def test_changed_added_and_dropped_words():
    collation = textalign.collate(
        ["The old grey cat sat\non the mat.", "The old cat sat down\non a mat!"], language="en"
    )
    assert [tuple(collation.record(column).values()) for column in collation.variants] == [
        (1, "dropped", "grey", ""),
        (1, "added", "", "down"),
        (2, "changed", "the", "a"),
    ]


def test_punctuation_and_line_breaks_count_on_request():
    texts = "雨が降る、風が吹く。", "雨が降る　風が\n吹く\n"
    assert variants(*texts) == []
    assert variants(*texts, punctuation=True) == [("、", "　"), ("", "\n"), ("。", "")]


def test_spelling_counts_unless_it_is_ignored():
    texts = "學校へ行つてゐる", "学校へ行っている"
    assert variants(*texts) == [("學校", "学校"), ("行つ", "行っ"), ("ゐる", "いる")]
    assert variants(*texts, spelling=False) == []
    assert variants("風がやんだ", unicodedata.normalize("NFD", "風がやんだ")) == []


def test_words_that_are_only_cut_differently_agree_but_spaces_part_english_words():
    assert variants("あきかぜがふきぬける", "あきか\nぜがふ\nきぬける") == []
    assert variants("come to day", "come today", language="en") == [("to day", "today")]


def test_a_variant_within_lines_that_a_third_witness_lacks_has_its_own_column():
    found = variants("one\nred sky at night\ntwo", "one\nred sun at night\ntwo", "one\ntwo")
    assert found == [("red", "red", ""), ("sky", "sun", ""), ("at night", "at night", "")]


def test_a_dropped_line_is_apart_from_a_change_in_the_next():
    found = variants("夜が来る\n星の歌\nいま泣いた", "夜が来る\n今泣いた")
    assert found == [("星の歌", ""), ("いま", "今")]


def test_a_dropped_refrain_is_a_whole_line():
    assert variants("we row\nwe sing\nwe rest", "we row\nwe rest") == [("we sing", "")]


@settings(max_examples=60)
@given(
    st.lists(
        st.lists(st.sampled_from([*"月花のが、<&\n　½", "cat ", "dog "])).map("".join),
        min_size=2,
        max_size=4,
    ),
    st.booleans(),
)
def test_no_text_is_lost_and_the_apparatus_gives_it_back(tmp_path_factory, texts, punctuation):
    assume(any(map(str.isalnum, "".join(texts))))
    collation = textalign.collate(texts, punctuation=punctuation, language="ja")
    path = tmp_path_factory.mktemp("tei") / "apparatus.xml"
    textalign.save_collation(collation, path)
    apparatus = ElementTree.parse(path)
    assert text_of(apparatus, "A") == texts[0]

    def compared(text):
        return [c for c in text.strip() if c.isalnum() or (punctuation and c not in " 　")]

    for number, text in enumerate(texts):
        cells = (collation.cell(column, number) for column in range(len(collation.columns)))
        assert "".join(map("".join, cells)) == text
        assert compared(text_of(apparatus, "ABCD"[number])) == compared(text)


@pytest.mark.parametrize("kinds", [3, 500])
def test_long_texts_are_cut_at_anchors_with_the_same_result(monkeypatch, kinds):
    words = [f"w{number}" for number in random.Random(1).choices(range(kinds), k=3000)]
    other = [f"new{k}" if k % 300 == 7 else word for k, word in enumerate(words)]
    monkeypatch.setattr(profile, "_MOST_CELLS", 2000)
    expected = [(words[k], f"new{k}") for k in range(7, 3000, 300)]
    assert variants(" ".join(words), " ".join(other), language="en") == expected


def test_files_keep_users_text_as_text(tmp_path):
    collation = textalign.collate(
        {"<b>1921</b>": "go <i>\x07 home", "1924": "=go away now", "1930": "go away now"},
        punctuation=True,
        language="en",
    )
    for name in ("c.xml", "c.html", "c.csv"):
        textalign.save_collation(collation, tmp_path / name, variants_only=True)
    apparatus = ElementTree.parse(tmp_path / "c.xml")
    assert [w.text for w in apparatus.iter(f"{TEI}witness")] == ["<b>1921</b>", "1924", "1930"]
    assert apparatus.find(f".//{TEI}variantEncoding").get("method") == "parallel-segmentation"
    assert text_of(apparatus, "C") == "go away now"
    page = (tmp_path / "c.html").read_text("utf-8")
    assert "&lt;b&gt;1921" in page and "<i>" not in page and "\x07" not in page
    with (tmp_path / "c.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert rows[-1]["C: 1930"] == "away now"


def test_refusals(tmp_path):
    with pytest.raises(TextAlignError, match="from 2 to"):
        textalign.collate(["one"])
    with pytest.raises(TextAlignError, match="no words"):
        textalign.collate(["", "。"])
    with pytest.raises(TextAlignError, match=r"\.html, \.xml"):
        textalign.save_collation(textalign.collate(["月", "花"]), tmp_path / "c.doc")

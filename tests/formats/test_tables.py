"""Files that hold many songs, one text a unit a row, or pairs."""

import csv
import io
import json

import pytest

from formats.sample_files import LYRIC, pairs_in, read, tmx
from packing import workbook
from textalign.errors import TextAlignError

SONGS = [["雨の歌", "青い鳥", LYRIC], ["風", "白い雲", '風がふく; "丘", こえて']]
HEADER = ["title", "artist", "text"]
RECORDS = [dict(zip(HEADER, song, strict=True)) for song in SONGS]
PAIRS = [("雨だ。", "It rains."), ("傘がない。", ""), ("", "A note."), ("帰ろう。", "Let us go.")]


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def songs_in(contents):
    return [[draft.title, draft.metadata["artist"], draft.text] for draft in contents.drafts]


@pytest.mark.parametrize("above", [[], [["歌詞"], [], ["作成日", "2020"]]])
@pytest.mark.parametrize(
    "header", [HEADER, [" TITLE", "Artist ", "Lyrics"], ["曲名", "歌手", "歌詞"]]
)
@pytest.mark.parametrize("form", [",", ";", "|", "\t", "txt", "xlsx"])
def test_a_table_of_songs(form, header, above):
    rows = [*above, header, SONGS[0], [], ["", "", ""], SONGS[1]]
    if form == "xlsx":
        contents = read("a.xlsx", workbook(songs=rows))
    elif form == "txt":
        contents = read("a.txt", delimited(rows[len(above) :], "\t").encode("utf-16"))
    else:
        contents = read("a.csv", delimited(rows, form).encode("cp932"))
    assert songs_in(contents) == SONGS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.jsonl", "\n\n".join(map(json.dumps, RECORDS))),
        ("a.json", json.dumps(RECORDS, indent=2)),
        ("a.json", json.dumps({"count": 2, "songs": RECORDS})),
        ("a.json", json.dumps([r | {"text": r["text"].split("\n")} for r in RECORDS])),
        ("a.json", f"```json\n{json.dumps(RECORDS)}\n```\n"),
        ("a.csv", f"```\n{delimited([HEADER, *SONGS])}```"),
        ("a.csv", "sep=;\n" + delimited([HEADER, *SONGS], ";")),
    ],
)
def test_other_forms_of_the_same_songs(name, text):
    assert songs_in(read(name, text)) == SONGS


def test_other_fields_are_metadata_and_the_text_keeps_its_offsets():
    record = {"title": 1999, "text": " a\u2028b ", "tags": ["x"], "License": "CC0", "lang": "EN_gb"}
    [draft] = read("a.jsonl", json.dumps(record, ensure_ascii=False)).drafts
    assert (draft.title, draft.text, draft.language) == ("1999", " a\u2028b ", "en-GB")
    assert draft.metadata == {"tags": ["x"], "licence": "CC0"}


def test_stanzas_in_a_cell_are_paragraphs():
    lyrics, plain = read("a.csv", delimited([HEADER, *SONGS])).drafts
    assert [span.of(lyrics.text) for span in lyrics.structure.paragraphs] == LYRIC.split("\n\n")
    assert not plain.structure.paragraphs


def test_json_of_other_shapes():
    stanzas = [stanza.split("\n") for stanza in LYRIC.split("\n\n")]
    [draft] = read("a.json", json.dumps({"歌手": "甲", "songs": [{"text": stanzas}]})).drafts
    assert (draft.text, draft.metadata) == (LYRIC, {"artist": "甲"})
    nested = read("a.jsonl", json.dumps({"translation": {"ja": "雨", "en": "Rain"}}))
    assert pairs_in(nested) == [("雨", "Rain")]
    twice = read("a.jsonl", '{"text": "雨だ", "text": "雪"}')
    assert twice.left_out == {"fields that are given twice": 2}


def test_columns_by_name_or_number():
    table = delimited([["名", "人", "ことば"], *SONGS])
    with pytest.raises(TextAlignError, match=r"名, 人, ことば.*text column"):
        read("a.csv", table)
    named = read("a.csv", table, title_column="名", artist_column="2", text_column="ことば")
    numbered = read("a.csv", delimited(SONGS), title_column="1", artist_column="2", text_column="3")
    assert songs_in(named) == songs_in(numbered) == SONGS


def test_rows_and_sheets_that_are_left_out_are_noted():
    contents = read("a.xlsx", workbook(memo=[["覚え書き"]], songs=[HEADER, ["曲", "人"], *SONGS]))
    assert songs_in(contents) == SONGS
    assert "rows 2" in contents.notes[1]
    assert "sheet memo" in contents.notes[0]


@pytest.mark.parametrize(
    "rows", [['"Go,', 'and stay."'], ['"Go," he said.', "He left."], ['"Go."', "He left."]]
)
def test_a_table_that_is_one_text_keeps_its_quotation_marks(rows):
    table = f"book\tverse\ttext\nRain\t1\t{rows[0]}\nRain\t2\t{rows[1]}\n"
    [draft] = read("a.tsv", table, as_document=True).drafts
    assert [(unit.span.of(draft.text), unit.labels) for unit in draft.units] == [
        (rows[0], {"book": "Rain", "verse": "1"}),
        (rows[1], {"book": "Rain", "verse": "2"}),
    ]


@pytest.mark.parametrize(
    "header", [[], [["ja", "en"]], [["原文", "訳文"]], [["Japanese", "English"]]]
)
def test_an_empty_cell_is_a_gap_and_shifts_nothing(header):
    rows = [*header, *PAIRS]
    assert pairs_in(read("a.tsv", delimited(rows, "\t"))) == PAIRS
    assert pairs_in(read("a.xlsx", workbook(pairs=rows))) == PAIRS


def test_pair_columns():
    rows = [["題", "Title", "1"], *([a, b, "2"] for a, b in PAIRS)]
    assert pairs_in(read("a.csv", delimited(rows), pair_columns=("題", "title"))) == PAIRS
    by_number = read("a.csv", delimited(rows), pair_columns=("1", "2"))
    assert pairs_in(by_number) == [("題", "Title"), *PAIRS]


def test_tmx_from_another_tool():
    memory = tmx(
        [("EN-US", "It <bpt>&lt;b></bpt><hi>rains</hi>."), ("ja_JP", "雨だ。")],
        [("ja-JP", "傘がない。")],
        [("en-GB", "A note.")],
        [("ja-JP", "帰ろう。"), ("en-US", "Let us go.")],
        doctype='<!DOCTYPE tmx SYSTEM "tmx14.dtd">',
    )
    contents = read("a.tmx", memory.encode("utf-16"))
    assert pairs_in(contents) == PAIRS
    assert [draft.language for draft in contents.drafts] == ["ja", "en"]


def test_tmx_with_one_language_or_three():
    assert pairs_in(read("a.tmx", tmx([("ja", "雨"), ("ja", "あめ")]))) == [("雨", "あめ")]
    three = tmx([("ja", "雨"), ("en", "rain"), ("de", "Regen")])
    with pytest.raises(TextAlignError, match="ja, en, de"):
        read("a.tmx", three)
    assert pairs_in(read("a.tmx", three, pair_columns=("de", "ja"))) == [("Regen", "雨")]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", 'title,text\na,"never closed\nb,c\n', "line 2.*quotation"),
        ("a.csv", "title,text\na,rain, again\n", "row 2 has more cells"),
        ("a.csv", "text,text\na,b\n", "several columns"),
        ("a.csv", "title,text\n", "no text"),
        ("a.csv", delimited([["雨", LYRIC], ["風", LYRIC]]), "text column"),
        ("a.jsonl", '{"text": "a"}\n{"text": "b"\n{"text": "c"}', "line 2 is not valid"),
        ("a.jsonl", '{"text": "a"}\n\n{"title": "b"}', "record 3 has no text"),
        ("a.jsonl", '{"text": "\\ud800"}', "U.D800"),
        ("a.json", "[1]", "not an object"),
    ],
)
def test_what_is_ambiguous_or_broken_is_refused_with_its_cause(name, text, cause):
    with pytest.raises(TextAlignError, match=cause):
        read(name, text)

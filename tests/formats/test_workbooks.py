"""Workbooks are read as they are displayed."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xlsxwriter import Workbook

from formats.sample_files import pairs_in, read, unzipped
from packing import workbook, zipped
from textalign.errors import TextAlignError
from textalign.formats.tables.number_formats import displayed


def made(rows, merges=(), change=lambda book, sheet: None):
    packed = io.BytesIO()
    with Workbook(packed, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for cells in merges:
            sheet.merge_range(cells, "", book.add_format())
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        change(book, sheet)
    return packed.getvalue()


def edited(data, *changes):
    parts = unzipped(data)
    for old, new in changes:
        assert any(old.encode() in part for part in parts.values())
        parts = {name: part.replace(old.encode(), new.encode()) for name, part in parts.items()}
    return zipped(parts)


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (45360, 'm"月"d"日"', "3月9日"),
        (45360, '[$-411]ggge"年"m"月"d"日"(aaa);@', "令和6年3月9日(土)"),
        (32515, "[$-411]ge.m.d", "S64.1.7"),
        (45360.75, "d-mmm-yy h:mm AM/PM", "9-Mar-24 6:00 PM"),
        (45360.5, "yyyy/mm/dd\\ hh:mm:ss", "2024/03/09 12:00:00"),
        (45360, "[$-F800]dddd, mmmm dd, yyyy", "2024-03-09"),
        (1.04375, "[h]:mm", "25:03"),
        (205.5 / 86400, "m:ss.0", "3:25.5"),
        (1, "yyyy-mm-dd", "1900-01-01"),
        (1e9, "yyyy", "1000000000"),
        (7, "000", "007"),
        (1234567, "000-0000", "123-4567"),
        (12, '"第"0"番"', "第12番"),
        (1.1, "0.00", "1.10"),
        (2.5, "0", "3"),
        (0.5, "#.##", ".5"),
        (0.256, "0.0%", "25.6%"),
        (1234567.891, "[$¥-411]#,##0.0", "¥1,234,567.9"),
        (1234567, '0.0,,"M"', "1.2M"),
        (-5, "0.0", "-5.0"),
        (-5, "#,##0_);[Red]\\(#,##0\\)", "(5)"),
        (0, '0;-0;"なし"', "なし"),
        (5, '[<10]"少"0;0', "少5"),
        (12345, "0.00E+00", "1.23E+04"),
        (1.5, "# ?/?", "1 1/2"),
        (0.5, "?/4", "2/4"),
        (3, 'General"曲"', "3曲"),
        (0.1 + 0.2, "General", "0.3"),
        (3, "@", "3"),
        (3, ";;;", "3"),
    ],
)
def test_number_formats(value, code, shown):
    assert displayed(value, code) == shown


PARTS = st.sampled_from([*'0#?.,%/ ;"\\@[]ymdhsge', "E+", "[h]", "[<1]", "AM/PM", "General", "4"])


@settings(max_examples=500)
@given(st.floats(), st.lists(PARTS, max_size=8).map("".join))
def test_any_code_shows_something(value, code):
    assert displayed(value, code)


@pytest.mark.parametrize(("from_1904", "serial"), [(False, 45360), (True, 43898)])
def test_a_date_typed_in_japanese_excel_has_a_built_in_format(from_1904, serial):
    def date(book, sheet):
        book.date_1904 = from_1904
        sheet.write(1, 0, serial, book.add_format({"num_format": 56}))

    [draft] = read("a.xlsx", made([["title", "text"], ["", "雨"]], change=date)).drafts
    assert draft.title == "3月9日"


def test_the_strict_form_with_escapes_readings_and_written_dates():
    def date(book, sheet):
        sheet.write(1, 0, 1, book.add_format({"num_format": "yyyy年"}))

    data = edited(
        made([["title", "text"], ["", "RAIN"]], change=date),
        ("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"),
        ("schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument"),
        ('s="1"><v>1</v>', 's="1" t="d"><v>1999-03-09</v>'),
        ("<t>RAIN</t>", "<t>雨_xD83D__xDE00__x005F_x0041_</t><rPh><t>アメ</t></rPh>"),
    )
    contents = read("a.xlsx", data)
    assert [(d.title, d.text) for d in contents.drafts] == [("1999年", "雨😀_x0041_")]
    assert contents.left_out == {"phonetic readings": 2}


def test_a_merged_cell_stands_in_every_row_that_it_covers():
    rows = [
        ["歌集"],
        ["歌手", "曲名", "歌詞"],
        ["甲", "雨", "一行目"],
        [None, None, "二行目"],
        [],
        [None, None, "二番"],
        [None, "風", "ふく"],
        [None, "雪", "ふる"],
    ]
    drafts = read("a.xlsx", made(rows, ["A1:C1", "A3:A7", "B3:B6"])).drafts
    assert [(d.metadata.get("artist"), d.title, d.text) for d in drafts] == [
        ("甲", "雨", "一行目\n二行目\n\n二番"),
        ("甲", "風", "ふく"),
        (None, "雪", "ふる"),
    ]


def test_a_merged_cell_of_text_is_one_sentence():
    rows = [["ja", "en"], ["雨だ、寒い。", "Rain."], [None, "Cold."], ["朝。", "Dawn."]]
    pairs = pairs_in(read("a.xlsx", made(rows, ["A2:A3"])))
    assert pairs == [("雨だ、寒い。", "Rain.Cold."), ("朝。", "Dawn.")]
    verses = made([["verse", "text"], [1, "雨だ。"], [2]], ["B2:B3"])
    [unit] = read("a.xlsx", verses, as_document=True).drafts[0].units
    assert unit.labels == {"verse": "1, 2"}


def test_what_is_in_no_visible_cell_is_named_with_its_size():
    def more(book, sheet):
        sheet.write_comment("A2", "確認")
        sheet.insert_textbox("D2", "箱の字")
        sheet.write_formula("C2", "=NA()", value="#N/A")
        hidden = book.add_worksheet("下書き")
        hidden.write_row(0, 0, ["text", "没"])
        hidden.hide()

    contents = read("a.xlsx", made([["title", "text"], ["雨", "ふる"]], change=more))
    assert [(d.text, d.metadata) for d in contents.drafts] == [("ふる", {})]
    sizes = {"comments": 2, "text boxes": 3, "error values": 4, "hidden sheets": 5}
    assert contents.left_out == sizes
    assert "下書き" in contents.notes[0]


def test_a_far_cell_costs_only_its_own_row():
    def far(book, sheet):
        sheet.write(1_000_000, 90, "覚え")

    contents = read("a.xlsx", made([["title", "text"], ["雨", "ふる"]], change=far))
    assert (len(contents.drafts), contents.left_out) == (1, {"rows with no text": 2})


def test_a_string_that_the_workbook_lacks_is_damage():
    data = edited(workbook(songs=[["text"], [7]]), ('t="n"', 't="s"'))
    with pytest.raises(TextAlignError, match="damaged"):
        read("a.xlsx", data)

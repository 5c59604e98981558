"""PDF files, typeset here line by line."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.lib.utils import simpleSplit

from formats.sample_files import accounted_for, headings_of, read, ruby_of, text_of
from packing import pdf
from textalign.errors import TextAlignError
from textalign.formats import omissions

PROSE = [
    f"The rain had stopped before the ferry came in on day {day}. Mr. Lee, who had waited since"
    " noon, folded his paper and walked down to the quay with Anna Morel. Nobody came ashore, so"
    " he stood there until the lamps were lit, and then he went home."
    for day in range(1, 9)
]
JAPANESE = [
    f"{day}日の朝に雨がやんだので、私は港まで歩いた。船はまだ来ていなかった。波は静かで、"
    "遠くの島がよく見えた。私は岸にすわって昼まで待った。"
    for day in "二三四五六七八九"
]


def english_lines(width):
    """Each with its indent."""
    return [
        (0 if number else 12, line)
        for paragraph in PROSE
        for number, line in enumerate(simpleSplit(paragraph, "Times-Roman", 10, width))
    ]


def japanese_lines(length):
    return [
        (0, f"　{text}"[start : start + length]) if start else (10, text[: length - 1])
        for text in JAPANESE
        for start in range(0, len(text) + 1, length)
    ]


def in_pages(lines, size):
    return [lines[start : start + size] for start in range(0, len(lines), size)]


def framed(pages):
    """With a head that differs on facing pages, and a page number."""
    return [
        [
            (180, 50, 9, ("The Ferry", "A Writer")[k % 2], "en"),
            *page,
            (200, 560, 9, f"{k + 7}", "en"),
        ]
        for k, page in enumerate(pages)
    ]


def test_paragraphs_are_joined_across_pages_without_heads_or_numbers():
    pages = [
        [(50 + indent, 80 + 13 * row, 10, line, "en") for row, (indent, line) in enumerate(lines)]
        for lines in in_pages(english_lines(310), 7)
    ]
    contents = read("a.pdf", pdf(framed(pages)))
    [draft] = contents.drafts
    assert [span.of(draft.text) for span in draft.structure.paragraphs] == PROSE
    assert set(contents.left_out) == {omissions.RUNNING_HEADS, omissions.PAGE_NUMBERS}


@pytest.mark.parametrize("row_by_row", [False, True])
def test_two_columns_under_a_title(row_by_row):
    lines = english_lines(150)
    half = len(lines) // 2 + 2
    page = [
        (40 + indent + 180 * (k >= half), 100 + 12 * (k % half), 10, line, "en")
        for k, (indent, line) in enumerate(lines)
    ]
    if row_by_row:
        page.sort(key=lambda printed: printed[1])
    [draft] = read("a.pdf", pdf([[(130, 70, 18, "The Ferry Comes In", "en"), *page]])).drafts
    assert draft.text.split("\n") == ["The Ferry Comes In", *PROSE]
    assert headings_of(draft) == [("The Ferry Comes In", 1)]


@pytest.mark.parametrize("setting", ["horizontal", "vertical font", "a character at a time"])
def test_japanese_with_ruby(setting):
    def printed(along, across, size, text):
        if setting == "horizontal":
            return [(60 + along, 90 + across + size * 0.4, size, text, "ja")]
        if setting == "vertical font":
            return [(360 - across, 90 + along, size, text, "vertical")]
        x = 360 - across - size / 2
        return [(x, 90 + along + size * (k + 0.9), size, c, "ja") for k, c in enumerate(text)]

    pages = [
        [p for row, (indent, line) in enumerate(lines) for p in printed(indent, 18 * row, 10, line)]
        for lines in in_pages(japanese_lines(28), 7)
    ]
    pages[0] += printed(60, -7.6, 5, "あめ")
    [draft] = read("a.pdf", pdf(framed(pages))).drafts
    assert draft.text.split("\n") == JAPANESE
    assert ruby_of(draft) == [("雨", "あめ")]


def test_a_footnote_does_not_cut_the_sentence_that_runs_past_it():
    first = [
        (50, 80, 10, "The field by the river measured 40 m", "en"),
        (198, 76, 6, "2", "en"),
        (204, 80, 10, "when it was sold. The ferry came", "en"),
        (50, 93, 10, "in at noon,", "en"),
        (93, 89, 6, "1", "en"),
        (99, 93, 10, "and nobody at all came ashore from it, although the day was be-", "en"),
        (50, 520, 8, "1 Or so the log says.", "en"),
    ]
    contents = read("a.pdf", pdf([first, [(50, 80, 10, "coming warm.", "en")]]))
    assert contents.drafts[0].text == (
        "The field by the river measured 40 m2 when it was sold. The ferry came in at noon,"
        " and nobody at all came ashore from it, although the day was becoming warm."
    )
    assert contents.left_out == {
        omissions.FOOTNOTES: 16,
        omissions.NOTE_MARKERS: 1,
        omissions.HYPHENS: 1,
    }


@pytest.mark.parametrize(
    ("line", "font"), [("雨がふる日は窓辺にすわる", "ja"), ("And all the lamps burn low,", "en")]
)
def test_verse_keeps_its_lines_and_a_refrain_is_no_running_head(line, font):
    page = [(60, 80 + 14 * row, 10, line, font) for row in range(6)]
    assert text_of("a.pdf", pdf([page, page])) == "\n".join([line] * 12)


def test_narrow_prose_is_joined_with_no_stop_inside_a_line():
    lines = ["朝に雨がやんだので、私は港まで歩いて", "行き、船が来るのを昼まで待つことにし", "た。"]
    page = [(60, 80 + 14 * row, 10, line, "ja") for row, line in enumerate(lines)]
    assert text_of("a.pdf", pdf([page])) == "".join(lines)
    assert text_of("a.pdf", pdf([page]), split="line") == "\n".join(lines)


def test_chapter_headings_at_the_top_of_pages_are_kept():
    pages = [
        [(60, 80, 10, f"Chapter {n}", "en"), (60, 120, 10, f"It rained on {day}.", "en")]
        for n, day in enumerate(["Monday", "Friday", "Sunday"], 1)
    ]
    assert text_of("a.pdf", pdf(pages)).count("Chapter") == 3


def test_heads_that_name_the_chapter_and_count_the_pages():
    pages = [
        [(60, 50, 10, f"Chapter {n}: Rain {n + 20}", "en"), (60, 90, 10, f"It {verb}.", "en")]
        for n, verb in enumerate(["rained", "snowed", "thawed"], 1)
    ]
    assert text_of("a.pdf", pdf(pages)) == "It rained.\nIt snowed.\nIt thawed."


def test_an_accent_drawn_over_its_letter():
    page = [(50, 80, 10, "A caf", "en"), (72.5, 80, 10, "´", "en"), (72, 80, 10, "e.", "en")]
    assert text_of("a.pdf", pdf([page])) == "A café."


def test_files_with_no_text_to_read_say_why():
    page = [(50, 80, 10, "It rained.", "en")]
    for data, cause in [
        (pdf([[], []]), "a scan with no text"),
        (pdf([page], password="rain"), "encrypted"),
        (pdf([page])[:300], "damaged"),
    ]:
        with pytest.raises(TextAlignError, match=cause):
            read("a.pdf", data)
    assert read("a.pdf", pdf([page, []])).notes == ["1 page is a picture or scan with no text: 2"]


LETTERS = "雨傘港あめ12。"
PRINTED = st.tuples(
    st.sampled_from([5, 6, 10, 10, 16]),
    st.text(LETTERS, min_size=1, max_size=9),
    st.sampled_from([30, 120, 230]),
    st.sampled_from([8, 14, 40, 150]),
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(PRINTED, min_size=1, max_size=3), min_size=1, max_size=4))
def test_every_character_is_kept_or_counted(layout):
    pages = [[(50, 300, 10, "雨傘港" * 9, "ja"), (50, 314, 10, "港" * 3, "ja")]]
    for items in layout:
        pages.append(page := [])
        for size, text, x, step in items:
            page.append((x, (page[-1][1] if page else 20) + step, size, text, "ja"))
    written = sum(len(text) for page in pages for _, _, _, text, _ in page)
    assert accounted_for(read("x.pdf", pdf(pages)), LETTERS) == written

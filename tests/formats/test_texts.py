"""Plain text: its title, hard wrapping, paragraphs, and the guess at its notation."""

import textwrap

import pytest

from formats.sample_files import AOZORA, LYRIC, read, text_of
from textalign.text.split import sentences_of

PROSE = (
    "The rain had stopped before the ferry came in. Mr. Lee, who had waited since noon, folded"
    " his paper and walked down to the quay. Nobody came ashore. He stood there until the lamps"
    " were lit, and then he went home by the longer road."
)
JAPANESE_PROSE = (
    "　雨がやんだので、私は港まで歩いた。船はまだ来ていなかった。" + "波は静かだった。" * 9
)


def test_the_title_is_the_name_even_as_macos_spells_it():
    assert read("か\u3099か.v2.txt", LYRIC).drafts[0].title == "がか.v2"


@pytest.mark.parametrize("between", ["\n\n", "\n"])
@pytest.mark.parametrize("width", [50, 72])
def test_wrapped_prose_is_joined(width, between):
    paragraphs = ["  " + PROSE, "  “Go home.”", "  " + PROSE]
    wrapped = between.join(textwrap.fill(paragraph, width) for paragraph in paragraphs)
    assert text_of("a.txt", wrapped) == between.join(paragraphs)
    assert text_of("a.txt", wrapped, split="line") == wrapped


def test_wrapped_japanese_is_joined_with_no_spaces():
    wrapped = "\n".join(JAPANESE_PROSE[i : i + 35] for i in range(0, len(JAPANESE_PROSE), 35))
    assert text_of("a.txt", f"{wrapped}\n{wrapped}") == f"{JAPANESE_PROSE}\n{JAPANESE_PROSE}"


@pytest.mark.parametrize(
    "line",
    [
        "雨がふる日は窓辺にすわって遠くの海を見ていた",
        "And all the lamps along the quay were burning in the rain,",
        "and all the lamps along the quay were burning in the falling rain",
        "The ferry came in at noon, and nobody at all came ashore from it.",
    ],
)
def test_even_lines_of_verse_or_of_sentences_are_kept(line):
    text = "\n".join([line] * 8)
    assert text_of("a.txt", text) == text


@pytest.mark.parametrize(
    ("broken", "whole", "elsewhere"),
    [
        ("be-\nfore", "before", ""),
        ("half-\nforgotten", "half-forgotten", ""),
        ("to-\nday", "to-day", " It is to-day."),
        ("Quor-\nnley", "Quornley", ""),
        ("Anglo-\nSaxon", "Anglo-Saxon", ""),
        ("lamp\xad\nlit", "lamplit", ""),
        ("two-\nor", "two- or", ""),
        ("well--\nnot", "well--not", ""),
    ],
)
def test_a_hyphen_at_the_margin_goes_only_if_it_broke_a_word(broken, whole, elsewhere):
    opening = "He had stood on the quay since noon, and said that it was all {} the"
    first, second = opening.format(broken).split("\n")
    rest = textwrap.fill(f"{second} ferry came in. {PROSE}{elsewhere}", 68)
    text = text_of("a.txt", f"{first}\n{rest}")
    assert text.startswith(opening.format(whole))


def test_one_long_line_and_spaces_at_line_ends_change_nothing():
    wrapped = textwrap.fill(PROSE, 60).replace("ferry", "very slow and rusty old ferry")
    assert "\n" not in text_of("a.txt", wrapped)
    assert text_of("a.txt", LYRIC.replace("\n", " \t\n")) == LYRIC


def paragraphs_of(draft):
    return [span.of(draft.text) for span in draft.structure.paragraphs]


def test_a_paragraph_is_a_line_of_prose_or_a_stanza():
    [draft] = read("a.txt", f"　雨だ。\n「傘は？」\n\n{LYRIC}").drafts
    assert paragraphs_of(draft) == ["雨だ。", "「傘は？」", *LYRIC.split("\n\n")]


def test_with_a_sentence_a_line_an_empty_line_breaks_a_paragraph_and_has_no_number():
    [draft] = read("a.txt", "一。\n二。\n　\n\n三。\n", split="line").drafts
    assert paragraphs_of(draft) == ["一。\n二。", "三。"]
    assert [span.of(draft.text) for span in sentences_of(draft)] == ["一。", "二。", "三。"]


@pytest.mark.parametrize(
    "text",
    [
        "私訳\n底本：文庫版\n\n雨だ。",
        "私訳\n某\n\n雨だ。\n\n底本：文庫版",
        "私訳\n\n底本：文庫版\n入力：私\n\n雨だ。",
        "小説《こころ》と《故郷》を読む。",
        "札に［＃１２］とある。／＼〔cafe'〕",
        "He wrote:\n*** START OF THE PROJECT GUTENBERG EBOOK RAIN ***\nand _left_.",
    ],
)
def test_a_text_that_only_looks_like_a_notation_is_kept_whole(text):
    assert text_of("a.txt", text) == text


@pytest.mark.parametrize(
    ("typed", "text", "ruby"),
    [
        ("雨《あめ》だ。《魔剣》だ。", "雨だ。《魔剣》だ。", [("雨", "あめ")]),
        (
            "《《必ず》》|通り雨《しぐれ》と|《傘》。",
            "必ず通り雨と《傘》。",
            [("通り雨", "しぐれ")],
        ),
    ],
)
def test_ruby_in_a_web_novel_becomes_structure(typed, text, ruby):
    [draft] = read("a.txt", typed).drafts
    assert draft.text == text
    assert [(span.of(text), reading) for span, reading in draft.structure.ruby] == ruby


def test_the_user_overrides_the_guess_either_way():
    assert text_of("a.txt", AOZORA, notation="none") == AOZORA.strip()
    assert text_of("a.md", "# 雨《あめ》", notation="none") == "# 雨《あめ》"
    assert text_of("a.txt", "題\n某\n\n本気《マジ》\n\n底本：本", notation="aozora") == "本気"
    assert text_of("a.txt", "It _is_ so.", notation="gutenberg") == "It is so."
    assert text_of("a.txt", "It *is* so.", notation="markdown") == "It is so."


GUTENBERG = f"""The Project Gutenberg eBook of The Ferry

Title: The Ferry,
       and Other Tales
Author: A. Writer
Release date: May 1, 2001 [eBook #1]
                Most recently updated: May 2, 2002

*** START OF THE PROJECT GUTENBERG EBOOK THE FERRY ***

Produced by a volunteer

CHAPTER I.

{textwrap.fill(PROSE.replace("had stopped", "_had stopped_"), 70)}

[Illustration: The quay]

End of Project Gutenberg's The Ferry

*** END OF THE PROJECT GUTENBERG EBOOK THE FERRY ***

The licence.
"""


@pytest.mark.parametrize("copies", [1, 2])
def test_project_gutenberg(copies):
    contents = read("a.txt", GUTENBERG * copies)
    assert len(contents.drafts) == copies
    for draft in contents.drafts:
        assert (draft.title, draft.text) == ("The Ferry, and Other Tales", f"CHAPTER I.\n\n{PROSE}")
        assert draft.metadata == {"author": "A. Writer", "release_date": "May 1, 2001 [eBook #1]"}
        assert [span.of(draft.text) for span, _ in draft.structure.headings] == ["CHAPTER I."]
    assert set(contents.left_out) == {"Project Gutenberg's header and licence", "illustrations"}


MARKDOWN = """---
title: "雨の本"
author: 作者名
---
# 一

It *was* [late](https://example.org), and
<I am here> he wrote.[^1] ![quay](a.png)

**「雨」**と<ruby>傘<rt>かさ</rt></ruby>だ。

雨がふる
傘をさす

[^1]: So he said.
"""


def test_markdown():
    contents = read("a.md", MARKDOWN)
    [draft] = contents.drafts
    assert (draft.title, draft.metadata) == ("雨の本", {"author": "作者名"})
    assert draft.text.split("\n\n") == [
        "一",
        "It was late, and <I am here> he wrote.",
        "「雨」と傘だ。",
        "雨がふる\n傘をさす",
    ]
    assert {"footnotes", "link addresses", "descriptions of images"} <= set(contents.left_out)

"""Aozora Bunko's files and notation."""

import pytest

from formats.sample_files import AOZORA, AOZORA_TEXT, read, text_of
from packing import zipped

RULE = "-" * 40
LEGEND = f"{RULE}\n【テキスト中に現れる記号について】\n\n《》：ルビ\n{RULE}\n"
COLOPHON = "\n\n\n底本：「雨の本」某社\n入力：某\n"


def work(body="雨だ。", heading="題\n作者", legend=LEGEND, colophon=COLOPHON):
    return f"{heading}\n\n{legend}{body}{colophon}"


def draft_of(text):
    [draft] = read("a.txt", text).drafts
    return draft


@pytest.mark.parametrize("packed", [False, True])
def test_a_whole_file(packed):
    data = AOZORA.replace("\n", "\r\n").encode("cp932")
    name, data = ("a.zip", zipped({"a.txt": data, "fig.png": b"\0"})) if packed else ("a.txt", data)
    [draft] = read(name, data).drafts
    assert (draft.title, draft.text, draft.language) == ("雨の話", AOZORA_TEXT, "ja")
    assert draft.metadata == {
        "author": "作者名",
        "translator": "訳者名",
        "subtitle": "THE RAIN",
        "edition": "The Rain",
        "licence": "クリエイティブ・コモンズ 表示 4.0 国際 ライセンス https://example.org/by",
    }


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("［＃注記付き］傘［＃「かさ」の注記付き終わり］だ", "傘だ"),
        ("雨［＃割り注］上［＃改行］下［＃割り注終わり］だ", "雨上下だ"),
        ("一\n［＃ここから２字下げ］\n二\n［＃改ページ］\n三\n\n\n\n四", "一\n二\n\n三\n\n四"),
        ("※［＃始め二重山括弧、1-1-52］あめ※［＃終わり二重山括弧、1-1-53］", "《あめ》"),
        ("※［＃縦線、1-1-35］雨《あめ》※［＃米印、1-2-8］［＃「※」は縦中横］", "｜雨※"),
        ("※［＃半濁点付き平仮名か、1-4-87］※［＃「口＋世」、U+546D、12-3］", "か゚呭"),
        ("※［＃「※［＃第4水準2-13-74］」の「斤」に代えて「刀」、13-4］", "〓"),
        ("※［＃「謎」、U+E000］※［＃ローマ数字14、3-4］※［＃濁点付き片仮名エ、3-4］", "〓XIVエ゙"),
        ("※る［＃「※」は「目＋爭」、第3水準1-88-85］※［「目＋爭」、1-88-85］", "睜る睜"),
        ("※［＃「口＋斗」、1-2］※［＃「火＋發」、3-4］※［＃始め二重括弧、1-2-54］", "呌〓｟"),
        ("向｜《むか》う", "向う"),
        ("※［＃「※」は行右小書き］注", "※注"),
        ("雨［＃「雨」に傍点」だ。「傘」", "雨だ。「傘」"),
        ("〔Qu'il e'tait las, garc,on!〕〔注: a〕", "Qu'il était las, garçon!〔注: a〕"),
        ("〔sagte: gros&e Tu:r〕", "sagte: große Tür"),
        ("しみ／″＼と今｜見る\n甲｜乙｜丙", "しみ〴〵と今見る\n甲｜乙｜丙"),
        ("《題》と彼の《故郷》", "《題》と彼の《故郷》"),
        ("一\n\n底本：その話\n\n二", "一\n\n底本：その話\n\n二"),
    ],
)
def test_notation(typed, text):
    assert text_of("a.txt", work(typed)) == text


def test_ruby_headings_and_paragraphs_are_structure():
    draft = draft_of(
        work(
            "［＃ここから大見出し］\n上\n［＃ここで大見出し終わり］\n"
            "［＃３字下げ］雨《あめ》の日［＃「雨の日」は中見出し］\n"
            "　朝｜※［＃「目＋爭」、第3水準1-88-85］々《まじまじ》と見る。\n"
            "　そのcafe《カフェ》の看板［＃「看板」に傍点］《かんばん［＃「かんばん」はママ］》だ。"
        )
    )
    text, structure = draft.text, draft.structure
    assert [(span.of(text), reading) for span, reading in structure.ruby] == [
        ("雨", "あめ"),
        ("睜々", "まじまじ"),
        ("cafe", "カフェ"),
        ("看板", "かんばん"),
    ]
    assert [(span.of(text), n) for span, n in structure.headings] == [("上", 1), ("雨の日", 2)]
    assert [span.of(text) for span in structure.paragraphs] == text.split()


@pytest.mark.parametrize(
    ("lines", "credits"),
    [
        (
            "作者\n甲野乙訳\n丙野丁校訂",
            {"author": "作者", "translator": "甲野乙", "editor": "丙野丁"},
        ),
        ("作者　さく\nこうの　やく", {"author": "作者", "translator": "こうの"}),
        ("後編\n作者\n甲野乙訳註", {"subtitle": "後編", "author": "作者", "translator": "甲野乙"}),
        ("作者\n甲野乙譯\n丙野丁改訳", {"author": "作者", "translator": "甲野乙、丙野丁"}),
        ("作者\n甲野乙編", {"author": "作者", "editor": "甲野乙"}),
        ("第二巻\n甲野乙訳　Otsu Kono", {"subtitle": "第二巻", "translator": "甲野乙"}),
        ("\n甲野乙丙", {"author": "甲野乙丙"}),
    ],
)
def test_credits(lines, credits):
    metadata = draft_of(work(heading=f"題\n{lines}")).metadata
    assert {k: v for k, v in metadata.items() if k not in ("edition", "licence")} == credits


def test_editions_dates_and_licence():
    colophon = (
        "\n\n\n底本：「雨の本」某社\n　　　1990（平成2）年4月5日発行\n底本の親本：「雨」\n"
        "初出：「雨報」\n　　　1920（大正9）年3月\n入力：某\n\n"
        "この作品は、クリエイティブ・コモンズ「表示 2.1 日本」でライセンスされています。\n"
    )
    assert draft_of(work(colophon=colophon)).metadata == {
        "author": "作者",
        "edition": "「雨の本」某社",
        "edition_date": "1990（平成2）年4月5日",
        "parent_edition": "「雨」",
        "first_published": "「雨報」",
        "first_published_date": "1920（大正9）年3月",
        "year": "1920",
        "licence": "クリエイティブ・コモンズ 表示 2.1 日本",
    }


@pytest.mark.parametrize("opening", ["底本：", "底本・初出：", "定本：", "底本「本」"])
@pytest.mark.parametrize(
    "legend",
    ["", f"{RULE}\n［表記について］\n●ルビは…\n{RULE}\n", f"［表記について］\n●…\n{RULE}\n"],
)
def test_older_legends_and_colophons(legend, opening):
    draft = draft_of(work(legend=legend, colophon=f"\n\n{opening}本\n入力：某"))
    assert (draft.title, draft.text, draft.metadata["author"]) == ("題", "雨だ。", "作者")


@pytest.mark.parametrize("between", ["", "\n"])
@pytest.mark.parametrize("legend", ["", LEGEND])
@pytest.mark.parametrize("first_legend", ["", LEGEND])
def test_files_joined_in_one_are_a_document_each(first_legend, legend, between):
    first = work(legend=first_legend) + "このファイルは、ボランティアの皆さんです。\n"
    drafts = read("a.txt", first + between + work("雪だ。", "雪\n別人", legend)).drafts
    assert [(d.title, d.metadata["author"], d.text) for d in drafts] == [
        ("題", "作者", "雨だ。"),
        ("雪", "別人", "雪だ。"),
    ]


def test_a_passage_in_the_notation_keeps_its_first_lines_and_its_titles():
    text = "雨《あめ》だ［＃「だ」に傍点］。\n\n小説《故郷》だ。"
    assert text_of("a.txt", text) == "雨だ。\n\n小説《故郷》だ。"


def test_pages_of_text_after_a_line_on_the_edition_are_no_colophon():
    body = "序\n底本：文庫版" + "\n雨がふっていた。" * 300
    assert text_of("a.txt", work(body, colophon="")) == body


def test_a_book_of_pictures_is_its_heading():
    assert text_of("a.txt", work("［＃絵（fig1.png）入る］")) == "題\n作者"

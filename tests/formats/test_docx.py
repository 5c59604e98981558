"""Word documents."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats.sample_files import accounted_for, headings_of, read, ruby_of, text_of
from packing import docx
from textalign.formats import omissions

STYLES = """
    <w:style w:styleId="1"><w:name w:val="heading 2"/></w:style>
    <w:style w:styleId="21"><w:name w:val="toc 1"/></w:style>
    <w:style w:styleId="a"><w:name w:val="隠す"/><w:rPr><w:vanish/></w:rPr></w:style>
    <w:style w:styleId="b"><w:name w:val="答え"/><w:basedOn w:val="a"/></w:style>"""


def run(text, format=""):
    return f"<w:r><w:rPr>{format}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, format=""):
    return f"<w:p><w:pPr>{format}</w:pPr>{content}</w:p>"


def mark(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


def field(instruction, result=""):
    code = f"<w:r><w:instrText>{instruction}</w:instrText></w:r>"
    return mark("begin") + code + (mark("separate") + result if result else "") + mark("end")


def ruby(base, reading):
    return f"<w:r><w:ruby><w:rt>{reading}</w:rt><w:rubyBase>{base}</w:rubyBase></w:ruby></w:r>"


def box(content):
    return f"<w:r><w:pict><w:txbxContent>{paragraph(content)}</w:txbxContent></w:pict></w:r>"


def alternatives(choice, fallback):
    return (
        f'<AlternateContent xmlns="mc"><Choice>{choice}</Choice><Fallback>{fallback}</Fallback>'
        "</AlternateContent>"
    )


def test_docx():
    body = f"""
        {paragraph(run("目次"), '<w:pStyle w:val="21"/>')}
        {paragraph(run("朝"), '<w:pStyle w:val="1"/>')}
        <w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>{ruby(run("雨"), run("あめ"))}
            <w:del>{run("は")}</w:del><w:ins>{run("が")}</w:ins>
            {run("隠し", "<w:vanish/>")}{run("ふる")}
            <w:r><w:footnoteReference w:id="1"/><w:br/></w:r>{run("やむ")}</w:p>
        <w:tbl><w:tr><w:tc><w:p>{run("表")}</w:p></w:tc></w:tr></w:tbl>"""
    contents = read("a.docx", docx(body, styles=STYLES, footnotes=paragraph(run("注の文"))))
    [draft] = contents.drafts
    assert draft.text == "朝\n雨がふる\nやむ\n表"
    assert (ruby_of(draft), headings_of(draft)) == ([("雨", "あめ")], [("朝", 2)])
    assert len(draft.structure.paragraphs) == 3
    assert contents.left_out == {
        omissions.CONTENTS: 2,
        omissions.DELETED: 1,
        omissions.HIDDEN: 2,
        omissions.FOOTNOTES: 3,
    }


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (field(r'EQ \* jc2 \* "Font:明朝" \* hps10 \o\ad(\s\up 9(みなと),港)'), "港"),
        (field(r"eq \o\ac(○,印)"), "○印"),
        (field(r"EQ \o(\s\up 6(株式),\s\do 2(会社))"), "株式会社"),
        (field("PAGEREF a", run("3")), "3"),
        (field(r'XE "港"'), ""),
        (field(r"TOC \o", run("朝") + field("PAGEREF a", run("3"))), ""),
        (r'<w:fldSimple w:instr="SYMBOL 97 \f &quot;Symbol&quot;"/>', "α"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F0E0"/></w:r>', "→"),
        ('<w:r><w:sym w:font="Webdings" w:char="F021"/></w:r>', "〓"),
        (run("\uf062", '<w:rFonts w:ascii="Symbol"/>'), "β"),
        (alternatives('<w:symEx w:char="2602"/>', "<w:t>☂</w:t>"), "☂"),
        (alternatives("<w:new/>", "<w:t>☂</w:t>"), "☂"),
        (run("大", "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>"), "大"),
        (run("大", '<w:rStyle w:val="b"/>'), ""),
        (run("大", '<w:rStyle w:val="b"/><w:vanish w:val="0"/>'), "大"),
    ],
)
def test_what_a_reader_sees_inside_a_sentence(content, text):
    body = paragraph(run("雨") + content + run("だ。"))
    assert text_of("a.docx", docx(body, styles=STYLES)) == f"雨{text}だ。"


@pytest.mark.parametrize("format", ["<w:rPr><w:del/></w:rPr>", '<w:framePr w:dropCap="drop"/>'])
def test_a_paragraph_that_runs_on(format):
    assert text_of("a.docx", docx(paragraph(run("R"), format) + paragraph(run("ain")))) == "Rain"


def test_a_field_with_no_end_takes_no_later_paragraph():
    assert text_of("a.docx", docx(paragraph(mark("begin")) + paragraph(run("雨")))) == "雨"


def test_a_text_box_follows_its_paragraph_once():
    figure = alternatives(box(run("図")), box(run("図")))
    body = paragraph(run("雨が") + figure + run("ふる。")) + paragraph(run("やむ。"))
    assert text_of("a.docx", docx(body)) == "雨がふる。\n図\nやむ。"


LETTERS = "霧霜"
FORMATS = ["", '<w:pStyle w:val="21"/>', '<w:pStyle w:val="b"/>', "<w:rPr><w:del/></w:rPr>"]
CONTENT = st.recursive(
    st.builds(run, st.text(LETTERS + " ", max_size=3), st.sampled_from(["", "<w:vanish/>"])),
    lambda inner: st.one_of(
        st.lists(inner, max_size=3).map("".join),
        st.builds(ruby, inner, inner),
        st.builds(field, st.sampled_from(["TOC", "REF a", "NOTEREF a"]), inner),
        inner.map(box),
        inner.map("<w:del>{}</w:del>".format),
    ),
    max_leaves=8,
)
PARAGRAPHS = st.lists(st.builds(paragraph, CONTENT, st.sampled_from(FORMATS)), max_size=3)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(PARAGRAPHS.map("".join), PARAGRAPHS.map("".join))
def test_every_character_is_kept_or_counted(body, aside):
    body = f"{paragraph(run('霧'))}{body}<w:tbl><w:tr><w:tc>{aside}</w:tc></w:tr></w:tbl>"
    contents = read("x.docx", docx(body, styles=STYLES, header=aside, comments=aside))
    assert accounted_for(contents, LETTERS) == sum(c in LETTERS for c in body + aside * 2)

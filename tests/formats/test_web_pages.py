"""HTML pages and EPUB books."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats.sample_files import accounted_for, headings_of, read, ruby_of, text_of, unzipped
from packing import epub, zipped
from textalign.errors import TextAlignError
from textalign.formats import omissions


def book(chapter, *changes, **files):
    """The sample book with another first chapter, and with (old, new) changes to its package."""
    members = unzipped(epub(**{"book/z 1.xhtml": chapter}, **files))
    for old, new in changes:
        members["book/p.opf"] = members["book/p.opf"].replace(old.encode(), new.encode())
    return zipped(members)


def test_html():
    page = """<title>雨の頁</title><style>p {}</style><nav>目次</nav><script>x = 1</script>
        <h2>一</h2><p><ruby>雨<rp>(</rp><rt>あめ</rt><rp>)</rp></ruby>
           がふる<sup><a href="#n1">[1]</a></sup>。<br>A &amp;
           <b>B</b> <a href="#c3">3</a><a href="#n2"><sup>2</sup></a>
        <p hidden>隠し<pre>一\n二</pre><p id="n1">注の文"""
    contents = read("a.html", page.encode("cp932"))
    [draft] = contents.drafts
    assert (draft.title, draft.text) == ("雨の頁", "一\n\n雨がふる。\nA & B 3\n\n一\n二")
    assert (ruby_of(draft), headings_of(draft)) == ([("雨", "あめ")], [("一", 2)])
    assert [span.of(draft.text)[:2] for span in draft.structure.paragraphs] == [
        "一",
        "雨が",
        "一\n",
    ]
    assert contents.left_out[omissions.FOOTNOTES] == 3


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("<div>menu</div><main>Rain.</main><footer>site</footer>", "Rain."),
        ("<ruby>港<rt>みなと<rb>町<rp>(<rt>まち<rp>)</ruby>へ", "港町へ"),
        ('It<span style="color: red; DISPLAY : none">x</span> rained.', "It rained."),
        ('<div>It<div style="display:none">x</div> rained.</div>', "It rained."),
        ('<style>.a, b#c {display: none}</style>It<i class="a">x</i><b id="c">y</b>.', "It."),
        ('<style>@media print {.a {display: none}}</style><p class="a">Rain.', "Rain."),
        ('<style>.a {display: none} .a.on {display: block}</style><p class="a on">Rain.', "Rain."),
        ('<img alt="髙">橋<img alt="a boat">と<img class="gaiji" src="a.png">', "髙橋と〓"),
        ('<img class="gaiji" alt="※(「目＋爭」、第3水準1-88-85)">った', "睜った"),
        ('※<span class="notes">［＃「木＋奇」、U+6905、1-2］</span>子', "椅子"),
        ('Rain <span class="notes">and snow</span>.', "Rain and snow."),
        ("<p>雨<![CDATA[と<雪>]]>だ。", "雨と<雪>だ。"),
        ('<!DOCTYPE html [<!ENTITY nbsp "&#160;">]><p>Rain.', "Rain."),
        (
            '<li><a href="a">One</a><li><a href="b">Two</a><li><a href="c">Six</a></li><p>Rain.',
            "Rain.",
        ),
        ('<h1><a href="#toc">One</a></h1><p>Rain.', "One\n\nRain."),
        ("<p>Rain.</p></body></html><p>Snow.", "Rain.\n\nSnow."),
    ],
)
def test_what_a_reader_sees(page, text):
    assert text_of("a.html", page.encode("utf-8-sig")) == text


@pytest.mark.parametrize(("name", "text"), [("euc-kr", "비가 온다"), ("koi8-r", "Дождь")])
def test_a_declared_encoding_wins_unless_one_is_named(name, text):
    assert text_of("a.html", f'<meta charset="{name}">{text}'.encode(name)) == text
    assert text_of("a.html", f'<meta charset="big5">{text}'.encode(name), encoding=name) == text
    chapter = f'<?xml version="1.0" encoding="{name}"?><p>{text}</p>'.encode(name)
    assert text_of("a.epub", book(chapter), encoding=None).startswith(text)


def test_epub():
    [draft] = read("a.epub", epub()).drafts
    assert (draft.title, draft.text) == ("雨の本", "雨だ。\n\nやんだ。")
    assert draft.metadata == {"author": "作者名", "translator": "訳者名", "licence": "CC0"}
    assert ruby_of(draft) == [("雨", "あめ")]


def test_a_person_with_two_roles():
    role = ("<dc:rights>", '<meta refines="#t" property="role">ill</meta><dc:rights>')
    metadata = read("a.epub", book("雨", role)).drafts[0].metadata
    assert (metadata["translator"], metadata["illustrator"]) == ("訳者名", "訳者名")


def test_a_chapter_that_also_holds_the_contents():
    guide = ("</package>", '<guide><reference type="toc" href="z%201.xhtml#c"/></guide></package>')
    chapter = '<h1>もくじ</h1><p><a href="#a">朝</a></p><h2 id="a">朝</h2><p>雨だ。</p>'
    assert text_of("a.epub", book(chapter, guide)) == "朝\n\n雨だ。\n\nやんだ。"


def test_a_books_style_sheet_and_a_note_in_another_file():
    chapter = (
        '<link rel="stylesheet" href="s.css"/><p>雨<i class="x">隠</i><a href="a.xhtml#n">*</a>'
    )
    files = {"book/s.css": ".x {display: none}", "book/a.xhtml": '<p><a id="n"/>注</p><p>雪</p>'}
    assert text_of("a.epub", book(chapter, **files)) == "雨\n\n雪"


def test_a_page_outside_the_reading_order_is_counted():
    contents = read("a.epub", book("雨", ('idref="a"', 'idref="a" linear="no"')))
    assert (contents.drafts[0].text, contents.left_out[omissions.OUTSIDE_SPINE]) == ("雨", 4)


def test_drm_and_a_missing_chapter_are_named():
    locked = {"META-INF/encryption.xml": '<e><CipherReference URI="book/a.xhtml"/></e>'}
    with pytest.raises(TextAlignError, match="DRM"):
        read("a.epub", epub(**locked))
    with pytest.raises(TextAlignError, match=r"gone\.xhtml is missing"):
        read("a.epub", book("雨", ('href="a.xhtml"', 'href="gone.xhtml"')))


LETTERS = "霧霜※7"
TAGS = [
    *["p", "div", "h2", "pre", "li", "td", "sup", "main", "nav", "svg", "ruby", "rt", "rp", "rb"],
    *['a href="#fn"', 'p id="fn"', "i hidden", 'span class="notes"', 'p role="doc-footnote"'],
]
MARKUP = st.recursive(
    st.text(LETTERS + " \n", max_size=3) | st.sampled_from(["<br>", '<img alt="霧霜">', "<rt>"]),
    lambda inner: st.builds(
        lambda tag, parts: f"<{tag}>{''.join(parts)}</{tag.split()[0]}>",
        st.sampled_from(TAGS),
        st.lists(inner, max_size=4),
    ),
    max_leaves=15,
)


@settings(max_examples=250, derandomize=True, deadline=None)
@given(st.lists(MARKUP, max_size=4).map("".join))
def test_every_character_is_kept_or_counted(markup):
    page = f"<title>霜</title><p>霧</p>{markup}"
    written = sum(character in LETTERS for character in page)
    besides = accounted_for(read("x.epub", book("")), LETTERS)
    assert accounted_for(read("x.epub", book(page)), LETTERS) - besides == written
    assert (
        accounted_for(read("x.html", f"<main>霧</main>{page}".encode("utf-8-sig")), LETTERS)
        == written + 1
    )

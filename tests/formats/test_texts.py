"""Files that hold one text."""

import textwrap

import pytest

from formats.sample_files import AOZORA, AOZORA_TEXT, LYRIC, SRT, VTT, read, text_of
from packing import docx, epub, zipped
from textalign.errors import TextAlignError

PROSE = (
    "The rain had stopped before the ferry came in. Mr. Lee, who had waited since noon, folded"
    " his paper and walked down to the quay. Nobody came ashore. He stood there until the lamps"
    " were lit, and then he went home by the longer road."
)
JAPANESE_PROSE = (
    "　雨がやんだので、私は港まで歩いた。船はまだ来ていなかった。" + "波は静かだった。" * 9
)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("utf-8", LYRIC),
        ("utf-8-sig", LYRIC),
        ("cp932", LYRIC + "\n髙い空に①"),
        ("euc-jp", LYRIC),
        ("iso2022-jp", LYRIC),
        ("utf-16", LYRIC),
        ("cp1252", "“Un café,” he said — à côté\nof the naïve garçon’s table"),
    ],
)
def test_encodings_and_line_ends(encoding, text, newline):
    assert text_of("a.txt", f"{text}\n".replace("\n", newline).encode(encoding)) == text


def test_a_named_encoding_is_used_and_checked():
    assert text_of("a.txt", "Привет".encode("koi8-r"), encoding="koi8-r") == "Привет"
    with pytest.raises(TextAlignError, match="not utf-8"):
        read("a.txt", LYRIC.encode("cp932"), encoding="utf-8")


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


@pytest.mark.parametrize("packed", [False, True])
def test_aozora(packed):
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


def test_aozora_with_no_legend():
    [draft] = read("a.txt", "雨の話\n作者名\n\n雨だ。\n\n底本：「雨の本」\n入力：某").drafts
    assert (draft.title, draft.text, draft.metadata["author"]) == ("雨の話", "雨だ。", "作者名")


def test_a_passage_in_aozora_notation_keeps_its_first_lines():
    assert text_of("a.txt", "雨《あめ》だ。\n\n傘だ。") == "雨だ。\n\n傘だ。"


def test_html():
    page = """<title>雨の頁</title><style>p {}</style><nav>目次</nav><script>x = 1</script>
        <p><ruby>雨<rp>(</rp><rt>あめ</rt><rp>)</rp></ruby>が
           ふる<sup><a href="#n1">[1]</a></sup>。<br>A &amp;
           <b>B</b> <a href="#c3">3</a><a href="#n2"><sup>2</sup></a>
        <p hidden>隠し<pre>一\n二</pre>"""
    [draft] = read("a.html", page.encode("cp932")).drafts
    assert (draft.title, draft.text) == ("雨の頁", "雨がふる。\nA & B 3\n\n一\n二")


def test_only_the_main_part_of_a_page_that_marks_one():
    assert text_of("a.html", "<div>menu</div><main>Rain.</main><footer>site</footer>") == "Rain."


def test_epub():
    [draft] = read("a.epub", epub()).drafts
    assert (draft.title, draft.text) == ("雨の本", "雨だ。\n\nやんだ。")
    assert draft.metadata == {"author": "作者名", "translator": "訳者名", "licence": "CC0"}


def test_an_epub_with_drm_is_named_as_such():
    locked = {"META-INF/encryption.xml": '<e><CipherReference URI="book/a.xhtml"/></e>'}
    with pytest.raises(TextAlignError, match="DRM"):
        read("a.epub", epub(**locked))


def test_docx():
    def run(text, before=""):
        return f"<w:r>{before}<w:t>{text}</w:t></w:r>"

    ruby = f"<w:ruby><w:rt>{run('あめ')}</w:rt><w:rubyBase>{run('雨')}</w:rubyBase></w:ruby>"
    body = f"""
        <w:p><w:pPr><w:pStyle w:val="TOC1"/></w:pPr>{run("目次")}</w:p>
        <w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r>{ruby}</w:r>
            <w:del>{run("は")}</w:del><w:ins>{run("が")}</w:ins>
            {run("隠し", "<w:rPr><w:vanish/></w:rPr>")}{run("ふる")}
            <w:r><w:footnoteReference w:id="1"/></w:r>{run("やむ", "<w:br/>")}</w:p>
        <w:tbl><w:tr><w:tc><w:p>{run("表")}</w:p></w:tc></w:tr></w:tbl>"""
    assert text_of("a.docx", docx(body)) == "雨がふる\nやむ\n表"


def test_lrc_is_in_the_order_sung():
    lrc = "[ti:雨]\n[ar:歌手]\n[00:01.5][01:09.00]雨が<00:02.00>ふる\n[00:05]傘だ\n[00:07.00]\n\n"
    [draft] = read("a.lrc", lrc).drafts
    assert (draft.title, draft.metadata) == ("雨", {"artist": "歌手"})
    assert draft.text == "雨がふる\n傘だ\n\n雨がふる"


@pytest.mark.parametrize(("name", "data"), [("a.srt", SRT), ("a.vtt", VTT)])
def test_subtitles(name, data):
    assert text_of(name, data) == "雨がふる\n1999\na < b"


def test_a_cue_that_cannot_be_read_is_not_dropped():
    with pytest.raises(TextAlignError, match="the times 3 --> 4"):
        read("a.srt", SRT.replace("00:00:03,000 --> 00:00:04,000", "3 --> 4"))
    with pytest.raises(TextAlignError, match="the times 3 --> cannot"):
        read("a.srt", SRT.replace("00:00:03,000 --> 00:00:04,000", "3 -->"))
    with pytest.raises(TextAlignError, match="line 6"):
        read("a.vtt", VTT.replace("00:01.000 --> 00:02.000", "1 --> 2"))


@pytest.mark.parametrize("blank", ["", " "])
def test_words_after_a_blank_line_in_a_cue_are_kept(blank):
    assert "雨\n1999" in text_of("a.srt", SRT.replace("がふる</i>\n", f"</i>\n{blank}\n"))
    # Automatic captions begin a cue with a line of one space.
    vtt = f"WEBVTT\n{blank}\n00:01.000 --> 00:02.000\n \n雨\n{blank}\n00:02.000 --> 00:03.000\n雪"
    assert text_of("a.vtt", vtt) == "雨\n雪"

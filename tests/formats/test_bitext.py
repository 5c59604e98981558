"""Alignments made elsewhere: TMX, XLIFF and beads."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.sample_files import pairs_in, read, tmx
from textalign.errors import TextAlignError
from textalign.formats.bitext.beads import beads_in_order, disjoint_beads

REGIONS = tmx(
    [("en-US", "Soft."), ("zh-CN", "软"), ("zh-TW", "軟"), ("es-ES", "a"), ("es-MX", "b")],
    [("en-GB", "Net."), ("zh-TW", "網"), ("zh-CN", "网")],
    [("en-US", "Door."), ("zh-CN", "门")],
)


def xliff_1(*units, languages='source-language="en" target-language="ja"'):
    body = "".join(f"<trans-unit>{unit}</trans-unit>" for unit in units)
    return f'<file original="dir/tale.docx" {languages}><body><group>{body}</group></body></file>'


def xliff(*files, version="1.2"):
    namespace = f"urn:oasis:names:tc:xliff:document:{version}"
    languages = 'srcLang="en" trgLang="ja"' * (version != "1.2")
    return f'<xliff xmlns="{namespace}" version="{version}" {languages}>{"".join(files)}</xliff>'


@pytest.mark.parametrize("asked", ["zh-TW", "ZH_tw", "zh-Hant"])
def test_a_named_variant_is_taken_and_no_other(asked):
    contents = read("a.tmx", REGIONS, pair_columns=("en", asked))
    assert pairs_in(contents) == [("Soft.", "軟"), ("Net.", "網"), ("Door.", "")]
    assert contents.left_out == {"other languages and variants": 5}


@pytest.mark.parametrize("asked", [None, ("en", "zh"), ("en", "es-AR")])
def test_an_ambiguous_language_is_refused(asked):
    with pytest.raises(TextAlignError, match="en, zh-cn, zh-tw, es-es, es-mx"):
        read("a.tmx", REGIONS, pair_columns=asked)


def test_two_scripts_are_not_mixed_though_no_unit_has_both():
    with pytest.raises(TextAlignError, match="zh-cn, zh-tw"):
        read("a.tmx", tmx([("en", "a"), ("zh-CN", "软")], [("en", "b"), ("zh-TW", "網")]))


def test_a_second_translation_is_left_out_unless_it_is_named():
    memory = tmx([("en", "Rain"), ("ja", "雨"), ("ja", "あめ")], srclang="en")
    assert pairs_in(read("a.tmx", memory)) == [("Rain", "雨")]
    assert pairs_in(read("a.tmx", memory, pair_columns=("en", "ja 2"))) == [("Rain", "あめ")]


def test_codes_that_stand_for_a_break_or_a_character():
    english = 'One<ph type="lb"/>two<ph>&lt;br/></ph> three <ph>&amp;amp;</ph> f<it>&lt;i></it>our'
    memory = tmx([("ja", "雨だ。<ph>&lt;br></ph>寒い。"), ("en", english)])
    assert pairs_in(read("a.tmx", memory)) == [("雨だ。寒い。", "One two three & four")]


@pytest.mark.parametrize(
    ("declared", "encoding"), [("Shift_JIS", "cp932"), ("EUC-KR", "cp949"), ("UTF-16", "utf-16")]
)
def test_a_declared_encoding_wins(declared, encoding):
    declaration = f'<?xml version="1.0" encoding="{declared}"?>'
    for name, xml in [
        ("a.tmx", tmx([("en", "Rain"), ("ja", "①雨")], srclang="en")),
        ("a.xlf", xliff(xliff_1("<source>Rain</source><target>①雨</target>"))),
    ]:
        assert pairs_in(read(name, (declaration + xml).encode(encoding))) == [("Rain", "①雨")]


def test_xliff_1():
    units = [
        '<source>It\n   <g id="1">rains</g>.<x ctype="lb"/>Go.</source><target>雨だ。</target>'
        "<note>要確認</note><alt-trans><target>雨天</target></alt-trans>",
        "<source>Left.</source>",
        '<source>A. B.</source><seg-source><g><mrk mtype="seg" mid="1">A.</mrk> '
        '<mrk mtype="seg" mid="2">B.</mrk></g></seg-source><target><mrk mtype="seg" mid="1">甲。'
        '<mrk mtype="x-sdl-deleted">消</mrk></mrk><mrk mtype="seg" mid="2">乙。</mrk></target>',
    ]
    contents = read("a.sdlxliff", xliff(xliff_1(*units)))
    pairs = [("It rains. Go.", "雨だ。"), ("Left.", ""), ("A.", "甲。"), ("B.", "乙。")]
    assert pairs_in(contents) == pairs
    assert [(d.title, d.language) for d in contents.drafts] == [("a en", "en"), ("a ja", "ja")]
    assert contents.drafts[1].units[0].labels == {"note": "要確認"}
    assert contents.left_out == {"suggested translations": 2, "tracked deletions": 1}


@pytest.mark.parametrize(
    "code", ["&lt;/p>", "\\line ", "&lt;w:br/>", '&lt;mq:rxt val="&amp;lt;br/&amp;gt;"/>']
)
def test_a_break_in_any_tools_notation(code):
    units = [f"<source>a<ph>{code}</ph>b</source><target>c<x id='7'/>d</target>"]
    header = f"<header><tag-defs><tag id='7'><ph>{code}</ph></tag></tag-defs></header><body>"
    assert pairs_in(read("a.xlf", xliff(xliff_1(*units)).replace("<body>", header))) == [
        ("a b", "c d")
    ]


def test_xliff_2_with_targets_in_another_order():
    unit = (
        '<originalData><data id="d">&lt;br/></data></originalData>'
        '<segment><source>One<ph dataRef="d"/><pc>two</pc>.</source>'
        '<target order="3">一<cp hex="0001"/></target></segment>'
        "<ignorable><source> </source></ignorable>"
        '<segment><source>Three.</source><target order="1">三</target></segment>'
    )
    contents = read("a.xliff", xliff(f"<file><unit>{unit}</unit></file>", version="2.0"))
    assert pairs_in(contents) == [("One two.", "一\1"), ("Three.", "三")]
    assert contents.drafts[1].text == "三\n一\1"


def test_each_original_is_a_run_and_an_untranslated_one_a_document():
    done = xliff_1("<source>Rain.</source><target>雨。</target>")
    contents = read("a.xlf", xliff(done, xliff_1("<source>Snow.</source><target/>")))
    assert [draft.text for draft in contents.drafts] == ["Rain.", "雨。", "Snow."]
    assert (contents.drafts[0].title, len(contents.alignments)) == ("a tale.docx en", 1)


NUMBERS = st.lists(st.integers(0, 7), max_size=3).map(tuple)


@given(st.lists(st.tuples(NUMBERS, NUMBERS), max_size=6))
def test_any_beads_are_put_in_order_and_none_is_torn(rows):
    beads, moves = beads_in_order(disjoint_beads(rows), 8, 8)
    assert [i for bead in beads for i in bead.a] == list(range(8))
    assert [j for bead in beads for j in bead.b] == list(range(8))
    for a, b in filter(all, rows):
        assert any({*a} <= {*bead.a} and {*b} <= {*bead.b} for bead in beads + moves)
    for move in moves:
        assert not any({*move.a} & {*b.a} or {*move.b} & {*b.b} for b in beads if b.a and b.b)


@given(st.permutations(range(8)))
def test_beads_that_only_cross_are_never_joined(order):
    rows = [((i,), (j,)) for i, j in enumerate(order)]
    beads, moves = beads_in_order(disjoint_beads(rows), 8, 8)
    assert sorted((tuple(b.a), tuple(b.b)) for b in beads + moves if b.a and b.b) == rows

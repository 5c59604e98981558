"""Each export, read back by an independent reader and by our own."""

import errno
import json
import os
import sqlite3
from contextlib import closing
from dataclasses import replace

import lxml.etree
import lxml.html
import openpyxl
import pandas as pd
import pytest
from openpyxl.utils.escape import unescape
from translate.storage.tmx import tmxfile

from formats.sample_files import pairs_in, read
from textalign.errors import TextAlignError
from textalign.formats.bitext.pairs import Pair, Side
from textalign.formats.writers import FORMATS, format_for, write_pairs, write_paraphrases
from textalign.model.documents import Document
from textalign.model.spans import Span

AWKWARD = [
    "タブ\tと\n改行",
    '"引用", <b>&amp;</b>',
    "=1+1",
    "'=既に",
    "-行",
    "@人",
    "縦\x0bタブ\u2028𠮷",
    "<r>札</r>",
    "007",
]
TEXTS = list(zip(AWKWARD, reversed(AWKWARD), strict=True))
ON_A_LINE = [(" ".join(a.splitlines()), " ".join(b.splitlines())) for a, b in TEXTS]


def side(id_, translator, texts, number, **more):
    document = Document(
        id=id_,
        collection="",
        title="雨<&>",
        language="ja",
        text="".join(texts),
        metadata={"translator": translator, "licence": "CC0"},
    )
    start = len("".join(texts[:number]))
    span = Span(start, start + len(texts[number]))
    return Side(document, span, range(number, number + 1), **more)


PAIRS = [
    Pair(
        a=side(1, "甲", AWKWARD, n, labels=({"verse": "3"}, {"verse": "4"})),
        b=side(2, "乙", AWKWARD[::-1], n),
        run=1,
        method="lexical",
        scores={"similarity": -0.5},
        row=n + 1,
        shape=(1, 1),
        verdict="correct",
        note="+注\x0b",
    )
    for n in range(len(AWKWARD))
]
GAP = replace(PAIRS[0], b=Side(PAIRS[0].b.document, None))


@pytest.fixture
def written(tmp_path):
    def write(format, pairs=PAIRS, **options):
        [path] = write_pairs(pairs, format, tmp_path / f"pairs.{format}", **options)
        return path

    return write


@pytest.mark.parametrize(("format", "separator"), [("csv", ","), ("tsv", "\t")])
def test_a_delimited_file_is_safe_in_excel(written, format, separator):
    path = written(format)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    table = pd.read_csv(path, sep=separator)
    guarded = ["'" + text if text[0] in "='-@" else text for text in AWKWARD]
    assert list(table.a_text) == guarded
    row = table.iloc[0]
    assert (row.similarity, row.a_label_verse, row.b_translator) == (-0.5, "3, 4", "乙")
    assert (row.note, row.a_licence, row.a_end) == ("'+注\x0b", "CC0", len(AWKWARD[0]))


def test_xlsx_holds_texts_as_strings(written):
    [cells] = openpyxl.load_workbook(written("xlsx")).active.iter_cols(max_col=1, min_row=2)
    assert [unescape(cell.value) for cell in cells] == AWKWARD
    assert {cell.data_type for cell in cells} == {"s"}


def test_xlsx_refuses_to_cut_a_text_short(written):
    with pytest.raises(TextAlignError, match="32,767"):
        written("xlsx", [replace(PAIRS[0], a=side(1, "甲", ["あ" * 40_000], 0))])


def test_json_lines(written):
    path = written("jsonl", [replace(PAIRS[0], links=((Span(0, 2), Span(1, 3)),)), *PAIRS[1:]])
    assert list(pd.read_json(path, lines=True, dtype=False).a_text) == AWKWARD
    records = [json.loads(line) for line in path.read_text().splitlines()]
    assert records[0]["links"] == [[[0, 2], [1, 3]]]


def test_tmx(written):
    path = written("tmx", [*PAIRS, GAP], languages=("ja_jp", "ja-x-otsu"))
    assert [(unit.source, unit.target) for unit in tmxfile.parsefile(str(path)).units] == ON_A_LINE
    root = lxml.etree.parse(path)
    header = root.find("header").attrib
    required = "creationtool creationtoolversion segtype o-tmf adminlang srclang datatype"
    assert set(header) == set(required.split())
    unit = root.find("body/tu")
    assert [child.tag for child in unit] == ["note", *["prop"] * (len(unit) - 3), "tuv", "tuv"]
    assert unit.xpath("tuv/@xml:lang") == [header["srclang"], "ja-x-otsu"] == ["ja-JP", "ja-x-otsu"]
    assert unit.xpath("tuv/prop[@type='x-edition']/text()") == ["雨<&> (甲)", "雨<&> (乙)"]


@pytest.mark.parametrize("format", ["tsv", "csv", "xlsx", "jsonl", "tmx"])
def test_an_export_imports_as_the_same_pairs(written, format):
    other_run = replace(PAIRS[1], run=2)
    path = written(format, [GAP, *PAIRS, other_run])
    contents = read(path.name, path.read_bytes())
    texts = ON_A_LINE if format == "tmx" else [(AWKWARD[0], ""), *TEXTS]
    assert pairs_in(contents) == [*texts, TEXTS[1]]
    assert len(contents.alignments) == 2
    a = contents.drafts[0]
    assert (a.title, a.language, a.metadata) == ("雨<&>", "ja", PAIRS[0].a.document.metadata)
    assert a.units[0].labels == {"verse": "3, 4"}


def test_tmx_has_no_line_breaks_or_indents_and_keeps_control_characters(written):
    texts = ["雨だ。\n　「傘\1は」\n\n　と\n兄", "It rains.\n    Go."]
    path = written("tmx", [replace(PAIRS[0], a=side(1, "甲", texts, 0), b=side(2, "乙", texts, 1))])
    assert pairs_in(read(path.name, path.read_bytes())) == [
        ("雨だ。「傘\1は」と 兄", "It rains. Go.")
    ]


@pytest.mark.parametrize("format", ["csv", "xlsx", "jsonl", "tmx"])
def test_all_metadata_is_exported_whatever_its_name(written, format):
    metadata = {"book": "詩集", "edition": "初版", "id": "x7", "text": "注", "label_a": "1"}
    a = replace(PAIRS[0].a, document=replace(PAIRS[0].a.document, metadata=metadata))
    path = written(format, [replace(PAIRS[0], a=a)])
    assert read(path.name, path.read_bytes()).drafts[0].metadata == metadata


def test_a_small_chance_keeps_its_digits(written):
    path = written("jsonl", [replace(PAIRS[0], scores={"expected": 7.612345678e-13})])
    assert json.loads(path.read_text())["expected"] == 7.61235e-13


def test_parallel_files_have_a_line_a_pair(tmp_path):
    paths = write_pairs([*PAIRS, GAP], "parallel", tmp_path / "pairs.txt")
    assert [path.name for path in paths] == ["pairs.a.txt", "pairs.b.txt"]
    a, b = (path.read_text().splitlines() for path in paths)
    assert a == b[::-1] == [" ".join(text.splitlines()) for text in AWKWARD]


def test_beads_hold_the_rows_of_one_run(written):
    assert written("beads", [GAP, PAIRS[1]]).read_text() == "[0]:[]\n[1]:[1]\n"
    with pytest.raises(TextAlignError, match="one run"):
        written("beads", [PAIRS[0], replace(PAIRS[1], run=2)])
    with pytest.raises(TextAlignError, match="song matches"):
        written("beads", [replace(GAP, a=replace(GAP.a, sentences=range(0)))])


def test_html_escapes_the_texts_and_needs_no_network(written):
    page = lxml.html.parse(written("html", [*PAIRS, GAP]))
    shown = [cell.text_content() for cell in page.xpath("//td[2]")]
    assert shown == [*(b.replace("\x0b", "␋") for _, b in TEXTS), "gap"]
    assert not page.xpath("//td//b | //script | //*[@src or @href]")


def test_standard_output(capsys):
    assert write_pairs(PAIRS, "tsv", None) == []
    assert capsys.readouterr().out.startswith("a_text\tb_text\t")
    for format in ("xlsx", "parallel"):
        with pytest.raises(TextAlignError, match="standard output"):
            write_pairs(PAIRS, format, None)


def test_paraphrases(tmp_path):
    [path] = write_paraphrases([("雨", "あめ", 3)], "xlsx", tmp_path / "words.xlsx")
    assert pd.read_excel(path, engine="openpyxl").to_dict("records") == [
        {"a": "雨", "b": "あめ", "count": 3}
    ]


def test_the_format_follows_the_ending(tmp_path):
    assert format_for(tmp_path / "a.TMX") == "tmx"
    with pytest.raises(TextAlignError, match=r"\.tsv, \.csv"):
        format_for(tmp_path / "a.pdf")


def test_an_export_of_nothing_says_why(written):
    with pytest.raises(TextAlignError, match="tmx holds no gaps"):
        written("tmx", [GAP])


@pytest.mark.parametrize("format", FORMATS)
def test_a_failed_export_leaves_the_old_file_and_nothing_else(format, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "pairs.out").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TextAlignError, match="No space left"):
        write_pairs(PAIRS, format, path)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


@pytest.mark.parametrize("name", ["corpus.db", "corpus.db-wal", "soft", "hard", "other.db"])
def test_no_database_is_replaced(corpus, tmp_path, name):
    corpus.read("SELECT count(*) FROM documents")
    (tmp_path / "soft").symlink_to(corpus.path)
    (tmp_path / "hard").hardlink_to(f"{corpus.path}-wal")
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE kept (x)")
    before = (tmp_path / name).read_bytes()
    with pytest.raises(TextAlignError, match="never replaced"):
        write_pairs(PAIRS, "tsv", tmp_path / name, protect=corpus.path)
    assert (tmp_path / name).read_bytes() == before

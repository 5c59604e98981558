"""Families, tables, sources and figures of the example's lyrics, by command and by library."""

import csv
import json
import re
from xml.etree import ElementTree

import pypdfium2
import pytest

import textalign
from alignments import ROOT
from textalign.operations.findings.families import list_families
from textalign.operations.findings.judging import FamilyReview
from textalign.operations.findings.scan import ReviewedScan
from textalign.operations.ranking import View
from textalign.store.runs import load_run
from textalign_tui.example import copy_example

LYRICS = ROOT / "example/lyrics.jsonl"
FORMULA = "峠の茶屋"


@pytest.fixture
def scan(cli, corpus):
    """Runs `scan --run 1` on the scanned lyrics, and returns its records."""
    cli("import", corpus.path, LYRICS, "--collection", "lyrics")
    cli("scan", corpus.path)

    def run(*arguments):
        output = cli("scan", corpus.path, "--run", 1, "--format", "jsonl", *arguments).stdout
        return [json.loads(line) for line in output.splitlines()]

    return run


@pytest.fixture
def formula(scan, corpus):
    """A review of the one family that has the formula."""
    stored = ReviewedScan(corpus, load_run(corpus, 1))
    review = FamilyReview(corpus, stored.run, "default", [])
    review.show(list_families(stored, View(top=1), "texts").families)
    return review


def cells(scan, *arguments):
    found = scan("--group", "artist", *arguments)
    return {"".join(sorted(r["a"][-1] + r["b"][-1])): r["families"] for r in found}


def labels(path):
    return [text.text for text in ElementTree.parse(path).findall(".//{*}text")]


def test_a_family_has_all_its_texts_in_the_order_of_their_dates(scan, corpus, cli):
    families = scan("--by", "family")
    [family] = [f for f in families if FORMULA in f["members"][0]["text"] and not f["copy"]]
    years = [member["metadata"]["year"] for member in family["members"]]
    assert years == [1921, 1926, 1950, 1991, 2007, 2024]
    assert (family["texts"], family["authors"]) == (6, 4)
    texts = [json.loads(line)["text"] for line in LYRICS.read_text("utf-8").splitlines()]
    for member in family["members"]:
        assert texts[member["id"] - 1][slice(*member["span"])] == member["text"]
    assert [f["copy"] for f in families] == sorted(f["copy"] for f in families)
    assert scan("--by", "family", "--sort", "texts")[0]["members"] == family["members"]
    printed = cli("scan", corpus.path, "--run", 1, "--by", "family", "--sort", "texts", "--top", 1)
    assert printed.stdout.count(FORMULA) == 6


def test_the_table_counts_a_reprinted_borrowing_once_by_artist_or_author(scan, tmp_path):
    assert cells(scan)["BF"] == 1
    by_artist = scan("--group", "artist")
    assert scan("--group", "author") == by_artist
    assert max(record["passages"] for record in by_artist if record["families"] == 1) >= 3
    assert "FF" in cells(scan) and "FF" not in cells(scan, "--different", "author")
    scan("--group", "artist", "-o", path := tmp_path / "table.csv")
    rows = {row["artist"]: row for row in csv.DictReader(path.open(encoding="utf-8-sig"))}
    assert rows["作例B"]["作例F"] == rows["作例F"]["作例B"] == "1" and len(rows) == 6


def test_a_member_that_is_struck_out_leaves_every_finding(scan, formula, cli, corpus, tmp_path):
    formula.strike(0, 3)
    formula.judge(0, "correct")
    family = scan("--by", "family", "--sort", "texts")[0]
    assert (family["verdict"], family["texts"]) == ("correct", 5)
    assert [member["title"] for member in family["struck"]] == ["最終バス"]
    assert "BF" not in cells(scan) and "DF" in cells(scan)
    for by in "pair", "family":
        scan("--by", by, "--svg", figure := tmp_path / "network.svg")
        names = "".join(labels(figure))
        assert "自転車旅行" in names and "最終バス" not in names
    scan("--by", "family", "-o", page := tmp_path / "report.html")
    html = page.read_text("utf-8")
    assert f"<mark>{FORMULA}" in html and "自転車旅行" in html and "最終バス" not in html
    assert html.count("<cite") == html.count("<td lang=")
    assert "Judged scans" in cli("report", corpus.path).stdout
    formula.strike(0, 3)
    family = scan("--by", "family", "--sort", "texts")[0]
    assert (family["verdict"], family["texts"]) == ("correct", 6)


def test_a_scan_has_one_count_of_passages_everywhere(scan, cli, corpus):
    count = sum(len(record["passages"]) for record in scan())
    assert f"{count} passages" in cli("list", corpus.path, "--runs").stdout
    assert f"The run has {count} passages" in cli("scan", corpus.path, "--run", 1).stderr
    assert f"Wrote {count} passages" in cli("export", corpus.path, "--verdict", "all").stderr
    said = cli("scan", corpus.path, "--run", 1, "--by", "family").stderr
    assert re.search(rf"{len(scan('--by', 'family'))} families hold \d+ .* \({count}\)", said)


@pytest.mark.parametrize("shown", [("--by", "pair"), ("--by", "family"), ("--group", "artist")])
def test_a_filter_says_that_a_new_scan_may_find_more(scan, cli, corpus, shown):
    again = "scan", corpus.path, "--run", 1, *shown
    assert "A new scan" not in cli(*again).stderr
    assert "A new scan" in cli(*again, "--where", "artist=作例A").stderr


def test_the_long_alignments_of_the_papers_method_make_no_giant_family(cli, tmp_path):
    copy_example(path := tmp_path / "example.db")
    output = cli("scan", path, "--run", 1, "--by", "family", "--format", "jsonl").stdout
    assert 2 <= max(json.loads(line)["texts"] for line in output.splitlines()) <= 6


def test_each_text_has_its_best_source_or_none(scan, cli, corpus):
    cli("edit", corpus.path, 31, 32, 33, "--set", "collection=old")
    output = cli("scan", corpus.path, "--against", "old", "--sources", "--format", "jsonl").stdout
    sources = {record["a"]: record["b"] for record in map(json.loads, output.splitlines())}
    assert len(sources) == 33
    found = {title for title, source in sources.items() if source}
    assert found == {"最終バス", "自転車旅行", "おばあちゃんの鼻歌"}
    assert sources["最終バス"] == "水車小屋"


def test_figures_are_written_in_each_format_with_whole_labels(scan, cli, corpus, tmp_path):
    cli("edit", corpus.path, 31, 32, 33, "--set", f"artist={(name := '髙橋$x$<b>&とても長い筆名')}")
    for ending in "svg", "pdf", "png":
        scan("--group", "artist", "--figure", tmp_path / f"table.{ending}")
    assert name in labels(tmp_path / "table.svg")
    [page] = pypdfium2.PdfDocument(tmp_path / "table.pdf")
    assert "とても長い筆名" in page.get_textpage().get_text_range()
    assert (tmp_path / "table.png").read_bytes().startswith(b"\x89PNG")
    scan("--group", "artist", "--network", "--figure", tmp_path / "network.svg")
    assert {name, "1", "2"} <= set(labels(tmp_path / "network.svg"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--group singer", "Their fields: artist"),
        ("--sources", "against another"),
        ("--network", "need --group"),
        ("--by family --sort local", "score, texts"),
        ("-o list.html", "names no format"),
        ("--figure network.jpg", "names no format"),
    ],
)
def test_what_cannot_be_given_is_refused_before_scanning(cli, corpus, arguments, cause):
    cli("import", corpus.path, LYRICS)
    assert cause in cli("scan", corpus.path, *arguments.split(), status=1).stderr
    assert cli("list", corpus.path, "--runs", "--format", "jsonl").stdout == ""


def test_a_search_is_sorted_and_exported(scan, cli, corpus, tmp_path):
    query = f"{FORMULA}に灯がともり"
    cli("find", corpus.path, query, "--top", 6, "--sort", "date", "-o", path := tmp_path / "f.csv")
    rows = list(csv.DictReader(path.open(encoding="utf-8-sig")))
    assert [row["b_year"] for row in rows] == ["1921", "1926", "1950", "1991", "2007", "2024"]


def test_the_library_needs_no_corpus(tmp_path):
    songs = [json.loads(line) for line in LYRICS.read_text("utf-8").splitlines()]
    texts, artists = ([song[name] for song in songs] for name in ("text", "artist"))
    found = textalign.families(texts)
    assert [30, 31, 32, 33, 34, 35] in [[m.id for m in family.members] for family in found]
    table = textalign.who_shares(found, texts, artists)
    assert ({"作例B", "作例F"}, 1) in [({r["a"], r["b"]}, r["families"]) for r in table.records()]
    none, source = textalign.sources([texts[1], texts[33]], texts[2:31])
    assert none is None and source.b_id == 28
    textalign.save_figure(table, tmp_path / "table.svg", measure="rate")
    assert "作例F" in labels(tmp_path / "table.svg")
    with pytest.raises(textalign.TextAlignError, match="a group for each"):
        textalign.who_shares(found, texts, artists[1:])

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from textalign.model.documents import Draft
from textalign.store.documents import add_documents
from word_fixtures import add_texts, babble

SHARED = "港の灯りが霧ににじんで、汽笛が遠く響いた"
REWORDED = "港のあかりは霧に滲み、汽笛が遠くでひびく"


@pytest.fixture
def path(corpus):
    texts = [
        f"朝の畑で麦を踏み、雲雀の声を聞きながら\n{SHARED}\n母への手紙を書きかけて眠る",
        f"{REWORDED}\n赤い自転車こいで坂道を下れば、夏休みの宿題なんか忘れてしまう",
        babble(1, 60),
        babble(1, 60),
    ]
    add_texts(corpus, texts, artists=["甲", "乙", "丙", "丙"])
    add_documents(corpus, [Draft(title="<b>&\x0b", text=f"{SHARED} {babble(2, 60)}")], "new")
    return corpus.path


@pytest.fixture
def records(cli, path):
    def run(command, *arguments, **more):
        output = cli(command, path, *arguments, "--format", "jsonl", **more).stdout
        return [json.loads(line) for line in output.splitlines()]

    return run


def pairs(records):
    return [(record["a_id"], record["b_id"]) for record in records]


def test_scan_prints_the_best_first_and_again_from_the_store(records):
    found = records("scan", "--collection", "songs")
    assert pairs(found) == [(3, 4), (1, 2)]
    assert [record["copy"] for record in found] == [True, False]
    assert (found[1]["a"], found[1]["a_text"], found[1]["b_text"]) == (
        "songs 1",
        SHARED,
        REWORDED,
    )
    assert records("scan", "--run", 1) == found
    assert records("scan", "--run", 1, "--copies", "hide") == found[1:]
    assert records("scan", "--run", 1, "--different", "artist") == found[1:]
    assert [partner["id"] for partner in records("scan", "--run", 1, "--partners", "songs 2")] == [
        1
    ]


def test_scan_filters(records):
    assert pairs(records("scan", "--where", "artist=丙")) == [(3, 4)]
    assert (3, 4) not in pairs(records("scan", "--different", "artist"))
    assert sorted(pairs(records("scan", "--against", "new", "--top", 9))) == [
        (1, 5),
        (2, 5),
        (3, 5),
        (4, 5),
    ]


def test_compare_prints_the_papers_table(cli, path, records):
    lines = cli("compare", path, "songs 1", 2).stdout.splitlines()
    assert lines[1].split() == ["港", "港", "✓", "1.000"]
    assert lines[-1].startswith("local score")
    [whole] = records("compare", 1, 2, "--global")
    assert whole["a_span"][0] == whole["b_span"][0] == 0
    [scanned] = [r for r in records("scan") if (r["a_id"], r["b_id"]) == (1, 2)]
    assert records("compare", 1, 2, "--run", 1)[0]["score"] == scanned["passages"][0]["local"]


def test_find_reads_an_argument_or_standard_input(cli, path, records):
    found = records("find", "汽笛が遠くでひびく", "--collection", "songs")
    assert [record["b_id"] for record in found] == [2, 1]
    assert records("find", "-", "--collection", "songs", input="汽笛が遠くでひびく") == found
    assert "汽笛" in cli("find", path, "汽笛").stdout


def test_a_scan_ends_where_chance_begins_unless_told_otherwise(cli, corpus, path, records):
    add_texts(corpus, ["猫は屋根で昼寝をする", "雨が降るから傘をさす"], "more")
    listed, every = records("scan"), records("scan", "--top", 100)
    assert pairs(listed) == pairs(r for r in every if r["expected"] <= 1)
    assert f"{len(every) - len(listed)} weaker matches were cut" in cli("scan", path).stderr
    assert len(records("scan", "--top", len(listed) + 1)) == len(listed) + 1
    assert pairs(records("scan", "--max-expected", listed[1]["expected"] * 1.01)) == pairs(
        listed[:2]
    )
    assert pairs(records("scan", "--min-words", 30)) == [(3, 4)]


def test_a_search_ends_where_chance_begins_but_keeps_its_best(cli, corpus, path, records):
    add_texts(corpus, [babble(3, 5000)], "more")
    query = "赤い自転車こいで坂道を下る"
    assert [record["b_id"] for record in records("find", query)] == [2]
    assert "chance begins" in cli("find", path, query).stderr
    assert len(records("find", query, "--top", 2)) == 2
    [common] = records("find", "ながら")
    assert common["b_id"] == 1 and common["expected"] > 1


def test_figures_are_svg_that_keeps_titles_as_text(cli, path, tmp_path):
    for command in ("compare", path, 1, 5), ("scan", path):
        cli(*command, "--svg", figure := tmp_path / "figure.svg")
        svg = ElementTree.parse(figure).getroot()
        assert any("<b>&" in text.text for text in svg.findall(".//{*}text"))
    assert "never replaced" in cli("scan", path, "--svg", path, status=1).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("scan --collection new", "no two texts"),
        ("scan --different singer", "Their fields: artist"),
        ("scan --where artist=丁", "No document has artist=丁"),
        ("scan --against old", "No collection is named old"),
        ("scan --gap-open -1", "--gap-open"),
        ("scan --gap-open nan", "--gap-open"),
        ("scan --gap-extend 5", "cannot be more than"),
        ("scan --vectors absent.vec", "absent.vec: no such file"),
        ("scan --run 7", "has no run 7"),
        ("scan --run 1 --method paper", "--method cannot change"),
        ("compare 1 2 --vector-key {lemma}", "(--vectors)"),
        ("find 、", "no words"),
    ],
)
def test_refusals(cli, path, arguments, cause):
    command, *rest = arguments.split()
    assert cause in cli(command, path, *rest, status=1).stderr.splitlines()[-1]


def test_listing_matches_imports_nothing_heavy():
    code = (
        "import sys, textalign.store.scans, textalign.operations.scanning;"
        "import textalign.figures.network;"
        "print({'numba', 'torch', 'gensim', 'scipy', 'networkx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"

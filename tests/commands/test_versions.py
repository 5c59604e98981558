"""An original beside all its translations, on the command line."""

import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from alignments import ROOT, store_beads
from textalign.model.documents import Draft
from textalign.model.rows import Bead
from textalign.model.spans import Span
from textalign.review.pivot import LONGEST_ROW, SharedRows, footprints
from textalign.review.workbench import Workbench
from textalign.store.documents import add_documents, load_documents
from versions_fixtures import BEADS, ORIGINAL, store_versions


@pytest.fixture
def benches(corpus):
    return [Workbench(corpus, run, "default") for run in store_versions(corpus)]


@pytest.fixture
def export(corpus, cli):
    def run(format, *more, verdict="all"):
        words = "--pivot", 1, "--verdict", verdict, "--format", format
        return cli("export", corpus.path, *words, *more)

    return run


def test_every_sentence_of_every_version_is_in_one_bead(tmp_path, cli):
    cli("import", path := tmp_path / "tale.db", ROOT / "example/tale.jsonl")
    printed = cli("align", path, 1, 2, 3, "--method", "lexical", "--format", "beads").stdout
    beads = [[json.loads(side) for side in line.split(":")] for line in printed.splitlines()]
    for side in range(3):
        count = len(cli("show", path, side + 1).stdout.splitlines())
        assert [number for bead in beads for number in bead[side]] == list(range(count))
    exported = cli("export", path, "--pivot", 1, "--verdict", "all", "--format", "beads")
    assert exported.stdout == printed


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        ("1", "two or more documents"),
        ("1 2 2", "named twice"),
        ("1 2 3 --b-range 0:2", "only A can have a range"),
        ("1 2 --dry-run", "only to --collections"),
        ("1 --collections x y", "two or more documents"),
    ],
)
def test_what_cannot_be_aligned_is_refused(benches, corpus, cli, words, refusal):
    status = 2 if "--" in refusal or "two or" in refusal else 1
    assert refusal in cli("align", corpus.path, *words.split(), status=status).stderr


def test_rows_end_where_every_versions_pair_ends(benches, export):
    assert export("beads").stdout.splitlines() == BEADS
    row = json.loads(export("jsonl").stdout.splitlines()[1])
    assert [row[f"{letter}_text"] for letter in "abc"] == [
        "A cat cried. A dog barked.",
        "猫が鳴く。犬が吠える。",
        "猫と犬が騒ぎます。",
    ]
    assert (row["b_sentences"], row["c_shape"], row["c_row"]) == ([1, 2], "2:1", 2)


def test_tmx_has_a_unit_for_a_row_with_a_variant_for_each_version(benches, export):
    units = ElementTree.fromstring(export("tmx").stdout_bytes).iter("tu")
    assert [[seg.text for seg in unit.iter("seg")] for unit in units][::2] == [
        ["It rained.", "雨だ。", "雨です。傘です。", "雨ぞ。"],
        ["Day broke.", "朝だ。", "朝です。"],
    ]


@pytest.mark.parametrize("format", ["tmx", "beads"])
def test_a_format_without_verdicts_takes_a_rejected_pair_only_if_asked(benches, export, format):
    benches[0].judge(1, "wrong")
    rejected = {"tmx": "猫が鳴く", "beads": "[1"}[format]
    written = export(format)
    assert "1 marked wrong" in written.stderr
    assert rejected not in written.stdout.replace("[0, 1]", "")
    assert rejected in export(format, "--verdict", "wrong").stdout


def test_beads_never_pass_off_a_pair_that_is_left_out_as_a_gap(benches, export):
    benches[0].judge(1, "wrong")
    written = export("beads")
    assert written.stdout.splitlines() == [BEADS[0], *BEADS[2:]]
    assert "1 row is left out" in written.stderr


def test_the_page_has_names_numbers_and_verdicts(benches, export):
    benches[1].judge(0, "wrong")
    page = export("html").stdout
    assert all(f"translator: {name}" in page for name in "甲乙丙")
    assert "#2 1:1, #3 1:1" in page and "#2 2:1" in page
    assert page.count("<tr><th>") == len(BEADS) + 1 and page.count('class="wrong"') == 1


def test_moved_text_stands_beside_its_original(benches, corpus, export):
    [id_] = add_documents(corpus, [Draft(title="倒", text="猫。犬。朝。雨。", language="ja")])
    beads = [Bead(range(1), range(0))]
    beads += [Bead(range(i + 1, i + 2), range(i, i + 1), 0.5, 0.9) for i in range(3)]
    beads += [Bead(range(4, 4), range(3, 4))]
    moves = [Bead(range(1), range(3, 4), 0.5, 0.8)]
    run = store_beads(corpus, load_documents(corpus, [1, id_]), beads, "lexical", moves)
    lines = export("beads", "--run", 1, "--run", run.id).stdout.splitlines()
    assert lines == ["[0]:[0]:[3]", "[1]:[1]:[0]", "[2]:[2]:[1]", "[3]:[3]:[2]"]


def test_the_versions_follow_a_new_edition_a_merge_and_a_deletion(
    benches, corpus, cli, export, tmp_path
):
    for bench in benches:
        bench.judge(0, "correct")
    (edition := tmp_path / "rain.txt").write_text(ORIGINAL.replace("barked", "howled"), "utf-8")
    cli("revise", corpus.path, 1, edition)
    assert export("beads").stdout.splitlines() == BEADS
    assert "howled" in export("tsv").stdout

    cli("import", other := tmp_path / "other.db", ROOT / "example/tale.jsonl")
    cli("merge", other, corpus.path)
    merged = cli("export", other, "--pivot", "Rain", "--format", "beads")
    assert merged.stdout.splitlines() == BEADS[:1]

    cli("delete", corpus.path, "--run", 2, "--yes")
    assert export("beads", verdict="correct").stdout == "[0]:[0]:[0]\n"


def _pairs(sizes, count):
    """Pairs of these many sentences of the pivot, each of two characters. 0 is an addition."""
    start = 0
    for size in [*sizes, count]:
        end = min(start + size, count)
        if end > start or not size:
            yield Span(2 * start, 2 * end - 1) if size else None
        start = end


@given(st.lists(st.lists(st.integers(0, 3), min_size=30, max_size=40), min_size=1, max_size=6))
def test_each_pair_is_in_one_row_in_order_and_no_row_runs_on(versions):
    columns = [list(_pairs(sizes, 30)) for sizes in versions]
    shared = SharedRows([footprints(pairs) for pairs in columns])
    for k, pairs in enumerate(columns):
        held = [shared.pairs_in(row, k) for row in range(len(shared))]
        assert [index for row in held for index in row] == list(range(len(pairs)))
        assert max(sum(bool(pairs[index]) for index in row) for row in held) <= LONGEST_ROW

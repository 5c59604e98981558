import json

import pytest

from alignments import ROOT


@pytest.fixture
def tale(tmp_path, cli):
    cli("import", path := tmp_path / "tale.db", ROOT / "example/tale.jsonl")
    return path


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_beads_number_the_sentences_that_show_prints(tale, cli):
    beads = [
        [json.loads(side) for side in line.split(":")]
        for line in cli("align", tale, 2, 3, "--format", "beads").stdout.splitlines()
    ]
    for side, document in enumerate((2, 3)):
        count = len(cli("show", tale, document).stdout.splitlines())
        assert [number for bead in beads for number in bead[side]] == list(range(count))


def test_the_default_beats_the_paper_on_the_example(tale, cli):
    cli("align", tale, "鐘を直す女", "霧の町の鐘")
    cli("align", tale, 2, 3, "--method", "dtw-merge")
    gold = ROOT / "example/tale.beads"
    default, paper = records(cli("report", tale, "--gold", gold, "--format", "jsonl"))
    assert (default["method"], paper["method"]) == ("lexical", "dtw-merge jaccard")
    assert default["lax"]["f1"] >= default["strict"]["f1"] > max(paper["strict"]["f1"], 0.85)


def test_a_reference_for_other_sentences_is_refused(tale, cli):
    cli("align", tale, 2, 3, "--split", "line")
    refusal = cli("report", tale, "--gold", ROOT / "example/tale.beads", status=1)
    assert "does not fit" in refusal.stderr


def test_a_range_keeps_the_documents_numbers(tale, cli):
    rows = records(
        cli("align", tale, 2, 3, "--a-range", "4:9", "--b-range", "4:10", "--format", "jsonl")
    )
    assert [number for row in rows for number in row["a_sentences"]] == [4, 5, 6, 7, 8]
    assert rows[0]["a_text"].startswith(cli("show", tale, 2).stdout.splitlines()[4])


def test_all_distances_make_four_runs_and_one_line_of_the_report(tale, cli, small_model):
    ranges = ["--a-range", ":6", "--b-range", ":7"]
    cli(
        "align",
        tale,
        2,
        3,
        "--method",
        "dtw-merge",
        "--distance",
        "all",
        "--model",
        small_model,
        *ranges,
    )
    _, header, line, *_ = cli("report", tale).stdout.splitlines()
    assert all(name in header for name in ("length", "jaccard", "wordvec", "sbert"))
    assert "6 : 7" in line


def test_auto_is_neural_across_languages(tale, cli, small_model):
    result = cli("align", tale, 1, 2, "--model", small_model, "--format", "jsonl")
    [row] = [row for row in records(result) if row["a_text"].startswith("One autumn morning")]
    assert row["method"] == "neural" and "秋の朝" in row["b_text"]


def test_unrelated_texts_are_called_so(tale, cli, tmp_path):
    songs = (ROOT / "example/lyrics.jsonl").read_text("utf-8").splitlines()[:5]
    (tmp_path / "songs.txt").write_text("\n".join(json.loads(s)["text"] for s in songs), "utf-8")
    cli("import", tale, tmp_path / "songs.txt")
    assert "do not seem to correspond" in cli("align", tale, 2, "songs").stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([2, 9], "no document with the id, title or file 9"),
        ([2, 3, "--a-range", "9"], "9 is not a range"),
        ([2, 3, "--b-range", "500:600"], "holds no sentence"),
        ([2, 3, "--method", "lexical", "--distance", "length"], "only to the method dtw-merge"),
        ([2, 3, "--model", "./no/such/model"], "no/such/model"),
    ],
)
def test_a_refusal_stores_nothing(tale, cli, arguments, cause):
    assert cause in cli("align", tale, *arguments, status=1).stderr.splitlines()[-1]
    assert cli("list", tale, "--runs", "--format", "jsonl").stdout == ""


def test_a_wrong_option_is_one_line(tale, cli):
    [line] = cli("align", tale, 2, 3, "--method", "magic", status=2).stderr.splitlines()
    assert "--method" in line

import json

import pytest

from alignments import store_documents, store_run
from textalign.review import edits
from textalign.review.workbench import Workbench


@pytest.fixture
def export(corpus, cli):
    def run(*options):
        lines = cli("export", corpus.path, "--format", "jsonl", *options).stdout.splitlines()
        return [json.loads(line) for line in lines]

    return run


def texts(records):
    return [record["a_text"] for record in records]


def test_by_default_the_two_sided_pairs_marked_correct(bench, export):
    for index, verdict in enumerate(["correct", "wrong", "coarse", "correct"]):
        bench.judge(index, verdict)
    bench.annotate(0, "良い")
    [record] = export()
    assert (
        record | {"b_text": "雨になった。", "note": "良い", "a_end": 6, "confidence": 0.99}
        == record
    )
    assert texts(export("--verdict", "wrong", "--verdict", "coarse")) == [
        "傘がない。",
        "猫が鳴いた。犬も吠えた。",
    ]
    assert texts(export("--gaps")) == ["雨が降った。", ""]
    assert len(export("--verdict", "unreviewed")) == 2


def test_corrected_rows_are_exported_and_numbered(bench, export, cli):
    bench.correct(edits.split(bench.rows, 5, 1, 1))
    bench.judge(6, "correct")
    assert texts(export("--min-confidence", "0.9")) == ["電車が来た。"]
    beads = cli("export", bench.corpus.path, "--verdict", "all", "--format", "beads").stdout
    assert beads.splitlines()[2:] == ["[2, 3]:[2]", "[]:[3]", "[4]:[4]", "[5]:[5]", "[6]:[6]"]


def test_a_pair_that_two_runs_have_is_written_once(bench, export):
    store_run(bench.corpus, bench.documents)
    bench.judge(0, "correct")
    assert len(export()) == len(export("--run", 2)) == 1


def test_what_can_be_left_out_on_request(corpus, export):
    documents = store_documents(corpus, "はい。はい。ＡＢ。雨。", "ええ。ええ。AB。雪。")
    bench = Workbench(corpus, store_run(corpus, documents, [(1, 1)] * 4, [1, 1, 1, 0.5]), "default")
    bench.judge(0, "correct")
    bench.accept(range(4))
    assert texts(export("--skip-bulk")) == ["はい。"]
    assert texts(export("--skip-identical")) == ["はい。", "はい。", "雨。"]
    assert texts(export("--skip-repeats")) == ["はい。", "ＡＢ。", "雨。"]
    assert texts(export("--min-confidence", "0.9")) == ["はい。", "はい。", "ＡＢ。"]


def test_pairs_on_which_reviewers_conflict_are_left_out(bench, export, cli):
    other = Workbench(bench.corpus, bench.run, "other")
    for index in (0, 1, 2):
        bench.judge(index, "correct")
    other.judge(0, "correct")
    other.judge(1, "wrong")
    other.correct(edits.merge(other.rows, 2))
    other.judge(2, "correct")
    assert texts(export()) == ["雨が降った。"]
    assert "on which reviewers conflict" in cli("export", bench.corpus.path).stderr
    assert len(export("--reviewer", "default")) == 3
    assert export("--reviewer", "other")[1]["b_text"].endswith("（訳注。）")


def test_an_empty_export_says_why_and_writes_nothing(bench, cli, tmp_path):
    bench.judge(0, "wrong")
    refusal = cli("export", bench.corpus.path, "-o", tmp_path / "out.tsv", status=1).stderr
    assert "5 unreviewed, 1 marked wrong" in refusal
    assert not (tmp_path / "out.tsv").exists()


def test_the_corpus_is_never_replaced(bench, cli, export):
    bench.judge(0, "correct")
    cli("export", bench.corpus.path, "--format", "tsv", "-o", bench.corpus.path, status=1)
    assert len(export()) == 1


def test_links_and_paraphrases(corpus, export):
    documents = store_documents(
        corpus, "老婆が鐘を直した。老婆が笑う。", "おばあさんが鐘を直した。おばあさんが笑う。"
    )
    Workbench(corpus, store_run(corpus, documents, [(1, 1)] * 2), "default").accept([0, 1])
    record = export("--links")[0]
    linked = [
        (record["a_text"][slice(*a)], record["b_text"][slice(*b)]) for a, b in record["links"]
    ]
    assert ("鐘", "鐘") in linked
    assert export("--paraphrases") == [{"a": "老婆", "b": "おばあさん", "count": 2}]


def test_labels_of_a_tables_rows_reach_the_export(corpus, cli, export, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.tsv").write_text(
            "verse\ttext\n1\t雨が降った。\n2\t猫が鳴いた。\n", "utf-8"
        )
        cli("import", corpus.path, tmp_path / f"{name}.tsv", "--as-document")
    cli("align", corpus.path, 1, 2)
    assert [record["b_label_verse"] for record in export("--verdict", "all")] == ["1", "2"]

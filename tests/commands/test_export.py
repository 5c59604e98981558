import json

import lxml.html
import pytest

from alignments import store_documents, store_run
from textalign.model.spans import Span
from textalign.model.steps import Change
from textalign.model.structure import Ruby, Structure
from textalign.model.verdicts import DECISION, UNJUDGED, Judgement
from textalign.review import edits
from textalign.review.workbench import Workbench
from textalign.store.verdicts import save_verdicts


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


def test_a_decision_settles_a_conflict(bench, export):
    bench.judge(0, "correct")
    Workbench(bench.corpus, bench.run, "other").judge(0, "wrong")
    save_verdicts(bench.corpus, DECISION, [Change(bench.keys[0], UNJUDGED, Judgement("coarse"))])
    assert texts(export("--verdict", "coarse")) == ["雨が降った。"]
    assert texts(export("--verdict", "wrong", "--reviewer", "other")) == ["雨が降った。"]


@pytest.mark.parametrize(
    ("name", "written", "rejected"),
    [
        ("p.tmx", "p.tmx", "傘がない"),
        ("p.txt", "p.a.txt", "傘がない"),
        ("p.beads", "p.beads", "[1]:[1]"),
    ],
)
def test_a_rejected_pair_must_be_asked_for_where_no_verdict_shows(
    bench, cli, tmp_path, name, written, rejected
):
    bench.judge(1, "wrong")
    command = ["export", bench.corpus.path, "-o", tmp_path / name, "--verdict", "all"]
    assert "1 marked wrong" in cli(*command).stderr
    assert rejected not in (tmp_path / written).read_text("utf-8")
    cli(*command, "--verdict", "wrong")
    assert rejected in (tmp_path / written).read_text("utf-8")


def test_beads_keep_their_numbers_when_sentences_are_cut_or_joined(bench, cli, tmp_path):
    def beads():
        cli("export", bench.corpus.path, "--verdict", "all", "-o", tmp_path / "p.beads")
        return (tmp_path / "p.beads").read_text().split("\n")

    before = beads()
    bench.correct(edits.split_sentence(bench.rows, 0, 0, 2, bench.documents[0].text))
    bench.correct(edits.join_sentences(bench.rows, 2, 0, 0))
    assert beads() == before
    # The two parts of the cut sentence go to different rows, which the file cannot tell apart.
    bench.correct(edits.move(bench.rows, 0, 0, down=True))
    assert beads() == ["[0, 1]:[0, 1]", *before[2:]]
    assert (tmp_path / "p.beads.a.txt").read_text("utf-8").split()[:2] == [
        "雨が降った。",
        "傘がない。",
    ]


def test_the_texts_beside_the_beads_of_a_range_are_whole(corpus, cli, tmp_path):
    a, _ = store_documents(corpus)
    cli("align", corpus.path, 1, 2, "--a-range", "4:6", "--b-range", "4:6")
    cli("export", corpus.path, "--verdict", "all", "-o", tmp_path / "p.beads")
    assert (tmp_path / "p.beads").read_text().startswith("[4")
    assert (tmp_path / "p.beads.a.txt").read_text("utf-8") == a.text.replace("。", "。\n")


@pytest.fixture
def moved(corpus):
    """The first sentence of A has its partner at the end of B."""
    documents = store_documents(corpus, "一。二。三。四。", "弐。参、肆。壱。")
    run = store_run(corpus, documents, [(1, 0), (1, 1), (2, 1), (0, 1)])
    bench = Workbench(corpus, run, "default")
    bench.correct(edits.link(bench.rows, 0, 3))
    bench.judge(0, "correct")
    bench.judge(1, "wrong")
    bench.annotate(1, "=違う\n二行目")
    bench.accept([2])
    return bench


def test_moved_text_is_one_pair_with_its_numbers(moved, export):
    names = ["b_text", "row", "shape", "moved", "a_sentences", "b_sentences"]
    assert [[record[name] for name in names] for record in export("--gaps")] == [
        ["壱。", 1, "1:1", True, [0], [2]],
        ["参、肆。", 3, "2:1", False, [2, 3], [1]],
    ]


def exported_again(cli, db, *files):
    cli("import", db, *files)
    lines = cli("export", db, "--verdict", "all", "--gaps", "--format", "jsonl").stdout
    return [json.loads(line) for line in lines.splitlines()]


@pytest.mark.parametrize("ending", ["tsv", "csv", "xlsx", "jsonl", "tmx"])
def test_an_import_brings_back_verdicts_notes_and_moves(moved, export, cli, tmp_path, ending):
    everything = ["--verdict", "all", "--verdict", "wrong"]
    cli("export", moved.corpus.path, *everything, "-o", path := tmp_path / f"p.{ending}")
    names = ["a_text", "b_text", "verdict", "bulk", "note", "moved", "confidence"]
    assert [[r.get(n) for n in names] for r in exported_again(cli, tmp_path / "new.db", path)] == [
        [record.get(name) for name in names] for record in export(*everything)
    ]


def test_an_export_that_was_sorted_and_judged_in_a_spreadsheet(bench, cli, tmp_path):
    cli("export", bench.corpus.path, "--verdict", "all", "-o", path := tmp_path / "p.csv")
    cli("import", tmp_path / "new.db", path)
    header, first, *rest = path.read_text("utf-8-sig").splitlines()
    path.write_text("\n".join([header, *rest, first.replace("。,,", "。,Wrong,")]), "utf-8")
    records = exported_again(cli, tmp_path / "new.db", path)[5:]
    assert (records[0]["a_text"], records[0]["verdict"]) == ("雨が降った。", "wrong")
    assert not any(record["moved"] for record in records)
    path.write_text("\n".join([header, first.replace("。,,", "。,good,")]), "utf-8")
    assert '"good" is not a verdict' in cli("import", tmp_path / "new.db", path, status=1).stderr


def test_beads_that_cross_come_back_as_moved_rows(moved, cli, tmp_path):
    moved.judge(1, "correct")
    cli("export", moved.corpus.path, "-o", path := tmp_path / "p.beads")
    assert path.read_text() == "[0]:[2]\n[1]:[0]\n[2, 3]:[1]\n"
    records = exported_again(cli, tmp_path / "new.db", f"{path}.a.txt", f"{path}.b.txt", path)
    assert [(r["b_text"], r["moved"]) for r in records] == [
        ("壱。", True),
        ("弐。", False),
        ("参、肆。", False),
    ]


def page(cli, corpus):
    html = cli("export", corpus.path, "--verdict", "all", "--format", "html").stdout
    return lxml.html.fromstring(html)


def test_a_page_has_row_numbers_translators_ruby_and_the_differing_words(corpus, cli):
    documents = store_documents(
        corpus,
        "老婆が鐘を直した。",
        "老婆が鐘を壊した。",
        metadata={"translator": "訳者名"},
        structure=Structure(ruby=(Ruby(Span(5, 6), "<よみ>"),)),
    )
    store_run(corpus, documents, [(1, 1)])
    root = page(cli, corpus)
    assert root.xpath("//tbody//th//text()") == ["1", "1:1"]
    assert "訳者名" in root.xpath("string(//thead)")
    assert root.xpath("//mark/text()") == ["直", "し", "壊", "し"]
    assert root.xpath("//ruby//text()") == ["直", "<よみ>", "壊", "<よみ>"]


def test_a_scan_is_one_page_with_the_shared_words_marked(corpus, cli):
    shared = "月の兎が餅をつく 遠い山から風が吹く"
    store_documents(corpus, f"朝\n{shared}\n犬", f"夕方\n{shared}\n猫", metadata={"book": "歌集"})
    cli("scan", corpus.path)
    root = page(cli, corpus)
    assert root.xpath("//cite/text()") == ["甲", "乙"]
    assert root.xpath("//mark/text()") == [shared] * 2
    assert "book: 歌集" in root.xpath("string(//td)")


def test_a_decision_for_a_row_that_the_other_reviewer_took_apart(bench, export):
    bench.judge(2, "correct")
    bench.judge(4, "correct")
    other = Workbench(bench.corpus, bench.run, "other")
    other.correct(edits.split(other.rows, 2, 1, 1))
    assert texts(export()) == ["夜が明けた。"]
    save_verdicts(bench.corpus, DECISION, [Change(bench.keys[2], UNJUDGED, Judgement("correct"))])
    assert texts(export()) == ["猫が鳴いた。犬も吠えた。", "夜が明けた。"]


def test_links_between_japanese_and_english(corpus, export, cli, tmp_path):
    (path := tmp_path / "pairs.tsv").write_text(
        "ja\ten\n猫が川を見た。\tThe cat saw the river.\n犬だ。\t\n", "utf-8"
    )
    cli("import", corpus.path, path)
    pair, gap = export("--verdict", "all", "--links", "--gaps")
    linked = {(pair["a_text"][slice(*a)], pair["b_text"][slice(*b)]) for a, b in pair["links"]}
    assert {("猫", "cat"), ("川", "river")} <= linked
    assert gap["links"] == []


def test_a_scan_exports_the_passages_that_its_run_counts(corpus, cli, export):
    shared = "月の兎が餅をつく 遠い山から風が吹く"
    store_documents(corpus, f"朝\n{shared}\n犬", f"夕方\n{shared}\n猫")
    cli("scan", corpus.path)
    with corpus.writing() as db:  # As for two long texts.
        db.execute("UPDATE matches SET global_score = NULL")
    records = export("--verdict", "all")
    listed = json.loads(cli("list", corpus.path, "--runs", "--format", "jsonl").stdout)
    assert len(records) == listed["size"] == 1
    assert "global" not in records[0] and records[0]["expected"] > 0

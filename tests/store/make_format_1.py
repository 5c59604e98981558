"""Makes the format 1 corpus beside this file, and a record of all that its release showed of it.

It is run once, by that release and not by today's code:

    git worktree add ../release 92b8688
    PYTHONPATH=../release/core:../release/tui python tests/store/make_format_1.py
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from textalign.review.verdicts import key_of

import textalign
from textalign.operations.aligning import align_documents
from textalign.operations.importing import ImportOptions, read_sources, store_sources
from textalign.operations.scanning import scan_corpus
from textalign.progress import Progress
from textalign.review import edits
from textalign.review.realign import Pin, plan_realignment
from textalign.review.route import LEAST_SURE, Route
from textalign.review.session import Review
from textalign.review.workbench import Workbench
from textalign.sentences.options import AlignOptions
from textalign.store.corpus import FORMAT_VERSION, Corpus
from textalign.store.documents import delete_documents, document_ids, load_documents
from textalign.store.scans import load_matches
from textalign.words.options import ScanOptions

HERE = Path(__file__).parent
EXAMPLE = Path(textalign.__file__).parents[2] / "example"


def review_rows(corpus, run, dtw):
    bench = Workbench(corpus, run, "default")
    bench.judge(0, "correct")
    bench.annotate(1, "要確認")
    bench.correct(edits.merge(bench.rows, 2))
    bench.correct(edits.join_sentences(bench.rows, 2, 1, 0))
    text = bench.documents[0].text
    bench.correct(edits.split_sentence(bench.rows, 4, 0, bench.rows[4].a[0].start + 3, text))
    pin = Pin(bench.rows[20].a[0], bench.rows[21].b[0])
    bench.correct(plan_realignment(bench, 20, pin).compute(None, Progress()), inspected=False)
    bench.accept(range(8, 12))
    bench.judge(12, "coarse")
    bench.correct(edits.merge(bench.rows, 14))
    bench.travel(undo=True)
    bench.travel(undo=True)
    Route(bench).sample(10)
    bench.history.set_place({"row": 7, "order": LEAST_SURE, "other_run": None})
    other = Workbench(corpus, run, "上田")
    other.judge(0, "wrong")
    other.judge(3, "unsure")
    cells = Workbench(corpus, dtw, "上田")
    cells.judge(1, "correct")
    cells.group()


def history(corpus, run, reviewer):
    """The rows and verdicts with every step redone, and then after undoing each."""
    bench = Workbench(corpus, run, reviewer)
    applied = bench.history.applied()
    while bench.history.step(bench.history.applied()):
        bench.travel(undo=False)
    states = []
    while True:
        rows = [[row.a, row.b] for row in bench.rows]
        states.append([rows, sorted([key, *j] for key, j in bench.judgements.items())])
        if not bench.history.applied():
            return {"run": run.id, "reviewer": reviewer, "applied": applied, "states": states}
        bench.travel(undo=True)


def build(corpus, folder):
    progress = Progress()
    (verses := folder / "verses.tsv").write_text("verse\ttext\n1\t雨だ。\n2\t傘がない。\n", "utf-8")
    (spare := folder / "spare.txt").write_text("消す。", "utf-8")
    for path, options in (
        (EXAMPLE / "tale.jsonl", ImportOptions(collection="tale")),
        (EXAMPLE / "lyrics.jsonl", ImportOptions(collection="lyrics", split="line")),
        (verses, ImportOptions(collection="verses", as_document=True)),
        (spare, ImportOptions(collection="spare")),
    ):
        store_sources(corpus, read_sources([path], options, progress), options, progress)
    delete_documents(corpus, document_ids(corpus, "spare"))
    _, plain, polite = load_documents(corpus, document_ids(corpus, "tale"))
    [run] = align_documents(corpus, plain, polite, AlignOptions(), progress)
    [dtw] = align_documents(corpus, plain, polite, AlignOptions(distance="length"), progress)
    review_rows(corpus, run, dtw)
    scan = scan_corpus(corpus, ScanOptions(collection="lyrics", top=10), progress)
    matches = load_matches(corpus, scan.id)
    keys = [key_of(m.a_id, m.a_span, m.b_id, m.b_span) for m in matches]
    review = Review(corpus, scan, "default", keys)
    review.judge(0, "correct")
    view = {"Sort": "local", "Near-copies": "hide", "Different": "artist", "Where": ""}
    review.history.set_place({"row": 2, "view": view})
    with corpus.writing() as db:
        # The digests stand for paths on the machine that made it.
        db.execute("UPDATE documents SET source_digest = NULL")
    (fixture := HERE / "format_1.sqlite").unlink(missing_ok=True)
    corpus.read("VACUUM INTO ?", [str(fixture)])
    return {
        "passages": [[m.a_id, m.b_id, m.score, m.expected, m.passages] for m in matches],
        "history": history(corpus, run, "default"),
    }


if __name__ == "__main__":
    assert FORMAT_VERSION == 1
    with TemporaryDirectory() as folder, Corpus(Path(folder, "c.db"), create=True) as corpus:
        shown = json.dumps(build(corpus, Path(folder)), ensure_ascii=False, separators=(",", ":"))
    (HERE / "format_1.json").write_text(shown + "\n", "utf-8")

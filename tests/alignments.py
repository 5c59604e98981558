"""Stored runs whose rows a test lays down, so that it does not depend on what an engine finds."""

from pathlib import Path

from textalign.model.documents import Draft
from textalign.model.rows import Bead
from textalign.model.runs import AlignmentRun
from textalign.store.alignments import Alignment, add_alignment
from textalign.store.documents import add_documents, load_documents
from textalign.text.split import sentences_of

ROOT = Path(__file__).parents[1]

A = "雨が降った。傘がない。猫が鳴いた。犬も吠えた。夜が明けた。駅へ走った。電車が来た。"
B = "雨になった。傘はない。猫が鳴き、犬も吠えた。（訳注。）朝になった。駅まで走る。電車だ。"
SHAPES = [(1, 1), (1, 1), (2, 1), (0, 1), (1, 1), (2, 2)]
CONFIDENCES = [0.99, 0.97, 0.6, 0.8, 0.96, 0.4]


def store_documents(corpus, a=A, b=B, titles=("甲", "乙"), **fields):
    fields = {"language": "ja"} | fields
    drafts = [Draft(title=t, text=x, **fields) for t, x in zip(titles, (a, b), strict=True)]
    return load_documents(corpus, add_documents(corpus, drafts))


def store_run(corpus, documents, shapes=SHAPES, confidences=None, method="lexical"):
    confidences = confidences or (CONFIDENCES if shapes is SHAPES else [0.9] * len(shapes))
    beads, i, j = [], 0, 0
    for (m, n), confidence in zip(shapes, confidences, strict=True):
        beads.append(Bead(range(i, i + m), range(j, j + n), 0.5 if m and n else None, confidence))
        i, j = i + m, j + n
    return store_beads(corpus, documents, beads, method)


def store_moved_run(corpus):
    """Four sentences, of which A's first is B's last. The rows are 1:0, 1:1, 1:1, 1:1 and 0:1."""
    documents = store_documents(
        corpus, "春だ。夏だ。秋だ。冬だ。", "夏です。秋です。冬です。春です。"
    )
    beads = [Bead(range(1), range(0), None, 0.1)]
    beads += [Bead(range(i + 1, i + 2), range(i, i + 1), 0.5, 0.9) for i in range(3)]
    beads += [Bead(range(4, 4), range(3, 4), None, 0.1)]
    return store_beads(corpus, documents, beads, "lexical", [Bead(range(1), range(3, 4), 0.5, 0.8)])


def store_beads(corpus, documents, beads, method, moves=()):
    a, b = documents
    run = AlignmentRun(
        name=f"{a.title} ↔ {b.title}",
        method=method,
        a_id=a.id,
        b_id=b.id,
        settings={},
        summary={},
    )
    alignment = Alignment(sentences_of(a), sentences_of(b), beads, moves=moves)
    return add_alignment(corpus, run, alignment)


def store_long_run(corpus, rows):
    a, b = ("".join(f"{word}{n}番。" for n in range(rows)) for word in ("甲の", "乙の"))
    return store_run(corpus, store_documents(corpus, a, b), [(1, 1)] * rows)


def shapes(bench):
    return [(len(row.a), len(row.b)) for row in bench.rows]


def texts(bench):
    """The words of each row's two sides."""
    return [
        tuple(
            span.of(d.text) if span else ""
            for span, d in zip(row.extent, bench.documents, strict=True)
        )
        for row in bench.rows
    ]


def verdicts(bench):
    return [bench.judgement(index).verdict for index in range(len(bench.keys))]


def engine_verdicts(bench):
    return [bench.judgement_of(key).verdict for key in bench.engine_keys]


def dump(corpus):
    return list(corpus.connection.iterdump())

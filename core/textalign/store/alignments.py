"""The sentences and rows of a sentence run, as the engine gave them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from textalign.model.rows import Bead
from textalign.model.spans import Span
from textalign.store.corpus import Corpus
from textalign.store.runs import Run, add_run


@dataclass(frozen=True)
class Alignment:
    """Beads number the sentences `a` and `b`, which are only those of the aligned range."""

    a: Sequence[Span]
    b: Sequence[Span]
    beads: Sequence[Bead]
    first: tuple[int, int] = (0, 0)
    """How many of each document's sentences come before the range."""


def add_alignment(corpus: Corpus, run: Run, alignment: Alignment) -> Run:
    a_first, b_first = alignment.first
    with corpus.writing() as db:
        run = add_run(corpus, replace(run, size=len(alignment.beads)))
        for side, spans, first in (("a", alignment.a, a_first), ("b", alignment.b, b_first)):
            db.executemany(
                "INSERT INTO sentences VALUES (?, ?, ?, ?, ?)",
                ((run.id, side, number, *span) for number, span in enumerate(spans, first)),
            )
        db.executemany(
            "INSERT INTO rows VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                (run.id, position, a.start + a_first, len(a), b.start + b_first, len(b), *scores)
                for position, (a, b, *scores) in enumerate(alignment.beads)
            ),
        )
    return run


def load_alignment(corpus: Corpus, run_id: int) -> Alignment:
    def sentences(side: str) -> tuple[list[Span], int]:
        found = corpus.read(
            "SELECT start, end, number FROM sentences WHERE run_id = ? AND side = ?"
            " ORDER BY number",
            [run_id, side],
        )
        return [Span(start, end) for start, end, _ in found], found[0][2] if found else 0

    (a, a_first), (b, b_first) = sentences("a"), sentences("b")
    found = corpus.read(
        "SELECT a_first - ?, a_count, b_first - ?, b_count, similarity, confidence FROM rows"
        " WHERE run_id = ? ORDER BY position",
        [a_first, b_first, run_id],
    )
    beads = [
        Bead(range(i, i + m), range(j, j + n), similarity, confidence)
        for i, m, j, n, similarity, confidence in found
    ]
    return Alignment(a, b, beads, (a_first, b_first))

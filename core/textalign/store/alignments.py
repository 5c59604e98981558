"""The sentences and rows of an alignment, as the engine gave them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from textalign.model.rows import Bead, Row, beads_of, links_of, rows_of
from textalign.model.runs import AlignmentRun
from textalign.model.spans import Span
from textalign.store.corpus import Corpus
from textalign.store.runs import add_run, update_run


@dataclass(frozen=True)
class Alignment:
    """Beads number the sentences `a` and `b`, which are only those of the aligned range."""

    a: Sequence[Span]
    b: Sequence[Span]
    beads: Sequence[Bead]
    first: tuple[int, int] = (0, 0)
    """How many of each document's sentences come before the range."""
    moves: Sequence[Bead] = ()
    """Pairs of sentences that changed places. Among `beads` those sentences are gaps."""

    def rows(self) -> list[Row]:
        return rows_of(self.beads, self.a, self.b, self.moves)


def add_alignment(corpus: Corpus, run: AlignmentRun, alignment: Alignment) -> AlignmentRun:
    with corpus.writing():
        return replace_alignment(corpus, add_run(corpus, run), alignment)


def replace_alignment(corpus: Corpus, run: AlignmentRun, alignment: Alignment) -> AlignmentRun:
    """Give a stored run these sentences and rows, in place of any that it has."""
    a_first, b_first = alignment.first
    rows = alignment.rows() if alignment.moves else []
    beads = beads_of(rows) or alignment.beads
    run = replace(run, size=len(beads))
    with corpus.writing():
        update_run(corpus, run)
        for table in ("sentences", "rows", "links"):
            corpus.db.table(table).delete_where("run_id = ?", [run.id])
        for side, spans, first in (("a", alignment.a, a_first), ("b", alignment.b, b_first)):
            corpus.insert(
                "sentences (run_id, side, number, start, end)",
                ((run.id, side, number, *span) for number, span in enumerate(spans, first)),
            )
        corpus.insert(
            "rows (run_id, position, a_first, a_count, b_first, b_count, similarity, confidence)",
            (
                (run.id, position, a.start + a_first, len(a), b.start + b_first, len(b), *scores)
                for position, (a, b, *scores) in enumerate(beads)
            ),
        )
        corpus.insert(
            "links (run_id, a_position, b_position)",
            ((run.id, *link) for link in links_of(rows).items()),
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

    with corpus.reading():
        (a, a_first), (b, b_first) = sentences("a"), sentences("b")
        found = corpus.read(
            "SELECT a_first - ?, a_count, b_first - ?, b_count, similarity, confidence FROM rows"
            " WHERE run_id = ? ORDER BY position",
            [a_first, b_first, run_id],
        )
        links = corpus.read("SELECT a_position, b_position FROM links WHERE run_id = ?", [run_id])
    beads = [
        Bead(range(i, i + m), range(j, j + n), similarity, confidence)
        for i, m, j, n, similarity, confidence in found
    ]
    moves = [beads[in_a]._replace(b=beads[in_b].b) for in_a, in_b in links]
    return Alignment(a, b, beads, (a_first, b_first), moves)

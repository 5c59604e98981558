"""How far a review gets for the rows it reads: `python benchmarks/reviewer.py DATA_FOLDER`.

A simulated reviewer who knows the reference goes through each lexical run of ja-ja, made with
weights fitted without that work. A right row is confirmed. A wrong one is merged with the fewest
neighbours that make up whole reference rows, split as the reference has them, and confirmed; all
those neighbours count as seen.
"""

import sys
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))

from accuracy import held_out
from aligner_data import Work
from fit_aligner import School
from textalign.formats.bitext.beads import Numbers
from textalign.model.documents import Draft
from textalign.model.rows import SIDES, Bead, beads_of
from textalign.model.runs import AlignmentRun
from textalign.review import edits
from textalign.review.reference import Counts, comparable, count_matches, pool
from textalign.review.route import LEAST_SURE, READING, Route
from textalign.review.workbench import Workbench
from textalign.store.alignments import Alignment, add_alignment
from textalign.store.corpus import Corpus
from textalign.store.documents import add_documents
from textalign.text.split import sentences_of

SHARES = (0, 0.1, 0.2, 0.3, 0.4, 0.6, 0.8, 1)
Curve = list[tuple[float, Counts]]


def stored(corpus: Corpus, work: Work, beads: list[Bead]) -> AlignmentRun:
    a, b = (Draft(title=work.name, text="\n".join(text), split="line") for text in work.texts)
    a_id, b_id = add_documents(corpus, [a, b])
    run = AlignmentRun(name="", method="", a_id=a_id, b_id=b_id, settings={}, summary={})
    return add_alignment(corpus, run, Alignment(sentences_of(a), sentences_of(b), beads))


def numbers(bench: Workbench) -> list[Numbers]:
    return [(tuple(bead.a), tuple(bead.b)) for bead in beads_of(bench.rows)]


def mend(bench: Workbench, index: int, reference: list[Numbers]) -> range:
    """Correct and confirm a row. Returns the rows, as they were, that this took in."""
    rows, start, stop = numbers(bench), index, index + 1
    while True:
        a, b = ({n for row in rows[start:stop] for n in row[side]} for side in SIDES)
        wanted = [(i, j) for i, j in reference if a & {*i} or b & {*j}]
        a, b = a.union(*(i for i, _ in wanted)), b.union(*(j for _, j in wanted))
        needed = [k for k, (i, j) in enumerate(rows) if a & {*i} or b & {*j}]
        if (needed[0], needed[-1] + 1) == (start, stop):
            break
        start, stop = needed[0], needed[-1] + 1
    for inside in range(start, stop):
        bench.judge(inside, None)
    for _ in range(stop - start - 1):
        bench.correct(edits.merge(bench.rows, start))
    for place, (i, j) in enumerate(wanted[:-1], start):
        bench.correct(edits.split(bench.rows, place, len(i), len(j)))
    for place in range(start, start + max(len(wanted), 1)):
        bench.judge(place, "correct")
    return range(start, stop)


def review(bench: Workbench, work: Work, order: str) -> Iterator[tuple[float, Counts]]:
    """The share of the engine's rows seen, and the counts, after each row dealt with."""
    route, seen, engine = Route(bench), set(), set(bench.engine_keys)
    route.order = order
    reference = [row for given in work.reference for row in sorted(comparable([given]))]
    yield 0, count_matches(numbers(bench), reference)
    while (index := route.next_open(-1)) is not None:
        before = list(bench.keys)
        seen |= {before[taken] for taken in mend(bench, index, reference)} & engine
        yield len(seen) / len(engine), count_matches(numbers(bench), reference)


def f1_at(share: float, curves: list[Curve]) -> float:
    """Each work stops at the last correction that fits within the share."""
    reached = (curve[bisect_right(curve, share, key=lambda p: p[0]) - 1][1] for curve in curves)
    return pool(reached).strict.f1


def main(data: Path, corpus: Corpus) -> None:
    runs = [
        (work, stored(corpus, work, found.beads))
        for method, work, found in held_out(School(data))
        if (work.set, method) == ("ja-ja", "lexical")
    ]
    print(f"| Rows seen | {' | '.join(f'{share:.0%}' for share in SHARES)} |")
    print("|---" + "|--:" * len(SHARES) + "|")
    for order in (LEAST_SURE, READING):
        curves = [list(review(Workbench(corpus, run, order), work, order)) for work, run in runs]
        print(f"| {order} | {' | '.join(f'{f1_at(share, curves):.3f}' for share in SHARES)} |")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, Corpus(Path(folder, "corpus.db"), create=True) as scratch:
        main(Path(sys.argv[1]), scratch)

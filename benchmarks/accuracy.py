"""The default sentence aligner's accuracy and calibration on the reference alignments.

    python benchmarks/accuracy.py DATA_FOLDER [--without-test] [--only-test]

The works that are used for fitting are aligned in four folds, each with weights fitted without
that fold's works. Text+Berg's test set is aligned with the weights in the package, which never saw
it. The first run also encodes some 20,000 sentences with LaBSE.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))

from aligner_data import FITTED_SETS, QUIET, Work, read_set
from fit_aligner import School, weights_of
from textalign.formats.bitext.beads import Numbers
from textalign.model.rows import Bead
from textalign.review.reference import Counts, comparable, count_matches, pool
from textalign.sentences.crf.aligner import SentenceAlignment, align_bitext, align_sentences
from textalign.sentences.crf.scoring import fitted_weights
from textalign.similarity.models import DEFAULT_MODEL

BLOCK = 20
"""Errors come in clusters, so the bootstrap draws runs of this many of A's sentences."""
SURE = 0.95
METHODS = {"neural": DEFAULT_MODEL, "lexical": None}
FOLDS = (
    ("dog-of-flanders", "001"),
    ("maelstrom", "002", "003"),
    ("silver-blaze", "kokyo", "004"),
    ("match-girl", "snow-queen", "005", "006", "dev"),
)
HEADER = (
    *("Set", "Method", "Strict F1", "95% interval", "Lax F1", "Errors in the least sure fifth"),
    *("Right at 0.95 or more", "Of those, gaps"),
)


class Result(NamedTuple):
    work: Work
    beads: list[Bead]
    """With moved text as pairs."""

    @classmethod
    def of(cls, work: Work, found: SentenceAlignment) -> "Result":
        a, b = {n for x in found.moves for n in x.a}, {n for x in found.moves for n in x.b}
        staying = [x for x in found.beads if a.isdisjoint(x.a) and b.isdisjoint(x.b)]
        return cls(work, [*staying, *found.moves])

    @classmethod
    def aligned(cls, work: Work, model: str | None) -> "Result":
        """With the weights in the package."""
        found = align_sentences(
            *work.texts,
            model=model,
            languages=work.languages,
            outlines=work.outlines,
            progress=QUIET,
        )
        return cls.of(work, found)

    @property
    def rows(self) -> list[Numbers]:
        return [(tuple(bead.a), tuple(bead.b)) for bead in self.beads]

    @property
    def counts(self) -> Counts:
        return count_matches(self.rows, self.work.reference)

    def judged(self) -> list[tuple[float, bool, bool]]:
        """For each row its confidence, whether it is right, and whether it is a gap."""
        reference = comparable(self.work.reference)
        rows = zip(self.rows, self.beads, strict=True)
        return [(bead.confidence or 0, row in reference, not all(row)) for row, bead in rows]

    def blocks(self) -> list[Counts]:
        """The strict counts, a run of sentences at a time."""
        a_at = {j: bead.a.start for bead in self.beads for j in bead.b}
        ours, theirs = set(self.rows), comparable(self.work.reference)
        counts = np.zeros((len(self.work.texts[0]) // BLOCK + 1, len(Counts._fields)), int)
        for row in ours | theirs:
            a, b = row
            right, wanted = row in ours and row in theirs, row in theirs and bool(a and b)
            block = (a[0] if a else a_at[b[0]]) // BLOCK
            counts[block] += row in ours, right, 0, wanted, right and wanted, 0
        return [Counts(*block) for block in counts.tolist()]


def calibration(results: Sequence[Result]) -> tuple[str, str]:
    """How many of the sure rows are right, and of the sure gaps."""
    judged = np.array([row for result in results for row in result.judged()])
    sure = judged[judged[:, 0] >= SURE]
    rows, gaps = sure[:, 1], sure[sure[:, 2] > 0, 1]
    return (
        f"{rows.sum() / max(1, len(rows)):.1%} of {len(rows):,}",
        f"{gaps.sum():,.0f} of {len(gaps):,}",
    )


def table_line(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def report(name: str, method: str, results: Sequence[Result]) -> None:
    total = pool(result.counts for result in results)
    blocks = np.array([block for result in results for block in result.blocks()])
    draws = np.random.default_rng(0).choice(blocks, (2000, len(blocks))).sum(axis=1)
    low, high = np.quantile([Counts(*draw).strict.f1 for draw in draws], [0.025, 0.975])
    wrong = np.array([not right for _, right, _ in sorted(x for r in results for x in r.judged())])
    table_line(
        name,
        method,
        f"{total.strict.f1:.3f}",
        f"{low:.3f}–{high:.3f}",
        f"{total.lax.f1:.3f}",
        f"{wrong[: len(wrong) // 5].sum() / wrong.sum():.0%}",
        *calibration(results),
    )


def held_out(school: School) -> Iterator[tuple[str, Work, SentenceAlignment]]:
    """The weights for single moved sentences are the package's, which saw made-up moves only."""
    for fold in FOLDS:
        table = school.fit(without=fold)
        for work in (work for work in school.works if work.source in fold):
            for method, model in METHODS.items():
                bitext = work.read(model)
                weights = {
                    **fitted_weights(bitext.languages),
                    **weights_of(table, bitext.languages),
                }
                yield method, work, align_bitext(bitext, work.outlines, None, weights, QUIET)


def cross_validate(school: School) -> None:
    results = list(held_out(school))
    for method in METHODS:
        own = [Result.of(work, found) for used, work, found in results if used == method]
        for name in FITTED_SETS:
            report(name, method, [r for r in own if r.work.set == name])
        report("dog-of-flanders-2", method, [r for r in own if r.work.name == "dog-of-flanders-2"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--without-test", action="store_true", help="while changing the aligner")
    parser.add_argument("--only-test", action="store_true", help="which needs no fitting")
    options = parser.parse_args()

    table_line(*HEADER)
    table_line(*["---"] * len(HEADER))
    if not options.only_test:
        cross_validate(School(options.data))
    if not options.without_test:
        works = list(read_set(options.data, "textberg-test", ("de", "fr")))
        for method, model in METHODS.items():
            report("textberg-test", method, [Result.aligned(work, model) for work in works])


if __name__ == "__main__":
    main()

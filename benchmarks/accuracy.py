"""The default sentence aligner's accuracy and confidence, beside its peers' figures.

    python benchmarks/accuracy.py DATA_FOLDER [--without-test]

Each work of a set that is used for fitting is aligned with weights fitted without that work.
Text+Berg's test set is aligned with the weights in the package, which never saw it. The first run
encodes some 20,000 sentences with LaBSE, which takes about ten minutes more.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))

from fit_aligner import FITTED_SETS, QUIET, School, Work, read_set
from textalign.formats.bitext.beads import Numbers
from textalign.model.rows import Bead
from textalign.review.reference import Counts, check_reference, comparable, count_matches, pool
from textalign.sentences.crf.aligner import align_sentences
from textalign.sentences.crf.scoring import solve
from textalign.similarity.models import DEFAULT_MODEL

BLOCK = 20
"""Errors come in clusters, so the bootstrap draws runs of this many of A's sentences."""
PEERS = {
    ("ja-ja", "lexical"): "DTW with merging, Jaccard .641",
    ("textberg-test", "neural"): "Vecalign .902, Bertalign .936, SentAlign 2.0 .942",
    ("mac-dev", "neural"): "on MAC's test set: Vecalign .873, Bertalign .909",
}
HEADER = (
    "Set",
    "Method",
    "Strict F1",
    "95% interval",
    "Lax F1",
    "Errors in the least sure fifth",
    "Right at 0.95 or more",
    "Peers' strict F1, not measured here",
)


class Result(NamedTuple):
    work: Work
    beads: list[Bead]

    @property
    def rows(self) -> list[Numbers]:
        return [(tuple(bead.a), tuple(bead.b)) for bead in self.beads]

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


def line(name: str, method: str, results: Sequence[Result]) -> str:
    total = pool(count_matches(result.rows, result.work.reference) for result in results)
    blocks = np.array([block for result in results for block in result.blocks()])
    draws = np.random.default_rng(0).choice(blocks, (2000, len(blocks))).sum(axis=1)
    low, high = np.quantile([Counts(*draw).strict.f1 for draw in draws], [0.025, 0.975])
    references = [comparable(result.work.reference) for result in results]
    right = np.array(
        [row in rows for r, rows in zip(results, references, strict=True) for row in r.rows]
    )
    sure = np.array([bead.confidence for result in results for bead in result.beads])
    fifth = np.argsort(sure)[: len(sure) // 5]
    cells = (
        name,
        method,
        f"{total.strict.f1:.3f}",
        f"{low:.3f}–{high:.3f}",
        f"{total.lax.f1:.3f}",
        f"{(~right[fifth]).sum() / (~right).sum():.0%}",
        f"{right[sure >= 0.95].mean():.1%} of {(sure >= 0.95).sum()}",
        PEERS.get((name, method), ""),
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--without-test", action="store_true", help="while changing the aligner")
    options = parser.parse_args()

    print(f"| {' | '.join(HEADER)} |\n{'|---' * len(HEADER)}|")
    school = School(options.data)
    held_out: dict[str, list[Result]] = {"neural": [], "lexical": []}
    for setting, course in school.courses.items():
        for work, problem in zip(course.works, course.problems, strict=True):
            if problem.setting == setting:
                beads = solve(problem, school.fit(setting, without=work.name), QUIET)
                held_out["neural" if setting.neural else "lexical"].append(Result(work, beads))
    for method, results in held_out.items():
        for name in FITTED_SETS:
            print(line(name, method, [r for r in results if r.work.set == name]), flush=True)
    print(line("those three", "neural", held_out["neural"]))
    if options.without_test:
        return
    works = read_set(options.data, "textberg-test", ("de", "fr"))
    for method, model in (("neural", DEFAULT_MODEL), ("lexical", None)):
        results = []
        for work in works:
            a, b = work.texts
            check_reference(work.reference, (len(a), len(b)), work.name)
            found = align_sentences(a, b, model=model, languages=work.languages, progress=QUIET)
            results.append(Result(work, found.beads))
        print(line("textberg-test", method, results))


if __name__ == "__main__":
    main()

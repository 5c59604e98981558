"""Whether a third text makes the alignment of two more accurate.

    python benchmarks/third_text.py DATA_FOLDER

Each pair of gold/en-ja has the work's other translation as its third text, and each pair of
gold/ja-ja the English, if there is one. As in accuracy.py, the weights are fitted without the work.
"""

import argparse
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import filterfalse, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from accuracy import FOLDS, METHODS, Result, table_line
from aligner_data import FITTED_SETS, QUIET, Work, read_set
from fit_aligner import School, Table, weights_of
from textalign.model.rows import Bead
from textalign.operations.standing import DOUBTFUL
from textalign.review.reference import Counts, pool
from textalign.sentences.crf.aligner import SentenceAlignment, align_bitext
from textalign.sentences.crf.scoring import fitted_weights
from textalign.sentences.options import Binding

Cut = tuple[int, int]
"""A place between two rows, as the numbers of the sentences before it on each side."""
Group = tuple[set[int], set[int], set[int]]
"""Sentences of A, of B and of the third text."""


class Trial(NamedTuple):
    direct: Result
    through: Result
    """Made of the two alignments with the third text alone."""
    overruled: Result
    """The direct one, aligned again where the third text's sure cuts contradict it."""
    disputes: list[bool]
    """For each of those cuts, whether the reference bears it out."""


def triples(data: Path) -> Iterator[tuple[Work, Work]]:
    """A pair, and a work whose side B is its third text."""
    across = list(read_set(data, "en-ja", FITTED_SETS["en-ja"]))
    for work in across:
        yield work, next(w for w in across if w.source == work.source and w is not work)
    for work in read_set(data, "ja-ja", FITTED_SETS["ja-ja"]):
        if english := next((w for w in across if w.source == work.source), None):
            yield work, between(english, 1, english, 0)


def between(first: Work, side: int, second: Work, other_side: int) -> Work:
    return first._replace(
        languages=(first.languages[side], second.languages[other_side]),
        texts=(first.texts[side], second.texts[other_side]),
        outlines=(first.outlines[side], second.outlines[other_side]),
    )


def aligned(
    work: Work, model: str | None, table: Table, binding: Binding | None = None
) -> SentenceAlignment:
    bitext = work.read(model)
    weights = {**fitted_weights(bitext.languages), **weights_of(table, bitext.languages)}
    return align_bitext(bitext, work.outlines, binding, weights, QUIET)


def cuts(beads: Sequence[Bead], least: float) -> dict[int, int]:
    """By their place in B, the places in A where two pairs meet, of which one is this sure."""
    return {
        before.b.stop: before.a.stop
        for before, after in pairwise(beads)
        if all((before.a, before.b, after.a, after.b))
        and max(before.confidence or 0, after.confidence or 0) >= least
    }


def shared_cuts(legs: Sequence[SentenceAlignment], least: float) -> list[Cut]:
    """Where the alignments of A and of B with the third text cut it at the same place."""
    a, b = (cuts(leg.beads, least) for leg in legs)
    return [(a[place], b[place]) for place in a if place in b]


def composed(work: Work, legs: Sequence[SentenceAlignment]) -> list[Bead]:
    """Sentences are partners if a chain of partners in the third text joins them."""
    groups: list[Group] = []
    for side, leg in enumerate(legs):
        for bead in Result.of(work, leg).beads:
            group: Group = (set(), set(), set(bead.b))
            group[side].update(bead.a)
            for other in [g for g in groups if g[2] & group[2]]:
                groups.remove(other)
                for own, theirs in zip(group, other, strict=True):
                    own.update(theirs)
            groups.append(group)
    hulls = ([range(min(s), max(s) + 1) if s else range(0) for s in g[:2]] for g in groups)
    rows = []
    for a, b in hulls:
        rows += [Bead(a, b)] if a and b else []
        rows += [Bead(range(i, i + 1), b) for i in a if not b]
        rows += [Bead(a, range(j, j + 1)) for j in b if not a]
    return rows


def in_blocks(work: Work, edges: Sequence[Cut]) -> Work:
    """With the number of its block as each sentence's label."""
    a, b = (
        [
            place._replace(labels={"block": str(1 + bisect_right([e[side] for e in edges], n))})
            for n, place in enumerate(outline)
        ]
        for side, outline in enumerate(work.outlines)
    )
    return work._replace(outlines=(a, b))


def ends(beads: Sequence[Bead]) -> set[Cut]:
    return {(bead.a.stop, bead.b.stop) for bead in beads}


def overruled(
    direct: SentenceAlignment, bound: SentenceAlignment, disputed: Sequence[Cut]
) -> SentenceAlignment:
    """The direct rows, but the bound ones around each cut that the direct rows lack."""
    common = sorted(ends(direct.beads) & ends(bound.beads))
    stretches = {bisect_left(common, cut) for cut in disputed}

    def is_disputed(bead: Bead) -> bool:
        return bisect_left(common, (bead.a.stop, bead.b.stop)) in stretches

    taken = list(filter(is_disputed, bound.beads))
    a, b = ({n for bead in taken for n in (bead.a, bead.b)[side]} for side in (0, 1))
    moves = [move for move in direct.moves if a.isdisjoint(move.a) and b.isdisjoint(move.b)]
    return SentenceAlignment([*filterfalse(is_disputed, direct.beads), *taken], True, moves)


def is_right(cut: Cut, work: Work) -> bool:
    """Whether no pair of the reference has sentences on both sides of the cut."""
    sides = (
        {n < cut[0] for n in a} | {n < cut[1] for n in b} for a, b in work.reference if a and b
    )
    return all(len(each) == 1 for each in sides)


def trial(work: Work, third: Work, model: str | None, table: Table) -> Trial:
    legs = [aligned(between(work, side, third, 1), model, table) for side in (0, 1)]
    direct, sure = aligned(work, model, table), shared_cuts(legs, DOUBTFUL)
    bound = aligned(in_blocks(work, sure), model, table, "labels")
    disputed = sorted(set(sure) - ends(direct.beads))
    return Trial(
        Result.of(work, direct),
        Result(work, composed(work, legs)),
        Result.of(work, overruled(direct, bound, disputed)),
        [is_right(cut, work) for cut in disputed],
    )


def gain(direct: Sequence[Result], other: Sequence[Result]) -> str:
    """The 95% interval of the change in strict F1, by a paired bootstrap over runs of sentences."""
    blocks = np.array([[b for r in way for b in r.blocks()] for way in (direct, other)])
    drawn = np.random.default_rng(0).integers(blocks.shape[1], size=(2000, blocks.shape[1]))
    before, after = ([Counts(*sums).strict.f1 for sums in way[drawn].sum(axis=1)] for way in blocks)
    return "{:+.3f} to {:+.3f}".format(*np.quantile(np.subtract(after, before), [0.025, 0.975]))


def report(data: Path, tables: dict[str, Table]) -> None:
    """`tables` has for each work the weights that were fitted without it."""
    ways = "Directly", "Only through the third", "Overruled by the third", "Change, 95% interval"
    table_line("Pairs", "Method", *ways, "Disputes that the third wins")
    table_line(*["---"] * 7)
    for method, model in METHODS.items():
        trials = [trial(w, third, model, tables[w.source]) for w, third in triples(data)]
        for name in ("en-ja", "ja-ja"):
            own = (each for each in trials if each.direct.work.set == name)
            *results, disputes = zip(*own, strict=True)
            scores = (f"{pool(r.counts for r in way).strict.f1:.3f}" for way in results)
            won = f"{sum(map(sum, disputes))} of {sum(map(len, disputes))}"
            table_line(f"{len(disputes)} {name}", method, *scores, gain(*results[::2]), won)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    school = School(folder)
    # The three works are the first of the first three folds.
    report(folder, {fold[0]: school.fit(without=fold) for fold in FOLDS[:3]})

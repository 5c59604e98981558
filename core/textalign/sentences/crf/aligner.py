"""The default sentence aligner: a conditional random field over m:n rows and gaps."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from textalign.arrays import Ints
from textalign.compiled import announce, is_compiled
from textalign.errors import TextAlignError
from textalign.model.rows import Bead
from textalign.progress import Progress
from textalign.sentences.crf.band import heaviest_chain
from textalign.sentences.crf.binding import bound_plan
from textalign.sentences.crf.bitext import Bitext, read_bitext
from textalign.sentences.crf.features import pair_gains
from textalign.sentences.crf.lattice import two_sided
from textalign.sentences.crf.moves import with_moves
from textalign.sentences.crf.problem import NO_PAIRS, Plan, pose, renumbered_rows
from textalign.sentences.crf.scoring import Weights, fitted_weights
from textalign.sentences.crf.solving import Solution, solve
from textalign.sentences.crf.survey import survey
from textalign.sentences.crf.units import Languages
from textalign.sentences.options import Binding
from textalign.sentences.outline import Placement
from textalign.text.language import primary
from textalign.wording import tr

_CONTEXT = 100
"""Fixed rows on each side of a stretch from which rarity and habits are also estimated."""
_LEAST_CONTEXT = 10
"""Many stretches share that number, down to this many each."""
_LEAST_LIKENESS = 0.1
"""Texts with no block in common still correspond if their sentences are this alike on average."""
_USUAL_SIMILARITY = 0.4
_FACING = 0.9
"""The most confidence in gaps that face the other text's gaps."""

Outlines = tuple[Sequence[Placement], Sequence[Placement]]
Extent = tuple[range, range]
"""Consecutive sentences of A and of B. Either side may be empty."""


class SentenceAlignment(NamedTuple):
    beads: list[Bead]
    """Every sentence in exactly one, in order. A gap holds one sentence, and its confidence is
    the probability that the sentence has no partner anywhere."""
    corresponds: bool
    """False if the texts do not seem to be versions of one another. They are then all gaps."""
    moves: Sequence[Bead] = ()
    """Two-sided beads out of that order. Their sentences are gaps in `beads`."""


def align_sentences(
    a: Sequence[str],
    b: Sequence[str],
    *,
    model: str | None = None,
    languages: tuple[str, str] = ("und", "und"),
    outlines: Outlines = ((), ()),
    binding: Binding | None = None,
    fixed: Sequence[Bead] = (),
    pin: tuple[int, int] | None = None,
    in_order: bool = False,
    progress: Progress,
) -> SentenceAlignment:
    """Align two texts, given as their sentences in their original form.

    `model` names a sentence-transformers model; without one the evidence is lexical only.
    `outlines` place each sentence in its document, and `binding` makes a kind of place binding.

    `fixed` rows, in order, come back as they are (with a confidence of 1 if they had none), and
    only the stretches between them are aligned. `pin=(i, j)` puts sentence i of A and sentence j
    of B in one row. Either of these, or `in_order`, asks for a re-alignment: it has no moves and
    no binding, takes the texts to correspond, and loads no model only to settle doubtful rows.
    """
    free = _free_extents(fixed, len(a), len(b))
    pins = _pins(pin, free, fixed)
    if not any(map(all, free)):
        return SentenceAlignment(_in_place(free, fixed, []), corresponds=bool(fixed))
    _compile_kernels(progress)
    if not (fixed or pin or in_order):
        bitext = read_bitext((a, b), outlines, languages, model, progress)
        return align_bitext(bitext, outlines, binding, fitted_weights(bitext.languages), progress)

    open_, context = [extent for extent in free if all(extent)], _context(free, fixed)
    read = [np.array(sorted(n for part in open_ + context for n in part[k])) for k in (0, 1)]
    texts = [[text[n] for n in own.tolist()] for text, own in zip((a, b), read, strict=True)]
    places = [[side[n] for n in own if side] for side, own in zip(outlines, read, strict=True)]
    bitext = read_bitext(texts, places, languages, model, progress)
    plan = Plan(
        [(np.searchsorted(read[0], i), np.searchsorted(read[1], j)) for i, j in open_],
        np.column_stack([np.searchsorted(read[k], pins[:, k]) for k in (0, 1)]),
    )
    settled = [
        [np.searchsorted(read[k], (row[k].start, row[k].stop)) for k in (0, 1)] for row in context
    ]
    seen = survey(bitext, places, progress, in_order=True)
    found = solve(
        pose(bitext, plan, seen.anchors, seen.habits, progress),
        fitted_weights(bitext.languages),
        seen.habits,
        progress,
        context=np.array(settled, np.int64).reshape(-1, 4),
        only_cached=True,
    )
    found = found._replace(rows=renumbered_rows(found.rows, read))
    return SentenceAlignment(_in_place(free, fixed, _beads(found)), corresponds=True)


def align_bitext(
    bitext: Bitext,
    outlines: Outlines,
    binding: Binding | None,
    weights: Weights,
    progress: Progress,
) -> SentenceAlignment:
    """Align two whole texts that have been read, with these weights."""
    n, m = bitext.shape
    whole = [(range(n), range(m))]
    seen = survey(bitext, outlines, progress, trust_labels=binding == "labels")
    plan = (
        bound_plan(bitext, binding, seen.order) if binding else Plan([(np.arange(n), seen.order)])
    )
    found = solve(
        pose(bitext, plan, seen.anchors, seen.habits, progress), weights, seen.habits, progress
    )
    if not (binding or seen.related) and (likeness := _likeness(bitext, found)) < _LEAST_LIKENESS:
        gaps = [gap._replace(confidence=1 - likeness) for gap in _in_place(whole, (), [])]
        return SentenceAlignment(gaps, corresponds=False)
    if not binding:
        found = with_moves(bitext, seen.profiles, found, weights, progress)

    beads = _beads(found)
    pairs = [bead for bead in beads if bead.a and bead.b]
    starts = np.array([(bead.a.start, bead.b.start) for bead in pairs], np.int64).reshape(-1, 2)
    sizes = np.array([len(bead.a) + len(bead.b) for bead in pairs], np.float32)
    in_order = heaviest_chain(starts, sizes)
    moves = sorted((pairs[k] for k in np.delete(np.arange(len(pairs)), in_order)), key=_start)
    kept = [pairs[k] for k in in_order] + [bead for bead in beads if not (bead.a and bead.b)]
    for move in moves:
        alone = Bead(move.a, range(0), None, 1 - (move.confidence or 0))
        kept += [alone, alone._replace(a=range(0), b=move.b)]
    return SentenceAlignment(_doubting_facing_gaps(_in_place(whole, (), kept)), True, moves)


def _doubting_facing_gaps(beads: Sequence[Bead]) -> list[Bead]:
    """Where both texts have gaps in one place, they may be a translation too free to recognise."""
    doubted = []
    for is_pair, group in groupby(beads, lambda bead: bool(bead.a and bead.b)):
        run = list(group)
        fewer = min(sum(len(gap.a) for gap in run), sum(len(gap.b) for gap in run))
        if not is_pair and fewer >= len(run) / 5:
            run = [gap._replace(confidence=min(gap.confidence or 0, _FACING)) for gap in run]
        doubted += run
    return doubted


def _start(bead: Bead) -> int:
    return bead.a.start


def _likeness(bitext: Bitext, found: Solution) -> float:
    """The sum of the pairs' similarities, for each sentence of the shorter text."""
    is_pair = two_sided(found.rows)
    similarity = np.maximum(found.similarity[is_pair], found.habits.similarity.get("context", 0))
    # Similarity says little of a sentence or two, or across languages without a model.
    if min(bitext.shape) <= 2 or not (bitext.encoder or bitext.languages == Languages.SAME):
        similarity[:] = _USUAL_SIMILARITY
    return float(similarity.sum() / min(bitext.shape))


def _compile_kernels(progress: Progress) -> None:
    """On a toy, so that the whole wait stands under one message and can be cancelled midway."""
    if pair_gains.signatures:  # type: ignore[attr-defined]
        return
    announce(pair_gains, progress)
    _align_toy(("en", "en"), Progress(lambda *_: progress.check()))


def load_engine(languages: tuple[str, str]) -> None:
    """Load what these languages need but a model, unless that would mean compiling kernels."""
    if is_compiled(pair_gains):
        _align_toy(languages, Progress())


def _align_toy(languages: tuple[str, str], progress: Progress) -> None:
    texts = [["雨" if primary(tag) == "ja" else "rain"] for tag in languages]
    toy = read_bitext(texts, ((), ()), languages, None, progress)
    align_bitext(toy, ((), ()), None, fitted_weights(toy.languages), progress)


def _beads(found: Solution) -> list[Bead]:
    columns = found.rows.tolist(), found.similarity.tolist(), found.confidence.tolist()
    return [
        Bead(range(i0, i1), range(j0, j1), similarity if i0 < i1 and j0 < j1 else None, confidence)
        for (i0, i1, j0, j1), similarity, confidence in zip(*columns, strict=True)
    ]


def _in_place(free: Sequence[Extent], fixed: Sequence[Bead], found: Sequence[Bead]) -> list[Bead]:
    """All the rows in order: the fixed ones, the pairs that were found, and gaps for the rest.

    A gap has the confidence of the one-sided bead in `found` that holds it, or else of 1.
    """
    pairs = {bead.a.start: bead for bead in found if bead.a and bead.b}
    alone: list[Mapping[int, float | None]] = [
        {n: bead.confidence for bead in found if not bead.b for n in bead.a},
        {n: bead.confidence for bead in found if not bead.a for n in bead.b},
    ]
    beads = []
    for k, (a, b) in enumerate(free):
        i, j = a.start, b.start
        while (i, j) != (a.stop, b.stop):
            pair = pairs.get(i) if i < a.stop else None
            if pair and pair.b.start == j:
                beads.append(pair)
            elif i < a.stop and not pair:
                beads.append(Bead(range(i, i + 1), range(j, j), None, alone[0].get(i, 1.0)))
            else:
                beads.append(Bead(range(i, i), range(j, j + 1), None, alone[1].get(j, 1.0)))
            i, j = beads[-1].a.stop, beads[-1].b.stop
        if k < len(fixed):
            bead = fixed[k]
            beads.append(bead._replace(confidence=1.0) if bead.confidence is None else bead)
    return beads


def _free_extents(fixed: Sequence[Bead], n: int, m: int) -> list[Extent]:
    """What lies before each fixed row, and after the last."""
    extents = []
    i = j = 0
    for a, b, _, _ in [*fixed, Bead(range(n, n), range(m, m))]:
        if a.start < i or b.start < j:
            raise TextAlignError(tr("The fixed rows overlap, cross or lie outside the texts."))
        extents.append((range(i, a.start), range(j, b.start)))
        i, j = a.stop, b.stop
    return extents


def _context(free: Sequence[Extent], fixed: Sequence[Bead]) -> list[Extent]:
    """The two-sided fixed rows near an extent that is to be aligned."""
    open_ = [k for k, extent in enumerate(free) if all(extent)]
    reach = max(_CONTEXT // len(open_), _LEAST_CONTEXT)
    near = {n for k in open_ for n in range(max(0, k - reach), min(k + reach, len(fixed)))}
    return [(fixed[n].a, fixed[n].b) for n in sorted(near) if fixed[n].a and fixed[n].b]


def _pins(pin: tuple[int, int] | None, free: Sequence[Extent], fixed: Sequence[Bead]) -> Ints:
    """The pin, unless a fixed row already meets it."""
    if not pin or any(pin[0] in bead.a and pin[1] in bead.b for bead in fixed):
        return NO_PAIRS
    if any(pin[0] in a and pin[1] in b for a, b in free):
        return np.array([pin], np.int64)
    raise TextAlignError(
        tr("These two sentences cannot share a row: a fixed row holds one or lies between them.")
    )

"""The default sentence aligner: a conditional random field over m:n rows and gaps."""

from collections.abc import Sequence
from itertools import compress, groupby
from typing import NamedTuple

import numpy as np

from textalign.compiled import announce
from textalign.errors import TextAlignError
from textalign.model.rows import Bead
from textalign.progress import Progress
from textalign.sentences.crf.features import pair_gains
from textalign.sentences.crf.problem import Stretch, pose
from textalign.sentences.crf.scoring import fitted_weights, solve

_CONTEXT = 200
"""Fixed rows on each side of a stretch from which rarity and lengths are also estimated."""
_LEAST_LIKENESS = 0.1
_LEAST_RUN = 20
"""Texts correspond if they are that alike, or if this many pairs follow one another."""
_USUAL_SIMILARITY = 0.4


class SentenceAlignment(NamedTuple):
    beads: list[Bead]
    """Every sentence in exactly one, in order. A gap holds one sentence."""
    corresponds: bool
    """False if the texts do not seem to be versions of one another. They are then all gaps,
    unless rows were fixed or pinned."""


def align_sentences(
    a: Sequence[str],
    b: Sequence[str],
    *,
    model: str | None = None,
    languages: tuple[str, str] = ("und", "und"),
    fixed: Sequence[Bead] = (),
    pin: tuple[int, int] | None = None,
    progress: Progress,
) -> SentenceAlignment:
    """Align two texts, given as their sentences in their original form.

    `model` names a sentence-transformers model; without one the evidence is lexical only.
    `fixed` rows, in order, come back as they are (with a confidence of 1 if they had none, and
    with whatever similarity they had), and only the stretches between them are aligned.
    `pin=(i, j)` puts sentence i of A and sentence j of B in one row.
    """
    stretches = _free_stretches(fixed, len(a), len(b))
    open_ = [stretch for stretch in stretches if all(stretch)]
    local_pin = _place_pin(pin, open_, fixed) if pin else None
    rows: list[Bead] = []
    # Similarity says little of a sentence or two, and nothing across languages without a model.
    telling = min(len(a), len(b)) > 2
    if open_:
        _compile_kernels(progress)
        problem = pose(
            (a, b),
            open_,
            context=_context(stretches, fixed),
            model=model,
            languages=languages,
            pin=local_pin,
            progress=progress,
        )
        rows = solve(problem, fitted_weights(problem.setting), progress)
        telling &= problem.setting.neural or problem.setting.one_language
    beads = _interleave(stretches, rows, fixed)
    paired = [bool(bead.a and bead.b) for bead in beads]
    likeness = sum(
        bead.similarity if telling and bead.similarity is not None else _USUAL_SIMILARITY
        for bead in compress(beads, paired)
    ) / max(1, min(len(a), len(b)))
    in_a_row = max((len(list(run)) for is_pair, run in groupby(paired) if is_pair), default=0)
    corresponds = likeness >= _LEAST_LIKENESS or in_a_row >= _LEAST_RUN
    if not (corresponds or fixed or pin):
        beads = _gaps((range(len(a)), range(len(b))), 1 - likeness)
    return SentenceAlignment(beads, corresponds)


def _compile_kernels(progress: Progress) -> None:
    """On a toy, so that the whole wait stands under one message and can be cancelled midway."""
    if pair_gains.signatures:  # type: ignore[attr-defined]
        return
    announce(pair_gains, progress)
    quiet = Progress(lambda *_: progress.check())
    toy = pose((["a"], ["a"]), [(range(1), range(1))], languages=("en", "en"), progress=quiet)
    solve(toy, fitted_weights(toy.setting), quiet)


def _gaps(stretch: Stretch, confidence: float) -> list[Bead]:
    a, b = stretch
    return [
        *(Bead(range(i, i + 1), range(b.start, b.start), None, confidence) for i in a),
        *(Bead(range(a.stop, a.stop), range(j, j + 1), None, confidence) for j in b),
    ]


def _context(stretches: Sequence[Stretch], fixed: Sequence[Bead]) -> list[Stretch]:
    """The two-sided fixed rows near a stretch that is to be aligned."""
    near = np.zeros(len(fixed), bool)
    for k, stretch in enumerate(stretches):
        if all(stretch):
            near[max(0, k - _CONTEXT) : k + _CONTEXT] = True
    return [(row.a, row.b) for row in compress(fixed, near) if row.a and row.b]


def _free_stretches(fixed: Sequence[Bead], n: int, m: int) -> list[Stretch]:
    """What lies before each fixed row, and after the last."""
    stretches = []
    i = j = 0
    for a, b, _, _ in [*fixed, Bead(range(n, n), range(m, m))]:
        if a.start < i or b.start < j:
            raise TextAlignError("The fixed rows overlap, cross or lie outside the texts.")
        stretches.append((range(i, a.start), range(j, b.start)))
        i, j = a.stop, b.stop
    return stretches


def _place_pin(
    pin: tuple[int, int], stretches: Sequence[Stretch], fixed: Sequence[Bead]
) -> tuple[int, int] | None:
    """The pin with the stretches laid end to end, or None if a fixed row already meets it."""
    i = j = 0
    for a, b in stretches:
        if pin[0] in a and pin[1] in b:
            return i + pin[0] - a.start, j + pin[1] - b.start
        i, j = i + len(a), j + len(b)
    if any(pin[0] in bead.a and pin[1] in bead.b for bead in fixed):
        return None
    raise TextAlignError(
        "These two sentences cannot share a row: a fixed row holds one or lies between them."
    )


def _interleave(
    stretches: Sequence[Stretch], rows: Sequence[Bead], fixed: Sequence[Bead]
) -> list[Bead]:
    """The rows of each stretch, in the texts' own numbers, with the fixed rows between them."""
    beads = []
    waiting = iter(rows)
    for k, (a, b) in enumerate(stretches):
        if not (a and b):
            beads += _gaps((a, b), 1.0)
        i, j = a.start, b.start
        while a and b and (i, j) != (a.stop, b.stop):
            row = next(waiting)
            beads.append(row._replace(a=range(i, i + len(row.a)), b=range(j, j + len(row.b))))
            i, j = beads[-1].a.stop, beads[-1].b.stop
        if k < len(fixed):
            bead = fixed[k]
            beads.append(bead._replace(confidence=1.0) if bead.confidence is None else bead)
    return beads

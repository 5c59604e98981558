"""How one pair of texts tends to correspond, measured from a first alignment of it.

Two verse tables are nearly all 1:1, with close lengths and many words in common, so a sentence
that nothing supports has been left out. In a free translation it more likely belongs with its
neighbour. One set of weights serves both, because the features are relative to these habits.
"""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from textalign.arrays import Doubles, Ints
from textalign.sentences.crf.bitext import Bitext, Facts
from textalign.sentences.crf.lattice import IN_STEP, two_sided
from textalign.sentences.crf.units import Languages

_USUAL_SHAPES = np.array([
    [0.0, 0.02, 0.0, 0.0],
    [0.02, 0.58, 0.12, 0.05],
    [0.0, 0.12, 0.02, 0.008],
    [0.0, 0.05, 0.008, 0.004],
])  # fmt: skip
"""The share of rows by their numbers of sentences, from 0 to 3 or more. Round numbers."""
_OMITTING_SHAPES = np.array([
    [0.0, 0.01, 0.0, 0.0],
    [0.28, 0.67, 0.012, 0.005],
    [0.0, 0.012, 0.002, 0.001],
    [0.0, 0.005, 0.001, 0.001],
])  # fmt: skip
"""The same where B keeps A's sentences as they are, but leaves many out."""
_OMITTING = np.log((_OMITTING_SHAPES + 1e-9) / (_USUAL_SHAPES + 1e-9))
FIRST_SHAPES = np.zeros((4, 4)), _OMITTING, _OMITTING.T
"""Guesses at `Habits.shapes`. From the first alone, omissions are joined and never counted."""
_USUAL_SPREAD = 0.15
_USUAL_ROWS = 20
"""The usual shapes count as this many rows, and the other usual values as a quarter of that."""
_PASSAGE = 8
"""A run of this many gaps is one passage, which says nothing about lone gaps."""


class Habits(NamedTuple):
    length_ratio: float
    clause_ratio: float
    """Of A to B, in what corresponds."""
    spread: float
    """The mean mismatch of a row's lengths."""
    similarity: Mapping[str, float]
    """Of an average row, by kind of evidence."""
    shapes: Doubles
    """The log of how much commoner than usual each shape of row is."""
    shared_breaks: Doubles
    """For each text, the share of its paragraph breaks at which the other has one too."""


def shape_odds(edges: Ints, shapes: Doubles) -> Doubles:
    """What `Habits.shapes` add to each edge's score. They say nothing of passages."""
    m, n = np.minimum(edges[:, [1, 3]] - edges[:, [0, 2]], 3).T
    odds: Doubles = shapes[m, n] * (edges[:, 5] % 2 == IN_STEP)
    return odds


def running_totals(bitext: Bitext, field: str) -> list[Doubles]:
    """For each text, the sum of a fact up to each place between its sentences."""
    return [np.r_[0, np.cumsum(text.facts[field])] for text in bitext.texts]


def first_guess(bitext: Bitext, anchors: Ints) -> Habits:
    """Before any row is known."""
    most = 1.3 if bitext.languages == Languages.SAME else 2.0
    one_to_one = _are_whole_rows(bitext, anchors)
    ratios = []
    for field in ("length", "clauses"):
        a, b = running_totals(bitext, field)
        if one_to_one:
            ratios.append(np.diff(a)[anchors[:, 0]].sum() / np.diff(b)[anchors[:, 1]].sum())
        elif len(anchors) > 12:
            # Between anchors, since a preface or a missing chapter would falsify the whole.
            at_a, at_b = a[anchors[:, 0]], b[anchors[:, 1]]
            ratios.append(np.median((at_a[3:] - at_a[:-3]) / (at_b[3:] - at_b[:-3])))
        else:
            ratios.append(np.clip(a[-1] / b[-1], 1 / most, most))
    shared = _shared_breaks([text.facts for text in bitext.texts], np.zeros((0, 4), np.int64))
    return Habits(ratios[0], ratios[1], _USUAL_SPREAD, {}, np.zeros((4, 4)), shared)


def _are_whole_rows(bitext: Bitext, anchors: Ints) -> bool:
    """Whether anchors' own lengths agree better than those of the text between them."""
    if len(anchors) < 6:
        return False
    totals = running_totals(bitext, "length")
    a, b = (x[np.add.outer([0, 1], anchors[:, k])] for k, x in enumerate(totals))
    own = np.log((a[1] - a[0]) / (b[1] - b[0]))
    between = np.log((a[0, 3:] - a[0, :-3]) / (b[0, 3:] - b[0, :-3]))
    return bool(np.abs(own - np.median(own)).mean() < np.abs(between - np.median(between)).mean())


def measured(bitext: Bitext, rows: Ints, similarity: Mapping[str, float], before: Habits) -> Habits:
    """From rows (i0, i1, j0, j1) in order. Where they are few, from the usual values too."""
    pairs, usual = rows[two_sided(rows)], _USUAL_ROWS / 4
    sizes, ratios = [], []
    for field, ratio in (("length", before.length_ratio), ("clauses", before.clause_ratio)):
        a, b = running_totals(bitext, field)
        size_a, size_b = a[pairs[:, 1]] - a[pairs[:, 0]], b[pairs[:, 3]] - b[pairs[:, 2]]
        # The median is not misled by the few rows that hold a sentence too many.
        ratios.append(np.median(np.r_[size_a / size_b, [ratio] * 3]))
        if field == "clauses":
            ratios[-1] = (size_a.sum() + 10 * ratio) / (size_b.sum() + 10)
        sizes.append((size_a, size_b))
    scale_a, scale_b = length_scales(bitext, ratios[0])
    length_a, length_b = sizes[0][0] * scale_a, sizes[0][1] * scale_b
    mismatch = np.abs(length_a - length_b) / np.sqrt(length_a + length_b)
    return Habits(
        ratios[0],
        ratios[1],
        np.clip((mismatch.sum() + usual * _USUAL_SPREAD) / (len(pairs) + usual), 0.04, 0.28),
        similarity,
        _shapes(rows),
        _shared_breaks([text.facts for text in bitext.texts], pairs),
    )


def length_scales(bitext: Bitext, ratio: float) -> tuple[float, float]:
    """Factors that make corresponding text equally long, and the mean sentence 1."""
    a, b = bitext.a.facts["length"].sum() / ratio, bitext.b.facts["length"].sum()
    unit = (a + b) / sum(bitext.shape)
    return 1 / (ratio * unit), 1 / unit


def _shapes(rows: Ints) -> Doubles:
    counts = _USUAL_SHAPES * _USUAL_ROWS
    shapes = np.minimum(rows[:, [1, 3]] - rows[:, [0, 2]], 3).tolist()
    for is_pair, group in groupby(shapes, all):
        run = list(group)
        for m, n in run if is_pair or len(run) < _PASSAGE else ():
            counts[m, n] += 1
    odds: Doubles = np.log((counts / counts.sum() + 1e-9) / (_USUAL_SHAPES + 1e-9))
    # Lengths already show where one text has the longer sentences. A bonus for joins on top of
    # that would feed on itself from round to round.
    joins = np.add.outer(range(4), range(4)) > 2
    # So would a penalty on the other shapes, which joins escape by making fewer rows.
    return np.where(joins, odds.clip(max=0), odds.clip(min=0))


def _shared_breaks(facts: Sequence[Facts], pairs: Ints) -> Doubles:
    breaks = np.array([side["opens paragraph"][1:].sum() for side in facts])
    possible = 0.8 * np.minimum(1, breaks[::-1] / breaks.clip(1))
    opens = np.array([facts[side]["opens paragraph"][pairs[1:, 2 * side]] for side in (0, 1)])
    shared: Doubles = (opens.all(axis=0).sum() + 6 * possible) / (opens.sum(axis=1) + 6)
    return shared

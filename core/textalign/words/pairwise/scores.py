"""The score of a passage, and of a pair of texts with all its passages."""

import numpy as np

from textalign.arrays import Doubles, Ints, Mask
from textalign.words.pairwise.evidence import FEATURES
from textalign.words.pairwise.passages import Passages
from textalign.words.scoring.chance import chance_score
from textalign.words.scoring.fitted import FITTED

FURTHER = 0.02
"""A pair's further passage counts if chance would give two such texts no more than this many."""


def passage_scores(passages: Passages) -> Doubles:
    weights = np.array([FITTED["evidence"].get(name, 0) for name in FEATURES])
    return (passages.features * weights).sum(axis=1)


def best_first(passages: Passages, scores: Doubles) -> tuple[Ints, Ints]:
    """An order of the rows by pair and then by score, and where each pair starts in it."""
    order = np.lexsort((-scores, *passages.pairs.T[::-1]))
    changes = np.diff(passages.pairs[order], axis=0, prepend=-1).any(axis=1)
    return order, np.flatnonzero(changes)


def pair_scores(scores: Doubles, firsts: Ints, cells: Ints) -> tuple[Doubles, Mask]:
    """Each pair's score, and which passages count towards it. The rows are in `best_first` order.

    It is the best passage's score, plus what each other scores above chance in the pair's `cells`.
    """
    gains = (scores - chance_score(cells, FURTHER)).clip(min=0)
    counted = gains > 0
    gains[firsts], counted[firsts] = scores[firsts], True
    return np.add.reduceat(gains, firsts), counted

"""The score of a passage, and of a pair of texts with all its passages."""

from collections.abc import Mapping

import numpy as np

from textalign.arrays import Doubles, Ints, Mask
from textalign.words.pairwise.passages import FEATURES, Passages
from textalign.words.scoring.chance import Tail
from textalign.words.scoring.fitted import FITTED
from textalign.words.scoring.log_odds import CEILING

Weights = Mapping[str, Mapping[str, float]]

COLUMNS = (*FEATURES, "outdone", "constant")
"""What the weights are for."""
MOST_OUTDONE = 3.0
STEEPNESS = 4
"""A passage scores at most `STEEPNESS` times what its local score has above the rarest word's."""
LISTED, ADDED = 0.02, 0.002
"""A pair's further passage is listed if chance would give two such texts no more than the first
count. It adds to the pair's score what it has above the score for the second."""


def columns_of(passages: Passages, outdone: Doubles | float = 0.0) -> Doubles:
    ones = np.ones(len(passages.local))
    return np.column_stack([passages.features, outdone * ones, ones])


def weigh(columns: Doubles, weights: Weights = FITTED["evidence"]) -> Doubles:
    """The log-odds that each passage is borrowed, but for a constant.

    It may be a quotation, whatever surrounds it, or the two lines around it may be versions of
    each other. Each has its weighted sum, and their odds add up. The weights were fitted on a
    scan's best candidates, and say nothing of a word or two in common: hence the limit.
    """
    quotation, rewording = (
        (columns * [weights[part].get(name, 0) for name in COLUMNS]).sum(axis=1)
        for part in ("quotation", "rewording")
    )
    local, spare = (columns[:, COLUMNS.index(name)] for name in ("local", "spare"))
    limit = STEEPNESS * (local - spare - CEILING)
    scores: Doubles = np.logaddexp(0, np.minimum(np.logaddexp(quotation, rewording), limit))
    return scores


def outdone(passages: Passages, scores: Doubles, in_copies: Mask) -> Doubles:
    """How much better a passage one of its two texts has with a third, up to `MOST_OUTDONE`.

    It is 0 for a line that many texts share equally, and a text's reprints do not count.
    """
    order, firsts = best_first(passages, scores)
    tops = order[firsts][~in_copies[order[firsts]]]
    best = np.full(passages.pairs.max(initial=0) + 1, -np.inf)
    np.maximum.at(best, passages.pairs[tops], scores[tops, None])
    own = np.empty_like(scores)
    own[order] = scores[order[firsts]].repeat(np.diff(firsts, append=len(order)))
    found: Doubles = (best[passages.pairs].max(axis=1) - own).clip(0, MOST_OUTDONE)
    return found


def scan_scores(
    passages: Passages, in_copies: Mask, weights: Weights = FITTED["evidence"]
) -> Doubles:
    """Each passage's score among all those of a scan."""
    alone = weigh(columns_of(passages), weights)
    return weigh(columns_of(passages, outdone(passages, alone, in_copies)), weights)


def best_first(passages: Passages, scores: Doubles) -> tuple[Ints, Ints]:
    """An order of the rows by pair and then by score, and where each pair starts in it."""
    order = np.lexsort((-scores, *passages.pairs.T[::-1]))
    changes = np.diff(passages.pairs[order], axis=0, prepend=-1).any(axis=1)
    return order, np.flatnonzero(changes)


def pair_scores(scores: Doubles, firsts: Ints, cells: Ints, tail: Tail) -> tuple[Doubles, Mask]:
    """Each pair's score, and which passages to list. The rows are in `best_first` order.

    It is the best passage's score, plus what each other scores above chance in the pair's `cells`.
    """
    gains = (scores - tail.score_reached(ADDED, cells)).clip(min=0)
    counted = scores > tail.score_reached(LISTED, cells)
    gains[firsts], counted[firsts] = scores[firsts], True
    return np.add.reduceat(gains, firsts), counted

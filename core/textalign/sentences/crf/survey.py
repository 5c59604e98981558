"""A first look at two whole texts: which stretches correspond, and in what order."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textalign.arrays import Ints
from textalign.progress import Progress
from textalign.sentences.crf.band import chain_anchors
from textalign.sentences.crf.bitext import Bitext
from textalign.sentences.crf.blocks import (
    CANDIDATES,
    anchored_share,
    find_blocks,
    order_of_b,
    with_leftovers,
)
from textalign.sentences.crf.candidates import Candidates, Profiles
from textalign.sentences.crf.clues import number_labels, same_labels, synchronise
from textalign.sentences.crf.habits import Habits, first_guess
from textalign.sentences.crf.neural import whitened
from textalign.sentences.crf.problem import NO_PAIRS, places_of
from textalign.sentences.outline import Placement

_WELL_ANCHORED = 0.5
"""If static vectors anchor less than this share of the shorter text, all of it is encoded."""
_WELL_ANCHORED_BOOK, _BOOK = 0.1, 2000
"""The same for a text of more sentences than this, where that would take minutes."""


class Survey(NamedTuple):
    profiles: Profiles
    order: Ints
    """B's sentences, in the order in which they are to be aligned."""
    anchors: Ints
    """Pairs of sentences that follow one another in that order."""
    related: bool
    """Whether any stretch corresponds beyond doubt."""
    habits: Habits


def survey(
    bitext: Bitext,
    outlines: Sequence[Sequence[Placement]],
    progress: Progress,
    *,
    in_order: bool = False,
    trust_labels: bool = False,
) -> Survey:
    """Also fills in the bitext's labels and anchored shares, and puts its times on one clock.

    With `in_order`, B keeps its order and nothing is encoded. With `trust_labels`, labels count
    even where the words contradict them.
    """
    n, m = bitext.shape
    profiles = Profiles.of(bitext)
    candidates = profiles.nearest(np.arange(n), np.arange(m), CANDIDATES, progress)
    blocks = find_blocks(candidates, (n, m))
    if all(outlines):
        labels = number_labels(outlines, np.concatenate([NO_PAIRS, *blocks * (not trust_labels)]))
        bitext.a.facts["label"], bitext.b.facts["label"] = labels
    clued = np.concatenate([
        same_labels(bitext), synchronise(bitext, np.concatenate([NO_PAIRS, *blocks]))
    ])  # fmt: skip
    found = max(sum(map(len, blocks)), len(clued))
    enough = min(n, m) * (_WELL_ANCHORED_BOOK if max(n, m) > _BOOK else _WELL_ANCHORED)
    if bitext.encoder and not in_order and found < enough:
        encoded = [bitext.encoder.contextual(text.sentences.tolist()) for text in bitext.texts]
        dense = [side.sentence_vectors() for side in whitened(encoded, progress)]
        profiles = profiles._replace(dense=dense)
        candidates = profiles.nearest(np.arange(n), np.arange(m), CANDIDATES, progress)
        blocks = find_blocks(candidates, (n, m))
    if len(clued):
        candidates = _with(candidates, clued, n)
        blocks = find_blocks(candidates, (n, m))
    if not in_order:
        blocks = with_leftovers(blocks, profiles, (n, m), progress)

    order = np.arange(m) if in_order else order_of_b(blocks, profiles, (n, m))
    sure = np.concatenate([NO_PAIRS, *blocks])
    best = np.unique(candidates.pairs[:, 0], return_index=True)[1]
    others = best[~np.isin(candidates.pairs[best, 0], sure[:, 0])]
    pairs = np.concatenate([sure, candidates.pairs[others]])
    weights = np.r_[np.full(len(sure), 3, np.float32), candidates.likeness[others]]
    by_a = np.argsort(pairs[:, 0], kind="stable")
    chain = chain_anchors(places_of(pairs[by_a], [np.arange(n), order], (n, m)), weights[by_a])
    anchors = np.column_stack([chain[:, 0], order[chain[:, 1]]])
    kept = sure[np.isin(sure @ (m, 1), anchors @ (m, 1))]
    for side, text in enumerate(bitext.texts):
        text.facts["anchored"] = anchored_share(kept[:, side], len(text.facts))
    habits = first_guess(bitext.take(np.arange(n), order), chain)
    return Survey(profiles, order, anchors, bool(blocks), habits)


def _with(candidates: Candidates, clued: Ints, sentences: int) -> Candidates:
    """With pairs that labels or times propose, each as good as its sentence's best candidate."""
    best = np.full(sentences, 1e-3, np.float32)
    np.maximum.at(best, candidates.pairs[:, 0], candidates.likeness)
    pairs = np.concatenate([candidates.pairs, clued])
    likeness = np.r_[candidates.likeness, best[clued[:, 0]]]
    order = np.lexsort((-likeness, pairs[:, 0]))
    return Candidates(pairs[order], likeness[order])

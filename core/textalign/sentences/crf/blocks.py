"""Blocks: long stretches that correspond, in whatever order the two texts have them.

A block is a run of candidate pairs that follow one another closely in both texts, which chance
seldom brings about. If the blocks are not in one order, B is aligned in the order of A.
"""

from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np

from textalign.arrays import Doubles, Ints, Mask
from textalign.compiled import kernel
from textalign.progress import Progress
from textalign.sentences.crf.candidates import Candidates, Profiles

CANDIDATES = 3
"""Partners that each sentence proposes."""
_LONGEST_STEP = 12
"""Sentences between two anchors of one block."""
_SHORT_STEP = 4
"""A block begins and ends with a step whose lengths in A and in B multiply to at most this."""
_JUMP = 2.0
"""What a block must gain, in log-odds against chance, beyond the cost of naming its place."""
_STEP = 2.0
"""With the cost of a step's length, this makes a run of chance candidates lose on average."""
_FEWEST = 4
"""Anchors in a block that is found among leftovers."""
_NEARBY = 60
"""Sentences beyond a block's end that are searched for partners of the sentences next to it."""

Block = Ints
"""Lines of a sentence of A and a sentence of B, both increasing."""


def find_blocks(candidates: Candidates, shape: tuple[int, int]) -> list[Block]:
    """The blocks, in the order of A. No two overlap in either text."""
    pairs, likeness = candidates
    sentences_in_a, sentences_in_b = shape
    if not len(pairs):
        return []
    firsts = np.searchsorted(pairs[:, 0], pairs[:, 0])
    rank = np.arange(len(pairs)) - firsts
    # How much likelier a true partner is than any other sentence to be this candidate.
    surprise = np.log(sentences_in_b * (likeness / likeness[firsts]) ** 3 / (1 + rank))
    opening = np.log(sentences_in_a * sentences_in_b) + _JUMP
    chain, gains, opens = _best_runs(pairs, surprise.astype(np.float64), opening)
    if not len(chain):
        return []
    kept = _uncontested(pairs[chain, 1], gains, opening)
    runs = [run[kept[run]] for run in np.split(np.arange(len(chain)), np.flatnonzero(opens)[1:])]
    taken = np.zeros(sentences_in_b, bool)
    blocks = []
    for run in sorted(runs, key=lambda run: -gains[run].sum()):
        # Chance often adds a distant anchor or two at an end, which would take another's text.
        short = np.flatnonzero(np.diff(pairs[chain[run]], axis=0).prod(axis=1) <= _SHORT_STEP)
        if not len(short):
            continue
        run = run[short[0] : short[-1] + 2]
        # Where A has a stretch twice, the better copy has taken its partner.
        j = pairs[chain[run], 1]
        before = np.cumsum(taken[j[0] : j[-1] + 1])[j - j[0]]
        for piece in np.split(run, np.flatnonzero(np.diff(before)) + 1):
            piece = piece[~taken[pairs[chain[piece], 1]]]
            if gains[piece].sum() > opening:
                blocks.append(block := pairs[chain[piece]])
                taken[block[0, 1] : block[-1, 1] + 1] = True
    return sorted(blocks, key=lambda block: block[0, 0])


def with_leftovers(
    blocks: Sequence[Block], profiles: Profiles, shape: tuple[int, int], progress: Progress
) -> list[Block]:
    """Where text has moved, adds the blocks among the sentences that these leave out.

    If both texts have a passage twice, both of A's copies may have proposed the same one of B's.
    """
    if all(p[0, 1] < q[0, 1] for p, q in pairwise(blocks)):
        return list(blocks)
    left = [np.ones(size, bool) for size in shape]
    for block, side in product(blocks, (0, 1)):
        left[side][block[0, side] : block[-1, side] + 1] = False
    a, b = map(np.flatnonzero, left)
    if not (len(a) and len(b)):
        return list(blocks)
    pairs, likeness = profiles.nearest(a, b, CANDIDATES, progress)
    places = np.column_stack([np.searchsorted(a, pairs[:, 0]), np.searchsorted(b, pairs[:, 1])])
    more = []
    for run in find_blocks(Candidates(places, likeness), (len(a), len(b))):
        block = np.column_stack([a[run[:, 0]], b[run[:, 1]]])
        # No piece may reach across one of the first blocks.
        pieces = np.split(block, np.flatnonzero(np.diff(block - run, axis=0).any(axis=1)) + 1)
        more += [piece for piece in pieces if len(piece) >= _FEWEST]
    return sorted([*blocks, *more], key=lambda block: block[0, 0])


def _uncontested(places: Ints, gains: Doubles, opening: float) -> Mask:
    """All but the stray anchors, at whose place in B others are sure and twice as strong."""
    strength = np.convolve(gains, np.ones(7))[3:-3]
    strongest = np.zeros(places.max() + 5)
    for shift in range(5):
        np.maximum.at(strongest, places + shift, strength)
    kept: Mask = strongest[places + 2] <= np.maximum(opening, 2 * strength)
    return kept


@kernel()
def _best_runs(pairs: Ints, surprise: Doubles, opening: float) -> tuple[Ints, Doubles, Ints]:
    """The best choice of runs along A: their candidates, each one's gain, and which open a run."""
    count = len(pairs)
    total, gain = np.zeros(count + 1), np.zeros(count)  # The last total, number -1, is for none.
    previous, opens = np.full(count, -1), np.ones(count, np.int64)
    best, settled = -1, 0
    for k in range(count):
        while pairs[settled, 0] < pairs[k, 0]:
            best = settled if total[settled] > total[best] else best
            settled += 1
        total[k], previous[k], gain[k] = total[best] + surprise[k] - opening, best, surprise[k]
        for p in range(settled - 1, -1, -1):
            down, across = pairs[k, 0] - pairs[p, 0], pairs[k, 1] - pairs[p, 1]
            if down > _LONGEST_STEP:
                break
            if 0 < across <= _LONGEST_STEP:
                step = surprise[k] - _STEP - 1.5 * np.log(down * across)
                if total[p] + step > total[k]:
                    total[k], previous[k], gain[k], opens[k] = total[p] + step, p, step, 0
    chain = [np.int64(0)][:0]
    last = np.int64(np.argmax(total[:-1]))
    while last >= 0 and (len(chain) or total[last] > 0):
        chain.append(last)
        last = previous[last]
    taken = np.array(chain[::-1])
    return taken, gain[taken], opens[taken]


def anchored_share(anchors: Ints, sentences: int) -> Doubles:
    """For each sentence, the share of anchors among the five on the side that has fewer."""
    before = np.searchsorted(np.sort(anchors), np.arange(-4, sentences + 5))
    within = before[5:] - before[:-5]
    share: Doubles = np.minimum(within[:-4], within[4:]) / 5
    return share


def order_of_b(blocks: Sequence[Block], profiles: Profiles, shape: tuple[int, int]) -> Ints:
    """B's sentences, with each block and the text around it where A has that block."""
    n, m = shape
    # Two blocks of one imaginary anchor each stand for the start and the end of both texts.
    ends = [np.array([[-1, -1]]), *blocks, np.array([[n, m]])]
    starts, stops = [0] * len(ends), [m] * len(ends)
    for p, q in pairwise(sorted(range(len(ends)), key=lambda k: ends[k][0, 1])):
        between = np.arange(ends[p][-1, 1] + 1, ends[q][0, 1])
        cut = 0
        if q != p + 1 and len(between):
            after = np.arange(ends[p][-1, 0] + 1, ends[p + 1][0, 0])[:_NEARBY]
            before = np.arange(ends[q - 1][-1, 0] + 1, ends[q][0, 0])[-_NEARBY:]
            cut = _cut(between, after, before, ends[p][-1, 0], ends[q][0, 0], profiles)
        stops[p] = starts[q] = ends[p][-1, 1] + 1 + cut
    return np.concatenate([np.arange(*bounds) for bounds in zip(starts, stops, strict=True)])


def _cut(
    between: Ints, after: Ints, before: Ints, last: int, first: int, profiles: Profiles
) -> int:
    """How many of B's sentences between two blocks belong with the earlier one.

    In A, `after` follow that block's `last` anchor, and `before` precede the later one's `first`.
    """
    support = []
    for free, anchor in ((after, last), (before, first)):
        likeness = profiles.likeness(free, between).max(axis=0, initial=0)
        if 0 <= anchor < profiles.keys[0].shape[0]:
            # The sentence may be a further part of the anchor's partner.
            likeness = np.maximum(likeness, profiles.likeness(np.array([anchor]), between)[0] / 2)
        support.append(likeness)
    gains = np.r_[0, np.cumsum(support[0] - support[1])]
    # Without any likeness, they are shared as A's unpaired sentences are.
    even = len(between) * (len(after) + 0.01) / (len(after) + len(before) + 0.02)
    return int(np.argmax(gains - 1e-3 * np.abs(np.arange(len(gains)) - even)))

"""How alike the sentences or lines around a chain are, with their words in any order."""

import numpy as np

from textalign.arrays import Doubles, Int32s, Ints, UInt8s
from textalign.compiled import kernel
from textalign.text.marks import LINE_BREAK, SENTENCE_END
from textalign.words.pairwise.chains import Related
from textalign.words.pairwise.evidence import Lexicon, PackedWords
from textalign.words.scoring.log_odds import GRAMMAR_CEILING, SCALE

UNITS = {"sentence": (SENTENCE_END | LINE_BREAK, 25), "line": (LINE_BREAK, 50)}
"""The marks that end a unit, and the most words that it adds at each end."""
STRAY = 0.25
"""Lines are taken around a chain less this share of its score at each end, which may stray."""
UNIT_FEATURES = (
    "sounds",  # The rarity of the runs of sounds that both have, however they are cut into words.
    "reordered",  # The score of related words that the chain does not pair.
    "length",  # Of the two, in tens of sounds.
    "shorter",  # The logarithm of the shorter one's length.
    "rare_paired",  # The share of their rare words that have a partner.
    "usual_paired",  # The same for other words, but for particles.
    "rare_unpaired",  # How many of their rare words have none.
    "usual_unpaired",
    "synonyms",  # The score of the other words that the dictionary pairs.
    "displaced",  # The chain's scores, each times how differently its two words are placed.
)
RARE = 6
"""A rare word scores more than this against itself."""
COMMON_SOUNDS, RAREST_SOUNDS = 4.0, 6.0
"""A run of sounds counts by how far its log-rarity is above the first, up to the second."""


def middles(cells: Int32s, chains: Ints) -> Ints:
    """Each chain's box of words, without the `STRAY` share of its score at each end."""
    sums = np.append(0, cells[:, 3].cumsum())
    before, after = sums[chains[:, 0]], sums[chains[:, 1]]
    cut = STRAY * (after - before)
    first = np.searchsorted(sums, before + cut, side="right") - 1
    last = np.searchsorted(sums, after - cut) - 1
    corners = cells[first, 1], cells[last, 1] + 1, cells[first, 2], cells[last, 2] + 1
    return np.column_stack(corners).astype(np.int64)


@kernel()
def widened(marks: UInt8s, ranges: Ints, limits: Ints, ending: int, most: int) -> Ints:
    """Ranges of words grown to the nearest marks, by `most` words at most and within `limits`."""
    found = ranges.copy()
    for k in range(len(ranges)):
        first, last = max(limits[k, 0], ranges[k, 0] - most), min(limits[k, 1], ranges[k, 1] + most)
        while found[k, 0] > first and not marks[found[k, 0]] & ending:
            found[k, 0] -= 1
        while found[k, 1] < last and not marks[found[k, 1]] & ending:
            found[k, 1] += 1
    return found


@kernel()
def measure_units(
    lexicon: Lexicon,
    relations: tuple[Related, Related],
    texts: tuple[PackedWords, PackedWords],
    sounds: tuple[tuple[Ints, Ints], tuple[Ints, Ints]],
    cells: Int32s,
    chains: Ints,
    units: Ints,
) -> Doubles:
    """`UNIT_FEATURES` for each chain and its box of `units`.

    `relations` are the related terms and the synonyms, and `sounds` are from `sound_runs`.
    """
    related, synonyms = relations
    (a, b), ((a_runs, a_ends), (b_runs, b_ends)) = texts, sounds
    found = np.zeros((len(chains), len(UNIT_FEATURES)))
    unpaired = np.full(related.width, -1)
    heard = np.zeros(len(lexicon.phrases), np.bool_)
    for number in range(len(chains)):
        (top, bottom, left, right), features = units[number], found[number]
        ours = a_runs[a_ends[top] + 2 : a_ends[bottom]]
        theirs = b_runs[b_ends[left] + 2 : b_ends[right]]
        for slot in ours:
            heard[slot] = True
        for slot in theirs:
            if heard[slot]:
                heard[slot] = False
                rarity = np.log(lexicon.total / (lexicon.phrases[slot] + 2.0)) - COMMON_SOUNDS
                features[0] += min(max(rarity, 0), RAREST_SOUNDS)
        for slot in ours:
            heard[slot] = False
        features[2] = (len(ours) + len(theirs)) / 10
        features[3] = np.log(min(len(ours), len(theirs), 120) + 6)

        # What each word scores with its partner, in the chain or else in any order.
        a_scores, b_scores = np.zeros(bottom - top), np.zeros(right - left)
        for cell in cells[chains[number, 0] : chains[number, 1]]:
            if top <= cell[1] < bottom and left <= cell[2] < right:
                i, j = cell[1] - top, cell[2] - left
                a_scores[i] = b_scores[j] = score = cell[3] / SCALE
                features[9] += score * abs((i + 0.5) / len(a_scores) - (j + 0.5) / len(b_scores))
        terms = a.terms[top:bottom], b.terms[left:right]
        features[1] = _pair_the_rest(related, terms, a_scores, b_scores, unpaired)

        counts, paired = np.zeros(2), np.zeros(2)
        for words, scores in (a.words[top:bottom], a_scores), (b.words[left:right], b_scores):
            for k in range(len(words)):
                own = lexicon.own_scores[words[k]]
                if own > GRAMMAR_CEILING:
                    counts[int(own <= RARE)] += 1
                    paired[int(own <= RARE)] += min(1, scores[k] / own)
        for kind in range(2):
            features[4 + kind] = paired[kind] / (counts[kind] + 3)
            features[6 + kind] = (counts[kind] - paired[kind]) / 2
        features[8] = _pair_the_rest(synonyms, terms, a_scores, b_scores, unpaired)
    return found


@kernel(no_cpython_wrapper=True)
def _pair_the_rest(
    related: Related,
    terms: tuple[Int32s, Int32s],
    a_scores: Doubles,
    b_scores: Doubles,
    unpaired: Ints,
) -> float:
    """Give each word without a score the best partner that is free, and return what that gains.

    `unpaired` is room for the place of each of B's terms. It is all -1, and is left so.
    """
    (a, b), gain = terms, 0.0
    for j in range(len(b)):
        unpaired[b[j]] = j
    for j in range(len(b)):
        if b_scores[j]:
            unpaired[b[j]] = -1
    for i in range(len(a)):
        if not a_scores[i]:
            best, j = GRAMMAR_CEILING * SCALE, -1
            for k in range(related.starts[a[i]], related.starts[a[i] + 1]):
                if related.scores[k] > best and unpaired[related.columns[k]] >= 0:
                    best, j = related.scores[k], unpaired[related.columns[k]]
            if j >= 0:
                a_scores[i] = b_scores[j] = best / SCALE
                gain += best / SCALE - GRAMMAR_CEILING
                unpaired[b[j]] = -1
    for term in b:
        unpaired[term] = -1
    return gain

"""How alike the sentences or lines around a chain are, with their words in any order."""

import numpy as np

from textalign.arrays import Doubles, Int32s, Ints, UInt8s
from textalign.compiled import kernel
from textalign.text.marks import LINE_BREAK, SENTENCE_END
from textalign.words.pairwise.chains import Related
from textalign.words.pairwise.evidence import Lexicon, PackedWords
from textalign.words.scoring.log_odds import GRAMMAR_CEILING, SCALE

UNITS = {"sentence": (SENTENCE_END | LINE_BREAK, 25), "line": (LINE_BREAK, 50)}
"""The marks that end a unit, and the most words that it adds at each end of a passage."""
UNIT_FEATURES = (
    "sounds",  # The rarity of the runs of sounds that both have, however they are cut into words.
    "reordered",  # The score of related words that the chain does not pair.
    "length",  # Of the two, in tens of sounds.
    "shorter",  # The logarithm of the shorter one's length.
    "rare_paired",  # The share of their rare words that have a partner.
    "usual_paired",  # The same for other words, but for particles.
    "rare_unpaired",  # How many of their rare words have none.
    "usual_unpaired",
    "imbalance",  # The logarithm of the ratio of their lengths.
)
RARE = 6
"""A rare word scores more than this against itself."""
COMMON_SOUNDS, RAREST_SOUNDS = 4.0, 6.0
"""A run of sounds counts by how far its log-rarity is above the first, up to the second."""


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
    related: Related,
    texts: tuple[PackedWords, PackedWords],
    sounds: tuple[tuple[Ints, Ints], tuple[Ints, Ints]],
    cells: Int32s,
    chains: Ints,
    units: Ints,
) -> Doubles:
    """`UNIT_FEATURES` for each chain and its box of `units`. `sounds` are from `sound_runs`."""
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
        features[8] = abs(np.log((len(ours) + 6) / (len(theirs) + 6)))

        # What each word scores with its partner. Those that the chain left take the best one free.
        a_scores, b_scores = np.zeros(bottom - top), np.zeros(right - left)
        for cell in cells[chains[number, 0] : chains[number, 1]]:
            if top <= cell[1] < bottom and left <= cell[2] < right:
                a_scores[cell[1] - top] = b_scores[cell[2] - left] = cell[3] / SCALE
        terms = b.terms[left:right]
        for j in range(len(terms)):
            unpaired[terms[j]] = j
        for j in range(len(terms)):
            if b_scores[j]:
                unpaired[terms[j]] = -1
        for i in range(len(a_scores)):
            if not a_scores[i]:
                term, best, j = a.terms[top + i], GRAMMAR_CEILING * SCALE, -1
                for k in range(related.starts[term], related.starts[term + 1]):
                    if related.scores[k] > best and unpaired[related.columns[k]] >= 0:
                        best, j = related.scores[k], unpaired[related.columns[k]]
                if j >= 0:
                    a_scores[i] = b_scores[j] = best / SCALE
                    features[1] += best / SCALE - GRAMMAR_CEILING
                    unpaired[terms[j]] = -1
        for term in terms:
            unpaired[term] = -1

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
    return found

"""What tells a borrowed passage from a coincidence, beyond the score of its chain.

All the kernels that read or write the table of phrases are here, for they share its hashing.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textalign.arrays import Doubles, Floats, Int32s, Ints, Mask, UInt8s, UInt16s
from textalign.compiled import kernel
from textalign.text.marks import CLOSING_QUOTE, LINE_BREAK, OPENING_QUOTE, PAUSE
from textalign.text.tokens import Word
from textalign.words.scoring.log_odds import PRIOR_WORDS, SCALE, LogOdds, lemma_numbers, sound_of
from textalign.words.scoring.phrases import Sample

CHAIN_FEATURES = (
    "local",  # The chain's score, without the refrains that the pair has had already.
    "spare",  # The score of all but the best word of each compound or idiom.
    "words",  # How many different words it pairs.
    "rarest",  # The score of the best of them.
    "grammar",  # The score of its particles and other very common words.
    "stock",  # The score of words that the words just before them make likely.
    "company",  # The score of words that often come near the chain's earlier words.
    "topical",  # The score of words that the two texts use elsewhere too.
    "line_breaks",  # How often it skips words across a line break.
    "ragged",  # How far its ends are from punctuation.
    "opens_quote",  # 1 if it begins at an opening quotation mark in either text.
    "closes_quote",  # 1 if it ends at a closing one in just one text. In both, it may be dialogue.
    "fills_quote",  # The greater share that it pairs of the words inside quotation marks.
)
LOCAL, SPARE, WORDS, RAREST, GRAMMAR, STOCK, COMPANY, TOPICAL, BREAKS, RAGGED = range(10)
OPENS, CLOSES, FILLS = range(10, 13)

SOUNDS, BIGRAM, TRIGRAM, NEIGHBOURS = range(4)
"""The kinds of entry in the table of phrases."""
NEAR = 5
"""Words are neighbours up to this far apart."""
OWN_PHRASES, OWN_NEIGHBOURS = 3, 2
"""So many of a phrase's contexts are taken to be the passage itself and its variants."""
CONTENT_SHARE = 0.01
"""A word that makes up more of the corpus than this is counted with the particles."""
LATELY = 30
"""A chain's word is an echo, and no further word, if it is among so many before it."""
QUOTED_WORDS = 7
"""Quotation marks count less for a chain with fewer words, since short speeches often agree."""
_MIX = 0x5851F42D4C957F2D


class Lexicon(NamedTuple):
    """What is known of each word of the vocabulary, and of the corpus's phrases."""

    lemmas: Int32s
    is_content: Mask
    own_scores: Floats
    sounds: Int32s
    """The characters of each word's reading, end to end."""
    sound_ends: Ints
    counts: Ints
    """For each lemma, its number of contexts."""
    total: int
    phrases: UInt16s
    """Counts of contexts, by hash. A collision only makes a phrase seem a little commoner."""

    @classmethod
    def of(cls, scoring: LogOdds, vocabulary: Sequence[Word], sample: Sample) -> "Lexicon":
        lemmas = lemma_numbers(vocabulary)
        counts = np.bincount(lemmas[sample.words[sample.is_new]], minlength=len(lemmas))
        total = int(counts.sum()) + PRIOR_WORDS
        grammatical = np.array([word.grammatical for word in vocabulary], bool)
        sounds = [sound_of(word) for word in vocabulary]
        lexicon = cls(
            lemmas,
            ~grammatical & (counts[lemmas] < CONTENT_SHARE * total),
            scoring.own(scoring.terms(np.arange(len(lemmas), dtype=np.int32))),
            np.frombuffer("".join(sounds).encode("utf-32-le"), np.int32).copy(),
            np.cumsum([0, *map(len, sounds)]),
            counts,
            total,
            np.zeros(1 << (16 * total).bit_length(), np.uint16),
        )
        _count_phrases(lexicon, sample.words, sample.is_new)
        return lexicon


class PackedWords(NamedTuple):
    """Texts laid end to end."""

    words: Int32s
    terms: Int32s
    """Numbered as the rows or columns of `chains.Related`."""
    marks: UInt8s
    elsewhere: Floats
    """For each word, the share of its text that its other occurrences make up."""


@kernel(no_cpython_wrapper=True)
def _slot(table: UInt16s, kind: int, x: int, y: int, z: int) -> int:
    return (((((kind << 24) + x) * _MIX + y) * _MIX + z) * _MIX >> 32) & (len(table) - 1)


@kernel()
def _sound_runs(lexicon: Lexicon, words: Int32s) -> Ints:
    """The slot of each run of three syllables, or five letters, in some words read aloud."""
    ends, size = lexicon.sound_ends, 0
    for word in words:
        size += ends[word + 1] - ends[word]
    slots, count, run = np.empty(size, np.int64), 0, 0
    for word in words:
        for sound in lexicon.sounds[ends[word] : ends[word + 1]]:
            bits = 9 if sound < 0x530 else 15  # Latin, Greek and Cyrillic come first in Unicode.
            run = ((run << bits) + (sound & ((1 << bits) - 1))) & ((1 << 45) - 1)
            slots[count], count = _slot(lexicon.phrases, SOUNDS, 0, run, 0), count + 1
    return slots[2:]


def sound_runs(lexicon: Lexicon, text: PackedWords) -> tuple[Ints, Ints]:
    """The slots of a whole text's runs of sounds, and where each word's begin among them."""
    sizes = np.diff(lexicon.sound_ends)[text.words]
    return np.append([0, 0], _sound_runs(lexicon, text.words)), np.append(0, sizes.cumsum())


@kernel()
def _count_phrases(lexicon: Lexicon, words: Int32s, is_new: Mask) -> None:
    table, lemmas = lexicon.phrases, lexicon.lemmas[words]

    def add(slot: int) -> None:
        table[slot] = min(table[slot] + 1, 0xFFFF)

    for slot in _sound_runs(lexicon, words[is_new]):
        add(slot)
    for i in range(NEAR, len(words)):
        if is_new[i]:
            word = lemmas[i]
            add(_slot(table, BIGRAM, 0, lemmas[i - 1], word))
            add(_slot(table, TRIGRAM, lemmas[i - 2], lemmas[i - 1], word))
            for k in range(i - NEAR, i):
                if lexicon.is_content[words[i]] and lexicon.is_content[words[k]]:
                    add(_slot(table, NEIGHBOURS, 0, min(lemmas[k], word), max(lemmas[k], word)))


@kernel(no_cpython_wrapper=True)
def _foreseen(lexicon: Lexicon, text: PackedWords, places: Int32s) -> tuple[float, float, float]:
    """The log-odds of the last of a chain's words in one text, from three things that explain it.

    They are the chain's words just before it, the chain's words near it, and the rest of its text.
    """
    table, lemmas, counts, words = lexicon.phrases, lexicon.lemmas, lexicon.counts, text.words
    place, word = places[-1], lemmas[words[places[-1]]]
    stock = company = 0.0
    if len(places) > 1 and places[-2] == place - 1:
        last = lemmas[words[place - 1]]
        found = float(table[_slot(table, BIGRAM, 0, last, word)])
        stock = max(stock, (found - OWN_PHRASES) / max(counts[last] - 1, 1))
        if len(places) > 2 and places[-3] == place - 2:
            first = lemmas[words[place - 2]]
            found = float(table[_slot(table, TRIGRAM, first, last, word)])
            begun = float(table[_slot(table, BIGRAM, 0, first, last)])
            stock = max(stock, (found - OWN_PHRASES) / max(begun - 1, 1))
    for earlier in places[-NEAR - 1 : -1]:
        if lexicon.is_content[words[place]] and lexicon.is_content[words[earlier]]:
            other = lemmas[words[earlier]]
            found = float(table[_slot(table, NEIGHBOURS, 0, min(other, word), max(other, word))])
            company = max(company, (found - OWN_NEIGHBOURS) / NEAR / max(counts[other] - 1, 1))
    usual = (counts[word] + 2) / lexicon.total
    return (
        np.log1p(min(stock, 1) / usual),
        np.log1p(min(company, 1) / usual),
        np.log1p(text.elsewhere[place] / usual),
    )


@kernel()
def measure_chains(
    lexicon: Lexicon,
    texts: tuple[PackedWords, PackedWords],
    cells: Int32s,
    is_spare: Mask,
    chains: Ints,
    limits: Ints,
) -> Doubles:
    """`CHAIN_FEATURES` for what `chain_cells` found. `limits` are each pair's two texts.

    A cell that `is_spare` is a further part of a word or an idiom.
    """
    a, b = texts
    found = np.zeros((len(chains), FILLS + 1))
    lemmas, phrases = lexicon.lemmas, {np.int64(0)}
    for number in range(len(chains)):
        start, end, local = chains[number]
        features, pair, phrase = found[number], cells[start, 0], 0
        rows, columns = cells[start:end, 1].copy(), cells[start:end, 2].copy()
        if number and pair != cells[start - 1, 0]:
            phrases = {np.int64(0)}
        features[LOCAL] = local / SCALE
        for k in range(end - start):
            i, j, score = rows[k], columns[k], cells[start + k, 3] / SCALE
            phrase = ((phrase << 20) + lemmas[a.words[i]] + 1) & ((1 << 60) - 1)
            if k >= 2 and phrase in phrases:
                features[LOCAL] -= score
                continue
            phrases.add(phrase)
            if k and i - rows[k - 1] + j - columns[k - 1] > 2:
                skipped = _marks(a, rows[k - 1] + 1, i + 1) | _marks(b, columns[k - 1] + 1, j + 1)
                features[BREAKS] += skipped & LINE_BREAK > 0
            is_echo = False
            for earlier in range(max(0, k - LATELY), k):
                is_echo |= lemmas[a.words[rows[earlier]]] == lemmas[a.words[i]]
                is_echo |= lemmas[b.words[columns[earlier]]] == lemmas[b.words[j]]
            if is_echo:
                continue
            if is_spare[start + k]:
                features[SPARE] += score
                continue
            features[WORDS] += 1
            features[RAREST] = max(features[RAREST], score)
            features[GRAMMAR] += 0 if lexicon.is_content[a.words[i]] else score
            for text, places in (a, rows), (b, columns):
                for offset, odds in enumerate(_foreseen(lexicon, text, places[: k + 1])):
                    features[STOCK + offset] += min(score, odds) / 2
        _punctuation(a, rows, limits[pair, 0], limits[pair, 1], features)
        _punctuation(b, columns, limits[pair, 2], limits[pair, 3], features)
        for feature in range(OPENS, FILLS + 1):
            features[feature] *= min(1, (features[WORDS] - 1) / (QUOTED_WORDS - 1))
    return found


@kernel(no_cpython_wrapper=True)
def _marks(text: PackedWords, start: int, end: int) -> int:
    bits = 0
    for marks in text.marks[start:end]:
        bits |= marks
    return bits


@kernel(no_cpython_wrapper=True)
def _punctuation(text: PackedWords, places: Int32s, low: int, high: int, out: Doubles) -> None:
    """Add the features of one side of a chain, in a text that runs from `low` to `high`."""
    marks, start, end = text.marks, places[0], places[-1] + 1
    first, last = start, end
    while first > max(low, start - 8) and not marks[first] & PAUSE:
        first -= 1
    while last < min(high, end + 8) and not marks[last] & PAUSE:
        last += 1
    out[RAGGED] += np.log1p(start - first) + np.log1p(last - end)
    if _marks(text, max(low, start - 3), min(start + 3, end)) & OPENING_QUOTE:
        out[OPENS] = 1
    if _marks(text, end - 1, min(end + 3, high)) & CLOSING_QUOTE:
        out[CLOSES] = 1 - out[CLOSES]

    quotes, first = OPENING_QUOTE | CLOSING_QUOTE, (start + end) // 2
    last = first + 1
    while first > max(low, start - 30) and not marks[first] & quotes:
        first -= 1
    while last < min(high, end + 30) and not marks[last] & quotes:
        last += 1
    if marks[first] & OPENING_QUOTE:
        inside = 0
        for place in places:
            inside += first <= place < last
        out[FILLS] = max(out[FILLS], inside / (last - first + 2))

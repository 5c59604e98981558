"""The passages that pairs of texts share, by the default method."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from textalign.arrays import Doubles, Floats, Int32s, Ints, Mask, UInt8s
from textalign.compiled import announce, kernel
from textalign.progress import Progress
from textalign.text.marks import LINE_BREAK, SENTENCE_END
from textalign.threads import cores, in_threads
from textalign.wording import tr
from textalign.words.pairwise.chains import Costs, Related, chain_cells, good_cells, tiles_of
from textalign.words.pairwise.dictionary_evidence import spare_words, synonyms
from textalign.words.pairwise.evidence import (
    CHAIN_FEATURES,
    Lexicon,
    PackedWords,
    measure_chains,
    sound_runs,
)
from textalign.words.pairwise.surroundings import (
    UNIT_FEATURES,
    UNITS,
    measure_units,
    middles,
    widened,
)
from textalign.words.scoring.log_odds import MISMATCH, SCALE, LogOdds
from textalign.words.scoring.schemes import distinct
from textalign.words.texts import TokenisedTexts, Tokens

FEATURES = (
    *CHAIN_FEATURES,
    *(f"{unit}_{name}" for unit in UNITS for name in UNIT_FEATURES),
)

FLOOR = 1.0
"""Chance gives a local score of about log(mn). A further chain must beat that by this much."""
LINE_COST = 2.5
BATCH_WORDS = 1_000_000
"""Pairs share one table of related words until their windows have so many words."""
CONTEXT, FAR_SHARE = 100, 1 / 8
"""Words so near a window count as its own. The rest of a text costs this share as much."""
SHORT_TEXT = 200
"""So many words are added to a text's length, so that two uses in a short one make no topic."""
JOB_CELLS = 1 << 25
WIDEST, STUB, COVERED = 20, 4, 0.3
"""A passage that covers this share of a line or sentence grows to its end, by `WIDEST` words at
most. One that covers less gives up to `STUB` words back."""


@dataclass(frozen=True)
class Passages:
    """A table with a row for each passage. The passages of a pair are together."""

    pairs: Ints
    """The numbers of the two texts."""
    boxes: Ints
    """The first word and the end in A, and the same in B."""
    local: Doubles
    words: Ints
    """How many words the chain pairs."""
    features: Doubles
    """A column for each of `FEATURES`, if they were measured."""

    def __getitem__(self, rows: Ints | Mask) -> "Passages":
        return Passages(*(column[rows] for column in vars(self).values()))

    @classmethod
    def joined(cls, parts: Sequence["Passages"]) -> "Passages":
        empty = np.empty((0, 6), np.int64)
        none = cls(
            empty[:, :2], empty[:, 2:], np.empty(0), empty[:, 0], np.empty((0, len(FEATURES)))
        )
        return cls(
            *map(np.concatenate, zip(*(vars(p).values() for p in (none, *parts)), strict=True))
        )


def find_passages(
    scoring: LogOdds,
    texts: TokenisedTexts,
    lengths: Ints,
    windows: Ints,
    lexicon: Lexicon | None,
    progress: Progress,
    anchors: list[Ints] | None = None,
) -> Passages:
    """The passages in some windows, which are rows of `a, b, a_start, a_end, b_start, b_end`.

    Without a lexicon no evidence is measured. `anchors` receives each passage's pairs of words.
    """
    parts, done = [], 0
    for batch in _batches(windows, lengths):
        progress.report(tr("Tracing passages"), done, len(windows))
        announce(good_cells, progress)
        parts.append(_find_in_batch(scoring, texts, batch, lexicon, progress, anchors))
        done += len(batch)
    return Passages.joined(parts)


def _batches(windows: Ints, lengths: Ints) -> Iterator[Ints]:
    windows = windows[(windows[:, 3] > windows[:, 2]) & (windows[:, 5] > windows[:, 4])]
    windows = windows[np.lexsort(windows.T[::-1])]
    _, firsts = np.unique(windows[:, 0] * len(lengths) + windows[:, 1], return_index=True)
    sizes = np.add.reduceat(windows[:, 3::2] - windows[:, 2::2] + 2 * CONTEXT, firsts)
    start, words, seen = 0, 0, set[int]()
    for first, pair, size in zip(firsts.tolist(), windows[firsts, :2].tolist(), sizes, strict=True):
        if words > BATCH_WORDS:
            yield windows[start:first]
            start, words, seen = first, 0, set()
        for text, near in zip(pair, size, strict=True):
            is_new, length = text not in seen, lengths[text]
            words += is_new * length if near >= length else near + is_new * length * FAR_SHARE
        seen.update(pair)
    if len(windows):
        yield windows[start:]


def _find_in_batch(
    scoring: LogOdds,
    texts: TokenisedTexts,
    windows: Ints,
    lexicon: Lexicon | None,
    progress: Progress,
    anchors: list[Ints] | None,
) -> Passages:
    """Each side's texts are laid end to end, and words are numbered by their places there."""
    pairs, pair_of = np.unique(windows[:, :2], axis=0, return_inverse=True)
    (a, rows, a_limits, a_near), (b, columns, b_limits, b_near) = (
        _packed(scoring, texts.tokens, pairs[:, side], pair_of, windows[:, 2 + 2 * side :][:, :2])
        for side in (0, 1)
    )
    limits = np.hstack([a_limits, b_limits])
    offsets = limits[:, [0, 0, 2, 2]]
    related = Related(*scoring.positive(rows, columns), len(columns))
    costs = Costs(*(round(cost * SCALE) for cost in (-MISMATCH, *scoring.gaps, LINE_COST)))
    sizes = np.diff(a_limits)[:, 0] * np.diff(b_limits)[:, 0]
    floors = (SCALE * (np.log(sizes) + FLOOR)).astype(np.int64)

    def cells_in(tiles: Ints) -> Int32s:
        progress.check()
        return good_cells(related, a.terms, b.terms, tiles, floors, costs)

    tiles = tiles_of(np.column_stack([pair_of, windows[:, 2:] + offsets[pair_of]]))
    work = np.cumsum((tiles[:, 2] - tiles[:, 1]) * (tiles[:, 4] - tiles[:, 3]))
    jobs = np.split(tiles, np.flatnonzero(np.diff(work // JOB_CELLS)) + 1)
    cells = np.concatenate(in_threads(cells_in, jobs, cores(), progress))
    # A cell's row and column tell its pair, but the pairs must be in order too.
    cells = cells[np.unique((cells[:, 1].astype(np.int64) << 32) + cells[:, 2], True)[1]]
    cells = cells[np.argsort(cells[:, 0], kind="stable")]

    a_lines, b_lines = (np.cumsum(side.marks & LINE_BREAK > 0, dtype=np.int32) for side in (a, b))
    cells, chains = chain_cells(cells, floors, a_lines, b_lines, costs)
    first, last = cells[chains[:, 0]].astype(np.int64), cells[chains[:, 1] - 1].astype(np.int64)
    owners = first[:, 0].copy()
    boxes = np.hstack(
        [
            _snap(side.marks, owners, first[:, k].copy(), last[:, k] + 1, side_limits)
            for k, side, side_limits in ((1, a, a_limits), (2, b, b_limits))
        ]
    )
    features = np.zeros((len(chains), len(FEATURES)))
    if lexicon:
        is_spare = spare_words(texts.vocabulary, a, cells, chains)
        measured = [measure_chains(lexicon, (a, b), cells, is_spare, chains, limits)]
        examples = _examples(a, a_near, len(rows)), _examples(b, b_near, len(columns))
        relations = related, synonyms(texts.vocabulary, lexicon, *examples)
        sounds = _sounds_near(lexicon, a, a_near), _sounds_near(lexicon, b, b_near)
        for unit, inner in zip(UNITS.values(), (boxes, middles(cells, chains)), strict=True):
            rows_around = widened(a.marks, inner[:, :2].copy(), a_limits[owners], *unit)
            units = np.hstack(
                [rows_around, widened(b.marks, inner[:, 2:].copy(), b_limits[owners], *unit)]
            )
            measured.append(measure_units(lexicon, relations, (a, b), sounds, cells, chains, units))
        features = np.hstack(measured)
    if anchors is not None:
        anchors += np.split(cells[:, 1:3] - offsets[cells[:, 0], ::2], chains[:, 1])[:-1]
    words = chains[:, 1] - chains[:, 0]
    return Passages(pairs[owners], boxes - offsets[owners], chains[:, 2] / SCALE, words, features)


def _packed(
    scoring: LogOdds, texts: Sequence[Tokens], numbers: Ints, owners: Ints, ranges: Ints
) -> tuple[PackedWords, Int32s, Ints, Mask]:
    """Some texts end to end, their distinct terms, and the start and end of each of `numbers`.

    Terms are filled in only near the `ranges`, which are of the texts `numbers[owners]`. In a
    library those are a small part of each book. The mask tells which words are near.
    """
    once, places = np.unique(numbers, return_inverse=True)
    chosen = [texts[number] for number in once.tolist()]
    ends = np.cumsum([0, *(len(text.words) for text in chosen)])
    words = np.concatenate([text.words for text in chosen])
    marks = np.concatenate([text.marks for text in chosen])
    near = _near(len(words), ranges + ends[places[owners], None])
    every, terms = scoring.terms(words), np.zeros(len(words), np.int32)
    found, terms[near] = distinct(every[near])
    packed = PackedWords(words, terms, marks, _elsewhere(every, ends, near))
    return packed, found, np.column_stack([ends[places], ends[places + 1]]), near


def _examples(text: PackedWords, near: Mask, terms: int) -> Int32s:
    """A word for each of the terms."""
    words = np.empty(terms, np.int32)
    words[text.terms[near]] = text.words[near]
    return words


def _sounds_near(lexicon: Lexicon, text: PackedWords, near: Mask) -> tuple[Ints, Ints]:
    """As `sound_runs`, as if the words that are not near had no sounds."""
    runs, starts = sound_runs(lexicon, text._replace(words=text.words[near]))
    return runs, starts.repeat(np.diff(np.flatnonzero(near), prepend=-1, append=len(near)))


@kernel()
def _near(size: int, ranges: Ints) -> Mask:
    near = np.zeros(size, np.bool_)
    for start, end in ranges:
        near[max(0, start - CONTEXT) : end + CONTEXT] = True
    return near


@kernel()
def _elsewhere(terms: Int32s, ends: Ints, wanted: Mask) -> Floats:
    """For each wanted word, the share of its text's other words that have its term."""
    shares, uses = np.zeros(len(terms), np.float32), np.zeros(terms.max() + 1, np.int32)
    for text in range(len(ends) - 1):
        start, end = ends[text], ends[text + 1]
        for place in range(start, end):
            uses[terms[place]] += 1
        for place in range(start, end):
            if wanted[place]:
                shares[place] = (uses[terms[place]] - 1) / (end - start + SHORT_TEXT)
        for place in range(start, end):
            uses[terms[place]] = 0
    return shares


@kernel()
def _snap(marks: UInt8s, owners: Ints, starts: Ints, ends: Ints, limits: Ints) -> Ints:
    """Move one side's ends of chains to the ends of lines or sentences, but never into each other.

    People reword whole lines and sentences, but the first and last words seldom survive.
    """
    found = np.empty((len(owners), 2), np.int64)
    taken_by = np.full(len(marks), -1)
    for k in range(len(owners)):
        if not k or owners[k] != owners[k - 1]:
            for other in range(k, len(owners)):
                if owners[other] != owners[k]:
                    break
                taken_by[starts[other] : ends[other]] = owners[k]
        start, end, low, high = starts[k], ends[k], limits[owners[k], 0], limits[owners[k], 1]
        first = _moved(marks, start, -1, end - start, low, high)
        last = _moved(marks, end, 1, end - start, low, high)
        found[k, 0], found[k, 1] = first, last
        for place in range(first, start):
            if taken_by[place] == owners[k]:
                found[k, 0] = start
        for place in range(end, last):
            if taken_by[place] == owners[k]:
                found[k, 1] = end
        taken_by[found[k, 0] : found[k, 1]] = owners[k]
    return found


@kernel(no_cpython_wrapper=True)
def _moved(marks: UInt8s, edge: int, outwards: int, length: int, low: int, high: int) -> int:
    outer, inner = edge, edge - outwards
    while low < outer < high and not marks[outer] & (SENTENCE_END | LINE_BREAK):
        outer += outwards
    while low < inner < high and not marks[inner] & (SENTENCE_END | LINE_BREAK):
        inner -= outwards
    covered = min(abs(inner - edge), length)
    if covered > COVERED * abs(outer - inner):
        return outer if abs(outer - edge) <= WIDEST else edge
    return inner if covered <= STUB and 2 * covered < length else edge

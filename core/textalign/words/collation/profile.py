"""Progressive alignment: each witness in turn is aligned with the table of those before it.

Two sequences are aligned by Gotoh's algorithm, with a charge for opening a gap and none for its
length. Long ones are first cut at the runs of words that each has once, as in patience diff.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from textalign.arrays import Int32s, Ints, Mask
from textalign.progress import Progress
from textalign.wording import tr
from textalign.words.collation.tokens import SPELLING, WitnessTokens
from textalign.words.run_hashes import run_hashes

_SCORES = (20, 18, 12, 8)
"""For words that are alike in their `KEY`, `SPELLING`, `LEMMA` or `SOUND`. Marks get half."""
_WORD_AGAINST_MARK = -20
_GAP, _GAP_AT_LINE = 7, 5
"""A gap is cheaper where a line begins, so that a dropped refrain is a whole line."""
_MOST_CELLS = 4_000_000
"""A larger matrix is cut at anchors."""
_MOST_EDIT_CELLS = 400_000_000
_ANCHOR_WORDS = 4


class Profile(NamedTuple):
    """Columns of tokens: those of one witness, or of several that have been aligned."""

    likeness: Int32s
    """By column, witness and way of being alike. -1 where the witness has no token."""
    is_word: Mask
    begins_line: Mask

    def cut(self, start: int, end: int) -> "Profile":
        return Profile(
            self.likeness[start:end], self.is_word[start:end], self.begins_line[start:end]
        )


def align_witnesses(witnesses: Sequence[WitnessTokens], progress: Progress) -> Ints:
    """A row for each column, with the number of each witness's token in it, or -1."""
    table = np.arange(len(witnesses[0].keys))[:, None]
    for count, witness in enumerate(witnesses[1:], 1):
        progress.report(tr("Collating"), count - 1, len(witnesses) - 1)
        added = Profile(witness.likeness[:, None], witness.is_word, witness.begins_line)
        pairs = _pairs(_profile(witnesses[:count], table), added, progress)
        table = _joined(table, len(witness.keys), pairs)
    return table


def in_columns(values: Sequence[NDArray[Any]], table: Ints, missing: int) -> NDArray[Any]:
    """Each witness's values for its tokens, by column and witness."""
    padded = (np.insert(own, len(own), missing, axis=0) for own in values)
    return np.stack([own[tokens] for own, tokens in zip(padded, table.T, strict=True)], axis=1)


def _profile(witnesses: Sequence[WitnessTokens], table: Ints) -> Profile:
    return Profile(
        in_columns([w.likeness for w in witnesses], table, -1),
        in_columns([w.is_word for w in witnesses], table, False).max(axis=1),
        in_columns([w.begins_line for w in witnesses], table, False).max(axis=1),
    )


def _joined(table: Ints, tokens: int, pairs: Ints) -> Ints:
    """The table with one more witness. Its unpaired tokens come just before the next pair."""
    column = np.full(len(table), -1)
    column[pairs[:, 0]] = pairs[:, 1]
    alone = np.setdiff1d(np.arange(tokens), pairs[:, 1], assume_unique=True)
    places = np.append(pairs[:, 0], len(table))[np.searchsorted(pairs[:, 1], alone)]
    return np.column_stack([np.insert(table, places, -1, axis=0), np.insert(column, places, alone)])


def _pairs(a: Profile, b: Profile, progress: Progress) -> Ints:
    """The columns of `a` and the tokens of `b` that stand together, in order."""
    a_words, b_words = (p.likeness[:, :, SPELLING].max(axis=1) for p in (a, b))
    found: list[tuple[int, int]] = []
    anchored = [np.zeros((0, 2), np.int64)]
    boxes = [[0, 0, len(a_words), len(b_words)]]
    while boxes:
        progress.check()
        i, j, i_end, j_end = boxes.pop()
        if (i_end - i) * (j_end - j) <= _MOST_CELLS:
            found += [(i + x, j + y) for x, y in _gotoh(a.cut(i, i_end), b.cut(j, j_end))]
            continue
        anchors = _anchors(a_words[i:i_end], b_words[j:j_end]) + np.array([i, j])
        anchored.append(anchors)
        if len(anchors):
            between = np.hstack(
                [np.vstack([[i, j], anchors + 1]), np.vstack([anchors, [i_end, j_end]])]
            )
            boxes += between[(between[:, :2] < between[:, 2:]).all(axis=1)].tolist()
        else:
            middle = [(i + i_end) // 2, (j + j_end) // 2]
            boxes += [[i, j, *middle], [*middle, i_end, j_end]]
    pairs = np.concatenate([*anchored, np.array(found, np.int64).reshape(-1, 2)])
    return pairs[np.argsort(pairs[:, 0])]


def _anchors(a: Int32s, b: Int32s) -> Ints:
    """Pairs of equal words that can be taken as aligned, in order."""
    chain = _longest_chain(_unique_runs(a, b))
    if len(chain) or len(a) * len(b) > _MOST_EDIT_CELLS:
        return chain
    # Text that repeats itself has no unique run.
    from rapidfuzz.distance import Indel

    blocks = Indel.opcodes(a.tolist(), b.tolist()).as_matching_blocks()
    pairs = [(i + k, j + k) for i, j, size in blocks if size >= _ANCHOR_WORDS for k in range(size)]
    return np.array(pairs, np.int64).reshape(-1, 2)


def _unique_runs(a: Int32s, b: Int32s) -> Ints:
    """The second words of the runs of `_ANCHOR_WORDS` that each side has once, in `a`'s order."""
    runs, places = [], []
    for words in (a, b):
        distinct, firsts, counts = np.unique(
            run_hashes(words, _ANCHOR_WORDS), return_index=True, return_counts=True
        )
        runs.append(distinct[counts == 1])
        places.append(firsts[counts == 1] + 1)
    _, in_a, in_b = np.intersect1d(runs[0], runs[1], assume_unique=True, return_indices=True)
    pairs = np.column_stack([places[0][in_a], places[1][in_b]])
    return pairs[np.argsort(pairs[:, 0])]


def _longest_chain(pairs: Ints) -> Ints:
    """The most pairs that ascend on both sides: a longest increasing subsequence."""
    ends: list[int] = []
    lengths = []
    for place in pairs[:, 1].tolist():
        length = bisect_left(ends, place)
        ends[length : length + 1] = [place]
        lengths.append(length)
    chain, wanted = [], len(ends) - 1
    for number in reversed(range(len(lengths))):
        if lengths[number] == wanted:
            chain.append(number)
            wanted -= 1
    return pairs[np.array(chain[::-1], np.int64)]


def _scores(a: Profile, b: Profile) -> Int32s:
    """Each token of `b` against each column of `a`, by the witness there that is most like it."""
    scores = np.zeros((len(a.is_word), len(b.is_word)), np.int32)
    for way in reversed(range(len(_SCORES))):
        for witness in range(a.likeness.shape[1]):
            scores[a.likeness[:, witness, way, None] == b.likeness[:, 0, way]] = _SCORES[way]
    scores[~a.is_word] //= 2
    scores[a.is_word[:, None] != b.is_word] = _WORD_AGAINST_MARK
    return scores


def _gotoh(a: Profile, b: Profile) -> Iterator[tuple[int, int]]:
    """The pairs of the best global alignment, last first."""
    scores = _scores(a, b)
    rows, columns = scores.shape
    a_gap, b_gap = (np.where(p.begins_line, _GAP_AT_LINE, _GAP).astype(np.int32) for p in (a, b))
    best = np.zeros((rows + 1, columns + 1), np.int32)
    skipping_a = np.full_like(best, -1 << 20)
    best[0, 1:] = -b_gap[:1]
    for i in range(rows):
        row = best[i + 1]
        row[:] = np.maximum(skipping_a[i], best[i] - a_gap[i], out=skipping_a[i + 1])
        np.maximum(row[1:], best[i, :-1] + scores[i], out=row[1:])
        # A gap's length is free, so the best one that ends at each cell is a running maximum.
        np.maximum(row[1:], np.maximum.accumulate(row[:-1] - b_gap), out=row[1:])

    # Of equal ways a gap is taken first, which puts it as late as it can be.
    i, j = rows, columns
    while i and j:
        score = best[i, j]
        if score == skipping_a[i, j]:
            i -= 1
            while best[i, j] - a_gap[i] != score:
                i -= 1
        elif len(starts := np.flatnonzero(best[i, :j] - b_gap[:j] == score)):
            j = int(starts[-1])
        else:
            i, j = i - 1, j - 1
            yield i, j

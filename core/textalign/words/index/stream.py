"""The words that seeds are made of: those of all the texts end to end, without the commonest."""

from typing import NamedTuple

import numpy as np

from textalign.arrays import Floats, Int32s, Ints
from textalign.progress import Progress
from textalign.wording import tr
from textalign.words.index.kernels import REACH
from textalign.words.index.keys import FIRST_KANJI, SOUND, rarity, word_keys
from textalign.words.pairwise.aligner import WordAligner

COMMON_SHARE = 0.01
"""A key that so many of the words have is left out, as particles are."""
KANJI_WORDS = 2_000_000
"""Up to so many words are looked up by a kanji as well as by their sound."""
_GAP = REACH + 4


class Stream(NamedTuple):
    """A place is a word's row here. Empty rows follow each text, so that no chain joins two."""

    keys: Int32s
    """For each place, one or two keys, numbered from 0. -1 is none."""
    weights: Floats
    """For each key, about what two words score for sharing it."""
    ends: Ints
    """Text k has the places `ends[k]` up to `ends[k + 1]`."""
    words: Int32s
    """For each place, the number of its word within its text."""

    @classmethod
    def of(cls, aligner: WordAligner, progress: Progress) -> "Stream":
        # The words of one term have the same traits, so any of them can give its keys.
        every = np.arange(len(aligner.vocabulary), dtype=np.int32)
        examples = np.unique(aligner.scoring.terms(every), return_index=True)[1].tolist()
        vocabulary, texts = [aligner.vocabulary[word] for word in examples], aligner.terms
        counts = np.zeros(len(vocabulary), np.int64)
        for words in progress.track(tr("Counting words"), texts):
            np.add.at(counts, words, 1)
        numbers, weights = _numbered_keys(word_keys(vocabulary), counts)
        used = numbers[:, 0] >= 0
        size = int(counts[used].sum()) + _GAP * len(texts)
        keys, places = np.full((size, numbers.shape[1]), -1, np.int32), np.zeros(size, np.int32)
        ends = [0]
        for words in progress.track(tr("Choosing seeds"), texts):
            kept = np.flatnonzero(used[words])
            rows = slice(ends[-1], ends[-1] + len(kept))
            keys[rows], places[rows] = numbers[words[kept]], kept
            ends.append(rows.stop + _GAP)
        return cls(keys, weights, np.array(ends, np.int64), places)

    def ranges(self, texts: Ints) -> Ints:
        """For each text, a row of its first place and its end."""
        return np.column_stack([self.ends[texts], self.ends[texts + 1]])

    def size(self, texts: Ints) -> int:
        return int((self.ends[texts + 1] - self.ends[texts]).sum())

    def windows(self, chains: Ints) -> Ints:
        """Rows of the first and last places in A and in B, as windows of texts and their words."""
        texts = np.searchsorted(self.ends, chains[:, ::2], "right") - 1
        return np.hstack([texts, self.words[chains] + np.array([0, 1, 0, 1])])


def _numbered_keys(keys: Int32s, counts: Ints) -> tuple[Int32s, Floats]:
    total = int(counts.sum())
    wide = keys[:, [SOUND, FIRST_KANJI] if total <= KANJI_WORDS else [SOUND]].astype(np.int64)
    wide[:, 1:] <<= 32  # Or a kanji's key could be taken for a sound's.
    distinct, numbers = np.unique(wide, return_inverse=True)
    frequencies = np.bincount(numbers.ravel(), counts.repeat(wide.shape[1]))
    weights = rarity(frequencies, total)
    wanted = (distinct > 0) & (frequencies <= max(COMMON_SHARE * total, 50))
    return np.where(wanted[numbers], numbers, -1).astype(np.int32), weights

"""Finding a text in a library by aligning it only with the likeliest excerpts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from textalign.arrays import Ints, Mask
from textalign.model.matches import QUERY, Findings, Match
from textalign.model.word_alignment import WordAlignment
from textalign.progress import Progress
from textalign.words.index.library import Library
from textalign.words.index.lookup import Places, likely_places
from textalign.words.options import ScanOptions, ScoringOptions
from textalign.words.pairwise.aligner import WordAligner
from textalign.words.pipeline import compare
from textalign.words.scan.ranking import rank_for_query
from textalign.words.scan.search import whole_windows
from textalign.words.texts import TokenisedTexts

SAMPLE_WORDS, SAMPLE_TEXTS = 300_000, 3000
"""How rare words are is learnt from so many words, from the middles of at most so many texts."""
SPARE_TEXTS = 60
"""Texts aligned beyond those that are asked for, since the first scoring is rough."""
WHOLE_WORDS = 500
"""A text as short as this is aligned whole."""
EXCERPTS, MARGIN = 4, 25
"""Of a longer text, at most so many excerpts are aligned, with so many more words at each end."""


class LibraryFinder:
    """Learns what it needs of a library once, and then answers any number of queries."""

    def __init__(self, library: Library, ids: Sequence[int], progress: Progress) -> None:
        self.library, self._ids = library, np.array(ids, np.int64)
        self._word_counts = library.counts()
        texts = np.arange(0, len(ids), len(ids) // SAMPLE_TEXTS + 1)
        lengths = library.lengths[texts]
        left_out = lengths * max(0, lengths.sum() - SAMPLE_WORDS) // max(1, 2 * lengths.sum())
        sample = library.excerpts(texts, left_out, lengths - left_out, progress)
        self._background = WordAligner(sample, ScoringOptions()).background

    def find(
        self, query: TokenisedTexts, options: ScanOptions, progress: Progress, exclude: int | None
    ) -> Findings:
        """The texts with a passage like the query, which is one text, but for the id `exclude`."""
        words = [query.vocabulary[number] for number in query.tokens[0].words.tolist()]
        places = likely_places(self.library, self._word_counts, words, progress)
        searched = self._ids != exclude
        lengths = self.library.lengths
        texts, starts, ends = _excerpts(places, searched, lengths, options.top + SPARE_TEXTS)

        aligner = self._aligner(query, texts, starts, ends, options, progress)
        numbers = np.arange(1, len(texts) + 1)
        windows = whole_windows(0 * numbers, numbers, aligner.lengths)
        cells = float(len(words) * lengths[searched].sum())
        names = [QUERY, *range(len(texts))]
        by_id: dict[int, Match] = {}
        for match in rank_for_query(aligner, windows, cells, names, len(texts), progress):
            text = texts[match.b_id]
            if ends[match.b_id] - starts[match.b_id] < lengths[text]:
                match = replace(match, global_score=None, copy=False)
            match = replace(match, b_id=int(self._ids[text]))
            if best := by_id.get(match.b_id):
                match = replace(best, passages=(*best.passages, *match.passages))
            by_id[match.b_id] = match
        return Findings(list(by_id.values())[: options.top], partial(self._align, query, options))

    def _align(self, query: TokenisedTexts, options: ScanOptions, match: Match) -> WordAlignment:
        text, progress = np.flatnonzero(self._ids == match.b_id), Progress()
        aligner = self._aligner(
            query, text, 0 * text, self.library.lengths[text], options, progress
        )
        return compare(aligner, 0, 1, progress, match.passages)

    def _aligner(
        self,
        query: TokenisedTexts,
        texts: Ints,
        starts: Ints,
        ends: Ints,
        options: ScanOptions,
        progress: Progress,
    ) -> WordAligner:
        """For the query, which is text 0, and the excerpts."""
        vocabulary, tokens = self.library.excerpts(texts, starts, ends, progress)
        # A word may be numbered twice, since words score by what they are and not by number.
        own = query.tokens[0]._replace(words=query.tokens[0].words + len(vocabulary))
        both = TokenisedTexts([*vocabulary, *query.vocabulary], [own, *tokens])
        return WordAligner(both, options, background=self._background)


def _excerpts(places: Places, searched: Mask, lengths: Ints, count: int) -> Ints:
    """The texts, starts and ends of excerpts of the best `count` texts. None overlap."""
    chosen: dict[int, list[tuple[int, int]]] = {}
    for row in np.column_stack(places[:3])[searched[places.texts]]:
        text, start, end = row.tolist()
        if text not in chosen and len(chosen) == count:
            break
        ranges, length = chosen.setdefault(text, []), int(lengths[text])
        if length <= WHOLE_WORDS:
            ranges[:] = [(0, length)]
        elif len(ranges) < EXCERPTS:
            ranges.append((max(0, start - MARGIN), min(length, end + MARGIN)))
    rows: list[list[int]] = []
    for text in sorted(chosen):
        for start, end in sorted(chosen[text]):
            if rows and rows[-1][0] == text and start <= rows[-1][2]:
                rows[-1][2] = max(rows[-1][2], end)
            else:
                rows.append([text, start, end])
    return np.array(rows, np.int64).reshape(-1, 3).T

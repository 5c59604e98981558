"""From a search's candidates to ranked matches with their passages, by the default method."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textalign.arrays import Doubles, Ints, Mask
from textalign.model.matches import Match, Passage
from textalign.progress import Progress
from textalign.words.arranging import arrange
from textalign.words.options import ScanOptions
from textalign.words.pairwise.aligner import WordAligner, span_of
from textalign.words.pairwise.passages import Passages
from textalign.words.pairwise.scores import best_first, pair_scores, scan_scores
from textalign.words.scan.top_pairs import DECIMALS, PARTNERS
from textalign.words.scoring.chance import SCORE_TAIL, SEARCH_TAIL, Tail


class ScanResult(NamedTuple):
    matches: list[Match]
    """The pairs that are kept, by score."""
    partners: list[tuple[int, int, float, float]]
    """A text, one of its best partners, their score, and its expected count."""


class Ranked(NamedTuple):
    """Passages by pair and then best first, and columns with a row for each pair."""

    passages: Passages
    scores: Doubles
    """Of each passage."""
    counted: Mask
    """Whether each passage is its pair's best, or good enough to be listed beside that."""
    firsts: Ints
    totals: Doubles
    copies: Mask
    tail: Tail

    @classmethod
    def of(cls, aligner: WordAligner, passages: Passages, scores: Doubles, tail: Tail) -> "Ranked":
        order, firsts = best_first(passages, scores)
        passages, scores = passages[order], scores[order].round(DECIMALS)
        totals, counted = pair_scores(
            scores, firsts, aligner.lengths[passages.pairs].prod(axis=1), tail
        )
        copies = in_copies(aligner, passages)[firsts]
        return cls(passages, scores, counted, firsts, totals.round(DECIMALS), copies, tail)


def in_copies(aligner: WordAligner, passages: Passages) -> Mask:
    """For each passage, whether its pair's passages together make the two texts near-copies."""
    _, pair_of = np.unique(passages.pairs, axis=0, return_inverse=True)
    shared = np.bincount(pair_of, passages.local)[pair_of]
    found: Mask = shared >= aligner.copy_from[passages.pairs].mean(axis=1)
    return found


def rank(
    aligner: WordAligner,
    windows: Ints,
    cells: float,
    ids: Sequence[int],
    options: ScanOptions,
    progress: Progress,
) -> ScanResult:
    """Find, score and rank the passages of a search's windows.

    `cells` is the number of pairs of words in the whole scan, and `ids` names each text. Kept are
    the pairs beyond chance, and those among the best or with a passage among the best.
    """
    passages = aligner.passages(windows, progress)
    copied = in_copies(aligner, passages)
    scores, is_long = scan_scores(passages, copied), passages.words >= options.min_words
    tail = SCORE_TAIL.adapted(scores[~copied], cells)
    ranked = Ranked.of(aligner, passages[is_long], scores[is_long], tail)
    expected = tail.expected(ranked.totals, cells)

    kept = expected <= options.max_expected
    pair_of = np.searchsorted(ranked.firsts, np.arange(len(ranked.scores)), side="right") - 1
    for allowed in np.ones_like(ranked.copies), ~ranked.copies:
        kept[_best(ranked.totals, allowed, options.top)] = True
        best = _best(ranked.scores, allowed[pair_of], options.top)
        kept[pair_of[best]] = ranked.counted[best] = True
    matches = _matches(aligner, ranked, np.flatnonzero(kept), cells, ids, progress)

    pairs = ranked.passages.pairs[ranked.firsts]
    texts, others, rows = pairs.T.ravel(), pairs.T[::-1].ravel(), np.tile(np.arange(len(pairs)), 2)
    order = np.lexsort((others, -ranked.totals[rows], texts))
    order = order[np.arange(len(order)) - np.searchsorted(texts[order], texts[order]) < PARTNERS]
    partners = [
        (ids[texts[k]], ids[others[k]], float(ranked.totals[rows[k]]), float(expected[rows[k]]))
        for k in order.tolist()
    ]
    return ScanResult(matches, partners)


def rank_for_query(
    aligner: WordAligner,
    windows: Ints,
    cells: float,
    ids: Sequence[int],
    top: int,
    progress: Progress,
) -> list[Match]:
    """As `rank`, by the best local score alone: whoever searches for a stock phrase wants it."""
    passages = aligner.passages(windows, progress, evidence=False)
    ranked = Ranked.of(aligner, passages, passages.local, SEARCH_TAIL)
    ranked = ranked._replace(totals=ranked.scores[ranked.firsts])
    kept = _best(ranked.totals, np.ones_like(ranked.copies), top)
    return _matches(aligner, ranked, kept, cells, ids, progress)


def _best(scores: Doubles, allowed: Mask, count: int) -> Ints:
    rows = np.flatnonzero(allowed)
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]


def _matches(
    aligner: WordAligner,
    ranked: Ranked,
    kept: Ints,
    cells: float,
    ids: Sequence[int],
    progress: Progress,
) -> list[Match]:
    passages, ends = ranked.passages, np.append(ranked.firsts[1:], len(ranked.scores))
    pairs = passages.pairs[ranked.firsts[kept]]
    expected = ranked.tail.expected(ranked.scores, cells)
    pairs_expected = ranked.tail.expected(ranked.totals, cells)

    def match(pair: int, a: int, b: int, global_score: float | None) -> Match:
        rows = range(ranked.firsts[pair], ends[pair])
        texts = aligner.texts[a], aligner.texts[b]
        return Match(
            a_id=ids[a],
            b_id=ids[b],
            score=float(ranked.totals[pair]),
            local=float(passages.local[rows.start : rows.stop].max()),
            global_score=global_score,
            expected=float(pairs_expected[pair]),
            copy=bool(ranked.copies[pair]),
            passages=tuple(
                Passage(
                    span_of(texts[0], *passages.boxes[row, :2]),
                    span_of(texts[1], *passages.boxes[row, 2:]),
                    float(ranked.scores[row]),
                    float(passages.local[row]),
                    float(expected[row]),
                    int(passages.words[row]),
                )
                for row in rows
                if ranked.counted[row]
            ),
        )

    overall = aligner.global_scores(pairs, progress)
    return arrange(list(map(match, kept.tolist(), *pairs.T.tolist(), overall)))

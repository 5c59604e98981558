"""The paper's ranking: by the local score, with one passage a pair."""

from collections.abc import Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from textalign.model.matches import Match, Passage
from textalign.progress import Progress
from textalign.threads import cores, in_threads
from textalign.wording import tr
from textalign.words.arranging import arrange
from textalign.words.pairwise.aligner import WordAligner, span_of
from textalign.words.scan.ranking import ScanResult
from textalign.words.scan.shuffled import Chance
from textalign.words.scan.top_pairs import DECIMALS, TopPairs


def rank_as_paper(
    aligner: WordAligner,
    best: TopPairs,
    chance: Chance,
    pair_count: int,
    ids: Sequence[int],
    progress: Progress,
) -> ScanResult:
    """Trace the best pairs of every ranking. `ids` names each text."""

    def expected(a: int, b: int, score: float) -> float:
        return pair_count * chance.probability(score, aligner.lengths[a], aligner.lengths[b])

    def match(place: int) -> Match:
        progress.report(tr("Tracing passages"), place, len(best.pairs))
        a, b, _, _, local, overall, copy_from = best.pairs[place].tolist()
        matrix = aligner.matrix(a, b, progress)
        if np.isnan(overall):
            overall = round(matrix.score(local=False), DECIMALS)
        trace = matrix.smith_waterman(matrix.whole)
        a_span = span_of(aligner.texts[a], trace.a[trace.a >= 0][0], trace.a.max() + 1)
        b_span = span_of(aligner.texts[b], trace.b[trace.b >= 0][0], trace.b.max() + 1)
        score, words = round(trace.score, DECIMALS), int(((trace.a >= 0) & (trace.b >= 0)).sum())
        return Match(
            a_id=ids[a],
            b_id=ids[b],
            score=local,
            local=local,
            global_score=overall,
            expected=expected(a, b, local),
            copy=local >= copy_from,
            passages=(Passage(a_span, b_span, score, score, expected(a, b, local), words),),
        )

    # BLAS's own threads would fight these over each pair's small table.
    with threadpool_limits(1, "blas"):
        matches = arrange(in_threads(match, range(len(best.pairs)), cores(), progress))
    partners = []
    for text, place in zip(*np.nonzero(best.partners >= 0), strict=True):
        other, score = best.partners[text, place], float(best.partner_scores[text, place])
        partners.append((ids[text], ids[other], score, expected(text, other, score)))
    return ScanResult(matches, partners)

"""From a search's candidates to ranked matches with their passages."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from textalign.model.matches import Match
from textalign.progress import Progress
from textalign.threads import cores, in_threads
from textalign.wording import tr
from textalign.words.arranging import arrange
from textalign.words.pairwise.aligner import WordAligner
from textalign.words.pairwise.paths import Box
from textalign.words.scan.pairing import PairSet
from textalign.words.scan.search import Candidates
from textalign.words.scan.top_pairs import DECIMALS, Pairs, TopPairs, top_places, unscored_pairs
from textalign.words.scoring.significance import Chance


class ScanResult(NamedTuple):
    matches: list[Match]
    """The best pairs of every ranking, by score."""
    partners: list[tuple[int, int, float, float]]
    """A text, one of its best partners, their local score, and its expected count."""


def rank(
    aligner: WordAligner,
    pair_set: PairSet,
    chance: Chance,
    candidates: Candidates,
    ids: Sequence[int],
    top: int,
    progress: Progress,
    *,
    margins: bool = True,
) -> ScanResult:
    """Trace and rank the candidates. The result names each text by its entry in `ids`."""
    lengths = aligner.lengths
    boxes: dict[tuple[int, int], list[Box]] = defaultdict(list)
    for a, b, *box in candidates.windows.tolist():
        boxes[a, b].append(Box(*box))
    best = candidates.top_pairs or _scored(aligner, boxes, chance, top, progress)
    pairs, scores = best.pairs, best.pairs["local"]
    if margins and not aligner.scoring.linear:
        pairs = _with_best_margins(aligner, pair_set, best, top)
        scores = best.margins(pairs)

    def expected(a: int, b: int, score: float) -> float:
        return pair_set.count * chance.probability(score, lengths[a], lengths[b])

    def match(place: int) -> Match:
        progress.report(tr("Tracing passages"), place, len(pairs))
        a, b, _, _, local, overall, copy_from = pairs[place].tolist()
        matrix = aligner.matrix(a, b, progress)
        if np.isnan(overall) and candidates.top_pairs:
            overall = round(matrix.score(local=False), DECIMALS)
        return Match(
            a_id=ids[a],
            b_id=ids[b],
            score=float(scores[place]),
            local=local,
            global_score=0 if np.isnan(overall) else overall,
            expected=expected(a, b, local),
            copy=local >= copy_from,
            passages=aligner.passages(a, b, matrix, boxes.get((a, b))),
        )

    # BLAS's own threads would fight these over each pair's small table.
    with threadpool_limits(1, "blas"):
        matches = arrange(in_threads(match, range(len(pairs)), cores(), progress))
    partners = []
    for text, place in zip(*np.nonzero(best.partners >= 0), strict=True):
        other, score = best.partners[text, place], float(best.partner_scores[text, place])
        partners.append((ids[text], ids[other], score, expected(text, other, score)))
    return ScanResult(matches, partners)


def _scored(
    aligner: WordAligner,
    boxes: dict[tuple[int, int], list[Box]],
    chance: Chance,
    top: int,
    progress: Progress,
) -> TopPairs:
    a, b = np.array(list(boxes), np.int64).reshape(-1, 2).T
    copy_from = (aligner.copy_from[a] + aligner.copy_from[b]) / 2
    pairs = unscored_pairs(a, b, aligner.lengths[a], aligner.lengths[b], copy_from)
    for place, (pair, windows) in enumerate(boxes.items()):
        matrix = aligner.matrix(*pair, progress)
        pairs["local"][place] = max(matrix.smith_waterman(box).score for box in windows)
    best = TopPairs.empty(len(aligner.lengths))
    best.add(pairs, chance, top)
    return best


def _with_best_margins(aligner: WordAligner, pair_set: PairSet, best: TopPairs, top: int) -> Pairs:
    """The kept pairs, and those pairs of partners that rank among the best by margin."""
    texts, ranks = np.nonzero(best.partners >= 0)
    others = best.partners[texts, ranks]
    first = np.isin(texts, pair_set.a) if pair_set.two_sided else texts < others
    a, b = np.where(first, texts, others), np.where(first, others, texts)
    copy_from = (aligner.copy_from[a] + aligner.copy_from[b]) / 2
    partners = unscored_pairs(a, b, aligner.lengths[a], aligner.lengths[b], copy_from)
    partners["local"] = best.partner_scores[texts, ranks]

    pairs = np.concatenate([best.pairs, partners])
    _, once = np.unique(pairs["a"] * len(aligner.lengths) + pairs["b"], return_index=True)
    pairs, kept = pairs[once], once < len(best.pairs)
    margins = best.margins(pairs)
    for keys in margins, np.where(pairs["local"] < pairs["copy_from"], margins, -np.inf):
        kept[top_places(pairs, keys, top)] = True
    chosen: Pairs = pairs[kept]
    return chosen

"""How good a score chance gives by the paper's method, learnt by shuffling the texts' words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from textalign.arrays import Doubles, Int32s
from textalign.compiled import announce
from textalign.progress import Progress
from textalign.wording import tr
from textalign.words.scan.bounds import ByteScores, PackedTexts
from textalign.words.scan.swipe import HIGHEST, sweep
from textalign.words.scoring.schemes import Scoring

SAMPLE = 192
"""Shuffled texts on each side."""
LONGEST = 600
"""A longer text is sampled by excerpts."""
TAIL = 0.005


@dataclass(frozen=True)
class Chance:
    """A Gumbel distribution of local scores, whose place and width depend on the two lengths."""

    mean: Sequence[float]
    """The weights of `_features`."""
    threshold: float
    """The surprise that a share `TAIL` of chance pairs exceed."""
    decay: float
    """The further surprise that makes a pair e times rarer."""

    def surprise(self, score: ArrayLike, m: ArrayLike, n: ArrayLike) -> Doubles:
        """How far a score is above the mean for texts of `m` and `n` words."""
        m, n = np.asarray(m, float), np.asarray(n, float)
        terms = zip(self.mean, _features(m, n), strict=True)
        excess: Doubles = np.asarray(score) - sum(weight * feature for weight, feature in terms)
        return excess / _spread(m, n)

    def probability(self, score: float, m: int, n: int) -> float:
        """That one pair of unrelated texts of these lengths scores at least this."""
        rate = (self.threshold - float(self.surprise(score, m, n))) / self.decay
        return float(-np.expm1(-TAIL * np.exp(min(rate, 50))))


def _features(m: Doubles, n: Doubles) -> list[Doubles]:
    size = m * n
    return [np.ones_like(size), np.log(size), np.sqrt(size), 2 * size / (m + n)]


def _spread(m: Doubles, n: Doubles) -> Doubles:
    """A sum of many words' scores varies with the root of their number."""
    return np.sqrt(2 * m * n / (m + n))


def fit_chance(
    scoring: Scoring,
    texts: Sequence[Int32s],
    sides: tuple[Sequence[int], Sequence[int]],
    threads: int,
    progress: Progress,
) -> Chance:
    """Align shuffled samples of the texts of two sides. The texts are words, and none is empty."""
    announce(sweep, progress)
    progress.report(tr("Measuring chance"))
    random = np.random.default_rng(0)

    def sample(side: Sequence[int]) -> tuple[Int32s, PackedTexts]:
        numbers = np.resize(random.permutation(np.array(side, np.int32)), SAMPLE)
        shuffled = []
        for number in numbers:
            words = texts[number]
            if len(words) > LONGEST:
                length = random.integers(LONGEST // 6, LONGEST)
                words = words[random.integers(len(words) - length) :][:length]
            shuffled.append(scoring.terms(random.permutation(words)))
        order = np.argsort([len(terms) for terms in shuffled], kind="stable")
        return numbers[order], PackedTexts.of([shuffled[k] for k in order])

    (a, rows), (b, columns) = sample(sides[0]), sample(sides[1])
    [scores] = ByteScores(scoring, rows, columns, unbiased=True).scores([True], threads, progress)
    i, j = np.nonzero(a[:, None] != b[None, :])
    m, n = rows.lengths[i].astype(float), columns.lengths[j].astype(float)
    score = np.minimum(scores[i, j], HIGHEST / scoring.scale)

    spread = _spread(m, n)
    features = np.stack(_features(m, n), axis=1) / spread[:, None]
    mean = np.linalg.lstsq(features, score / spread)[0]
    surprises = score / spread - features @ mean
    # By quantiles, because the few pairs of reprints score high even when shuffled.
    threshold, rarer = np.quantile(surprises, [1 - TAIL, 1 - TAIL / 10])
    decay = max(float((rarer - threshold) / np.log(10)), float(surprises.std()) / 2, 0.05)
    return Chance(mean.tolist(), float(threshold), decay)

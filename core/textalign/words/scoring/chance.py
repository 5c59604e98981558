"""How often unrelated texts reach a score, as measured on pieces of real, unrelated books."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from textalign.arrays import Doubles
from textalign.words.scoring.fitted import FITTED

LEAST = 1e-300
"""An expected count is never given as 0."""
AT_ZERO = 2
"""A score of 0 is expected at least so often, or else any word in two lines would be a finding."""
WEAK_RANKS = 5, 100
"""The passage a tenth of the way down a scan, within these ranks, is taken for a coincidence."""
QUIETEST, NOISIEST = 1 / 20, 3
"""The least and the most that a corpus's rate of coincidences can be, beside the books'."""


class Tail(NamedTuple):
    """Chance reaches a score `exp(offset - slope * score)` times for each pair of words."""

    offset: float
    slope: float

    def expected(self, scores: ArrayLike, cells: float) -> Doubles:
        """How many passages this good chance gives among so many pairs of words."""
        found: Doubles = self._at_zero(cells) * np.exp(-self.slope * np.asarray(scores))
        return found.clip(min=LEAST)

    def score_reached(self, count: float, cells: ArrayLike) -> Doubles:
        """The score that chance reaches `count` times among so many pairs of words."""
        found: Doubles = np.log(self._at_zero(cells) / count) / self.slope
        return found

    def _at_zero(self, cells: ArrayLike) -> Doubles:
        found: Doubles = np.maximum(np.asarray(cells) * math.exp(self.offset), AT_ZERO)
        return found

    def adapted(self, scores: Doubles, cells: float) -> "Tail":
        """Moved to fit the weak matches of a scan, since genres and languages differ.

        It moves only so far, for in a corpus that is full of borrowings those are real too.
        """
        rank = int(np.clip(len(scores) // 10, *WEAK_RANKS))
        if len(scores) < 2 * rank:
            return self
        shift = math.log(rank / cells) + self.slope * np.sort(scores)[-rank] - self.offset
        shift = min(max(shift, math.log(QUIETEST)), math.log(NOISIEST))
        return Tail(self.offset + float(shift), self.slope)


SCORE_TAIL, LOCAL_TAIL = (Tail(**FITTED["chance"][name]) for name in ("score", "local"))
SEARCH_TAIL = Tail(**FITTED["chance"]["search"])
"""For the local scores of a short text. They are far below a scan's best, and fall more steeply."""

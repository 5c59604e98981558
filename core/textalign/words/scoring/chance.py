"""How often unrelated texts reach a score, as measured on pieces of real, unrelated books."""

import numpy as np
from numpy.typing import ArrayLike

from textalign.arrays import Doubles
from textalign.words.scoring.fitted import FITTED

LEAST = 1e-300
"""An expected count is never given as 0."""


def expected_count(score: ArrayLike, cells: float, kind: str = "score") -> Doubles:
    """How many passages this good chance gives among so many pairs of words.

    `kind` is "score" for the evidence of a passage or a pair, and "local" for a local score.
    """
    offset, slope = FITTED["chance"][kind]
    found: Doubles = np.maximum(cells * np.exp(offset - slope * np.asarray(score)), LEAST)
    return found


def chance_score(cells: ArrayLike, count: float) -> Doubles:
    """The score that chance reaches `count` times among so many pairs of words."""
    offset, slope = FITTED["chance"]["score"]
    found: Doubles = (offset + np.log(np.asarray(cells) / count)) / slope
    return found

"""What a way of searching hands to the ranking: candidate windows of pairs of texts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from textalign.arrays import Ints
from textalign.words.scan.top_pairs import TopPairs

CANDIDATES, CANDIDATES_A_MATCH = 3000, 10

Save = Callable[[Callable[[], bytes]], None]
"""Offers a checkpoint. The function that it is given makes the state, and may not be called."""


@dataclass(frozen=True)
class Candidates:
    windows: Ints
    """Rows of `a, b, a_start, a_end, b_start, b_end`: two texts, and a range of words in each.

    A pair may have several windows, and they may overlap. Passages are sought only inside them.
    """
    top_pairs: TopPairs | None = None
    """The exact best pairs and partners, from a search that has scored every pair."""


class Search(Protocol):
    """A way to find the places where texts are alike."""

    kind: str
    """What a run's summary calls it: "all" or "index"."""
    plan: object
    """How the work is cut, as JSON values. A checkpoint is used only with the same plan."""

    def run(self, state: bytes | None, save: Save) -> Candidates:
        """Search from the start, or from a state that was saved."""


def candidate_count(top: int) -> int:
    """How many pairs a search hands on. The ranking sees more evidence than their local scores."""
    return max(CANDIDATES, CANDIDATES_A_MATCH * top)


def whole_windows(a: Ints, b: Ints, lengths: Ints) -> Ints:
    """For each pair, the window that holds both texts whole."""
    return np.stack([a, b, 0 * a, lengths[a], 0 * b, lengths[b]], axis=1)

"""What a scan finds: pairs of documents, and the passages that they share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textalign.model.spans import Span
from textalign.model.word_alignment import WordAlignment

QUERY = -1
"""The `a_id` of a search's matches."""


class Passage(NamedTuple):
    a_span: Span
    b_span: Span
    score: float


@dataclass(frozen=True, kw_only=True)
class Match:
    """Two documents and what they share."""

    a_id: int
    b_id: int
    score: float
    """What a scan ranks by: `local`, less a share of what the two score with other partners.

    By the paper's method, and in a search, it is `local` itself.
    """
    local: float
    """The score of the best local alignment."""
    global_score: float
    expected: float
    """How many of the scan's pairs chance would make this good, given their lengths."""
    copy: bool
    """The two are nearly the same text."""
    passages: tuple[Passage, ...]
    """Best first, and at least one."""
    folded: int = 0
    """How many more matches, among copies of the two, this one stands for."""

    @property
    def a_span(self) -> Span:
        return self.passages[0].a_span

    @property
    def b_span(self) -> Span:
        return self.passages[0].b_span

    @property
    def difference(self) -> float:
        """Local − global: large when the likeness lies in one part."""
        return round(self.local - self.global_score, 4)


@dataclass(frozen=True)
class Findings:
    """A search's matches, best first. A is the query."""

    matches: Sequence[Match]
    align: Callable[[Match], WordAlignment]

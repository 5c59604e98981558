"""What a scan finds: pairs of documents, and the passages that they share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from textalign.model.spans import Span
from textalign.model.word_alignment import WordAlignment

QUERY = -1
"""The `a_id` of a search's matches."""

FoundOrder = Literal["score", "date", "author", "title"]
"""How a search's matches can be sorted."""


class Passage(NamedTuple):
    a_span: Span
    b_span: Span
    score: float
    """The evidence that it is borrowed. By the paper's method, and in a search, it is `local`."""
    local: float = 0.0
    """The score of its local alignment."""
    expected: float | None = None
    """How many passages this good chance would give in the whole scan, where that is known."""
    words: int | None = None
    """How many pairs of related words it has, where that is known."""


@dataclass(frozen=True, kw_only=True)
class Match:
    """Two documents and what they share."""

    a_id: int
    b_id: int
    score: float
    """What a scan ranks by: the best passage's score, and what the others score above chance."""
    local: float
    """The score of the best local alignment."""
    global_score: float | None
    """None for two long texts, unless by the paper's method."""
    expected: float
    """How many matches this good chance would give in the whole scan."""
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
    def difference(self) -> float | None:
        """Local − global: large when the likeness lies in one part."""
        return None if self.global_score is None else round(self.local - self.global_score, 4)

    def by_passage(self) -> list["Match"]:
        """Each passage as a match of its own. One with no expected count takes the pair's."""
        return [
            replace(
                self,
                score=passage.score,
                local=passage.local,
                expected=self.expected if passage.expected is None else passage.expected,
                passages=(passage,),
            )
            for passage in self.passages
        ]


@dataclass(frozen=True)
class Findings:
    """A search's matches, best first. A is the query."""

    matches: Sequence[Match]
    align: Callable[[Match], WordAlignment]

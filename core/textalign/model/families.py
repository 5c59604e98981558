"""A family: one passage, and all the texts that have it."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from textalign.model.matches import Match
from textalign.model.spans import Span
from textalign.model.verdicts import Key, key_of

FamilyOrder = Literal["score", "texts", "authors", "length", "date"]


class Member(NamedTuple):
    """The family's passage in one text."""

    id: int
    span: Span


class Link(NamedTuple):
    """A passage that the scan found between two members, which are given by their places."""

    match: Match
    """It has the one passage."""
    a: int
    b: int

    @property
    def key(self) -> Key:
        return key_of(self.match.a_id, self.match.a_span, self.match.b_id, self.match.b_span)


@dataclass(frozen=True)
class Family:
    members: tuple[Member, ...]
    links: tuple[Link, ...]
    """Best first."""
    works: int
    """The number of its texts, when a text and its near-copies count as one."""

    @property
    def copy(self) -> bool:
        """Its members are all printings of one text."""
        return self.works == 1

    @property
    def score(self) -> float:
        return self.links[0].match.score

    @cached_property
    def expected(self) -> float:
        """How many passages as good as its best one chance would give in the whole scan."""
        return min(link.match.expected for link in self.links)

    @cached_property
    def keys(self) -> list[Key]:
        """Those of its passages."""
        return [link.key for link in self.links]

    def joins(self, pairs: Container[tuple[int, int]]) -> bool:
        """Whether it has a passage between any of these pairs of texts."""
        return any((link.match.a_id, link.match.b_id) in pairs for link in self.links)

    def struck(self, rejected: Container[Key]) -> set[int]:
        """The places of the members whose passages have all been rejected."""
        standing = _ends(link for link in self.links if link.key not in rejected)
        return set(range(len(self.members))) - standing


def _ends(links: Iterable[Link]) -> set[int]:
    return {place for link in links for place in (link.a, link.b)}

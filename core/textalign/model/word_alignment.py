"""A word alignment as plain values, for tables and pictures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textalign.model.rows import cover
from textalign.model.spans import Span


class Column(NamedTuple):
    """A word of A against a word of B, or against a gap: a line of the first paper's tables."""

    a: Span | None
    b: Span | None
    identical: bool = False
    similarity: float | None = None


@dataclass(frozen=True)
class WordPath:
    """One way through the matrix of A's words by B's."""

    score: float
    columns: Sequence[Column]
    cells: Sequence[tuple[int, int]]
    """For each column, the 0-based words of A and B that the path has reached."""

    @property
    def a_span(self) -> Span | None:
        return cover([column.a for column in self.columns if column.a])

    @property
    def b_span(self) -> Span | None:
        return cover([column.b for column in self.columns if column.b])

    @property
    def identical(self) -> int:
        return sum(column.identical for column in self.columns)

    @property
    def mean(self) -> float:
        """The mean similarity of the columns that have two words."""
        values = [column.similarity for column in self.columns if column.similarity is not None]
        return sum(values) / len(values) if values else 0.0


@dataclass(frozen=True, kw_only=True)
class WordAlignment:
    score: float
    """Of the best local alignment."""
    passages: Sequence[WordPath]
    """Local alignments that share no word, best first. None if nothing is alike."""
    overall: WordPath
    """The global alignment."""
    shape: tuple[int, int]
    """How many words of A and of B were aligned."""
    grid: Callable[[int, int], list[list[float]]]
    """The similarities, from 0 to 1, reduced to at most this many rows (A) and columns (B)."""

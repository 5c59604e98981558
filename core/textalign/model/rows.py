"""The rows of an alignment: by sentence number for engines, by character span for people."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from textalign.model.spans import Span


class Bead(NamedTuple):
    """Sentences of A against sentences of B, by 0-based number. An empty side makes a gap.

    An empty range still starts where it stands among the sentences of its side.
    """

    a: range
    b: range
    similarity: float | None = None
    confidence: float | None = None
    """The probability that the row is exactly right."""


class Row(NamedTuple):
    """A bead whose sentences are spans, so that it survives renumbering."""

    a: tuple[Span, ...]
    b: tuple[Span, ...]
    similarity: float | None = None
    confidence: float | None = None

    @property
    def is_gap(self) -> bool:
        return not (self.a and self.b)

    @property
    def extent(self) -> tuple[Span | None, Span | None]:
        """Each side from its first sentence to its last."""
        return cover(self.a), cover(self.b)

    def overlaps(self, other: "Row") -> bool:
        """Whether the two rows share any text."""
        return any(
            mine and theirs and mine.start < theirs.end and theirs.start < mine.end
            for mine, theirs in zip(self.extent, other.extent, strict=True)
        )


def cover(sentences: Sequence[Span]) -> Span | None:
    return Span(sentences[0].start, sentences[-1].end) if sentences else None


def rows_of(beads: Sequence[Bead], a: Sequence[Span], b: Sequence[Span]) -> list[Row]:
    return [
        Row(tuple(a[i.start : i.stop]), tuple(b[j.start : j.stop]), similarity, confidence)
        for i, j, similarity, confidence in beads
    ]


def beads_of(rows: Iterable[Row]) -> list[Bead]:
    """Number the rows' sentences from 0. A sentence that recurs in DTW cells keeps its number."""
    numbers: tuple[dict[Span, int], dict[Span, int]] = ({}, {})

    def numbered(sentences: Sequence[Span], known: dict[Span, int]) -> range:
        first = known.get(sentences[0], len(known)) if sentences else len(known)
        known.update((span, number) for number, span in enumerate(sentences, first))
        return range(first, first + len(sentences))

    return [
        Bead(numbered(a, numbers[0]), numbered(b, numbers[1]), similarity, confidence)
        for a, b, similarity, confidence in rows
    ]

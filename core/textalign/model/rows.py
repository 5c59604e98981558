"""The rows of an alignment: by sentence number for engines, by character span for people.

Rows keep the order of both texts. Text that has moved is therefore in two one-sided rows, one
where it stands in A and one where it stands in B, and each names the other as its partner.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from textalign.model.spans import Span

SideIndex = Literal[0, 1]
"""0 for the text A, and 1 for B."""
SIDES: tuple[SideIndex, SideIndex] = (0, 1)
SIDE_NAMES = "AB"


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
    partner: Span | None = None
    """For a row of moved text, where its counterpart stands in the other text."""

    @property
    def is_gap(self) -> bool:
        """Whether the row's text has no counterpart, here or elsewhere."""
        return not (self.a and self.b) and not self.partner

    @property
    def side(self) -> SideIndex:
        """The first side that has a sentence."""
        return 0 if self.a else 1

    @property
    def extent(self) -> tuple[Span | None, Span | None]:
        """Each side from its first sentence to its last."""
        return cover(self.a), cover(self.b)

    @property
    def pairing(self) -> tuple[Span | None, Span | None]:
        """The text of A and of B that correspond. The two rows of moved text have the same."""
        return cover(self.a) or self.partner, cover(self.b) or self.partner

    def overlaps(self, other: "Row") -> bool:
        """Whether the two rows share any text."""
        return any(
            mine and theirs and mine.start < theirs.end and theirs.start < mine.end
            for mine, theirs in zip(self.extent, other.extent, strict=True)
        )


def cover(sentences: Sequence[Span]) -> Span | None:
    return Span(sentences[0].start, sentences[-1].end) if sentences else None


def row_with(side: SideIndex, this: tuple[Span, ...], other: tuple[Span, ...] = ()) -> Row:
    """A row that has `this` on the given side, and `other` on the other."""
    return Row(this, other) if side == 0 else Row(other, this)


def locate(rows: Sequence[Row], side: SideIndex, offset: int) -> int:
    """The first row whose side ends after `offset`, or the number of rows."""
    low, high, found = 0, len(rows), len(rows)
    while low < high:
        middle = (low + high) // 2
        index = next((i for i in range(middle, high) if rows[i][side]), None)
        if index is not None and rows[index][side][-1].end <= offset:
            low = index + 1
        else:
            high, found = middle, found if index is None else index
    return found


def partner_index(rows: Sequence[Row], index: int) -> int | None:
    """Where the other row of moved text is. None if this row is not one."""
    row = rows[index]
    return locate(rows, 1 if row.a else 0, row.partner.start) if row.partner else None


def rows_of(
    beads: Sequence[Bead], a: Sequence[Span], b: Sequence[Span], moves: Sequence[Bead] = ()
) -> list[Row]:
    """The rows of beads that number the sentences `a` and `b`.

    Each of the `moves` pairs sentences that are gaps among the beads. Its sentences on either
    side become one row, which takes the move's scores.
    """
    rows = [
        Row(tuple(a[i.start : i.stop]), tuple(b[j.start : j.stop]), similarity, confidence)
        for i, j, similarity, confidence in beads
    ]
    if not moves:
        return rows
    moved: dict[tuple[SideIndex, Span], Row] = {}
    for whole in rows_of(moves, a, b):
        moved |= {(0, span): whole._replace(b=(), partner=cover(whole.b)) for span in whole.a}
        moved |= {(1, span): whole._replace(a=(), partner=cover(whole.a)) for span in whole.b}
    return list(dict.fromkeys(moved.get((row.side, row[row.side][0]), row) for row in rows))


def beads_of(rows: Iterable[Row]) -> list[Bead]:
    """Number the rows' sentences from 0. A sentence that recurs in DTW cells keeps its number."""
    numbers: tuple[dict[Span, int], dict[Span, int]] = ({}, {})

    def numbered(sentences: Sequence[Span], known: dict[Span, int]) -> range:
        first = known.get(sentences[0], len(known)) if sentences else len(known)
        known.update((span, number) for number, span in enumerate(sentences, first))
        return range(first, first + len(sentences))

    return [
        Bead(numbered(a, numbers[0]), numbered(b, numbers[1]), similarity, confidence)
        for a, b, similarity, confidence, _ in rows
    ]


def sentences_in(rows: Iterable[Row], side: SideIndex) -> list[Span]:
    """The sentences of one side, in order, each once."""
    return list(dict.fromkeys(span for row in rows for span in row[side]))


def links_of(rows: Sequence[Row]) -> dict[int, int]:
    """For each moved stretch, the index of its row in A and of its row in B."""
    in_b = {row.pairing: index for index, row in enumerate(rows) if row.partner and row.b}
    return {index: in_b[row.pairing] for index, row in enumerate(rows) if row.partner and row.a}


def paired(rows: Sequence[Row]) -> list[tuple[int, Row, Bead]]:
    """Each pair and gap once, with its index among the rows and its sentence numbers.

    Moved text comes where it stands in A, with both its sides, so these beads can cross.
    """
    beads, links = beads_of(rows), links_of(rows)
    return [
        (i, row._replace(b=rows[links[i]].b), beads[i]._replace(b=beads[links[i]].b))
        if i in links
        else (i, row, beads[i])
        for i, row in enumerate(rows)
        if row.a or not row.partner
    ]

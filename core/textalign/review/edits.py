"""Corrections to rows. Each is a pure function that returns the step to take.

Every one keeps each sentence in exactly one row, in order.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import product
from typing import Literal

from textalign.errors import TextAlignError
from textalign.model.rows import Row, cover
from textalign.model.spans import Span
from textalign.model.steps import Step

SideIndex = Literal[0, 1]
SIDES: tuple[SideIndex, SideIndex] = (0, 1)
SIDE_NAMES = "AB"


def _step(action: str, rows: Sequence[Row], start: int, count: int, *added: Row) -> Step:
    kept = [row for row in added if row.a or row.b]
    return Step(action, start, rows[start : start + count], kept)


def _row(side: SideIndex, this: tuple[Span, ...], other: tuple[Span, ...]) -> Row:
    return Row(this, other) if side == 0 else Row(other, this)


def _sides(row: Row, side: SideIndex) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    return (row.a, row.b) if side == 0 else (row.b, row.a)


def locate(rows: Sequence[Row], side: SideIndex, offset: int) -> int:
    """The first row whose side ends after `offset`, or the number of rows."""

    def reach(index: int) -> int:
        return next((rows[i][side][-1].end for i in range(index, -1, -1) if rows[i][side]), -1)

    return bisect_right(range(len(rows)), offset, key=reach)


def merge(rows: Sequence[Row], index: int) -> Step:
    """Make one row of this and the next."""
    if not 0 <= index < len(rows) - 1:
        raise TextAlignError("There is no row there to merge with.")
    upper, lower = rows[index : index + 2]
    return _step("merge", rows, index, 2, Row(upper.a + lower.a, upper.b + lower.b))


def split(rows: Sequence[Row], index: int, a_count: int, b_count: int) -> Step:
    """Make two rows, the first of them with so many sentences on each side."""
    a, b = rows[index].a, rows[index].b
    if not 0 < a_count + b_count < len(a) + len(b):
        raise TextAlignError("This row has only one sentence.")
    upper, lower = Row(a[:a_count], b[:b_count]), Row(a[a_count:], b[b_count:])
    return _step("split", rows, index, 1, upper, lower)


def likeliest_cut(row: Row, a_text: str, b_text: str) -> tuple[int, int]:
    """Where to split: into two pairs if there can be two, and as alike as they can be."""
    a_whole, b_whole = row.extent
    if not (a_whole and b_whole):
        return min(len(row.a), 1), min(len(row.b), 1)
    ratio = (a_whole.end - a_whole.start) / (b_whole.end - b_whole.start)

    def likeness(a: Sequence[Span], b: Sequence[Span]) -> float:
        if not ((a_span := cover(a)) and (b_span := cover(b))):
            return 0
        left, right = a_span.of(a_text), b_span.of(b_text)
        shorter, longer = sorted((len(left), len(right) * ratio))
        overlap = len(set(left) & set(right)) / len(set(left) | set(right))
        return 2 + overlap + shorter / longer / 4

    # The limit keeps a row of hundreds of sentences quick; split it again for more.
    cuts = product(range(min(len(row.a), 12) + 1), range(min(len(row.b), 12) + 1))
    return max(
        ((i, j) for i, j in cuts if 0 < i + j < len(row.a) + len(row.b)),
        key=lambda cut: (
            likeness(row.a[: cut[0]], row.b[: cut[1]]) + likeness(row.a[cut[0] :], row.b[cut[1] :]),
            cut[0],
        ),
    )


def move(rows: Sequence[Row], index: int, side: SideIndex, *, down: bool) -> Step:
    """Move the side's first sentence to the row above, or its last to the row below."""
    this, other = _sides(rows[index], side)
    if not this:
        raise TextAlignError(f"This row has no sentence of {SIDE_NAMES[side]}.")
    beside = index + 1 if down else index - 1
    if not 0 <= beside < len(rows):
        raise TextAlignError(f"There is no row {'below' if down else 'above'}.")
    near, far = _sides(rows[beside], side)
    if down:
        upper, lower = _row(side, this[:-1], other), _row(side, this[-1:] + near, far)
    else:
        upper, lower = _row(side, near + this[:1], far), _row(side, this[1:], other)
    return _step("move", rows, min(index, beside), 2, upper, lower)


def make_gap(rows: Sequence[Row], index: int, side: SideIndex, sentence: int) -> Step:
    """Put a sentence at the top or bottom of its side into a row of its own."""
    this, other = _sides(rows[index], side)
    if len(this) + len(other) == 1:
        raise TextAlignError("This sentence is a gap already.")
    gap = _row(side, (this[sentence],), ())
    if sentence == 0:
        return _step("gap", rows, index, 1, gap, _row(side, this[1:], other))
    if sentence == len(this) - 1:
        return _step("gap", rows, index, 1, _row(side, this[:-1], other), gap)
    raise TextAlignError("A sentence between two others cannot leave. Split the row first.")


def _resegment(
    action: str, rows: Sequence[Row], index: int, side: SideIndex, new: Sequence[Span]
) -> Step:
    """The row's text stays the same, and so do its scores."""
    row = rows[index]
    changed = row._replace(a=tuple(new)) if side == 0 else row._replace(b=tuple(new))
    return _step(action, rows, index, 1, changed)


def split_sentence(rows: Sequence[Row], index: int, side: SideIndex, at: int, text: str) -> Step:
    """Cut the sentence that holds the character offset `at`, before that character."""
    this = rows[index][side]
    for number, (start, end) in enumerate(this):
        if start < at < end:
            left = Span(start, start + len(text[start:at].rstrip()))
            right = Span(end - len(text[at:end].lstrip()), end)
            parts = (*this[:number], left, right, *this[number + 1 :])
            return _resegment("split sentence", rows, index, side, parts)
    raise TextAlignError("A sentence can be cut only between two of its characters.")


def join_sentences(rows: Sequence[Row], index: int, side: SideIndex, sentence: int) -> Step:
    """Make one sentence of this and the next in the row; the last joins the one before."""
    this = rows[index][side]
    if len(this) < 2:
        raise TextAlignError("Only sentences of one row can be joined. Merge the rows first.")
    first = min(sentence, len(this) - 2)
    joined = (*this[:first], Span(this[first].start, this[first + 1].end), *this[first + 2 :])
    return _resegment("join sentences", rows, index, side, joined)


def group_cells(rows: Sequence[Row]) -> Step | None:
    """Group the cells of a DTW path that share a sentence. None if none do."""
    groups: list[Row] = []
    for row in rows:
        last = groups[-1] if groups else Row((), ())
        same_a, same_b = (
            bool(last[side] and row[side]) and row[side][0].start < last[side][-1].end
            for side in SIDES
        )
        if same_a or same_b:
            groups[-1] = Row(last.a + row.a * (not same_a), last.b + row.b * (not same_b))
        else:
            groups.append(row)
    return Step("group", 0, list(rows), groups) if len(groups) < len(rows) else None

"""Corrections to rows. Each is a pure function that returns the step to take.

Every one keeps each sentence in exactly one row, in order.
"""

from collections.abc import Sequence
from itertools import product

from textalign.errors import TextAlignError
from textalign.model.rows import (
    SIDE_NAMES,
    SIDES,
    Row,
    SideIndex,
    cover,
    locate,
    partner_index,
    row_with,
)
from textalign.model.spans import Span
from textalign.model.steps import Action, Step
from textalign.wording import tr


def _step(action: Action, rows: Sequence[Row], start: int, count: int, *added: Row) -> Step:
    kept = [row for row in added if row.a or row.b]
    return Step(action, start, rows[start : start + count], kept)


def _sides(row: Row, side: SideIndex) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    return (row.a, row.b) if side == 0 else (row.b, row.a)


def merge(rows: Sequence[Row], index: int, count: int = 2) -> Step:
    """Make one row of `count` rows, from this one down."""
    if index < 0 or count < 2 or index + count > len(rows):
        raise TextAlignError(tr("There is no row there to merge with."))
    a, b = (tuple(s for row in rows[index : index + count] for s in row[side]) for side in SIDES)
    return _step("merge", rows, index, count, Row(a, b))


def split(rows: Sequence[Row], index: int, a_count: int, b_count: int) -> Step:
    """Make two rows, the first of them with so many sentences on each side."""
    a, b = rows[index].a, rows[index].b
    if not 0 < a_count + b_count < len(a) + len(b):
        raise TextAlignError(tr("This row has only one sentence."))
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
        raise TextAlignError(tr("This row has no sentence of {side}.", side=SIDE_NAMES[side]))
    beside = index + 1 if down else index - 1
    if not 0 <= beside < len(rows):
        raise TextAlignError(tr("There is no row below.") if down else tr("There is no row above."))
    near, far = _sides(rows[beside], side)
    if down:
        upper, lower = row_with(side, this[:-1], other), row_with(side, this[-1:] + near, far)
    else:
        upper, lower = row_with(side, near + this[:1], far), row_with(side, this[1:], other)
    return _step("move", rows, min(index, beside), 2, upper, lower)


def make_gap(rows: Sequence[Row], index: int, side: SideIndex, sentence: int) -> Step:
    """Put a sentence at the top or bottom of its side into a row of its own."""
    this, other = _sides(rows[index], side)
    if len(this) + len(other) == 1:
        raise TextAlignError(tr("This sentence is a gap already."))
    gap = row_with(side, (this[sentence],), ())
    if sentence == 0:
        return _step("gap", rows, index, 1, gap, row_with(side, this[1:], other))
    if sentence == len(this) - 1:
        return _step("gap", rows, index, 1, row_with(side, this[:-1], other), gap)
    raise TextAlignError(tr("A sentence between two others cannot leave. Split the row first."))


def make_gaps(rows: Sequence[Row], side: SideIndex, stretch: Span) -> Step:
    """Put every sentence of one side within `stretch` into a row of its own.

    What remains of each row that held them keeps the sentences of the other side.
    """
    start, stop = locate(rows, side, stretch.start), locate(rows, side, stretch.end - 1) + 1
    added: list[Row] = []
    for row in rows[start:stop]:
        this, other = _sides(row, side)
        before = tuple(span for span in this if span.end <= stretch.start)
        after = tuple(span for span in this if span.start >= stretch.end)
        gaps = [row_with(side, (span,)) for span in this[len(before) : len(this) - len(after)]]
        if not gaps or (row.is_gap and len(this) == 1):
            added.append(row)
        elif before and after:
            raise TextAlignError(
                tr("A sentence between two others cannot leave. Split the row first.")
            )
        elif before:
            added += [row_with(side, before, other), *gaps]
        else:
            added += [*gaps, row_with(side, after, other)]
    if added == list(rows[start:stop]):
        raise TextAlignError(tr("Those sentences are gaps already."))
    return _step("gap", rows, start, stop - start, *added)


def link(rows: Sequence[Row], index: int, other_index: int) -> Step:
    """Pair a gap of A with a gap of B, wherever they stand, as text that has moved."""
    this, other = rows[index], rows[other_index]
    if not (this.is_gap and other.is_gap and this.side != other.side):
        raise TextAlignError(tr("Only a gap of A and a gap of B can be linked as moved text."))
    here = Row(this.a, this.b, partner=other.extent[other.side])
    there = Row(other.a, other.b, partner=this.extent[this.side])
    return Step("link", index, [this], [here], relinked=[(other, there)])


def unlink(rows: Sequence[Row], index: int) -> Step:
    """Make two gaps of a row of moved text and its partner."""
    if not (row := rows[index]).partner:
        raise TextAlignError(tr("This row is not moved text."))
    return without_loose_links(rows, Step("unlink", index, [row], [Row(row.a, row.b)]))


def without_loose_links(rows: Sequence[Row], step: Step) -> Step:
    """The step, but that a row of moved text whose partner it takes apart becomes a gap."""
    inside = range(step.position, step.position + len(step.removed))
    staying = {(row.extent, row.partner) for row in step.added}
    partners = [
        rows[partner]
        for index in inside
        if (partner := partner_index(rows, index)) is not None
        and (rows[index].extent, rows[index].partner) not in staying
    ]
    if not partners:
        return step
    gaps = {row: Row(row.a, row.b) for row in partners}
    removed = set(step.removed)
    return step._replace(
        added=[gaps.get(row, row) for row in step.added],
        relinked=[(row, gap) for row, gap in gaps.items() if row not in removed],
    )


def _resegment(
    action: Action, rows: Sequence[Row], index: int, side: SideIndex, new: Sequence[Span]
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
            return _resegment("split_sentence", rows, index, side, parts)
    raise TextAlignError(tr("A sentence can be cut only between two of its characters."))


def join_sentences(rows: Sequence[Row], index: int, side: SideIndex, sentence: int) -> Step:
    """Make one sentence of this and the next in the row; the last joins the one before."""
    this = rows[index][side]
    if len(this) < 2:
        raise TextAlignError(tr("Only sentences of one row can be joined. Merge the rows first."))
    first = min(sentence, len(this) - 2)
    joined = (*this[:first], Span(this[first].start, this[first + 1].end), *this[first + 2 :])
    return _resegment("join_sentences", rows, index, side, joined)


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

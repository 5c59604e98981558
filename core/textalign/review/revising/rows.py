"""The rows of an alignment after one of its texts has been changed."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from textalign.model.documents import Split
from textalign.model.rows import SIDES, Row, SideIndex, cover, row_with, sentences_in
from textalign.model.spans import Span
from textalign.review.edits import group_cells
from textalign.review.revising.change import TextChange, trimmed
from textalign.text.editions import is_rewording
from textalign.text.split import sentences_of


class FollowedSide:
    """One side of a run whose text is being changed: which of its sentences stay, and where."""

    def __init__(self, change: TextChange, old: Sequence[Span], split: Split | None) -> None:
        self._change = change
        self._split = split
        self._reach = self._reach_of(old)
        kept = [span for span in map(self.follow, old) if span]
        self.added = [
            piece
            for hole in holes(kept, self._reach, change.new.text)
            for piece in clipped(self._fresh, hole, change.new.text) or [hole]
        ]
        """The sentences that are in no old one's place."""
        self.is_unchanged = len(kept) == len(old) and not self.added
        """Whether the side has the same sentences, even if some have other words."""
        self.sentences = sorted(kept + self.added)

    def _reach_of(self, old: Sequence[Span]) -> Span:
        """The part of the new text that the run covers. A run of a whole text stays one."""
        change, (start, end) = self._change, cover(old) or Span(0, 0)
        moved = change.offsets.span(Span(start, end))
        return Span(
            moved.start if change.old.text[:start].strip() else 0,
            moved.end if change.old.text[end:].strip() else len(change.new.text),
        )

    @cached_property
    def _fresh(self) -> list[Span]:
        """The new text's sentences, as the run would split it."""
        return sentences_of(self._change.new, self._split)

    def count_before(self) -> int:
        """How many of the new text's sentences come before the run's range."""
        return bisect_right(self._fresh, self._reach.start, key=lambda span: span.end)

    def follow(self, sentence: Span) -> Span | None:
        """Where a sentence is afterwards. None if it is gone, or has become other sentences."""
        change = self._change
        moved = change.span(sentence)
        if not change.offsets.touches(sentence):
            return moved
        old, new = sentence.of(change.old.text), moved.of(change.new.text)
        if not new:
            return None
        if not change.resplit or old.split() == new.split():
            return moved
        is_sentence = self._fresh[bisect_left(self._fresh, moved) :][:1] == [moved]
        return moved if is_sentence and is_rewording(old, new) else None


def holes(spans: Sequence[Span], within: Span, text: str) -> Iterator[Span]:
    """The stretches of `within` that have words, and that none of the spans covers."""
    done = within.start
    for start, end in [*spans, Span(within.end, within.end)]:
        if text[done:start].strip():
            yield trimmed(Span(done, start), text)
        done = max(done, end)


def clipped(spans: Sequence[Span], within: Span, text: str) -> list[Span]:
    """The parts of the spans that lie in `within`."""
    first = bisect_right(spans, within.start, key=lambda span: span.end)
    stop = bisect_left(spans, within.end, key=lambda span: span.start)
    parts = (Span(max(i, within.start), min(j, within.end)) for i, j in spans[first:stop])
    return [span for part in parts if (span := trimmed(part, text)).start < span.end]


def moved_row(row: Row, changed: Sequence[SideIndex], move: Callable[[Span], Span]) -> Row:
    """The row with the spans of the changed sides moved."""
    a, b = (tuple(map(move, row[side])) if side in changed else row[side] for side in SIDES)
    partner = move(row.partner) if row.partner and 1 - row.side in changed else row.partner
    return Row(a, b, row.similarity, row.confidence, partner)


def surviving(
    rows: Sequence[Row], change: TextChange, sides: dict[SideIndex, FollowedSide]
) -> list[Row | None]:
    """Each row as it is afterwards, or None if its sentences are no longer the same ones."""

    def survives(row: Row, side: SideIndex) -> bool:
        if not (extent := row.extent[side]) or not change.offsets.touches(extent):
            return True
        spans = [span for span in map(sides[side].follow, row[side]) if span]
        whole = change.span(extent)
        return len(spans) == len(row[side]) and not any(holes(spans, whole, change.new.text))

    stays = [all(survives(row, side) for side in sides) for row in rows]
    # The cells of a DTW path that share a sentence stand or fall together.
    for order in (range(1, len(rows)), range(len(rows) - 1, 0, -1)):
        for i in order:
            if stays[i] != stays[i - 1] and rows[i].overlaps(rows[i - 1]):
                stays[i] = stays[i - 1] = False
    changed = list(sides)
    return [
        moved_row(row, changed, change.span) if stay else None
        for row, stay in zip(rows, stays, strict=True)
    ]


def remnants(
    dropped: Sequence[Row],
    kept: Sequence[Row],
    change: TextChange,
    sentences: Sequence[Sequence[Span]],
    changed: Sequence[SideIndex],
) -> list[Row]:
    """Rows for the new `sentences` that no kept row has, each where its words were before."""
    unplaced = [sorted(set(sentences[s]).difference(sentences_in(kept, s))) for s in SIDES]
    rows = []
    for row in grouped(dropped):
        sides = []
        for side, extent in zip(SIDES, row.extent, strict=True):
            start, end = (change.span(extent) if side in changed else extent) if extent else (0, 0)
            spans = unplaced[side]
            within = slice(bisect_left(spans, (start,)), bisect_left(spans, (end,)))
            sides.append(tuple(spans[within]))
            del spans[within]
        rows.append(Row(sides[0], sides[1]))
    gaps = [row_with(side, (span,)) for side in SIDES for span in unplaced[side]]
    return interleaved([row for row in rows if row.a or row.b], gaps)


def grouped(rows: Sequence[Row]) -> list[Row]:
    """The rows, with any DTW cells that share a sentence made one."""
    step = group_cells(rows)
    return list(step.added if step else rows)


def interleaved(rows: Sequence[Row], loose: Sequence[Row]) -> list[Row]:
    """Put loose rows among others, in the order of both texts. One that would cross is taken apart.

    Each list must be in that order already.
    """
    places = [[i for i, row in enumerate(rows) if row[side]] for side in SIDES]
    starts = [[rows[i][side][0].start for i in places[side]] for side in SIDES]
    inserted: dict[int, list[Row]] = {}
    reached = [0, 0]

    def insert(row: Row) -> bool:
        sides = [side for side in SIDES if row[side]]
        low, high = max(reached[side] for side in sides), len(rows)
        for side in sides:
            before = bisect_left(starts[side], row[side][-1].start)
            after = bisect_left(starts[side], row[side][0].start)
            low = max(low, places[side][before - 1] + 1 if before else 0)
            high = min(high, places[side][after] if after < len(places[side]) else len(rows))
        if low <= high:
            inserted.setdefault(low, []).append(row)
            for side in sides:
                reached[side] = low
        return low <= high

    for row in loose:
        if not insert(row):
            for gap in (row_with(side, (span,)) for side in SIDES for span in row[side]):
                insert(gap)
    return [r for i in range(len(rows) + 1) for r in (*inserted.get(i, ()), *rows[i : i + 1])]


def without_lone_partners(rows: Sequence[Row]) -> list[Row]:
    """The rows, but that moved text whose other row is gone is a gap."""
    halves = {(row.side, row.pairing) for row in rows if row.partner}
    return [
        Row(row.a, row.b) if row.partner and (1 - row.side, row.pairing) not in halves else row
        for row in rows
    ]


def filled_from(engine: Sequence[Row], kept: Sequence[Row], texts: Sequence[str]) -> list[Row]:
    """A reviewer's kept rows, with the engine's for all the text that they do not have."""
    taken = [sentences_in(kept, side) for side in SIDES]

    def left(side: SideIndex, sentence: Span) -> Iterator[Span]:
        return holes(clipped(taken[side], sentence, texts[side]), sentence, texts[side])

    known = set(kept)
    loose = []
    for row in grouped([row for row in engine if row not in known]):
        a, b = (tuple(part for span in row[side] for part in left(side, span)) for side in SIDES)
        if a or b:
            loose.append(row if (a, b) == (row.a, row.b) else Row(a, b))
    return without_lone_partners(interleaved(kept, loose))

"""Where each place of a text is after it has been edited."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from textalign.model.revisions import Edit
from textalign.model.spans import Span

_MAX_DIFF_CELLS = 1_000_000_000
"""Beyond this product of an edit's two lengths, places within it are mapped in proportion."""


class OffsetMap:
    """An edit's two ends map to those of its new words, and places within it follow a diff.

    Words that are inserted between two spans belong to neither.
    """

    def __init__(self, edits: Sequence[Edit]) -> None:
        self._edits = edits
        self._starts = [edit.start for edit in edits]
        self._ends = [edit.end for edit in edits]
        self._shifts = [0, *accumulate(len(edit.new) - len(edit.old) for edit in edits)]
        self._inner: dict[int, list[int]] = {}

    def span(self, span: Span) -> Span:
        """It is empty if all its words were deleted."""
        end = self.before_insertion(span.end)
        return Span(min(self.after_insertion(span.start), end), end)

    def touches(self, span: Span) -> bool:
        """Whether any edit lies wholly or partly within the span."""
        return bisect_right(self._ends, span.start) < bisect_left(self._starts, span.end)

    def after_insertion(self, offset: int) -> int:
        """The new offset, after any words that were inserted exactly there."""
        return self._map(offset, bisect_right(self._ends, offset))

    def before_insertion(self, offset: int) -> int:
        """The new offset, before any words that were inserted exactly there."""
        return self._map(
            offset, min(bisect_right(self._ends, offset), bisect_left(self._starts, offset))
        )

    def _map(self, offset: int, passed: int) -> int:
        """`passed` is the number of edits that lie wholly before the offset."""
        if passed == len(self._edits) or offset <= (start := self._starts[passed]):
            return offset + self._shifts[passed]
        if passed not in self._inner:
            self._inner[passed] = _inner_offsets(self._edits[passed])
        return start + self._shifts[passed] + self._inner[passed][offset - start]


def _inner_offsets(edit: Edit) -> list[int]:
    """For each character of an edit's old words, the place of its counterpart in the new."""
    from rapidfuzz.distance import Levenshtein

    _, old, new = edit
    blocks = [(0, len(old), 0, len(new))]
    if len(old) * len(new) <= _MAX_DIFF_CELLS:
        blocks = [block[1:] for block in Levenshtein.opcodes(old, new).as_list()]
    return [
        j + step * (j_end - j) // (i_end - i)
        for i, i_end, j, j_end in blocks
        for step in range(i_end - i)
    ]

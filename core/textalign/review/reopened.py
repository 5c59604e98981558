"""Finding the rows that hold the words of reopened verdicts."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from textalign.model.revisions import Reopened
from textalign.model.rows import SIDES, Row
from textalign.model.runs import AlignmentRun
from textalign.model.spans import Span
from textalign.model.verdicts import sides_of


class ReopenedRows:
    """A new edition can regroup the sentences, so a row need only overlap the judged words."""

    def __init__(self, run: AlignmentRun, reopened: Sequence[Reopened]) -> None:
        order = -1 if run.a_id > run.b_id else 1
        self._entries = [entry._replace(seen=entry.seen[::order]) for entry in reopened]  # type: ignore[arg-type]
        spans = [[span for _, span in sides_of(entry.key)[::order]] for entry in reopened]
        self._places: list[list[tuple[Span, int]]] = [
            sorted((pair[side], n) for n, pair in enumerate(spans) if pair[side] != (0, 0))
            for side in SIDES
        ]
        self._reach = [list(accumulate((s.end for s, _ in side), max)) for side in self._places]

    def of(self, row: Row) -> Reopened | None:
        """The latest of the verdicts that were on any of the row's text."""
        found = []
        for span, places, reach in zip(row.pairing, self._places, self._reach, strict=True):
            index = bisect_left(places, ((span.end,),)) if span else 0
            while span and index and reach[index - 1] > span.start:
                index -= 1
                if places[index][0].end > span.start:
                    found.append(places[index][1])
        return self._entries[max(found)] if found else None

    def among(self, rows: Sequence[Row]) -> list[bool]:
        return [bool(self._entries and self.of(row)) for row in rows]

"""The reading order of a page: its columns, and the lines of each."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import NamedTuple

from textalign.formats.books.pdf.runs import GlyphRun

Row = list[GlyphRun]
"""The runs of one line, in order."""

_NARROWEST_COLUMN = 7
"""In ems. Anything narrower, such as a speaker's name or a list's number, belongs to its line."""
_MOST_COLUMNS = 8


class TextColumn(NamedTuple):
    rows: list[Row]
    place: str
    """Which side of each gutter it is on, as in "L" or "RL". Empty for the full width."""


def columns_of(runs: list[GlyphRun], em: float, place: str = "") -> Iterator[TextColumn]:
    """What spans the gutter, such as a title, parts the columns above it from those below."""
    rows = rows_of(runs)
    gutter = _gutter(rows, em) if len(place) < _MOST_COLUMNS else None
    if gutter is None:
        if rows:
            yield TextColumn(rows, place)
        return
    spanning: list[Row] = []
    for crosses, group in groupby(rows, partial(_crosses, gutter=gutter)):
        section = list(group)
        left = [run for row in section for run in row if run.start < gutter]
        right = [run for row in section for run in row if run.start >= gutter]
        if crosses or _wide(left, em) < 2 or _wide(right, em) < 1:
            spanning += section
            continue
        if spanning:
            yield TextColumn(spanning, place)
            spanning = []
        yield from columns_of(left, em, f"{place}L")
        yield from columns_of(right, em, f"{place}R")
    if spanning:
        yield TextColumn(spanning, place)


def rows_of(runs: list[GlyphRun]) -> list[Row]:
    rows: list[Row] = []
    middle = size = 0.0
    for run in sorted(runs, key=lambda run: run.middle):
        if rows and run.middle - middle < 0.65 * max(size, run.size) and size < 2 * run.size + 9:
            rows[-1].append(run)
            if run.size > 1.1 * size:  # What came first was raised, as a note marker is.
                middle, size = run.middle, run.size
        else:
            rows.append([run])
            middle, size = run.middle, run.size
    for row in rows:
        row.sort(key=lambda run: run.start)
    return rows


def _crosses(row: Row, gutter: float) -> bool:
    """Whether a run, or two with no more than a space between them, lie over the gutter."""
    end = max((run.end for run in row if run.start < gutter), default=None)
    start = next((run for run in row if run.start >= gutter), None)
    if end is None:
        return False
    return end > gutter or (start is not None and start.start - end < 0.7 * start.size)


def _wide(runs: list[GlyphRun], em: float) -> int:
    return sum(
        sum(run.end - run.start for run in row) >= _NARROWEST_COLUMN * em for row in rows_of(runs)
    )


def _gutter(rows: list[Row], em: float) -> float | None:
    """Just before a place where lines begin, with other lines wholly before it."""
    runs = [run for row in rows for run in row]
    least = min((run.start for run in runs), default=0) + _NARROWEST_COLUMN * em
    starts = Counter(round(run.start) for run in runs if run.start > least)
    best, found = 0, None
    for start, _ in starts.most_common(6):
        gutter = start - 0.6 * em
        score = 0
        for crosses, group in groupby(rows, partial(_crosses, gutter=gutter)):
            section = [] if crosses else [run for row in group for run in row]
            left = [run for run in section if run.start < gutter]
            right = [run for run in section if run.start >= gutter]
            if len(left) > 1 and right and _side_by_side(left, right):
                score += min(_wide(left, em) - 1, 2 * _wide(right, em))
        if score > best:
            best, found = score, gutter
    return found


def _side_by_side(left: list[GlyphRun], right: list[GlyphRun]) -> bool:
    """A signature set to the right, below short lines, is no column."""
    return any(abs(run.middle - right[0].middle) < 0.9 * run.size for run in left) or (
        len(right) > 3 and right[0].middle < left[-1].middle
    )

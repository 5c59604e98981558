"""What a document's structure says about each of its sentences."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textalign.model.documents import Draft
from textalign.model.spans import Span

_BLANK_LINE = re.compile(r"\n\s*\n")


class Placement(NamedTuple):
    """Where a sentence stands in its document."""

    opens_paragraph: bool = False
    heading: int = 0
    """The level of the heading that the sentence is part of, or 0."""
    shown: tuple[float, float] | None = None
    """When a subtitle starts and ends, in seconds."""
    labels: Mapping[str, str] = {}
    """The other cells of a table's row, such as book, chapter and verse."""


def outline_of(draft: Draft, sentences: Sequence[Span]) -> list[Placement]:
    """The placement of each of these sentences, which are in the order of the text."""
    structure = draft.structure
    starts, ends = [s.start for s in sentences], [s.end for s in sentences]

    def within(span: Span) -> range:
        return range(bisect_right(ends, span.start), bisect_left(starts, span.end))

    paragraphs = [span.start for span in structure.paragraphs] or _unmarked_paragraphs(draft)
    opening = {bisect_right(ends, start) for start in paragraphs}
    headings = {k: heading.level for heading in structure.headings for k in within(heading.span)}
    labels = {k: unit.labels for unit in draft.units for k in within(unit.span)}
    shown: dict[int, tuple[float, float]] = {}
    for span, start, end in structure.cues:
        # A cue that holds several sentences shares its time among them by their lengths.
        pace = (end - start) / max(1, span.end - span.start)
        for k in within(span):
            first = start + pace * max(0, starts[k] - span.start)
            last = end - pace * max(0, span.end - ends[k])
            shown[k] = shown.get(k, (first / 1000,))[0], last / 1000
    return [
        Placement(k in opening, headings.get(k, 0), shown.get(k), labels.get(k, {}))
        for k in range(len(sentences))
    ]


def _unmarked_paragraphs(draft: Draft) -> list[int]:
    """Where paragraphs start in a text whose file marks none, or that came as a string."""
    if draft.units or draft.structure.cues:
        return []
    breaks = _BLANK_LINE if draft.split == "line" else re.compile("\n")
    return [0, *(found.end() for found in breaks.finditer(draft.text))]

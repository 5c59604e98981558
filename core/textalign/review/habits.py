"""How a translator works: how often sentences are kept, split, joined, dropped, added or moved."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal, NamedTuple, get_args

from textalign.model.documents import Document
from textalign.model.rows import Row, SideIndex
from textalign.model.spans import Span

Treatment = Literal["one_to_one", "split", "joined", "regrouped", "omitted", "added", "moved"]
"""What became of the original in a row: 1:1, 1:n, n:1, n:m, n:0, 0:n, or put elsewhere."""
TREATMENTS: tuple[Treatment, ...] = get_args(Treatment)

_DIVISIONS = frozenset(
    {"book", "volume", "part", "chapter", "section", "act", "scene"}
    | {"書", "書名", "巻", "部", "編", "章", "幕", "場"}
)
_LEAST_UNITS = 5
"""How many rows of a table a label of another name must cover, on average, to be a chapter."""


class Rendering(NamedTuple):
    """One row of an alignment, seen from the original."""

    chapter: str
    treatment: Treatment
    original: int
    """The characters, other than white space, of the original in a pair; 0 for a gap."""
    translation: int


@dataclass(frozen=True)
class Habits:
    counts: Counter[Treatment]
    length_ratio: float | None
    """The translation's characters for each of the original's, over the rows that have both."""

    @property
    def rows(self) -> int:
        return self.counts.total()

    @property
    def shares(self) -> dict[Treatment, float]:
        return {treatment: self.counts[treatment] / self.rows for treatment in TREATMENTS}


def habits_in(renderings: Sequence[Rendering]) -> Habits:
    original = sum(each.original for each in renderings)
    ratio = sum(each.translation for each in renderings) / original if original else None
    return Habits(Counter(each.treatment for each in renderings), ratio)


def habits_along(renderings: Sequence[Rendering], parts: int) -> list[Habits]:
    """The habits in each of so many equal stretches of the rows."""
    parts = min(parts, len(renderings))
    bounds = [len(renderings) * part // parts for part in range(parts + 1)]
    return [habits_in(renderings[start:stop]) for start, stop in pairwise(bounds)]


def habits_by_chapter(renderings: Sequence[Rendering]) -> list[tuple[str, Habits]]:
    chapters = groupby(renderings, lambda each: each.chapter)
    return [(name, habits_in(list(rows))) for name, rows in chapters]


def original_side(documents: Sequence[Document]) -> SideIndex:
    """A is the original, unless it alone names a translator."""
    a, b = (bool(document.metadata.get("translator")) for document in documents)
    return 1 if a and not b else 0


def renderings_of(rows: Iterable[Row], documents: Sequence[Document]) -> list[Rendering]:
    """`rows` have each pair once, with both sides of moved text, as `paired` gives them."""
    source = original_side(documents)
    target: SideIndex = 0 if source else 1
    guide = source
    if not (chapters := chapters_of(documents[source])):
        guide, chapters = target, chapters_of(documents[target])
    starts = [start for start, _ in chapters]
    chapter = ""
    found = []
    for row in rows:
        if row[guide]:  # A row with nothing on that side stays in the chapter before it.
            number = bisect_right(starts, row[guide][0].start)
            chapter = chapters[number - 1][1] if number else ""
        is_pair = bool(row.a and row.b)
        sizes = (_size(row[s], documents[s].text) * is_pair for s in (source, target))
        treatment = "moved" if row.partner else _treatment(len(row[source]), len(row[target]))
        found.append(Rendering(chapter, treatment, *sizes))
    return found


def _size(sentences: Sequence[Span], text: str) -> int:
    return sum(len("".join(span.of(text).split())) for span in sentences)


def _treatment(original: int, translation: int) -> Treatment:
    if not (original and translation):
        return "omitted" if original else "added"
    if original == 1:
        return "one_to_one" if translation == 1 else "split"
    return "joined" if translation == 1 else "regrouped"


def chapters_of(document: Document) -> list[tuple[int, str]]:
    """Where each chapter starts, and its name: by the headings, or by the labels of a table."""
    if headings := document.structure.headings:
        # The commonest level is taken for that of the chapters, and those below it are ignored.
        [(deepest, _)] = Counter(heading.level for heading in headings).most_common(1)
        return [
            (span.start, " ".join(span.of(document.text).split()))
            for span, level in headings
            if level <= deepest
        ]
    units = document.units
    names = [name for name in units[0].labels if name.casefold() in _DIVISIONS] if units else []
    if units and not names:
        for name in units[0].labels:
            stretches = sum(1 for _ in groupby(unit.labels.get(name) for unit in units))
            if 1 < stretches <= len(units) / _LEAST_UNITS and name != "note":
                names.append(name)
    chapters: list[tuple[int, str]] = []
    current: dict[str, str] = {}
    for span, labels in units if names else ():
        # People often write a chapter's number on its first row alone.
        current |= {name: labels[name] for name in names if name in labels}
        if (name := " ".join(current.values())) != (chapters[-1][1] if chapters else None):
            chapters.append((span.start, name))
    return chapters

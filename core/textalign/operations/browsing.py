"""Looking through a corpus's documents and runs."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from textalign.model.documents import Document, Draft, Listing, Split
from textalign.model.spans import Span
from textalign.store.corpus import Corpus
from textalign.store.documents import (
    collections,
    document_ids,
    find_document,
    ids_titled,
    listings,
    load_document,
    load_documents,
)
from textalign.store.history import review_stamp
from textalign.store.runs import all_runs, load_run
from textalign.text.normalise import finder

__all__ = [
    "Occurrence",
    "all_runs",
    "collections",
    "distinct_labels",
    "document_ids",
    "edition_marks",
    "find_document",
    "first_occurrence",
    "ids_titled",
    "listings",
    "load_document",
    "load_documents",
    "load_run",
    "review_stamp",
    "sentences_of",
]


_LONGEST_DIFFERENCE = 30
"""A field whose values average more characters than this is too long to add to a label."""
_BLOCK = 2000
"""Characters searched at a time, so that an early occurrence in a long book is found quickly."""


class Occurrence(NamedTuple):
    """Where a document holds a query."""

    field: str | None
    """`title`, the name of a field of its metadata, or None for its text."""
    value: str
    """The whole of that field or text."""
    span: Span

    def excerpt(self, before: int, after: int) -> tuple[str, Span]:
        """The occurrence with so many characters around it, and its place among them."""
        start = max(self.span.start - before, 0)
        return self.value[start : self.span.end + after], Span(
            self.span.start - start, self.span.end - start
        )


def first_occurrence(document: Document, query: str) -> Occurrence | None:
    """Why a search lists a document: in its title if it is there, or else its metadata or text."""
    holds = finder(query)
    for name, value in [
        ("title", document.title),
        *document.metadata.items(),
        (None, document.text),
    ]:
        text = str(value)
        for start in range(0, len(text), _BLOCK):
            if holds(block := text[start : start + _BLOCK + 4 * len(query)]):
                left, right = _narrowest(block, holds)
                return Occurrence(name, text, Span(start + left, start + right))
    return None


def _narrowest(text: str, holds: Callable[[str], bool]) -> Span:
    """The first stretch that holds a query, found by halving since spellings differ in length."""
    end = bisect_left(range(len(text)), True, key=lambda end: holds(text[:end]))
    start = bisect_left(range(end), True, key=lambda start: not holds(text[start:end]))
    return Span(max(start - 1, 0), end)


def sentences_of(document: Draft, split: Split | None = None) -> list[Span]:
    """A document's sentences, as it was imported or as `split` says."""
    # The splitter is slow to import, and the first screen does not need it.
    from textalign.text import split as splitting

    return splitting.sentences_of(document, split)


def distinct_labels(corpus: Corpus, wanted: Sequence[Listing]) -> dict[int, str]:
    """Each document's label and, if another in the corpus has the same, what tells them apart."""
    ids = {
        id_ for title in {listing.title for listing in wanted} for id_ in ids_titled(corpus, title)
    }
    marks = edition_marks(listings(corpus, list(ids)))
    return {listing.id: listing.label + marks.get(listing.id, "") for listing in wanted}


def edition_marks(among: Iterable[Listing]) -> dict[int, str]:
    """For the documents that share a label, something to add to it, such as ` [1953]`."""
    namesakes: dict[str, list[Listing]] = {}
    for listing in among:
        namesakes.setdefault(listing.label, []).append(listing)
    return {
        id_: f" [{', '.join(values)}]"
        for group in namesakes.values()
        for id_, values in _differences(group).items()
        if values
    }


def _differences(group: Sequence[Listing]) -> dict[int, list[str]]:
    """For each document, the fewest values that tell it from the others of the group.

    The field that separates most of them is used first, such as the subtitle in a series.
    """
    if len(group) == 1:
        return {group[0].id: []}
    names = dict.fromkeys(name for listing in group for name in listing.metadata)
    fields = [[str(listing.metadata.get(name, "")) for listing in group] for name in names]
    fields = [
        values for values in fields if sum(map(len, values)) <= _LONGEST_DIFFERENCE * len(group)
    ]
    candidates = [
        *sorted(fields, key=lambda values: (-len(set(values)), sum(map(len, values)))),
        [listing.collection for listing in group],
        [listing.language for listing in group],
        [Path(listing.source).name for listing in group],
        [Path(listing.source).parent.name for listing in group],
        [f"#{listing.id}" for listing in group],
    ]
    parts: dict[str, list[Listing]] = {}
    chosen = next(values for values in candidates if len(set(values)) > 1)
    for listing, value in zip(group, chosen, strict=True):
        parts.setdefault(value, []).append(listing)
    return {
        id_: [value, *more] if value else more
        for value, part in parts.items()
        for id_, more in _differences(part).items()
    }

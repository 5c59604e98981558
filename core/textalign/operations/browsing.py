"""Looking through a corpus's documents and runs."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from textalign.model.documents import Draft, Listing, Split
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

__all__ = [
    "all_runs",
    "collections",
    "distinct_labels",
    "document_ids",
    "edition_marks",
    "find_document",
    "ids_titled",
    "labels_of",
    "listings",
    "load_document",
    "load_documents",
    "load_run",
    "review_stamp",
    "sentences_of",
]


_LONGEST_DIFFERENCE = 30
"""A field whose values average more characters than this is too long to add to a label."""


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


def labels_of(corpus: Corpus, a: int, b: int) -> tuple[str, str]:
    """The `distinct_labels` of two documents, by their ids."""
    labels = distinct_labels(corpus, listings(corpus, [a, b]))
    return labels.get(a, ""), labels.get(b, "")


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

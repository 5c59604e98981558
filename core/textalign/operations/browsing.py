"""Looking through a corpus's documents and runs."""

from collections.abc import Sequence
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
    "find_document",
    "ids_titled",
    "listings",
    "load_document",
    "load_documents",
    "load_run",
    "review_stamp",
    "sentences_of",
]


_LONGEST_DIFFERENCE = 30


def sentences_of(document: Draft, split: Split | None = None) -> list[Span]:
    """A document's sentences, as it was imported or as `split` says."""
    # The splitter is slow to import, and the first screen does not need it.
    from textalign.text import split as splitting

    return splitting.sentences_of(document, split)


def distinct_labels(corpus: Corpus, wanted: Sequence[Listing]) -> dict[int, str]:
    """Each document's label and, if another document has the same, what tells them apart."""
    ids = {
        id_ for title in {listing.title for listing in wanted} for id_ in ids_titled(corpus, title)
    }
    namesakes: dict[str, list[Listing]] = {}
    for listing in listings(corpus, list(ids)):
        namesakes.setdefault(listing.label, []).append(listing)
    labels = {listing.id: listing.label for listing in wanted}
    for label, group in namesakes.items():
        if len(group) > 1:
            for listing, mark in zip(group, _differences(group), strict=True):
                if listing.id in labels and mark:
                    labels[listing.id] = f"{label} [{mark}]"
    return labels


def _differences(group: Sequence[Listing]) -> list[str]:
    """The shortest field whose value is different in each; failing that, the file or the id."""
    names = dict.fromkeys(name for listing in group for name in listing.metadata)
    fields = [[str(listing.metadata.get(name, "")) for listing in group] for name in names]
    candidates = [
        # A bare number, such as a catalogue's, says less than words do.
        *sorted(fields, key=lambda values: ("".join(values).isdecimal(), max(map(len, values)))),
        [listing.collection for listing in group],
        [listing.language for listing in group],
        [Path(listing.source).name for listing in group],
        [listing.source for listing in group],
        [f"#{listing.id}" for listing in group],
    ]
    return next(
        values
        for values in candidates
        if len(set(values)) == len(group) and max(map(len, values)) <= _LONGEST_DIFFERENCE
    )

"""Aligning translations to one original, the pivot, and finding the runs that make its view."""

from collections.abc import Sequence
from typing import NamedTuple

from textalign.errors import TextAlignError
from textalign.model.documents import Document, credit_of
from textalign.model.rows import SideIndex
from textalign.model.runs import AlignmentRun
from textalign.operations.aligning import align_documents
from textalign.operations.batches.stored import all_batches
from textalign.operations.browsing import distinct_labels
from textalign.operations.many_runs import PartOf
from textalign.progress import Progress
from textalign.sentences.options import AlignOptions
from textalign.store.corpus import Corpus
from textalign.store.documents import listings
from textalign.store.history import corrections_by_reviewer
from textalign.store.runs import load_run_of, runs_of
from textalign.wording import tr


class Version(NamedTuple):
    """A translation, by the run that aligns it with the pivot."""

    run: AlignmentRun
    pivot_side: SideIndex

    @property
    def own_side(self) -> SideIndex:
        return 0 if self.pivot_side else 1

    @property
    def pivot_id(self) -> int:
        return self.run.documents[self.pivot_side]

    @property
    def document_id(self) -> int:
        return self.run.documents[self.own_side]


def _version(run: AlignmentRun, pivot_id: int) -> Version:
    return Version(run, 0 if run.a_id == pivot_id else 1)


def align_versions(
    corpus: Corpus, documents: Sequence[Document], options: AlignOptions, progress: Progress
) -> list[Version]:
    """Align each of the documents with the first. Each run is stored as soon as it is done."""
    pivot, *others = documents
    if len({document.id for document in documents}) < len(documents):
        raise TextAlignError(tr("A document is named twice."))
    if options.b_range:
        raise TextAlignError(
            tr("With several versions, only A can have a range."), option="b_range"
        )
    if options.distance == "all":
        raise TextAlignError(tr("With several versions, choose one distance."), option="distance")
    return [
        Version(run, 0)
        for number, other in enumerate(others, 1)
        for run in align_documents(
            corpus, pivot, other, options, PartOf(progress, number, len(others))
        )
    ]


def versions_of(corpus: Corpus, pivot_id: int, run_ids: Sequence[int] = ()) -> list[Version]:
    """These runs or, if none are given, one for each document that is aligned with the pivot.

    Of several runs of two documents, it is the latest that has been corrected, or else the latest.
    """
    runs = [load_run_of(corpus, id_, AlignmentRun) for id_ in dict.fromkeys(run_ids)]
    if stray := next((run for run in runs if pivot_id not in run.documents), None):
        raise TextAlignError(tr("Run {id} does not align the pivot.", id=stray.id), option="run")
    if runs:
        return [_version(run, pivot_id) for run in runs]
    rivals: dict[int, list[Version]] = {}
    for run in runs_of(corpus, AlignmentRun):
        if pivot_id in run.documents:
            version = _version(run, pivot_id)
            rivals.setdefault(version.document_id, []).append(version)
    if not rivals:
        raise TextAlignError(tr("Nothing is aligned with that document yet."), option="pivot")

    def preference(version: Version) -> tuple[bool, int]:
        return any(corrections_by_reviewer(corpus, version.run.id).values()), version.run.id

    return [max(group, key=preference) for group in rivals.values()]


def versions_around(corpus: Corpus, run: AlignmentRun) -> list[Version]:
    """This run among the others of its pivot: whichever of its documents has more versions."""
    versions = max((versions_of(corpus, id_) for id_ in run.documents), key=len)
    own = _version(run, versions[0].pivot_id)
    return [own if version.document_id == own.document_id else version for version in versions]


def chapter_versions(corpus: Corpus, collection: str) -> list[list[Version | None]]:
    """For each chapter of a collection, its partner in each collection that a batch pairs it with.

    Of several batches of the same two collections, the latest is taken.
    """
    columns: dict[frozenset[str], dict[int, Version]] = {}
    for batch in all_batches(corpus):
        if collection in batch.collections:
            side: SideIndex = 0 if batch.collections[0] == collection else 1
            versions = (Version(run, side) for run in batch.runs)
            columns[frozenset(batch.collections)] = {v.pivot_id: v for v in versions}
    if not columns:
        message = tr("No batch aligns a collection named {name}.", name=collection)
        raise TextAlignError(message, option="pivot_collection")
    pivots = sorted({id_ for column in columns.values() for id_ in column})
    return [[column.get(id_) for column in columns.values()] for id_ in pivots]


def column_names(corpus: Corpus, versions: Sequence[Version]) -> list[str]:
    """The pivot's label, and each version's. Its translator is enough, if that tells it apart."""
    ids = [versions[0].pivot_id, *(version.document_id for version in versions)]
    listed = listings(corpus, ids)
    labels = distinct_labels(corpus, listed)
    credits = {listing.id: credit_of(listing.metadata) for listing in listed}
    taken = list(credits.values())
    return [labels[ids[0]]] + [
        credits[id_] if credits[id_] and taken.count(credits[id_]) == 1 else labels[id_]
        for id_ in ids[1:]
    ]

"""How each translator works, by translator, along the book and by chapter."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from textalign.model.batches import BATCH, Batch, with_batches
from textalign.model.documents import Document
from textalign.model.runs import AlignmentRun
from textalign.operations.browsing import labels_of
from textalign.operations.pairs import standing_rows
from textalign.review.habits import (
    Habits,
    Rendering,
    habits_by_chapter,
    habits_in,
    original_side,
    renderings_of,
)
from textalign.store.corpus import Corpus
from textalign.store.documents import DEFAULT_COLLECTION, load_document


@dataclass(frozen=True)
class Work:
    """One alignment of a translation with its original."""

    title: str
    run: int
    renderings: list[Rendering]


@dataclass(frozen=True)
class Translator:
    name: str
    works: list[Work] = field(default_factory=list)

    @property
    def renderings(self) -> list[Rendering]:
        """Those of all the works, end to end: a book may have been aligned a chapter at a time."""
        return [rendering for work in self.works for rendering in work.renderings]

    def chapters(self) -> Iterator[tuple[Work, str, Habits]]:
        """A work that marks no chapters is one, with no name."""
        for work in self.works:
            for name, habits in habits_by_chapter(work.renderings):
                yield work, name, habits

    def records(self) -> Iterator[dict[str, Any]]:
        runs = [work.run for work in self.works]
        whole = _figures(habits_in(self.renderings))
        yield {"kind": "translator", "translator": self.name, "runs": runs, **whole}
        for work, chapter, habits in self.chapters():
            where = {"work": work.title, "run": work.run, "chapter": chapter}
            yield {"kind": "chapter", "translator": self.name, **where, **_figures(habits)}


def _figures(habits: Habits) -> dict[str, Any]:
    return {
        "rows": habits.rows,
        "counts": {treatment: habits.counts[treatment] for treatment in habits.shares},
        "shares": habits.shares,
        "length_ratio": habits.length_ratio,
    }


def translators_of(
    corpus: Corpus, runs: Sequence[AlignmentRun], reviewer: str | None
) -> list[Translator]:
    """Counted on the rows as corrected. Of runs that align the same text, the last is taken."""
    latest: dict[frozenset[tuple[int, str]], AlignmentRun] = {}
    for run in runs:
        ranges = (str(run.settings.get(name)) for name in ("a_range", "b_range"))
        latest[frozenset(zip(run.documents, ranges, strict=True))] = run
    translators: dict[tuple[str, str], Translator] = {}
    for run in _in_reading_order(latest.values()):
        documents = [load_document(corpus, id_) for id_ in run.documents]
        original, translation = documents[:: -1 if original_side(documents) else 1]
        if renderings := renderings_of(standing_rows(corpus, run, reviewer), documents):
            work, label = labels_of(corpus, original.id, translation.id)
            name = _translator(original, translation, in_batch=BATCH in run.settings) or label
            # Against an original in another language, the same person's figures are other ones.
            translator = translators.setdefault((name, original.language), Translator(name))
            translator.works.append(Work(work, run.id, renderings))
    return [
        Translator(f"{name} ({language})", translator.works)
        if sum(other == name for other, _ in translators) > 1
        else translator
        for (name, language), translator in translators.items()
    ]


def _in_reading_order(runs: Iterable[AlignmentRun]) -> Iterator[AlignmentRun]:
    """A batch's chapters are in the book's order, although one of them was aligned later."""
    for entry in with_batches(runs):
        yield from entry.runs if isinstance(entry, Batch) else [entry]


def _translator(original: Document, translation: Document, *, in_batch: bool) -> str:
    if named := translation.metadata.get("translator"):
        return str(named)
    if in_batch or translation.collection not in (original.collection, DEFAULT_COLLECTION):
        return translation.collection
    return ""

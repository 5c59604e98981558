"""Going through the rows of an alignment, and correcting them."""

from collections.abc import Sequence

from textalign.model.documents import Document
from textalign.model.runs import AlignmentRun
from textalign.model.spans import Span
from textalign.model.word_alignment import WordPath
from textalign.operations.aligning import same_language
from textalign.operations.linking import word_links
from textalign.review import edits
from textalign.review.overview import KINDS
from textalign.review.realign import Pin, plan_realignment, prepare_realignment
from textalign.review.route import DIFFERENCES, LEAST_SURE, READING, SAMPLE, Route
from textalign.review.workbench import Confirmed, Workbench
from textalign.similarity.models import DEFAULT_MODEL
from textalign.store.corpus import Corpus
from textalign.store.runs import runs_of

__all__ = [
    "DIFFERENCES",
    "KINDS",
    "LEAST_SURE",
    "READING",
    "SAMPLE",
    "Confirmed",
    "Pin",
    "Route",
    "Workbench",
    "edits",
    "link_row",
    "other_runs",
    "plan_realignment",
    "prepare_realignment",
    "realignment_model",
]


def other_runs(corpus: Corpus, run: AlignmentRun) -> list[AlignmentRun]:
    """The other alignments of the same two documents."""
    return [
        other
        for other in runs_of(corpus, AlignmentRun)
        if other.id != run.id and {*other.documents} == {*run.documents}
    ]


def realignment_model(bench: Workbench, chosen: str | None) -> str | None:
    """The model to re-align with. Never the run's own, since a corpus may be a stranger's."""
    needed = bench.run.method == "neural" or not same_language(*bench.documents)
    return chosen or (DEFAULT_MODEL if needed else None)


def link_row(documents: Sequence[Document], a: Span, b: Span) -> WordPath:
    """The words that correspond in a row. Their spans count from the start of each side."""
    first, second = documents
    return word_links(a.of(first.text), b.of(second.text), first.language, second.language)

"""A pair of texts as it is handed to a writer, and the fields of its record."""

from dataclasses import dataclass
from math import isfinite
from typing import Any

from textalign.formats.tables.export_fields import LABEL, metadata_field
from textalign.model.documents import Document
from textalign.model.spans import Span


@dataclass(frozen=True)
class Side:
    """One side of a pair. The empty side of a gap has no span."""

    document: Document
    span: Span | None
    sentences: range = range(0)
    """The 0-based numbers of the run's sentences that the span touches; none for a scan's match.

    A reviewer's cutting and joining of sentences changes no number.
    """
    labels: tuple[dict[str, str], ...] = ()
    """The labels of the document's units within the span, such as a verse's number."""
    marks: tuple[Span, ...] = ()
    """Words for a page to mark, in order, as offsets into `text`."""

    @property
    def text(self) -> str:
        return self.span.of(self.document.text) if self.span else ""


@dataclass(frozen=True, kw_only=True)
class Pair:
    """A sentence row or a scan's match, with what the engine and the reviewer made of it."""

    a: Side
    b: Side
    run: int
    run_name: str = ""
    method: str
    scores: dict[str, float]
    """Rows have `similarity` and `confidence`; matches have `score` and others. Any may lack."""
    row: int | None = None
    """The number of a sentence row, from 1, as the app shows it."""
    shape: tuple[int, int] | None = None
    """How many sentences a row has on each side, after the reviewer's corrections."""
    moved: bool = False
    verdict: str | None = None
    bulk: bool = False
    """The verdict was given to many rows at once, so nobody need have read this one."""
    note: str = ""
    reviewer: str | None = None
    """Set if the work of one reviewer was asked for."""
    links: tuple[tuple[Span, Span], ...] | None = None
    """Words that correspond, as offsets into the two sides' texts, if they were asked for."""


def record_of(pair: Pair) -> dict[str, Any]:
    """A pair as a flat record: a table's row, or a line of JSON."""
    record = {"a_text": pair.a.text, "b_text": pair.b.text} | judgement_of(pair)
    for prefix, side in (("a", pair.a), ("b", pair.b)):
        record |= {f"{prefix}_{name}": value for name, value in fields_of(side).items()}
    if pair.shape:
        record |= {"a_sentences": list(pair.a.sentences), "b_sentences": list(pair.b.sentences)}
    return record


def judgement_of(pair: Pair) -> dict[str, Any]:
    """What the reviewer and the engine made of a pair."""
    fields: dict[str, Any] = {"verdict": pair.verdict, "bulk": pair.bulk, "note": pair.note}
    fields |= {name: _rounded(score) for name, score in pair.scores.items() if isfinite(score)}
    fields |= {"method": pair.method, "run": pair.run}
    if pair.shape:
        fields |= {"row": pair.row, "shape": "{}:{}".format(*pair.shape), "moved": pair.moved}
    if pair.reviewer:
        fields["reviewer"] = pair.reviewer
    if pair.links is not None:
        fields["links"] = [[list(a), list(b)] for a, b in pair.links]
    return fields


def _rounded(score: float) -> float:
    """Six decimals or, for a small number such as a chance, six significant digits."""
    return round(float(score), 6) if abs(score) >= 0.1 else float(f"{score:.6g}")


def fields_of(side: Side) -> dict[str, Any]:
    """Where a side comes from."""
    document = side.document
    start, end = side.span or (None, None)
    return {
        "id": document.id,
        "title": document.title,
        "language": document.language,
        **{metadata_field(name): value for name, value in document.metadata.items()},
        "start": start,
        "end": end,
        **{LABEL + name: value for name, value in labels_of(side).items()},
    }


def labels_of(side: Side) -> dict[str, str]:
    """The labels of a side's units together: verses 3 and 4 of one book are `3, 4`."""
    if len(side.labels) < 2:
        return side.labels[0] if side.labels else {}
    values: dict[str, dict[str, None]] = {}
    for labels in side.labels:
        for name, value in labels.items():
            values.setdefault(name, {})[value] = None
    return {name: ", ".join(distinct) for name, distinct in values.items()}

"""A pair of texts as it is handed to a writer."""

from dataclasses import dataclass
from math import isfinite
from typing import Any

from textalign.model.documents import Document
from textalign.model.spans import Span


@dataclass(frozen=True)
class Side:
    """One side of a pair. The empty side of a gap has no span."""

    document: Document
    span: Span | None
    sentences: range = range(0)
    """The 0-based sentence numbers; empty for a song match."""
    labels: tuple[dict[str, str], ...] = ()
    """The labels of the document's units within the span, such as a verse's number."""

    @property
    def text(self) -> str:
        return self.span.of(self.document.text) if self.span else ""


@dataclass(frozen=True, kw_only=True)
class Pair:
    """A sentence row or a song match, with what the engine and the reviewer made of it."""

    a: Side
    b: Side
    run: int
    method: str
    scores: dict[str, float]
    """Rows have `similarity` and `confidence`; matches have `score` and others. Any may lack."""
    verdict: str | None = None
    bulk: bool = False
    """The verdict was given to many rows at once, so nobody need have read this one."""
    note: str = ""
    links: tuple[tuple[Span, Span], ...] | None = None
    """Words that correspond, as offsets into the two sides' texts, if they were asked for."""


CREDITS = ("author", "artist", "translator", "licence")
"""The metadata that travels with a pair."""

LABEL = "label_"
"""What the column of a label begins with, after its side: `a_label_verse`."""


def record_of(pair: Pair) -> dict[str, Any]:
    """A pair as a flat record: a table's row, or a line of JSON."""
    record = {"a_text": pair.a.text, "b_text": pair.b.text} | judgement_of(pair)
    for prefix, side in (("a", pair.a), ("b", pair.b)):
        record |= {f"{prefix}_{name}": value for name, value in fields_of(side).items()}
    return record


def judgement_of(pair: Pair) -> dict[str, Any]:
    """What the reviewer and the engine made of a pair."""
    return {
        "verdict": pair.verdict,
        "bulk": pair.bulk,
        "note": pair.note,
        **{name: round(float(score), 6) for name, score in pair.scores.items() if isfinite(score)},
        "method": pair.method,
        "run": pair.run,
        **({} if pair.links is None else {"links": [[list(a), list(b)] for a, b in pair.links]}),
    }


def fields_of(side: Side) -> dict[str, Any]:
    """Where a side comes from."""
    document = side.document
    start, end = side.span or (None, None)
    return {
        "id": document.id,
        "title": document.title,
        "language": document.language,
        **{name: document.metadata[name] for name in CREDITS if document.metadata.get(name)},
        "start": start,
        "end": end,
        **{LABEL + name: value for name, value in labels_of(side).items()},
    }


def labels_of(side: Side) -> dict[str, str]:
    """The labels of a side's units together: verses 3 and 4 of one book are `3, 4`."""
    values: dict[str, dict[str, None]] = {}
    for labels in side.labels:
        for name, value in labels.items():
            values.setdefault(name, {})[value] = None
    return {name: ", ".join(distinct) for name, distinct in values.items()}

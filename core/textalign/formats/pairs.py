"""A pair of texts as it is handed to a writer."""

from dataclasses import dataclass

from textalign.documents import Document, Span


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

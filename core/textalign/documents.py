"""Documents, and the spans by which everything else points into them."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Split = Literal["sentence", "paper", "line"]


class Span(NamedTuple):
    """Characters `start` up to, but not including, `end` of a text."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


class Unit(NamedTuple):
    """A sentence that the file itself marked out, such as a table's row, with its labels."""

    span: Span
    labels: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Draft:
    """A text with what is known about it, as a reader yields it."""

    title: str
    text: str
    language: str = "und"
    metadata: dict[str, Any] = field(default_factory=dict)
    split: Split = "sentence"
    units: tuple[Unit, ...] = ()
    """If there are any, these are the sentences unless a way of splitting is asked for."""


@dataclass(frozen=True, kw_only=True)
class Document(Draft):
    """A draft that a corpus has stored. Its text never changes."""

    id: int
    collection: str

    @property
    def credit(self) -> str:
        return credit_of(self.metadata)

    @property
    def label(self) -> str:
        return label_of(self.title, self.metadata)


def credit_of(metadata: dict[str, Any]) -> str:
    """The person who tells this document from others of its title."""
    return next(
        (str(metadata[k]) for k in ("translator", "artist", "author") if metadata.get(k)), ""
    )


def label_of(title: str, metadata: dict[str, Any]) -> str:
    credit = credit_of(metadata)
    return f"{title} ({credit})" if credit else title

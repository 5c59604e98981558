"""Documents: texts with their titles, languages and metadata."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from textalign.model.spans import Span
from textalign.model.structure import Structure

Split = Literal["sentence", "paper", "line"]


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
    structure: Structure = field(default_factory=Structure)


@dataclass(frozen=True, kw_only=True)
class Document(Draft):
    """A draft that a corpus has stored, with the text of its latest revision."""

    id: int
    collection: str
    revision: int = 0
    """How many times the text has been changed since it was imported."""

    @property
    def credit(self) -> str:
        return credit_of(self.metadata)

    @property
    def label(self) -> str:
        return label_of(self.title, self.metadata)


class Listing(NamedTuple):
    """A document without its text."""

    id: int
    collection: str
    title: str
    language: str
    characters: int
    metadata: dict[str, Any]
    source: str = ""
    """The file that it was imported from."""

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

"""Comparing the fields of documents' metadata, as filters do."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from textalign.errors import TextAlignError
from textalign.model.documents import Listing
from textalign.text.normalise import fold, fold_name
from textalign.wording import tr

Metadata = Mapping[str, Any]

OWN_FIELDS = ("title", "collection", "language")
"""The fields that every document has besides its metadata."""
_SAME = {"artist": "author", "author": "artist"}


def field_named(name: str, fields: Iterable[str]) -> str | None:
    """The field that a user means, in whatever spelling. `author` and `artist` serve alike."""
    return _field_named(name, tuple(fields))


@lru_cache(1024)
def _field_named(name: str, fields: tuple[str, ...]) -> str | None:
    known = {fold(field): field for field in fields}
    return known.get(fold(name)) or known.get(_SAME.get(fold(name), ""))


def written_value(metadata: Metadata, name: str) -> str:
    """A field's value as it is shown; empty if it has none."""
    field = field_named(name, (key for key, value in metadata.items() if value not in (None, "")))
    value = "" if field is None else metadata[field]
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def listed_value(listing: Listing, name: str) -> str:
    """As `written_value`, for a document's `OWN_FIELDS` too."""
    own = getattr(listing, name) if name in OWN_FIELDS else ""
    return written_value(listing.metadata, name) or own


@lru_cache(4096)
def value_key(value: str) -> str:
    """The same for every spelling of a value."""
    return "".join(fold_name(value).split())


def value_of(metadata: Metadata, name: str) -> str:
    """A field's value as filters compare it, whatever its spelling; empty if it has none."""
    return value_key(written_value(metadata, name))


def condition(typed: str) -> tuple[str, str]:
    """A field and a value, from `artist=NAME`."""
    name, sign, value = typed.replace("＝", "=").partition("=")
    if not (name.strip() and sign):
        raise TextAlignError(
            tr("{typed}: give a field and a value, as in artist=NAME.", typed=typed)
        )
    return name.strip(), value.strip()


def satisfies(metadata: Metadata, where: Sequence[tuple[str, str]]) -> bool:
    """Whether each field named has one of the values that are given for it."""
    met = {fold(name) for name, value in where if value_of(metadata, name) == value_key(value)}
    return all(fold(name) in met for name, _ in where)

"""Comparing the fields of documents' metadata, as filters do."""

from collections.abc import Mapping, Sequence
from typing import Any

from textalign.errors import TextAlignError
from textalign.text.normalise import fold, fold_name
from textalign.wording import tr

Metadata = Mapping[str, Any]


def value_of(metadata: Metadata, name: str) -> str:
    """A field's value as filters compare it, whatever its spelling; empty if it has none."""
    name = fold(name)
    value = next((value for key, value in metadata.items() if fold(key) == name), None)
    return "" if value is None else "".join(fold_name(str(value)).split())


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
    met = {
        fold(name)
        for name, value in where
        if value_of(metadata, name) == value_of({name: value}, name)
    }
    return all(fold(name) in met for name, _ in where)

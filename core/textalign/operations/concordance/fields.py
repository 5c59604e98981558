"""The value that each hit has in a field, by which hits are counted, sorted and filtered."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from textalign.arrays import Doubles, Ints
from textalign.operations.concordance.scope import Scope
from textalign.text.fields import OWN_FIELDS, listed_value, value_key
from textalign.text.normalise import fold
from textalign.words.concordance.hits import Hits


class Values(NamedTuple):
    """Hit k has the value `names[numbers[k]]`."""

    numbers: Ints
    names: Sequence[str]
    characters: Doubles | None = None
    """How much of all the searched text has each value."""


def merged_values(written: Sequence[str], keys: Iterable[Hashable] | None = None) -> Values:
    """Values that differ only in spelling, or have one key, are one under their usual spelling."""
    if keys is None:
        keys = map({value: value_key(value) for value in set(written)}.__getitem__, written)
    places: dict[Hashable, int] = {}
    numbers = [places.setdefault(key, len(places)) for key in keys]
    names: dict[int, str] = {}
    for (number, value), _ in Counter(zip(numbers, written, strict=True)).most_common():
        names.setdefault(number, value)
    return Values(np.array(numbers, np.int64), [names[number] for number in range(len(places))])


@lru_cache(maxsize=3)
def fields_in(scope: Scope) -> tuple[str, ...]:
    """The names of the metadata and of the units' labels, then `OWN_FIELDS`."""
    records = [listing.metadata for listing in scope.listings]
    records += [labels for units in scope.labels.values() for labels in units.labels]
    names = dict.fromkeys([*(name for record in records for name in record), *OWN_FIELDS])
    return tuple({fold(name): name for name in names}.values())


def values_in(scope: Scope, field: str, hits: Hits) -> Values:
    """A hit takes the label of its unit, such as a verse's book, or else its document's value."""
    places, values = _stretches(scope, field)
    stretch = np.searchsorted(places, hits.homes << 32 | hits.starts, "right") - 1
    return values._replace(numbers=values.numbers[stretch])


@lru_cache(maxsize=8)
def _stretches(scope: Scope, field: str) -> tuple[Ints, Values]:
    """The stretches of text that have one value each, as `document << 32 | start`."""
    places, sizes, written = [], [], []
    for home, listing in enumerate(scope.listings):
        value = listed_value(listing, field)
        if units := scope.labels.get(listing.id):
            starts = [0, *units.starts[1:]]
            places += [home << 32 | start for start in starts]
            sizes += np.diff([*starts, listing.characters]).tolist()
            written += [labels.get(field, value) for labels in units.labels]
        else:
            places.append(home << 32)
            sizes.append(listing.characters)
            written.append(value)
    values = merged_values(written)
    characters = np.bincount(values.numbers, sizes).astype(np.float64)
    return np.array(places), values._replace(characters=characters)

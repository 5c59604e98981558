"""A concordance's hits, and what can be done with them: sorting, filtering and counting."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from textalign.arrays import Ints
from textalign.errors import TextAlignError
from textalign.model.concordance import CONTEXT, Count, Occurrence, Order, Translation
from textalign.model.documents import Listing
from textalign.model.spans import Span
from textalign.operations.concordance.fields import (
    Values,
    fields_in,
    merged_values,
    values_in,
)
from textalign.operations.concordance.parallel import Translations
from textalign.operations.concordance.scope import Scope
from textalign.progress import Progress
from textalign.text.fields import field_named, value_key
from textalign.text.normalise import finder
from textalign.wording import tr
from textalign.words.concordance.hits import Hits
from textalign.words.concordance.sorting import order_of

MATCH, RENDERING = "match", "rendering"
"""Fields of the hit itself: the words that matched, and those that translate them."""


@dataclass(frozen=True, eq=False)
class Concordance:
    query: str
    scope: Scope
    hits: Hits
    translations: Translations | None = None

    def __len__(self) -> int:
        return len(self.hits)

    @property
    def text_count(self) -> int:
        return int(np.count_nonzero(np.bincount(self.hits.homes)))

    @property
    def fields(self) -> list[str]:
        """What the hits can be counted by."""
        first = [RENDERING] if self.translations else []
        return list(dict.fromkeys([*first, *fields_in(self.scope), MATCH]))

    def document(self, hit: int) -> Listing:
        return self.scope.listings[int(self.hits.homes[hit])]

    def text(self, hit: int) -> str:
        """The whole text of the hit's document."""
        return self.hits.texts[int(self.hits.homes[hit])]

    def occurrence(self, hit: int, context: int = CONTEXT) -> Occurrence:
        return self.hits.occurrence(hit, self.document(hit).id, context)

    def labels(self, hit: int) -> dict[str, str]:
        """Those of the unit that the hit is in, such as its chapter and verse."""
        if not (units := self.scope.labels.get(self.document(hit).id)):
            return {}
        return units.labels[max(0, bisect_right(units.starts, self.hits.starts[hit]) - 1)]

    def translation(self, hit: int) -> Translation | None:
        if not self.translations:
            return None
        row, home, (start, end), (first, last), _ = (a[hit].tolist() for a in self.translations)
        rendering = Span(first - start, last - start) if last else None
        text = self.hits.texts[home][start:end]
        return Translation(row, self.scope.listings[home].id, Span(start, end), text, rendering)

    def sorted_by(self, order: Order) -> "Concordance":
        return self._only(order_of(self.hits, order))

    def grouped_by(self, field: str) -> "Concordance":
        """With the hits of each value together, in the order of `counts`."""
        values = self._values(field)
        ranks = np.zeros(len(values.names), np.int64)
        ranked = _ranked(values)
        ranks[ranked] = np.arange(len(ranked))
        return self._only(np.argsort(ranks[values.numbers], kind="stable"))

    def where(self, conditions: Sequence[tuple[str, str]]) -> "Concordance":
        """The hits in which each field named has one of the values that are given for it."""
        kept = np.ones(len(self), bool)
        for field in {field for field, _ in conditions}:
            keys = {value_key(value) for name, value in conditions if name == field}
            numbers, names, _ = self._values(field)
            kept &= np.array([value_key(name) in keys for name in names], bool)[numbers]
        return self._only(np.flatnonzero(kept))

    def near(self, words: str, progress: Progress) -> "Concordance":
        """The hits that have the words in their context or translation."""
        holds, kept = finder(words), []
        for hit, line in enumerate(self.hits.excerpts(CONTEXT, CONTEXT)):
            if hit % 1000 == 999:
                progress.report(tr("Filtering"), hit, len(self))
            if holds(line) or ((other := self.translation(hit)) and holds(other.text)):
                kept.append(hit)
        return self._only(np.array(kept, np.int64))

    def counts(self, field: str) -> list[Count]:
        """For each value: the commonest first, but numbers such as years in their order."""
        numbers, names, characters = values = self._values(field)
        hits = np.bincount(numbers, minlength=len(names))
        pairs = np.sort(numbers << 32 | self.hits.homes)
        texts = np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32, minlength=len(names))
        rates = None if characters is None else 10_000 * hits / np.maximum(characters, 1)
        return [
            Count(names[k], int(hits[k]), int(texts[k]), None if rates is None else float(rates[k]))
            for k in _ranked(values)
        ]

    def records(self, context: int = CONTEXT, group: str | None = None) -> Iterator[dict[str, Any]]:
        """The hits as they are exported. With `group`, each also has its value of that field."""
        values = self._values(group) if group else None
        for hit in range(len(self)):
            document = self.document(hit)
            _, span, left, match, right = self.occurrence(hit, context)
            record = {"left": left, "match": match, "right": right, "id": document.id}
            record |= {"title": document.title, "span": list(span)}
            if values:
                record["group"] = values.names[values.numbers[hit]]
            if other := self.translation(hit):
                record |= {
                    "row": other.row,
                    "translation": other.text or None,
                    "rendering": other.rendering.of(other.text) if other.rendering else None,
                    "rendering_span": list(other.rendering) if other.rendering else None,
                }
            more = document.metadata | self.labels(hit)
            yield record | {f"metadata.{k}" if k in record else k: v for k, v in more.items()}

    def _only(self, chosen: Ints) -> "Concordance":
        translations = self.translations and self.translations.only(chosen)
        return replace(self, hits=self.hits.only(chosen), translations=translations)

    def _values(self, name: str) -> Values:
        field = field_named(name, self.fields)
        if field is None:
            known = ", ".join(self.fields)
            raise TextAlignError(
                tr("No document has {name}. Their fields: {fields}.", name=name, fields=known)
            )
        if field == RENDERING and (others := self.translations):
            written = Hits(self.hits.texts, others.homes, *others.renderings.T).excerpts()
            by_lemma = merged_values(written, others.lemmas.tolist())
            by_name = merged_values(by_lemma.names)
            return by_name._replace(numbers=by_name.numbers[by_lemma.numbers])
        if field == MATCH and MATCH not in fields_in(self.scope):
            return merged_values(self.hits.excerpts())
        return values_in(self.scope, field, self.hits)


def _ranked(values: Values) -> list[int]:
    """The values that occur. Hits without a value come last."""
    hits, names = np.bincount(values.numbers).tolist(), values.names
    used = [k for k, count in enumerate(hits) if count]
    if all(re.fullmatch(r"\d{0,9}", names[k]) for k in used):
        return sorted(used, key=lambda k: (not names[k], int(names[k] or 0)))
    return sorted(used, key=lambda k: (not names[k], -hits[k]))

"""Counting families by a field of their texts, and finding each text's best source."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from textalign.model.families import Family
from textalign.model.matches import Match
from textalign.model.sharing import RATE_CHARACTERS, Cell, Group, SharingTable
from textalign.model.verdicts import Key, key_of
from textalign.text.dates import UNDATED, date_in
from textalign.text.fields import value_key

GroupOrder = Literal["auto", "shared", "size", "name"]
"""`auto` is `name` for dates, and otherwise `shared`: those that share most come first."""


class Counted(NamedTuple):
    """A scanned text."""

    id: int
    value: str
    characters: int


def count_sharing(
    field: str,
    families: Iterable[Family],
    texts: Sequence[Counted],
    against: Sequence[Counted] | None = None,
    *,
    rejected: Container[Key] = (),
    sides: tuple[str, str] = ("", ""),
    order: GroupOrder = "auto",
) -> SharingTable:
    """A family counts once in each cell for which it has a passage that is not rejected."""
    keys = {text.id: value_key(text.value) for text in [*texts, *(against or ())]}
    found: dict[tuple[str, str], list[tuple[int, Match]]] = defaultdict(list)
    for number, family in enumerate(families):
        for match in (link.match for link in family.links if link.key not in rejected):
            a, b = keys[match.a_id], keys[match.b_id]
            for place in {(a, b), (b, a)} if against is None else {(a, b)}:
                found[place].append((number, match))
    counts = {place: len({number for number, _ in held}) for place, held in found.items()}
    rows = _groups(texts, counts, 0, order)
    columns = rows if against is None else _groups(against, counts, 1, order)
    row_of, column_of = ({key: k for k, key in enumerate(each)} for each in (rows, columns))
    cells = {
        (row_of[a], column_of[b]): Cell(
            counts[a, b],
            counts[a, b] * RATE_CHARACTERS / math.sqrt(rows[a].characters * columns[b].characters),
            len(held),
            frozenset((match.a_id, match.b_id) for _, match in held),
        )
        for (a, b), held in found.items()
    }
    return SharingTable(
        field, [*rows.values()], [*columns.values()], cells, None if against is None else sides
    )


def _groups(
    texts: Iterable[Counted], counts: Mapping[tuple[str, str], int], side: int, order: GroupOrder
) -> dict[str, Group]:
    """The groups in order. Values that differ only in spelling are one, under the commonest."""
    members: dict[str, list[Counted]] = defaultdict(list)
    for text in texts:
        members[value_key(text.value)].append(text)
    groups = {
        key: Group(
            Counter(text.value for text in held).most_common(1)[0][0] if key else "",
            len(held),
            sum(text.characters for text in held),
        )
        for key, held in members.items()
    }
    shared = Counter[str]()
    for place, count in counts.items():
        shared[place[side]] += count
    dates = {key: date_in(group.name) for key, group in groups.items() if key}
    if order == "auto":
        order = "shared" if UNDATED in dates.values() else "name"

    def rank(key: str) -> tuple[object, ...]:
        size = -groups[key].characters
        by = {"shared": (-shared[key], size), "size": (size,), "name": (dates.get(key),)}[order]
        return not key, by, key

    return {key: groups[key] for key in sorted(groups, key=rank)}


def without_rejected(matches: Iterable[Match], rejected: Container[Key]) -> list[Match]:
    """A pair that loses a passage has the score of the best that is left. The order is kept."""
    standing = []
    for match in matches:
        kept = tuple(
            passage
            for passage in match.passages
            if key_of(match.a_id, passage.a_span, match.b_id, passage.b_span) not in rejected
        )
        if len(kept) == len(match.passages):
            standing.append(match)
        elif kept:
            standing.append(replace(replace(match, passages=kept).by_passage()[0], passages=kept))
    return standing


def source_limit(texts: int) -> float:
    """The greatest expected count of a source, so that chance gives one text in 1,000 a source.

    A list's own limit, one chance match in the whole scan, is too lax for a few texts.
    """
    return min(texts / 1000, 1)


def best_sources(ids: Iterable[int], matches: Iterable[Match]) -> dict[int, Match | None]:
    """For each text, the best of the matches of which it is side A."""
    best = {m.a_id: m for m in sorted(matches, key=lambda match: (match.score, -match.b_id))}
    return {id_: best.get(id_) for id_ in ids}

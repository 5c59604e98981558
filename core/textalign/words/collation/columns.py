"""Joining the aligned tokens into columns that a person would read as one variant each."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

import numpy as np

from textalign.arrays import Ints
from textalign.model.collation import CollationColumn
from textalign.model.spans import Span
from textalign.words.collation.profile import in_columns
from textalign.words.collation.tokens import KEY, WitnessTokens

_LONGEST_RECUT = 6
"""How many columns are searched for the same characters cut into other words."""


def join_columns(witnesses: Sequence[WitnessTokens], table: Ints) -> list[CollationColumn]:
    """A column ends where other witnesses start to agree, and where they begin a line together."""
    keys = in_columns([w.likeness[:, KEY] for w in witnesses], table, -1)
    groups = np.stack([(keys == own[:, None]).argmax(axis=1) for own in keys.T], axis=1)
    is_variant = groups.max(axis=1) > 0
    is_shared = ((groups != np.arange(len(witnesses))) & (keys >= 0)).max(axis=1)
    begins = in_columns([w.begins_line for w in witnesses], table, False)
    begins_line = np.where(is_variant, begins.sum(axis=1) > 1, begins[:, 0])
    is_cut = (groups[1:] != groups[:-1]).any(axis=1) & (is_shared[1:] | is_shared[:-1])
    is_cut |= begins_line[1:]
    cuts = np.array([0, *np.flatnonzero(is_cut) + 1, len(table)])
    # For each cut, how many tokens of each witness come before it.
    before = np.vstack([0 * table[:1], (table >= 0).cumsum(axis=0)])[cuts]

    edges, variant = before.tolist(), is_variant[cuts[:-1]].tolist()
    readings = [
        ["".join(w.keys[i:j]) for w, i, j in zip(witnesses, *pair, strict=True)]
        if differs
        else None
        for pair, differs in zip(pairwise(edges), variant, strict=True)
    ]
    found: list[tuple[int, ...]] = []
    kept, agreed = [], (0,) * len(witnesses)
    for first, joined in _recut(readings):
        its_groups = tuple(map(joined.index, joined)) if joined else agreed
        # Words that were only cut differently turn out to agree, and join their neighbours.
        if not found or found[-1] != its_groups or begins_line[cuts[first]]:
            kept.append(first)
            found.append(its_groups)
    spans = [_spans(w, own) for w, own in zip(witnesses, before[[*kept, -1]].T, strict=True)]
    return list(map(CollationColumn, zip(*spans, strict=True), found))


def _recut(readings: Sequence[list[str] | None]) -> Iterator[tuple[int, list[str] | None]]:
    """Each column's number and readings, with those joined in which two witnesses only seem to
    differ, because the tokeniser cut the same characters differently. None is an agreement."""
    first = 0
    while first < len(readings):
        joined, end = readings[first], first + 1
        while joined and (more := _columns_to_agree(joined, readings[end : end + _LONGEST_RECUT])):
            joined = ["".join(parts) for parts in zip(joined, *more, strict=True)]
            end += len(more)
        yield first, joined
        first = end


def _columns_to_agree(own: list[str], following: Sequence[list[str] | None]) -> list[list[str]]:
    """The next variants, if two witnesses that differ here would agree once those were added."""
    if not (following and following[0]):
        return []
    for x, y in combinations(range(len(own)), 2):
        a, b, taken = own[x], own[y], []
        for readings in following:
            if a == b or not readings or not (a.startswith(b) or b.startswith(a)):
                break
            a, b = a + readings[x], b + readings[y]
            taken.append(readings)
        if taken and a == b:
            return taken
    return []


def _spans(witness: WitnessTokens, edges: Ints) -> Iterator[Span]:
    """The tokens between each two edges. An empty span stands before the next token."""
    starts = np.append(witness.spans[:, 0], witness.characters)[edges[:-1]]
    ends = np.where(np.diff(edges) > 0, np.append(0, witness.spans[:, 1])[edges[1:]], starts)
    return map(Span, starts.tolist(), ends.tolist())

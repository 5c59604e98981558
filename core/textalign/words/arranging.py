"""The ways to sort and narrow a scan's results."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from textalign.model.matches import Match
from textalign.text.fields import Metadata, satisfies, value_of

By = Literal["pair", "passage"]
Ranking = Literal["score", "local", "global", "difference", "significance"]
Copies = Literal["show", "hide", "fold"]


def _descending(value: float | None) -> tuple[float]:
    return (math.inf if value is None else -value,)


RANKINGS: dict[Ranking, Callable[[Match], tuple[float, ...]]] = {
    "score": lambda match: _descending(match.score),
    "local": lambda match: _descending(match.local),
    "global": lambda match: _descending(match.global_score),
    "difference": lambda match: _descending(match.difference),
    # The best matches all have the least count that can be stored.
    "significance": lambda match: (match.expected, -match.local if match.expected < 1e-299 else 0),
}


@dataclass(frozen=True, kw_only=True)
class View:
    """Which of a scan's matches to list, and in what order."""

    by: By = "pair"
    sort: Ranking = "score"
    copies: Copies = "show"
    where: tuple[tuple[str, str], ...] = ()
    different: tuple[str, ...] = ()
    min_words: int = 1
    max_expected: float | None = None
    """The greatest expected count to list. None leaves it to `top`, or else to the scan."""
    top: int | None = None
    """How many to list, even if chance could give them."""


def arrange(
    matches: Sequence[Match],
    metadata: Mapping[int, Metadata] | None = None,
    view: View | None = None,
    *,
    kept: int | None = None,
) -> list[Match]:
    """Filter and sort matches, given each document's metadata by id. Ties go by id.

    By passage, each passage is a match of its own. Folding takes near-copies for one document, so
    that one pair stands for a family of reprints, and one for all the pairs between two families.

    `kept` is the `top` of a scan that kept the best of each ranking. With it, the pairs that were
    kept for other rankings are left out, for better ones than they may not have been kept.
    """
    known, view = metadata or {}, view or View()

    def wanted(match: Match) -> bool:
        a, b = known.get(match.a_id, {}), known.get(match.b_id, {})
        return (
            not (match.copy and view.copies == "hide")
            and satisfies(a, view.where)
            and satisfies(b, view.where)
            and not any(value_of(a, name) == value_of(b, name) != "" for name in view.different)
        )

    def order(match: Match) -> tuple[object, ...]:
        return RANKINGS[view.sort](match), match.a_id, match.b_id, match.a_span

    ranked = sorted(matches, key=order)
    if kept is not None:
        # These rankings are also kept without near-copies, and so reach further.
        further = view.sort in ("score", "local")
        counted = [i for i, match in enumerate(ranked) if not (further and match.copy)]
        ranked = ranked[: counted[kept - 1] + 1] if len(counted) >= kept else ranked
    shown = ranked
    if view.where or view.different or view.copies == "hide":
        shown = list(filter(wanted, shown))
    if view.min_words > 1:
        shown = [
            replace(match, passages=long)
            for match in shown
            if (long := tuple(p for p in match.passages if (p.words or math.inf) >= view.min_words))
        ]
    if view.copies == "fold":
        shown = _folded(shown, copy_groups(matches))
    if view.by == "passage":
        shown = sorted((part for match in shown for part in match.by_passage()), key=order)
    return shown


class MatchList(NamedTuple):
    matches: list[Match]
    cut: int = 0
    """How many more the scan kept that chance could give."""
    may_have_more: bool = False
    """A new scan with the same view could list matches that this one did not keep."""


def cut_at_chance(matches: Sequence[Match], max_expected: float, at_least: int = 0) -> MatchList:
    """The first `at_least` matches, and those others that chance gives seldom enough."""
    listed = [m for k, m in enumerate(matches) if k < at_least or m.expected <= max_expected]
    return MatchList(listed, len(matches) - len(listed))


def cut_search(matches: Sequence[Match], max_expected: float) -> MatchList:
    """As `cut_at_chance`, for a search's matches by score. The best and its equals always stay.

    Chance gives a common word too, but whoever searches for one wants the texts that have it.
    """
    best = sum(match.score == matches[0].score for match in matches)
    return cut_at_chance(matches, max_expected, at_least=best)


def copy_groups(matches: Iterable[Match]) -> dict[int, int]:
    """For each document with a near-copy, the lowest id among its copies and theirs."""
    families: dict[int, set[int]] = {}
    for match in matches:
        if match.copy:
            family = {match.a_id, match.b_id}
            family.update(families.get(match.a_id, ()), families.get(match.b_id, ()))
            families.update(dict.fromkeys(family, family))
    return {member: min(family) for member, family in families.items()}


def _folded(matches: Iterable[Match], families: Mapping[int, int]) -> list[Match]:
    groups: dict[frozenset[int], list[Match]] = {}
    for match in matches:
        ends = frozenset(families.get(id_, id_) for id_ in (match.a_id, match.b_id))
        groups.setdefault(ends, []).append(match)
    return [replace(first, folded=len(rest)) for first, *rest in groups.values()]

"""The ways to sort and narrow a scan's results."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from textalign.model.matches import Match
from textalign.text.fields import Metadata, satisfies, value_of

Ranking = Literal["score", "local", "global", "difference", "significance"]
Copies = Literal["show", "hide", "fold"]


RANKINGS: dict[Ranking, Callable[[Match], tuple[float, ...]]] = {
    "score": lambda match: (-match.score,),
    "local": lambda match: (-match.local,),
    "global": lambda match: (-match.global_score,),
    "difference": lambda match: (-match.difference,),
    # The best matches all underflow to 0.
    "significance": lambda match: (match.expected, -match.local if not match.expected else 0),
}


def arrange(
    matches: Sequence[Match],
    metadata: Mapping[int, Metadata] | None = None,
    *,
    sort: Ranking = "score",
    copies: Copies = "show",
    where: Sequence[tuple[str, str]] = (),
    different: Sequence[str] = (),
    kept: int | None = None,
) -> list[Match]:
    """Sort and filter matches, given each document's metadata by id. Ties go by id.

    Folding takes near-copies for one document, so that one match stands for a family of
    reprints, and one for all the matches between two families.

    `kept` is the scan's `top`. With it, the pairs that were kept for other rankings are left out,
    for better ones than they may not have been kept.
    """
    known = metadata or {}

    def wanted(match: Match) -> bool:
        a, b = known.get(match.a_id, {}), known.get(match.b_id, {})
        return (
            not (match.copy and copies == "hide")
            and satisfies(a, where)
            and satisfies(b, where)
            and not any(value_of(a, name) == value_of(b, name) != "" for name in different)
        )

    key = RANKINGS[sort]
    ranked = sorted(matches, key=lambda match: (key(match), match.a_id, match.b_id))
    if kept is not None:
        # These rankings are also kept without near-copies, and so reach further.
        further = sort in ("score", "local")
        counted = [i for i, match in enumerate(ranked) if not (further and match.copy)]
        ranked = ranked[: counted[kept - 1] + 1] if len(counted) >= kept else ranked
    shown = list(filter(wanted, ranked))
    return _folded(shown, _families(matches)) if copies == "fold" else shown


def _families(matches: Iterable[Match]) -> dict[int, int]:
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

"""A scan's families: listing, sorting, stacking and exporting them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from textalign.errors import Cancelled, TextAlignError
from textalign.model.collation import Collation, CollationOptions, Witness, siglum
from textalign.model.documents import credit_of
from textalign.model.families import Family, FamilyOrder, Member
from textalign.model.verdicts import UNJUDGED, Judgement, Key, Verdict, consensus
from textalign.operations.findings.scan import ReviewedScan
from textalign.operations.ranking import View
from textalign.operations.saving import format_by_ending, save_records
from textalign.progress import Progress
from textalign.text.dates import UNDATED, date_of
from textalign.text.fields import value_key
from textalign.words.families import group_families

STACKED_CHARACTERS = 240
"""So much of each member is stacked. A collation shows the whole."""


class ListedFamilies(NamedTuple):
    families: list[Family]
    cut: int
    """How many more passages the scan kept that chance could give."""


def list_families(scan: ReviewedScan, view: View, order: FamilyOrder = "score") -> ListedFamilies:
    """If the view's `top` asks for more families than are beyond chance, weaker ones follow."""
    listed, weaker = scan.listed(replace(view, by="passage"))
    dates = {id_: date_of(listing.metadata) for id_, listing in scan.listings.items()}
    families = group_families(listed, scan.pairs, dates.__getitem__)
    if view.top and view.max_expected is None and len(families) < view.top:
        # They are grouped afresh with the weaker passages, so that no family comes twice.
        keys = {key for family in families for key in family.keys}
        families = group_families(listed + weaker, scan.pairs, dates.__getitem__)
        families.sort(key=lambda family: keys.isdisjoint(family.keys))
        families = sorted(families[: view.top], key=lambda family: (family.copy, -family.score))
    if view.copies == "hide":
        families = [family for family in families if not family.copy]
    orders: dict[FamilyOrder, Callable[[Family], Any]] = {
        "score": lambda family: 0,
        "texts": lambda family: -text_count(family.members),
        "authors": lambda family: -author_count(scan, family.members),
        "length": lambda family: min(start - end for _, (start, end) in family.members),
        "date": lambda family: dates[family.members[0].id],
    }
    families = sorted(families, key=orders[order])[: view.top]
    shown = sum(len(family.links) for family in families) if view.top else len(listed)
    return ListedFamilies(families, len(listed) + len(weaker) - max(shown, len(listed)))


def text_count(members: Iterable[Member]) -> int:
    return len({member.id for member in members})


def author_count(scan: ReviewedScan, members: Iterable[Member]) -> int:
    """How many translators, artists or authors are named."""
    return len({value_key(credit_of(scan.listings[id_].metadata)) for id_, _ in members} - {""})


def year_of(scan: ReviewedScan, member: Member) -> int | None:
    date = date_of(scan.listings[member.id].metadata)
    return None if date == UNDATED else date.year


def joint_verdict(judgements: Iterable[Judgement]) -> Verdict | None:
    """What all of some passages have, leaving out those marked wrong unless all are."""
    standing = [judgement for judgement in judgements if judgement.verdict != "wrong"]
    if not standing:
        return "wrong"
    return (consensus(standing) or UNJUDGED).verdict if all(j.verdict for j in standing) else None


def standing_members(family: Family, rejected: set[Key]) -> list[Member]:
    """Without those that are struck out. A family that is wrong as a whole keeps them all."""
    struck = family.struck(rejected)
    return [m for place, m in enumerate(family.members) if place not in struck] or [*family.members]


def witnesses_in(scan: ReviewedScan, members: Sequence[Member], *, whole: bool) -> list[Witness]:
    return [
        Witness(
            siglum(place),
            scan.labels[member.id],
            scan.text_of(member, None if whole else STACKED_CHARACTERS),
            scan.listings[member.id].language,
        )
        for place, member in enumerate(members)
    ]


def stack(witnesses: Sequence[Witness], progress: Progress) -> Collation | None:
    """The members word under word. None if they cannot be collated, as when they are too many."""
    from textalign.operations.collating import collate_witnesses

    try:
        return collate_witnesses(witnesses, CollationOptions(spelling=False), progress)
    except Cancelled:
        raise
    except TextAlignError:
        return None


def family_record(scan: ReviewedScan, number: int, family: Family) -> dict[str, Any]:
    def described(member: Member) -> dict[str, Any]:
        listing = scan.listings[member.id]
        return {
            "id": member.id,
            "title": listing.title,
            "span": member.span,
            "text": scan.text_of(member),
            "metadata": listing.metadata,
        }

    standing = standing_members(family, scan.rejected)
    judgements = [scan.judgements.get(key, UNJUDGED) for key in family.keys]
    notes = dict.fromkeys(judgement.note for judgement in judgements)
    return {
        "family": number,
        "score": family.score,
        "expected": family.expected,
        "copy": family.copy,
        "texts": text_count(standing),
        "authors": author_count(scan, standing),
        "verdict": joint_verdict(judgements),
        "note": "\n".join(filter(None, notes)),
        "members": [described(member) for member in standing],
        "struck": [described(member) for member in family.members if member not in standing],
    }


def family_records(scan: ReviewedScan, families: Iterable[Family]) -> list[dict[str, Any]]:
    return [family_record(scan, number, family) for number, family in enumerate(families, 1)]


def save_families(records: Sequence[dict[str, Any]], path: Path, protect: Path) -> None:
    """JSON Lines has a family a line, and the other formats a member a row."""
    save_records(records if format_by_ending(path) == "jsonl" else _rows(records), path, protect)


def _rows(records: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for record in records:
        shared = {k: value for k, value in record.items() if k not in ("members", "struck")}
        for member in record["members"] + record["struck"]:
            row = shared | ({"verdict": "wrong"} if member in record["struck"] else {})
            row |= {name: member[name] for name in ("id", "title", "text")}
            row |= {"start": member["span"].start, "end": member["span"].end}
            yield row | {f"member_{name}": value for name, value in member["metadata"].items()}

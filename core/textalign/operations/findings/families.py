"""A scan's families: listing, sorting, stacking and describing them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from textalign.errors import Cancelled, TextAlignError
from textalign.model.collation import Collation, CollationOptions, Witness, siglum
from textalign.model.documents import credit_of
from textalign.model.families import Family, FamilyOrder, Member
from textalign.model.matches import Match
from textalign.model.verdicts import UNJUDGED, Judgement, Key, Verdict, consensus
from textalign.operations.findings.scan import ReviewedScan
from textalign.operations.ranking import ScanSize, View
from textalign.progress import Progress
from textalign.text.dates import UNDATED
from textalign.text.fields import value_key
from textalign.wording import tr, trn
from textalign.words.arranging import copy_groups


class ListedFamilies(NamedTuple):
    families: list[Family]
    cut: int
    """How many more passages the scan kept that chance could give."""
    may_have_more: bool
    """A new scan with the same filter could find passages that this one did not keep."""


def list_families(scan: ReviewedScan, view: View, order: FamilyOrder = "score") -> ListedFamilies:
    """If the view's `top` asks for more families than are beyond chance, weaker ones follow."""
    families, cut = scan.families(view)
    if view.top and view.max_expected is None and len(families) < view.top:
        # They are grouped afresh with the weaker passages, so that no family comes twice.
        keys = {key for family in families for key in family.keys}
        families, _ = scan.families(view, with_weaker=True)
        families = sorted(families, key=lambda family: keys.isdisjoint(family.keys))[: view.top]
        families.sort(key=lambda family: (family.copy, -family.score))
        cut -= sum(len(family.links) for family in families) - len(keys)
    if view.copies == "hide":
        families = [family for family in families if not family.copy]
    orders: dict[FamilyOrder, Callable[[Family], Any]] = {
        "score": lambda family: 0,
        "texts": lambda family: -text_count(family.members),
        "authors": lambda family: -author_count(scan, family.members),
        "length": lambda family: min(start - end for _, (start, end) in family.members),
        "date": lambda family: scan.dates[family.members[0].id],
    }
    families = sorted(families, key=orders[order])[: view.top]
    return ListedFamilies(families, cut, scan.stored.may_have_more(view, len(families), cut))


def borrowings(scan: ReviewedScan, families: Iterable[Family]) -> list[Match]:
    """The families' passages for a network: none that is rejected, and one for any two works."""
    works, matches = copy_groups(scan.pairs), list[Match]()
    for family in families:
        links = [link.match for link in family.links if link.key not in scan.rejected]
        # The lowest ids first, so that the same printing stands for its work in every family.
        between: dict[frozenset[int], Match] = {}
        for m in sorted(links, key=lambda match: (match.a_id + match.b_id, -match.score)):
            between.setdefault(frozenset(works.get(id_, id_) for id_ in (m.a_id, m.b_id)), m)
        matches += links if family.copy else between.values()
    return matches


def describe_families(count: int, passages: int, size: ScanSize) -> str:
    """How the number of families stands to the count that the scan has everywhere else."""
    return trn(
        "{n:,} family holds {passages:,} of the run's passages ({size:,}).",
        "{n:,} families hold {passages:,} of the run's passages ({size:,}).",
        count,
        passages=passages,
        size=size.passages,
    )


def text_count(members: Iterable[Member]) -> int:
    return len({member.id for member in members})


def author_count(scan: ReviewedScan, members: Iterable[Member]) -> int:
    """How many translators, artists or authors are named."""
    return len({value_key(credit_of(scan.listings[id_].metadata)) for id_, _ in members} - {""})


def year_of(scan: ReviewedScan, member: Member) -> int | None:
    date = scan.dates[member.id]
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


def core_of(family: Family, rejected: set[Key]) -> Member:
    """The shortest member, whose words are the most likely to be in all the others."""
    return min(standing_members(family, rejected), key=lambda m: m.span.end - m.span.start)


def stacked_length(family: Family) -> int:
    """So many characters of each member are stacked. A collation shows the whole.

    Reprints begin together. Other members may have a long way to go to the words that all share.
    """
    return 240 if family.copy else 800


def witnesses_in(
    scan: ReviewedScan, members: Sequence[Member], most: int | None = None
) -> list[Witness]:
    return [
        Witness(
            siglum(place),
            scan.labels[member.id],
            scan.text_of(member, most),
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
    struck = sorted(set(family.members) - set(standing))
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
        "struck": [described(member) for member in struck],
    }


def family_records(scan: ReviewedScan, families: Iterable[Family]) -> list[dict[str, Any]]:
    return [family_record(scan, number, family) for number, family in enumerate(families, 1)]


def family_heading(record: dict[str, Any]) -> str:
    heading = tr(
        "{family}. texts: {texts}, authors: {authors}, score: {score:.2f},"
        " by chance: {expected:.2g}",
        **record,
    )
    return f"{heading}, {tr('copy')}" if record["copy"] else heading

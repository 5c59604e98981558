"""Who shares with whom in a stored scan, and each text's best source."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from textalign.errors import TextAlignError
from textalign.model.documents import Listing
from textalign.model.families import Family
from textalign.model.matches import Match
from textalign.model.sharing import Measure, SharingTable
from textalign.operations.findings.matches import match_row, side_fields
from textalign.operations.findings.scan import ReviewedScan
from textalign.operations.ranking import View
from textalign.text.fields import OWN_FIELDS, field_named, listed_value, satisfies
from textalign.text.normalise import fold
from textalign.wording import tr
from textalign.words.sharing import (
    Counted,
    GroupOrder,
    best_sources,
    count_sharing,
    source_limit,
    without_rejected,
)

__all__ = [
    "GroupOrder",
    "Source",
    "fields_of",
    "known_field",
    "list_sources",
    "matrix_records",
    "require_against",
    "sharing_table",
    "source_records",
]


def fields_of(documents: Iterable[Listing]) -> list[str]:
    """The fields to count by. That of the artist or author comes first."""
    names = {fold(name): name for listing in documents for name in listing.metadata}
    first = field_named("artist", names.values())
    return list(dict.fromkeys([*filter(None, [first]), *names.values(), *OWN_FIELDS]))


def known_field(documents: Iterable[Listing], name: str) -> str:
    fields = fields_of(documents)
    if (field := field_named(name, fields)) is None:
        message = tr(
            "No document has {name}. Their fields: {fields}.", name=name, fields=", ".join(fields)
        )
        raise TextAlignError(message, option="group")
    return field


def sharing_table(
    scan: ReviewedScan,
    families: Iterable[Family],
    field: str,
    view: View,
    order: GroupOrder = "auto",
) -> SharingTable:
    """`view` is the one that listed the families. Its `where` also narrows the amount of text."""
    ours, theirs = scan.scanned
    field, settings = known_field(ours + theirs, field), scan.run.settings

    def counted(documents: Iterable[Listing]) -> list[Counted]:
        chosen = (listing for listing in documents if satisfies(listing.metadata, view.where))
        return [Counted(d.id, listed_value(d, field), d.characters) for d in chosen]

    return count_sharing(
        field,
        families,
        counted(ours),
        counted(theirs) if scan.is_against else None,
        rejected=scan.rejected,
        sides=(settings["collection"] or tr("all documents"), settings.get("against") or ""),
        order=order,
    )


def matrix_records(table: SharingTable, measure: Measure) -> list[dict[str, Any]]:
    """The table as it is shown, with each row's amount of text."""
    heads = [table.field, "texts", "characters"]
    for group in table.columns:
        heads.append(f"{group.label} ({table.field})" if group.label in heads[:3] else group.label)

    def value(row: int, column: int) -> float:
        number = table.cell(row, column).value(measure)
        return float(f"{number:.4g}") if measure == "rate" else int(number)

    columns = range(len(table.columns))
    return [
        dict(zip(heads, [g.label, *g[1:], *(value(row, k) for k in columns)], strict=True))
        for row, g in enumerate(table.rows)
    ]


class Source(NamedTuple):
    text: Listing
    match: Match | None
    """None if all that it shares is rejected, or could be chance."""


def require_against(against: str | None) -> None:
    if against is None:
        raise TextAlignError(
            tr("Sources are listed for a collection that was scanned against another."),
            option="against",
        )


def list_sources(scan: ReviewedScan, view: View) -> list[Source]:
    """Each scanned text, in the order of import, with its best match in the other collection."""
    require_against(scan.run.settings.get("against"))
    limit = source_limit(len(scan.scanned[0])) if view.max_expected is None else view.max_expected
    listed = scan.listed_pairs(replace(view, max_expected=limit))
    standing = [
        match
        for match in without_rejected(listed, scan.rejected)
        if match.expected <= limit or scan.is_accepted(match)
    ]
    texts = {d.id: d for d in scan.scanned[0] if satisfies(d.metadata, view.where)}
    return [Source(texts[id_], match) for id_, match in best_sources(texts, standing).items()]


def source_records(scan: ReviewedScan, sources: Sequence[Source]) -> list[dict[str, Any]]:
    """A text without a source has None as its `b`."""
    return [
        match_row(match, scan.document)
        if match
        else side_fields("a", text) | {"b": None, "b_id": None, "score": None}
        for text, match in sources
    ]

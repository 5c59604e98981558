"""Writing families to a file: as a table, as JSON Lines or as a report to read."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from textalign.errors import TextAlignError
from textalign.formats.atomic import replacing
from textalign.formats.bitext.families_page import ReportedFamily, write_families_page
from textalign.formats.bitext.pairs import Pair, Side
from textalign.model.families import Family
from textalign.model.spans import Span
from textalign.operations.findings.families import family_heading, family_records
from textalign.operations.findings.scan import ReviewedScan
from textalign.operations.findings.sharing import sharing_table
from textalign.operations.ranking import View
from textalign.operations.saving import TABLE_FORMATS, format_by_ending, save_records
from textalign.progress import Progress
from textalign.text.fields import field_named
from textalign.wording import tr

FAMILY_FORMATS = ("html", *TABLE_FORMATS)
REPORTED_CHARACTERS = 1000
"""So much of each member is in the report. A table has the whole."""


def save_families(
    scan: ReviewedScan, families: Sequence[Family], path: Path, progress: Progress
) -> None:
    """JSON Lines has a family a line, and the other tables a member a row."""
    format_, corpus = format_by_ending(path, FAMILY_FORMATS), scan.corpus.path
    records = family_records(scan, progress.track(tr("Collecting pairs"), families))
    if format_ != "html":
        save_records(records if format_ == "jsonl" else _rows(records), path, corpus)
        return
    standing = [(f, r) for f, r in zip(families, records, strict=True) if r["verdict"] != "wrong"]
    if not standing:
        raise TextAlignError(tr("There is nothing to write."))
    fields = {name for listing in scan.listings.values() for name in listing.metadata}
    field = field_named("artist", fields)
    table = sharing_table(scan, families, field, View()) if field else None
    with replacing(path, protect=corpus) as file:
        write_families_page(scan.run.name, _reported(scan, standing, progress), table, file)


def _rows(records: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for record in records:
        shared = {k: value for k, value in record.items() if k not in ("members", "struck")}
        for part, verdict in ("members", record["verdict"]), ("struck", "wrong"):
            for member in record[part]:
                row = shared | {"verdict": verdict}
                row |= {name: member[name] for name in ("id", "title", "text")}
                row |= {"start": member["span"].start, "end": member["span"].end}
                yield row | {f"member_{name}": value for name, value in member["metadata"].items()}


def _reported(
    scan: ReviewedScan, families: Sequence[tuple[Family, dict[str, Any]]], progress: Progress
) -> list[ReportedFamily]:
    from textalign.operations.marking import with_marks

    pairs = [_closest_pairs(scan, family) for family, _ in families]
    marked = iter(with_marks([pair for each in pairs for pair in each], progress))
    return [
        ReportedFamily(
            family_heading(record),
            record["verdict"],
            record["note"],
            [pair.a for pair in islice(marked, len(each))],
        )
        for (_, record), each in zip(families, pairs, strict=True)
    ]


def _closest_pairs(scan: ReviewedScan, family: Family) -> list[Pair]:
    """Each member that is not struck out, with the other end of its best passage."""

    def side(place: int) -> Side:
        id_, (start, end) = family.members[place]
        return Side(scan.document(id_), Span(start, min(end, start + REPORTED_CHARACTERS)))

    closest: dict[int, int] = {}
    # A reprint shares every word, and so would hide what the other texts have changed.
    for link in sorted(family.links, key=lambda link: link.match.copy):
        if link.key not in scan.rejected:
            closest.setdefault(link.a, link.b)
            closest.setdefault(link.b, link.a)
    return [
        Pair(a=side(place), b=side(other), run=scan.run.id, method=scan.run.engine, scores={})
        for place, other in sorted(closest.items())
    ]

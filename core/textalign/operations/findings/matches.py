"""A list of matches, from a scan or a search, sorted and as the rows of a table."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from textalign.model.documents import Document, Listing
from textalign.model.matches import QUERY, FoundOrder, Match
from textalign.model.verdicts import UNJUDGED
from textalign.operations.findings.scan import ReviewedScan
from textalign.operations.ranking import passage_key
from textalign.text.dates import date_of
from textalign.text.fields import satisfies, value_key
from textalign.text.normalise import finder


def arrange_found(
    matches: Iterable[Match],
    documents: Mapping[int, Document],
    order: FoundOrder = "score",
    *,
    where: tuple[tuple[str, str], ...] = (),
    holding: str = "",
    max_expected: float | None = None,
) -> list[Match]:
    """Filter and sort a search's matches. `holding` is sought in the label and the passage."""
    holds = finder(holding)
    orders: dict[FoundOrder, Callable[[Document], Any]] = {
        "score": lambda document: 0,
        "date": lambda document: date_of(document.metadata),
        "author": lambda document: (not document.credit, value_key(document.credit)),
        "title": lambda document: value_key(document.title),
    }
    kept = [
        match
        for match in matches
        if satisfies((document := documents[match.b_id]).metadata, where)
        and holds(f"{document.label}\n{match.b_span.of(document.text)}")
        and (max_expected is None or match.expected <= max_expected)
    ]
    return sorted(kept, key=lambda match: orders[order](documents[match.b_id]))


def side_fields(side: str, document: Document | Listing) -> dict[str, Any]:
    fields = {f"{side}_{name}": value for name, value in document.metadata.items()}
    own = {side: document.title, f"{side}_id": document.id}
    return own | fields | own


def match_row(match: Match, document: Callable[[int], Document], query: str = "") -> dict[str, Any]:
    """A match with its best passage. A search's has the words of the `query` as its side A."""
    row: dict[str, Any] = {}
    for side, id_, span in ("a", match.a_id, match.a_span), ("b", match.b_id, match.b_span):
        text = query
        if id_ != QUERY:
            text = document(id_).text
            row |= side_fields(side, document(id_))
        row |= {f"{side}_text": span.of(text), f"{side}_start": span.start, f"{side}_end": span.end}
    return row | {"score": match.score, "expected": match.expected, "copy": match.copy}


def passage_rows(scan: ReviewedScan, matches: Iterable[Match]) -> list[dict[str, Any]]:
    """A row for each passage, with the rank of its match and its verdict."""
    return [
        {"rank": rank}
        | match_row(part, scan.document)
        | {"verdict": said.verdict, "note": said.note}
        for rank, match in enumerate(matches, 1)
        for part in match.by_passage()
        for said in [scan.judgements.get(passage_key(part, part.passages[0]), UNJUDGED)]
    ]

"""What scan and find print."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from textalign.model.documents import Document
from textalign.model.matches import Match
from textalign.model.runs import Run
from textalign.operations.browsing import listings
from textalign.operations.opening import Corpus
from textalign.operations.ranking import ONLY_KEPT, MatchList, ScanSize, load_partners
from textalign.wording import tr, trn
from textalign_tui.cli.common import print_jsonl, print_table, say

_PREVIEW = 40


def describe_scan(run: Run, size: ScanSize) -> str:
    lines = [
        tr(
            "Run {id}: {pairs:,} pairs of {documents:,} documents.",
            id=run.id,
            pairs=run.summary["pairs"],
            documents=run.summary["documents"],
        )
    ]
    if run.summary.get("search") == "index":
        lines.append(tr("Searched through the index."))
    else:
        lines.append(tr("All pairs were aligned."))
    if (coverage := run.summary["coverage"]) is not None:
        lines.append(tr("Vectors cover {share:.1%} of the words.", share=coverage))
    lines.append(
        trn(
            "The run has {n:,} passage, in {pairs:,} of the pairs.",
            "The run has {n:,} passages, in {pairs:,} of the pairs.",
            size.passages,
            pairs=size.pairs,
        )
    )
    return " ".join(lines)


def describe_list(found: MatchList, printed: int) -> Iterator[str]:
    """What a printed list leaves out."""
    if printed < len(found.matches):
        yield tr(
            "These are the first {printed:,} of {count:,}. --top gives more.",
            printed=printed,
            count=len(found.matches),
        )
    if found.cut:
        yield trn(
            "The list ends where chance begins: {n:,} weaker match was cut. --top gives it.",
            "The list ends where chance begins: {n:,} weaker matches were cut. --top gives them.",
            found.cut,
        )
    if found.may_have_more:
        yield tr(ONLY_KEPT)


def print_matches(
    matches: Sequence[Match], documents: Mapping[int, Document], format_: str
) -> None:
    """A scan's matches, or a search's, whose A is no document."""
    if not matches:
        say(tr("No matches."))
    elif format_ == "jsonl":
        print_jsonl(_match_record(match, documents) for match in matches)
    else:
        sides = ["a", "b"] if matches[0].a_id in documents else [tr("document")]
        rows = (
            [
                rank,
                f"{match.score:.2f}",
                f"{match.local:.2f}",
                "" if match.global_score is None else f"{match.global_score:.2f}",
                f"{match.expected:.2g}",
                _note(match),
                *(f"{d.id} {d.label}" for i in (match.a_id, match.b_id) if (d := documents.get(i))),
                _preview(match.b_span.of(documents[match.b_id].text)),
            ]
            for rank, match in enumerate(matches, 1)
        )
        print_table(
            [
                "#",
                tr("score"),
                tr("local"),
                tr("global"),
                tr("by chance"),
                tr("note"),
                *sides,
                tr("passage"),
            ],
            rows,
        )


def _match_record(match: Match, documents: Mapping[int, Document]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for side, id_, span in ("a", match.a_id, match.a_span), ("b", match.b_id, match.b_span):
        if document := documents.get(id_):
            record |= {
                side: document.title,
                f"{side}_id": id_,
                f"{side}_text": span.of(document.text),
            }
        record[f"{side}_span"] = span
    return record | {
        "score": match.score,
        "local": match.local,
        "global": match.global_score,
        "difference": match.difference,
        "expected": match.expected,
        "copy": match.copy,
        "folded": match.folded,
        "passages": [passage._asdict() for passage in match.passages],
    }


def _note(match: Match) -> str:
    notes = {
        tr("copy"): match.copy,
        trn("{n} passage", "{n} passages", len(match.passages)): len(match.passages) > 1,
        tr("+{count} folded", count=match.folded): match.folded,
    }
    return ", ".join(note for note, applies in notes.items() if applies)


def _preview(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _PREVIEW else f"{text[:_PREVIEW]}…"


def print_partners(corpus: Corpus, run: Run, document: Document, format_: str) -> None:

    partners = load_partners(corpus, run.id, document.id)
    known = {listing.id: listing for listing in listings(corpus, [p.id for p in partners])}
    if not partners:
        say(tr("Run {id} has no partner for {document}.", id=run.id, document=document.label))
    elif format_ == "jsonl":
        print_jsonl({"title": known[p.id].title, **p._asdict()} for p in partners)
    else:
        rows = (
            [f"{p.score:.2f}", f"{p.expected:.2g}", f"{p.id} {known[p.id].label}"] for p in partners
        )
        print_table([tr("score"), tr("by chance"), tr("document")], rows)

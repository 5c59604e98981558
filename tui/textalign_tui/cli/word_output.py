"""What compare, scan and find print."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from textalign.model.documents import Document
from textalign.model.matches import Match
from textalign.model.spans import Span
from textalign.model.word_alignment import WordAlignment, WordPath
from textalign_tui.cli.common import print_jsonl, print_table, say

if TYPE_CHECKING:
    from textalign.store.corpus import Corpus
    from textalign.store.runs import Run

_PREVIEW = 40


def describe_scan(run: "Run") -> str:
    summary = (
        f"Run {run.id}: {run.summary['pairs']:,} pairs of {run.summary['documents']:,} documents."
    )
    if (coverage := run.summary["coverage"]) is not None:
        summary += f" Vectors cover {coverage:.1%} of the words."
    return summary


def print_matches(
    matches: Sequence[Match], documents: Mapping[int, Document], format_: str
) -> None:
    """A scan's matches, or a search's, whose A is no document."""
    if not matches:
        say("No matches.")
    elif format_ == "jsonl":
        print_jsonl(_match_record(match, documents) for match in matches)
    else:
        sides = ["a", "b"] if matches[0].a_id in documents else ["document"]
        rows = (
            [
                rank,
                f"{match.score:.2f}",
                f"{match.local:.2f}",
                f"{match.global_score:.2f}",
                f"{match.expected:.2g}",
                _note(match),
                *(f"{d.id} {d.label}" for i in (match.a_id, match.b_id) if (d := documents.get(i))),
                _preview(match.b_span.of(documents[match.b_id].text)),
            ]
            for rank, match in enumerate(matches, 1)
        )
        print_table(["#", "score", "local", "global", "by chance", "note", *sides, "passage"], rows)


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
        "copy": match.copy,
        f"{len(match.passages)} passages": len(match.passages) > 1,
        f"+{match.folded} folded": match.folded,
    }
    return ", ".join(note for note, applies in notes.items() if applies)


def _preview(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _PREVIEW else f"{text[:_PREVIEW]}…"


def print_partners(corpus: "Corpus", run: "Run", document: Document, format_: str) -> None:
    from textalign.store.documents import listings
    from textalign.store.scans import load_partners

    partners = load_partners(corpus, run.id, document.id)
    known = {listing.id: listing for listing in listings(corpus, [p.id for p in partners])}
    if not partners:
        say(f"Run {run.id} has no partner for {document.label}.")
    elif format_ == "jsonl":
        print_jsonl({"title": known[p.id].title, **p._asdict()} for p in partners)
    else:
        rows = (
            [f"{p.score:.2f}", f"{p.expected:.2g}", f"{p.id} {known[p.id].label}"] for p in partners
        )
        print_table(["local", "by chance", "document"], rows)


def print_alignment(
    alignment: WordAlignment, a: Document, b: Document, whole: bool, format_: str
) -> None:
    """The first paper's table, for the global alignment or for each passage."""
    paths = [alignment.overall] if whole else alignment.passages
    if not paths:
        say("The two have no passage in common.")
    if format_ == "jsonl":
        print_jsonl(_path_record(path, a, b) for path in paths)
        return
    for number, path in enumerate(paths):
        if number:
            print()
        rows = (
            [
                _word(column.a, a) or "-",
                _word(column.b, b) or "-",
                *(
                    ("", "")
                    if column.similarity is None
                    else ("✓" if column.identical else "✗", f"{column.similarity:.3f}")
                ),
            ]
            for column in path.columns
        )
        print_table([a.label, b.label, "identical", "similarity"], rows)
        kind = "global" if whole else "local"
        print(f"{kind} score {path.score:.3f}, {path.identical} identical, mean {path.mean:.3f}")


def _word(span: Span | None, document: Document) -> str | None:
    return span.of(document.text) if span else None


def _path_record(path: WordPath, a: Document, b: Document) -> dict[str, Any]:
    return {
        "a": a.title,
        "b": b.title,
        "a_id": a.id,
        "b_id": b.id,
        "score": round(path.score, 4),
        "a_span": path.a_span,
        "b_span": path.b_span,
        "identical": path.identical,
        "mean": round(path.mean, 4),
        "columns": [
            [_word(x, a), _word(y, b), similarity and round(similarity, 4)]
            for x, y, _, similarity in path.columns
        ],
    }

"""The Library's pane about what is under the cursor, and what to do with it next."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.content import Content

from textalign.model.batches import Batch
from textalign.model.documents import Listing
from textalign.model.rows import SIDE_NAMES
from textalign.model.runs import AlignmentRun, Run
from textalign.model.spans import Span
from textalign.model.verdicts import VERDICTS
from textalign.operations.browsing import distinct_labels, listings, load_documents
from textalign.operations.opening import Corpus
from textalign.operations.searching import Mention
from textalign.wording import listed, tr, trn
from textalign_tui.library.runs import entry_name, percentage
from textalign_tui.printable import one_line
from textalign_tui.widgets.line_view import VERDICT_COLOURS, VERDICT_SIGNS, fit
from textalign_tui.widgets.text_view import TextView

if TYPE_CHECKING:
    from textalign.operations.standing import Standing

_LONGEST_VALUE, _LONGEST_TEXT = 200, 20_000

_Piece = tuple[str, str]
"""Words, and the name of their colour or an empty string."""


def _plain(value: object) -> str:
    """A value from JSON, without JSON's punctuation."""
    match value:
        case dict():
            return _plain(list(value.values()))
        case list():
            return ", ".join(filter(None, map(_plain, value)))
        case bool():
            return tr("yes") if value else tr("no")
    return "" if value is None else str(value)[:_LONGEST_VALUE]


def _facts(facts: Mapping[str, object]) -> Iterator[_Piece]:
    for name, value in facts.items():
        if shown := _plain(value):
            yield from ((f"{name}: ", "dim"), (f"{shown}\n", ""))


def _next_step(run: AlignmentRun, standing: "Standing") -> str:
    if not run.summary.get("corresponds", True):
        return tr("The texts do not seem to correspond. Check that they are the right two.")
    if standing.reopened:
        return trn(
            "Enter, then W: {n:,} row has changed since you judged it.",
            "Enter, then W: {n:,} rows have changed since you judged them.",
            standing.reopened,
        )
    if standing.doubtful:
        return trn(
            "Enter, then o: read the {n:,} doubtful row first.",
            "Enter, then o: read the {n:,} doubtful rows first.",
            standing.doubtful,
        )
    if standing.judged < standing.rows:
        return tr("Enter, then y to judge row by row, or Y to accept the sure ones in bulk.")
    if wrong := standing.verdicts["wrong"]:
        return trn(
            "Enter, then N: correct the {n:,} wrong row. Or e exports.",
            "Enter, then N: correct the {n:,} wrong rows. Or e exports.",
            wrong,
        )
    return tr("All judged. Press e to export, or r for the report.")


class Preview(TextView):
    def __init__(self, corpus: Corpus) -> None:
        super().__init__(classes="pane")
        self._corpus = corpus

    def _show(self, title: str, pieces: Iterable[_Piece], focus: int = 0) -> None:
        self.border_title = Content(one_line(title))
        text, marks = "", []
        for words, colour in pieces:
            if colour:
                marks.append((Span(len(text), len(text) + len(words)), colour))
            text += words
        self.show(text, marks, focus)

    def show_advice(self, title: str, advice: str) -> None:
        self._show(title, [(advice, "")])

    def show_document(self, listing: Listing, label: str, found: Mention | None) -> None:
        if found and not found.field:
            self.border_title = Content(one_line(label))
            self.show(found.value, [(found.span, "mark")], found.span.start)
            return
        size = trn("{n:,} character", "{n:,} characters", listing.characters)
        pieces = [(f"{label}\n", "title"), (f"{listed([listing.language, size])}\n", "dim")]
        facts = {
            name: value for name, value in listing.metadata.items() if f"({value})" not in label
        }
        facts[tr("file")] = Path(listing.source).name
        # Each fact gets one line at most, so that a small pane still shows the text.
        width = self.size.width or _LONGEST_VALUE
        pieces += _facts(
            {
                name: fit(_plain(value), width - cell_len(name) - 2).rstrip()
                for name, value in facts.items()
            }
        )
        for document in load_documents(self._corpus, [listing.id], structure=False):
            pieces.append((f"\n{document.text[:_LONGEST_TEXT]}", ""))
        self._show(tr("Document {id}", id=listing.id), pieces)

    def show_run(
        self, run: Run, standing: "Standing | None", share: float | None, size: int
    ) -> None:
        pieces = [(f"{run.name}\n", "title")]
        facts: dict[str, object] = {}
        if isinstance(run, AlignmentRun):
            pieces += self._alignment(_next_step(run, standing), standing) if standing else []
            labels = distinct_labels(self._corpus, listings(self._corpus, run.documents))
            facts |= {
                name: labels.get(id_) for name, id_ in zip(SIDE_NAMES, run.documents, strict=True)
            }
        else:
            pieces += [] if share is None and run.finished else self._scan(run, share or 0, size)
            facts |= {
                tr("documents"): run.summary.get("documents"),
                tr("different"): run.settings.get("different"),
            }
            facts[tr("where")] = ["=".join(pair) for pair in run.settings.get("where") or ()]
        facts |= {tr("method"): run.engine, tr("model"): run.settings.get("model")}
        facts |= {tr("vectors"): run.settings.get("vectors"), tr("made"): f"{run.created[:16]} UTC"}
        self._show(tr("Run {id}", id=run.id), [*pieces, ("\n", ""), *_facts(facts)])

    def show_batch(self, batch: Batch, standing: "Standing | None") -> None:
        pieces = [(f"{entry_name(batch)}\n", "title")]
        if standing:
            advice = tr("Enter lists its chapters. Then o reviews them all, least sure first.")
            pieces += self._alignment(advice, standing)
        facts = dict(zip(SIDE_NAMES, batch.collections, strict=True)) | {tr("method"): batch.engine}
        self._show(tr("Batch {id}", id=batch.id), [*pieces, ("\n", ""), *_facts(facts)])

    @staticmethod
    def _alignment(advice: str, standing: "Standing") -> Iterator[_Piece]:
        yield tr("{done:,} of {total:,} rows judged", done=standing.judged, total=standing.rows), ""
        for verdict in VERDICTS:
            if count := standing.verdicts[verdict]:
                yield f"  {count:,}{VERDICT_SIGNS[verdict]}", VERDICT_COLOURS[verdict]
        counts = [
            tr("{count:,} doubtful", count=standing.doubtful) * bool(standing.doubtful),
            trn("{n:,} gap", "{n:,} gaps", standing.gaps) * bool(standing.gaps),
            tr("{count:,} moved", count=standing.moved) * bool(standing.moved),
        ]
        yield f"\n{listed(filter(None, counts))}".rstrip(), "dim"
        yield from ((f"\n\n{tr('Next')} ", "key"), (f"{advice}\n", ""))

    @staticmethod
    def _scan(run: Run, share: float, size: int) -> Iterator[_Piece]:
        advice = tr("This scan has not finished. If it was stopped, start it again to resume.")
        if run.finished:
            yield (
                trn(
                    "{n:,} passage, {share} judged",
                    "{n:,} passages, {share} judged",
                    size,
                    share=percentage(share),
                )
                + "\n",
                "",
            )
            advice = tr("Enter: read the best matches, and judge them with y and n.")
        if share == 1:
            advice = tr("All judged. Press e to export.")
        yield from ((f"\n{tr('Next')} ", "key"), (f"{advice}\n", ""))

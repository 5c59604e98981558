"""The align command's work on several versions, and on two collections."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textalign.model.documents import Document
from textalign.model.runs import AlignmentRun
from textalign.operations.aligning import UNRELATED
from textalign.operations.browsing import find_document
from textalign.operations.opening import Corpus
from textalign.operations.options import AlignOptions
from textalign.wording import tr, trn
from textalign_tui.cli.common import print_jsonl, print_table, progress_bar, say
from textalign_tui.printable import aligned_lines

if TYPE_CHECKING:
    from textalign.operations.batches.aligning import Plan


def announce(run: AlignmentRun) -> None:
    say(
        tr(
            "Run {id}: {rows:,} rows by {method}, {name}.",
            id=run.id,
            rows=run.size,
            method=run.engine,
            name=run.name,
        )
    )
    if not run.summary["corresponds"]:
        say(tr(UNRELATED))


def align_to_pivot(
    corpus: Corpus, documents: Sequence[Document], options: AlignOptions, format_: str
) -> None:
    from textalign.operations.versions.choosing import align_versions, column_names
    from textalign.operations.versions.rows import aligned_rows, version_record

    with progress_bar() as progress:
        versions = align_versions(corpus, documents, options, progress)
    rows = aligned_rows(corpus, versions)
    if format_ == "beads":
        for row in rows:
            print(row.bead)
    elif format_ == "jsonl":
        print_jsonl(map(version_record, rows))
    else:
        gap = tr("---- gap ----")
        print_table(
            ["#", *column_names(corpus, versions)],
            (
                [row.number, row.pivot.text or gap]
                + [cell.text or gap * bool(cell.pairs) for cell in row.present]
                for row in rows
            ),
        )
    for version in versions:
        announce(version.run)


def plan_collections(
    corpus: Corpus,
    collections: tuple[str, str],
    options: AlignOptions,
    pairs: Sequence[tuple[str, str]],
    skipped: Sequence[str],
) -> "Plan":
    from textalign.operations.batches.aligning import plan_batch

    # A mistyped name is refused before the long work.
    chosen = [[find_document(corpus, name).id for name in pair] for pair in pairs]
    left_out = [find_document(corpus, name).id for name in skipped]
    with progress_bar() as progress:
        plan = plan_batch(corpus, collections, options, progress).without(*left_out)
    for a, b in chosen:
        plan = plan.pairing(a, b)
    return plan


def show_plan(plan: "Plan", format_: str, *, as_result: bool) -> None:
    """The partners, the guesses, and the documents without a partner."""
    from textalign.operations.batches.partners import BASES

    entries = plan.entries()
    if as_result and format_ == "jsonl":
        print_jsonl(
            {
                f"{side}_{name}": getattr(listing, name, None)
                for side, listing in (("a", a), ("b", b))
                for name in ("id", "title")
            }
            | {"basis": basis}
            for a, b, basis in entries
        )
    else:
        x, y = plan.collections
        rows = (
            [
                *(cell for d in (a, b) for cell in ((d.id, d.title) if d else ("", ""))),
                tr(BASES[by]),
            ]
            for a, b, by in entries
            if as_result or by != "aligned"
        )
        for line in aligned_lines(["id", x, "id", y, tr("paired")], rows):
            (print if as_result else say)(line)
    say(plan.summary)
    if plan.count("guess") or plan.unpaired:
        say(tr("To make two documents partners, add --pair with their ids."))


def align_planned(corpus: Corpus, plan: "Plan", format_: str) -> list[AlignmentRun]:
    """Returns the runs whose rows are to be printed. A table has only a line for each run."""
    from textalign.operations.batches.aligning import align_batch

    with progress_bar() as progress:
        batch = align_batch(corpus, plan, progress)
    if format_ == "table":
        print_table(
            [tr("run"), tr("rows"), ""], ([run.id, run.size, run.name] for run in batch.runs)
        )
        for run in batch.runs:
            if not run.summary["corresponds"]:
                say(f"{run.id} {run.name}: {tr(UNRELATED)}")
    say(
        trn(
            "Batch {id}: {rows:,} rows in {n:,} run, {name}.",
            "Batch {id}: {rows:,} rows in {n:,} runs, {name}.",
            len(batch.runs),
            id=batch.id,
            rows=sum(run.size for run in batch.runs),
            name=batch.name,
        )
    )
    return [] if format_ == "table" else list(batch.runs)

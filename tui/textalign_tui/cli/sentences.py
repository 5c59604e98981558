"""The commands that align sentences and report on the result."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from textalign.errors import TextAlignError
from textalign.sentences.options import DISTANCES, METHODS, AlignOptions
from textalign_tui.cli.common import (
    corpus_argument,
    format_option,
    open_corpus,
    print_jsonl,
    print_table,
    progress_bar,
    reviewer_option,
    runs_option,
    say,
    split_option,
)

if TYPE_CHECKING:
    from textalign.formats.bitext.pairs import Pair
    from textalign.operations.grading import Grade
    from textalign.operations.reporting import Report


@click.command()
@corpus_argument
@click.argument("a")
@click.argument("b")
@click.option(
    "--method",
    type=click.Choice(METHODS, case_sensitive=False),
    default="auto",
    help="auto is lexical within one language, and neural across two.",
)
@click.option("--model", metavar="NAME", help="A sentence-transformers model.  [default: LaBSE]")
@click.option(
    "--distance",
    type=click.Choice([*DISTANCES, "all"], case_sensitive=False),
    help="For dtw-merge.  [default: jaccard]",
)
@click.option("--vectors", metavar="FILE", type=click.Path(path_type=Path), help="For wordvec.")
@split_option
@click.option("--a-range", metavar="I:J", default="", help="Only A's sentences I to J-1, from 0.")
@click.option("--b-range", metavar="I:J", default="", help="Likewise for B.")
@format_option("beads")
def align(path: Path, a: str, b: str, format_: str, **chosen: Any) -> None:
    """Pair the sentences of two documents, store the run, and print its rows."""
    from textalign.operations.aligning import UNRELATED, align_documents
    from textalign.operations.pairs import aligned_pairs
    from textalign.store.documents import find_document

    with open_corpus(path) as corpus:
        documents = find_document(corpus, a), find_document(corpus, b)
        with progress_bar() as progress:
            runs = align_documents(corpus, *documents, AlignOptions(**chosen), progress)
        for run in runs:
            _print_rows(aligned_pairs(corpus, run), format_)
            say(f"Run {run.id}: {run.size:,} rows by {run.engine}, {run.name}.")
            if not run.summary["corresponds"]:
                say(UNRELATED)


def _print_rows(pairs: Iterable["Pair"], format_: str) -> None:
    from textalign.formats.bitext.beads import format_bead
    from textalign.formats.bitext.pairs import record_of

    if format_ == "beads":
        for pair in pairs:
            print(format_bead(pair.a.sentences, pair.b.sentences))
    elif format_ == "jsonl":
        print_jsonl(
            record_of(pair)
            | {"a_sentences": list(pair.a.sentences), "b_sentences": list(pair.b.sentences)}
            for pair in pairs
        )
    else:
        print_table(
            ["#", "n:m", "sim", "sure", "A", "B"],
            (
                [
                    number,
                    f"{len(pair.a.sentences)}:{len(pair.b.sentences)}",
                    *(
                        f"{pair.scores[name]:.2f}" if name in pair.scores else ""
                        for name in ("similarity", "confidence")
                    ),
                    *(side.text or "---- gap ----" for side in (pair.a, pair.b)),
                ]
                for number, pair in enumerate(pairs, 1)
            ),
        )


@click.command()
@corpus_argument
@click.option(
    "--gold",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Score the latest run, and others of its sentences, against these beads.",
)
@runs_option
@reviewer_option
@format_option()
def report(
    path: Path, gold: Path | None, runs: tuple[int, ...], reviewer: str | None, format_: str
) -> None:
    """Print correct/total by work and method, and the reviewers' agreement."""
    from textalign.operations.grading import grade
    from textalign.operations.reporting import build_report

    with open_corpus(path) as corpus:
        if gold:
            _print_grades(grade(corpus, gold, runs), format_)
            return
        found = build_report(corpus, reviewer, runs)
    if not found.tables():
        raise TextAlignError(f"Nothing to report: {path} has no sentence run. Align first.")
    _print_report(found, format_)


def _print_grades(grades: list["Grade"], format_: str) -> None:
    if format_ == "jsonl":
        print_jsonl(
            {"run": run.id, "method": run.engine}
            | {"strict": counts.strict._asdict(), "lax": counts.lax._asdict()}
            for run, counts in grades
        )
        return
    print_table(
        ["run", "method", "match", "precision", "recall", "F1"],
        (
            [run.id, run.engine, name, *(f"{figure:.3f}" for figure in figures)]
            for run, counts in grades
            for name, figures in (("strict", counts.strict), ("lax", counts.lax))
        ),
    )


def _print_report(found: "Report", format_: str) -> None:
    from textalign.operations.reporting import LEGEND

    if format_ == "jsonl":
        print_jsonl(found.records())
        return
    for title, header, rows in found.tables():
        print(title)
        print_table(header, rows)
        print()
    for line in LEGEND:
        say(line)

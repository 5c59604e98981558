"""The report command."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from textalign.errors import TextAlignError
from textalign.operations.opening import Corpus
from textalign.wording import tr
from textalign_tui.cli.common import (
    corpus_argument,
    format_option,
    print_jsonl,
    print_table,
    reviewer_option,
    runs_option,
    say,
)

if TYPE_CHECKING:
    from textalign.operations.grading import Grade
    from textalign.operations.reporting import Report


@click.command(
    help=tr("Print correct/total by work and method, and the reviewers' agreement."),
)
@corpus_argument
@click.option(
    "--gold",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help=tr("Score the latest run, and others of its sentences, against these beads."),
)
@runs_option
@reviewer_option
@format_option()
def report(
    path: Path, gold: Path | None, runs: tuple[int, ...], reviewer: str | None, format_: str
) -> None:
    from textalign.operations.grading import grade
    from textalign.operations.reporting import build_report

    with Corpus(path) as corpus:
        if gold:
            _print_grades(grade(corpus, gold, runs), format_)
            return
        found = build_report(corpus, reviewer, runs)
    if not found.tables():
        raise TextAlignError(
            tr("Nothing to report: {path} has no sentence run. Align first.", path=path)
        )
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
        [tr("run"), tr("method"), tr("match"), tr("precision"), tr("recall"), "F1"],
        (
            [run.id, run.engine, name, *(f"{figure:.3f}" for figure in figures)]
            for run, counts in grades
            for name, figures in ((tr("strict"), counts.strict), (tr("lax"), counts.lax))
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
        say(tr(line))

"""The report command."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from textalign.errors import TextAlignError
from textalign.operations.opening import Corpus
from textalign.wording import tr
from textalign_tui.cli.common import (
    batch_option,
    chosen_runs,
    corpus_argument,
    format_option,
    print_jsonl,
    print_table,
    reviewer_option,
    runs_option,
    say,
)
from textalign_tui.printable import one_line

if TYPE_CHECKING:
    from textalign.operations.grading import Grade
    from textalign.operations.report_tables import Table


@click.command(
    help=tr("Print accuracy, verdicts on scans, agreement, and how each translator works."),
)
@corpus_argument
@click.option(
    "--gold",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help=tr("Score the latest run, and others of its sentences, against these beads."),
)
@click.option(
    "--translators",
    is_flag=True,
    help=tr("Only how each translator works, also along the book and by chapter."),
)
@click.option(
    "--figure",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=tr("Draw how each translator works, as .svg, .pdf or .png."),
)
@runs_option
@batch_option
@reviewer_option
@format_option()
def report(
    path: Path,
    gold: Path | None,
    translators: bool,
    figure: Path | None,
    runs: tuple[int, ...],
    batch: str | None,
    reviewer: str | None,
    format_: str,
) -> None:
    from textalign.operations.drawing import save_figure
    from textalign.operations.grading import grade
    from textalign.operations.report_tables import habits_figure, translator_tables, verdict_tables
    from textalign.operations.reporting import build_report

    if gold and figure:
        raise TextAlignError(tr("Scores against a reference have no plot."), option="figure")
    with Corpus(path) as corpus:
        ids = chosen_runs(corpus, runs, batch)
        if gold:
            _print_grades(grade(corpus, gold, ids), format_)
            return
        found = build_report(corpus, reviewer, ids)
    if figure and (remark := save_figure(habits_figure(found.translators), figure, path)):
        say(remark)
    tables = [] if translators else verdict_tables(found)
    if format_ == "table":
        tables += translator_tables(found.translators, detail=translators)
    if not (tables or (translators and found.translators)):
        raise TextAlignError(
            tr("Nothing to report in {path}. Align two texts, or judge a scan.", path=path)
        )
    if format_ == "table":
        _print_tables(tables)
    elif translators:
        print_jsonl(record for each in found.translators for record in each.records())
    else:
        print_jsonl(found.records())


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


def _print_tables(tables: list["Table"]) -> None:
    for table in tables:
        print(one_line(table.title))
        print_table(table.header, table.rows)
        for sentence in table.legend:
            say(sentence)
        print()

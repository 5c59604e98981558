"""The export command."""

from pathlib import Path
from typing import Any

import click

from textalign.model.verdicts import VERDICTS
from textalign.operations.browsing import find_document
from textalign.operations.opening import Corpus
from textalign.operations.options import FORMATS
from textalign.wording import tr
from textalign_tui.cli.common import (
    batch_option,
    chosen_runs,
    corpus_argument,
    progress_bar,
    reviewer_option,
    runs_option,
    say,
)


@click.command(
    "export",
    help=tr("Write reviewed pairs: sentence rows and song matches."),
)
@corpus_argument
@click.option(
    "--verdict",
    "verdicts",
    type=click.Choice([*VERDICTS, "unreviewed", "all"], case_sensitive=False),
    multiple=True,
    default=["correct"],
    help=tr("Can be repeated.  [default: correct]"),
)
@click.option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help=tr("By default the one that FILE's ending names, or tsv."),
)
@click.option(
    "-o",
    "--output",
    "destination",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help=tr("Standard output if not given."),
)
@runs_option
@batch_option
@click.option(
    "--pivot",
    metavar="DOC",
    help=tr("This document beside all that are aligned with it, or beside the given runs."),
)
@click.option(
    "--pivot-collection",
    metavar="NAME",
    help=tr("Every chapter of this collection beside its partners in all its batches."),
)
@click.option("--collection", metavar="NAME", help=tr("Only pairs with a document in it."))
@reviewer_option
@click.option(
    "--min-confidence", type=click.FloatRange(0, 1), help=tr("Only rows at least this sure.")
)
@click.option("--gaps", is_flag=True, help=tr("Include rows that have only one side."))
@click.option("--skip-bulk", is_flag=True, help=tr("Leave out rows that were accepted in bulk."))
@click.option(
    "--skip-identical", is_flag=True, help=tr("Leave out pairs whose sides are the same.")
)
@click.option("--skip-repeats", is_flag=True, help=tr("Write each pair of texts only once."))
@click.option("--links", is_flag=True, help=tr("In JSON Lines, add the words that correspond."))
@click.option("--paraphrases", is_flag=True, help=tr("Write the differing phrases, with counts."))
@click.option("--languages", metavar="A B", nargs=2, help=tr("The language tags of a TMX file."))
def export_(
    path: Path, batch: str | None, pivot: str | None, pivot_collection: str | None, **chosen: Any
) -> None:
    from textalign.operations.exporting import ExportOptions, export

    if pivot_collection and (pivot or batch or chosen["runs"]):
        raise click.UsageError(tr("--pivot-collection takes no --pivot, --batch or --run."))
    with Corpus(path) as corpus, progress_bar(quiet=not chosen["destination"]) as progress:
        runs = chosen_runs(corpus, chosen.pop("runs"), batch)
        options = ExportOptions(runs=runs, **chosen)
        if pivot or pivot_collection:
            from textalign.operations.versions.choosing import chapter_versions, versions_of
            from textalign.operations.versions.exporting import export_versions

            chapters = (
                [versions_of(corpus, find_document(corpus, pivot).id, runs)]
                if pivot
                else chapter_versions(corpus, str(pivot_collection))
            )
            summary = export_versions(corpus, chapters, options, progress)
        else:
            summary = export(corpus, options, progress)
    say(summary)

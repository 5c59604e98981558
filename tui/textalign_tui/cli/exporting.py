"""The export command."""

from pathlib import Path
from typing import Any

import click

from textalign.formats.writers import FORMATS
from textalign.model.verdicts import VERDICTS
from textalign_tui.cli.common import (
    corpus_argument,
    open_corpus,
    progress_bar,
    reviewer_option,
    runs_option,
    say,
)


@click.command("export")
@corpus_argument
@click.option(
    "--verdict",
    "verdicts",
    type=click.Choice([*VERDICTS, "unreviewed", "all"], case_sensitive=False),
    multiple=True,
    default=["correct"],
    help="Can be repeated.  [default: correct]",
)
@click.option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="By default the one that FILE's ending names, or tsv.",
)
@click.option(
    "-o",
    "--output",
    "destination",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Standard output if not given.",
)
@runs_option
@click.option("--collection", metavar="NAME", help="Only pairs with a document in it.")
@reviewer_option
@click.option("--min-confidence", type=click.FloatRange(0, 1), help="Only rows at least this sure.")
@click.option("--gaps", is_flag=True, help="Include rows that have only one side.")
@click.option("--skip-bulk", is_flag=True, help="Leave out rows that were accepted in bulk.")
@click.option("--skip-identical", is_flag=True, help="Leave out pairs whose sides are the same.")
@click.option("--skip-repeats", is_flag=True, help="Write each pair of texts only once.")
@click.option("--links", is_flag=True, help="In JSON Lines, add the words that correspond.")
@click.option("--paraphrases", is_flag=True, help="Write the differing phrases, with counts.")
@click.option("--languages", metavar="A B", nargs=2, help="The language tags of a TMX file.")
def export_(path: Path, **chosen: Any) -> None:
    """Write reviewed pairs: sentence rows and song matches."""
    from textalign.operations.exporting import ExportOptions, export

    with open_corpus(path) as corpus, progress_bar(quiet=not chosen["destination"]) as progress:
        summary = export(corpus, ExportOptions(**chosen), progress)
    say(summary)

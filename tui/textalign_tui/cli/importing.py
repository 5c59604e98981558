"""The import command."""

import os
from pathlib import Path
from typing import Any, get_args

import click

from textalign.errors import TextAlignError
from textalign.model.documents import Split
from textalign.model.notation import Notation
from textalign.operations.opening import Corpus
from textalign.wording import tr
from textalign_tui.cli.common import corpus_argument, progress_bar, say

_MOST_PROCESSES = 8
"""Beyond this, reading is no longer the slow part of an import."""


@click.command(
    "import",
    help=tr(
        "Add files or folders to CORPUS, which is created if need be.\n\n"
        "Reads text (also from Aozora Bunko and Project Gutenberg), Markdown, zip, CSV, TSV, xlsx,"
        " JSON, JSON Lines, PDF, EPUB, HTML, DOCX, LRC, SRT, VTT and ASS. Pairs aligned elsewhere"
        " become a run to review: a table of pairs, a TMX or XLIFF file, or a beads file given"
        " with its two texts."
    ),
)
@corpus_argument
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--collection", metavar="NAME", help=tr("The collection to add the documents to."))
@click.option(
    "--split",
    type=click.Choice(get_args(Split), case_sensitive=False),
    help=tr("How the documents are split into sentences by default. With line, lines are kept."),
)
@click.option("--lang", "language", metavar="TAG", help=tr("The language, if not to be detected."))
@click.option("--encoding", metavar="NAME", help=tr("The encoding, if not to be detected."))
@click.option(
    "--notation",
    type=click.Choice(get_args(Notation), case_sensitive=False),
    help=tr("The markup of text files, if not to be detected. With none, all of it is text."),
)
@click.option("--skip-bad", is_flag=True, help=tr("Go on without the files that cannot be read."))
@click.option("--each-file", is_flag=True, help=tr("Report on each file, however many there are."))
@click.option("--as-document", is_flag=True, help=tr("A table is one text, with a sentence a row."))
@click.option("--text-column", metavar="COLUMN", help=tr("A name, or a number from 1."))
@click.option("--title-column", metavar="COLUMN", help=tr("Likewise for the titles."))
@click.option("--artist-column", metavar="COLUMN", help=tr("Likewise for the artists."))
@click.option(
    "--pair-columns",
    metavar="A B",
    nargs=2,
    help=tr("The two columns of a table of aligned pairs, or two languages of a TMX file."),
)
def import_(path: Path, files: tuple[Path, ...], each_file: bool, **chosen: Any) -> None:
    from textalign.operations.importing import BadFiles, ImportOptions, read_sources, store_sources

    options = ImportOptions(**chosen)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    try:
        with progress_bar() as progress:
            processes = min(cores or 1, _MOST_PROCESSES)
            sources = read_sources(files, options, progress, processes=processes)
            with Corpus(path, create=True) as corpus:
                summary = store_sources(corpus, sources, options, progress)
    except BadFiles as error:
        for refusal in error.refusals:
            flag = f" (--{refusal.option.replace('_', '-')})" if refusal.option else ""
            say(f"{refusal}{flag}")
        advice = tr("The others can be imported without them.") * error.has_others
        raise TextAlignError(f"{error.headline} {advice}", option=error.option) from error
    for line in summary.all_lines if each_file else summary.lines:
        say(line)

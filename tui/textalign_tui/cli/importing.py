"""The import command."""

from pathlib import Path
from typing import Any, get_args

import click

from textalign.model.documents import Split
from textalign.operations.opening import Corpus
from textalign.wording import tr
from textalign_tui.cli.common import corpus_argument, progress_bar, say


@click.command(
    "import",
    help=tr(
        "Add files or folders to CORPUS, which is created if need be.\n\nReads text, Aozora Bunko"
        " text, zip, CSV, TSV, xlsx, JSON, JSON Lines, EPUB, HTML, DOCX, LRC, SRT and VTT. Pairs"
        " aligned elsewhere become a run to review: a table of pairs, a TMX file, or a beads file"
        " given with its two texts."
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
def import_(path: Path, files: tuple[Path, ...], **chosen: Any) -> None:
    from textalign.operations.files import ImportOptions
    from textalign.operations.importing import read_sources, store_sources

    options = ImportOptions(**chosen)
    with progress_bar() as progress:
        sources = read_sources(files, options, progress)
        with Corpus(path, create=True) as corpus:
            summary = store_sources(corpus, sources, options, progress)
    for line in summary.lines:
        say(line)

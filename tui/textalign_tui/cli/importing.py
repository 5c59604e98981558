"""The import command."""

from pathlib import Path
from typing import Any, get_args

import click

from textalign.model.documents import Split
from textalign_tui.cli.common import corpus_argument, progress_bar, say


@click.command("import")
@corpus_argument
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--collection", metavar="NAME", help="The collection to add the documents to.")
@click.option(
    "--split",
    type=click.Choice(get_args(Split), case_sensitive=False),
    help="How the documents are split into sentences by default. With line, lines are kept.",
)
@click.option("--lang", "language", metavar="TAG", help="The language, if not to be detected.")
@click.option("--encoding", metavar="NAME", help="The encoding, if not to be detected.")
@click.option("--as-document", is_flag=True, help="A table is one text, with a sentence a row.")
@click.option("--text-column", metavar="COLUMN", help="A name, or a number from 1.")
@click.option("--title-column", metavar="COLUMN", help="Likewise for the titles.")
@click.option("--artist-column", metavar="COLUMN", help="Likewise for the artists.")
@click.option(
    "--pair-columns",
    metavar="A B",
    nargs=2,
    help="The two columns of a table of aligned pairs, or two languages of a TMX file.",
)
def import_(path: Path, files: tuple[Path, ...], **chosen: Any) -> None:
    """Add files or folders to CORPUS, which is created if need be.

    Reads text, Aozora Bunko text, zip, CSV, TSV, xlsx, JSON, JSON Lines, EPUB, HTML, DOCX, LRC,
    SRT and VTT. Pairs aligned elsewhere become a run to review: a table of pairs, a TMX file, or
    a beads file given with its two texts.
    """
    from textalign.operations.importing import ImportOptions, read_sources, store_sources
    from textalign.store.corpus import Corpus

    options = ImportOptions(**chosen)
    with progress_bar() as progress:
        sources = read_sources(files, options, progress)
        with Corpus(path, create=True) as corpus:
            summary = store_sources(corpus, sources, options, progress)
    for line in summary.lines:
        say(line)

"""The commands that align words: compare, scan and find."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_args

import click

from textalign.errors import TextAlignError
from textalign.text.fields import condition
from textalign.words.arranging import RANKINGS, Copies, Ranking, arrange
from textalign.words.options import GAPS, ScanOptions, ScoringOptions
from textalign_tui.cli.common import corpus_argument, format_option, open_corpus, progress_bar, say
from textalign_tui.cli.word_output import (
    describe_scan,
    print_alignment,
    print_matches,
    print_partners,
)

Command = Callable[..., None]


def _choice(*values: str) -> click.Choice[str]:
    return click.Choice(values, case_sensitive=False)


def _scoring_options(command: Command) -> Command:
    def usual(place: int) -> str:
        return f"[default: {GAPS['default'][place]}; paper: {GAPS['paper'][place]}]"

    for option in reversed(
        [
            click.option(
                "--method",
                type=_choice(*GAPS),
                help="By rarity (default), or as in the first paper.",
            ),
            click.option(
                "--vectors",
                type=click.Path(path_type=Path),
                metavar="FILE",
                help="Word vectors: word2vec, GloVe, fastText or gensim.",
            ),
            click.option(
                "--vector-key", metavar="PATTERN", help="The file's keys, such as {lemma}_{pos1}."
            ),
            click.option(
                "--model",
                metavar="NAME",
                help="A model to encode words, or none. [default: none; paper: MiniLM]",
            ),
            click.option(
                "--gap-open", type=float, help=f"The cost of a gap's first word. {usual(0)}"
            ),
            click.option("--gap-extend", type=float, help=f"Of each further word. {usual(1)}"),
        ]
    ):
        command = option(command)
    return command


def _conditions(_: object, __: object, values: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    try:
        return tuple(map(condition, values))
    except TextAlignError as error:
        raise click.BadParameter(str(error)) from error


def _top_option(default: int) -> Callable[[Command], Command]:
    return click.option(
        "--top",
        type=click.IntRange(min=1),
        default=default,
        show_default=True,
        metavar="N",
        help="How many to print.",
    )


_format_option: Callable[[Command], Command] = format_option()
_collection_option = click.option("--collection", metavar="NAME", help="[default: every document]")
_where_option = click.option(
    "--where",
    multiple=True,
    callback=_conditions,
    metavar="FIELD=VALUE",
    help="Only documents with this value. Can be repeated.",
)
_svg_option = click.option(
    "--svg", type=click.Path(path_type=Path), metavar="FILE", help="Draw the result in this file."
)


def _given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value not in (None, ())}


def _refuse_beside_run(options: dict[str, Any]) -> None:
    for name in _given(options):
        raise TextAlignError(f"--{name.replace('_', '-')} cannot change the stored scan of --run.")


@contextmanager
def _figure(svg: Path | None, corpus: Path) -> Iterator[Callable[[bytes], int] | None]:
    """Opened before the work, so that a file that cannot be written is refused at once."""
    if svg is None:
        yield None
        return
    from textalign.formats.atomic import replacing

    with replacing(svg, protect=corpus) as file:
        yield file.write


@click.command()
@corpus_argument
@click.argument("a")
@click.argument("b")
@click.option("--global", "whole", is_flag=True, help="From end to end, not the best passages.")
@_scoring_options
@click.option("--run", "run_id", type=int, metavar="ID", help="Score as this scan did.")
@_svg_option
@_format_option
def compare(
    path: Path,
    a: str,
    b: str,
    whole: bool,
    run_id: int | None,
    svg: Path | None,
    format_: str,
    **scoring: Any,
) -> None:
    """Align the words of documents A and B."""
    from textalign.figures.svg import path_svg
    from textalign.operations.comparing import align_match, compare_documents
    from textalign.operations.scanning import finished_scan
    from textalign.store.documents import find_document

    options = ScoringOptions(**_given(scoring))
    with open_corpus(path) as corpus, _figure(svg, path) as draw, progress_bar() as progress:
        first, second = find_document(corpus, a), find_document(corpus, b)
        if run_id is None:
            alignment = compare_documents(corpus, first, second, options, progress)
        else:
            _refuse_beside_run(scoring)
            alignment = align_match(
                corpus, finished_scan(corpus, run_id), first.id, second.id, progress
            )
        if draw:
            draw(path_svg(alignment, first.label, second.label))
    print_alignment(alignment, first, second, whole, format_)


@click.command()
@corpus_argument
@_collection_option
@click.option("--against", metavar="COLLECTION", help="Only pairs with one document of this.")
@_where_option
@click.option(
    "--different",
    multiple=True,
    metavar="FIELD",
    help="Only pairs that differ in this, such as artist.",
)
@_scoring_options
@click.option(
    "--sort",
    type=_choice(*RANKINGS),
    default="score",
    show_default=True,
    help="difference is local − global.",
)
@click.option(
    "--copies",
    type=_choice(*get_args(Copies)),
    default="show",
    show_default=True,
    help="What to do with near-copies.",
)
@_top_option(100)
@click.option("--run", "run_id", type=int, metavar="ID", help="Show a stored scan again.")
@click.option("--partners", metavar="DOC", help="Print this document's best partners instead.")
@click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")
@_svg_option
@_format_option
def scan(
    path: Path,
    where: tuple[tuple[str, str], ...],
    different: tuple[str, ...],
    sort: Ranking,
    copies: Copies,
    top: int,
    run_id: int | None,
    partners: str | None,
    svg: Path | None,
    format_: str,
    **settings: Any,
) -> None:
    """Rank all pairs of documents by the passages that they share."""
    from textalign.figures.network import build_network
    from textalign.figures.svg import network_svg
    from textalign.operations.scanning import finished_scan, scan_corpus
    from textalign.operations.word_inputs import require_fields
    from textalign.store.documents import document_ids, find_document, listings, load_documents
    from textalign.store.scans import load_matches

    kept = max(top, ScanOptions.top)
    options = ScanOptions(where=where, different=different, top=kept, **_given(settings))
    with open_corpus(path) as corpus:
        subject = None if partners is None else find_document(corpus, partners)
        with _figure(svg, path) as draw:
            if run_id is None:
                with progress_bar() as progress:
                    run = scan_corpus(corpus, options, progress)
            else:
                _refuse_beside_run(settings)
                run = finished_scan(corpus, run_id)
                require_fields(listings(corpus, document_ids(corpus)), options)
            matches = load_matches(corpus, run.id)
            ids = {id_ for match in matches for id_ in (match.a_id, match.b_id)}
            metadata = {listing.id: listing.metadata for listing in listings(corpus, list(ids))}
            matches = arrange(
                matches,
                metadata,
                sort=sort,
                copies=copies,
                where=where,
                different=different,
                kept=run.settings["top"],
            )[:top]
            ids = {id_ for match in matches for id_ in (match.a_id, match.b_id)}
            documents = {document.id: document for document in load_documents(corpus, list(ids))}
            if draw:
                labels = {id_: document.label for id_, document in documents.items()}
                draw(network_svg(build_network(matches, top), labels))
        say(describe_scan(run))
        if subject:
            print_partners(corpus, run, subject, format_)
        else:
            print_matches(matches, documents, format_)


@click.command()
@corpus_argument
@click.argument("text")
@_collection_option
@_where_option
@_scoring_options
@_top_option(20)
@_format_option
def find(path: Path, text: str, top: int, format_: str, **settings: Any) -> None:
    """Rank the documents' passages against TEXT. With - it is read from standard input."""
    from textalign.formats.reading import decode, unix_lines
    from textalign.operations.comparing import find_passages
    from textalign.store.documents import load_documents

    options = ScanOptions(top=top, **_given(settings))
    if text == "-":
        text = unix_lines(decode(sys.stdin.buffer.read())[0])
    with open_corpus(path) as corpus, progress_bar() as progress:
        matches = find_passages(corpus, text, options, progress).matches
        documents = load_documents(corpus, [match.b_id for match in matches])
    print_matches(matches, {document.id: document for document in documents}, format_)

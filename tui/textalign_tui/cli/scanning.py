"""The scan and find commands."""

import sys
from pathlib import Path
from typing import Any, get_args

import click

from textalign.operations.browsing import document_ids, find_document, listings, load_documents
from textalign.operations.opening import Corpus
from textalign.operations.options import RANKINGS, By, Copies, Ranking, ScanOptions
from textalign.operations.ranking import StoredScan, View
from textalign.wording import tr
from textalign_tui.cli.common import corpus_argument, format_option, progress_bar, say
from textalign_tui.cli.match_output import (
    describe_list,
    describe_scan,
    print_matches,
    print_partners,
)
from textalign_tui.cli.word_options import (
    choice,
    figure_writer,
    given,
    refuse_beside_run,
    scope_option,
    scoring_options,
    svg_option,
    top_option,
    where_option,
)

_PRINTED = 100

search_option = click.option(
    "--search",
    type=choice("auto", "all", "index"),
    help=tr("Align all pairs, or look seeds up in an index. auto, the default, goes by the size."),
)


@click.command(
    help=tr("Rank all pairs of documents by the passages that they share."),
)
@corpus_argument
@scope_option
@click.option("--against", metavar="COLLECTION", help=tr("Only pairs with one document of this."))
@where_option
@click.option(
    "--different",
    multiple=True,
    metavar="FIELD",
    help=tr("Only pairs that differ in this, such as artist."),
)
@scoring_options
@click.option(
    "--by",
    type=choice(*get_args(By)),
    default="pair",
    show_default=True,
    help=tr("Rank pairs of documents, or each passage by itself."),
)
@click.option(
    "--sort",
    type=choice(*RANKINGS),
    default="score",
    show_default=True,
    help=tr("difference is local − global."),
)
@click.option(
    "--copies",
    type=choice(*get_args(Copies)),
    default="show",
    show_default=True,
    help=tr("What to do with near-copies."),
)
@click.option(
    "--top",
    type=click.IntRange(min=1),
    metavar="N",
    help=tr("Print so many, even if chance could give them. [default: up to 100 beyond chance]"),
)
@click.option(
    "--min-words",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help=tr("Only passages with at least so many pairs of related words."),
)
@click.option(
    "--max-expected",
    type=float,
    metavar="COUNT",
    help=tr("End the list where chance would give more matches than this. [default: 1]"),
)
@click.option("--run", "run_id", type=int, metavar="ID", help=tr("Show a stored scan again."))
@click.option("--partners", metavar="DOC", help=tr("Print this document's best partners instead."))
@search_option
@click.option("--scheduler", metavar="ADDRESS", help=tr("Work on this Dask cluster."))
@svg_option
@format_option()
def scan(
    path: Path,
    where: tuple[tuple[str, str], ...],
    different: tuple[str, ...],
    by: By,
    sort: Ranking,
    copies: Copies,
    top: int | None,
    min_words: int,
    max_expected: float | None,
    run_id: int | None,
    partners: str | None,
    svg: Path | None,
    format_: str,
    **settings: Any,
) -> None:
    from textalign.operations.drawing import build_network, network_svg
    from textalign.operations.scanning import finished_scan, scan_corpus
    from textalign.operations.word_inputs import require_fields

    filters: dict[str, Any] = {"where": where, "different": different, "min_words": min_words}
    view = View(by=by, sort=sort, copies=copies, max_expected=max_expected, top=top, **filters)
    options = ScanOptions(
        top=max(top or 0, ScanOptions.top),
        at_least=top if top and max_expected is None else 0,
        **filters,
        **given(settings | {"max_expected": max_expected}),
    )
    with Corpus(path) as corpus:
        subject = None if partners is None else find_document(corpus, partners)
        with figure_writer(svg, path) as draw:
            if run_id is None:
                with progress_bar() as progress:
                    run = scan_corpus(corpus, options, progress)
            else:
                refuse_beside_run(settings)
                run = finished_scan(corpus, run_id)
                require_fields(listings(corpus, document_ids(corpus)), options)
            found = StoredScan(corpus, run).list(view)
            matches = found.matches[: top or _PRINTED]
            ids = {id_ for match in matches for id_ in (match.a_id, match.b_id)}
            documents = {
                document.id: document
                for document in load_documents(corpus, list(ids), structure=False)
            }
            if draw:
                labels = {id_: document.label for id_, document in documents.items()}
                draw(network_svg(build_network(matches, len(matches)), labels))
        say(describe_scan(run))
        if subject:
            print_partners(corpus, run, subject, format_)
        else:
            print_matches(matches, documents, format_)
            for line in describe_list(found, len(matches)):
                say(line)


@click.command(
    help=tr("Rank the documents' passages against TEXT. With - it is read from standard input."),
)
@corpus_argument
@click.argument("text")
@scope_option
@where_option
@scoring_options
@search_option
@top_option(20)
@format_option()
def find(path: Path, text: str, top: int, format_: str, **settings: Any) -> None:
    from textalign.operations.comparing import find_passages
    from textalign.operations.files import text_of

    options = ScanOptions(top=top, **given(settings))
    if text == "-":
        text = text_of(sys.stdin.buffer.read())
    with Corpus(path) as corpus, progress_bar() as progress:
        matches = find_passages(corpus, text, options, progress).matches
        documents = load_documents(corpus, [match.b_id for match in matches], structure=False)
    print_matches(matches, {document.id: document for document in documents}, format_)

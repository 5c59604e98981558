"""The scan and find commands."""

import sys
from pathlib import Path
from typing import Any, get_args

import click

from textalign.model.families import FamilyOrder
from textalign.model.matches import FoundOrder
from textalign.model.sharing import MEASURES, Measure
from textalign.operations.browsing import document_ids, listings, load_documents
from textalign.operations.opening import Corpus
from textalign.operations.options import RANKINGS, By, Copies, ScanOptions
from textalign.operations.ranking import View, cut_search
from textalign.wording import tr
from textalign_tui.cli.common import corpus_argument, format_option, progress_bar, say
from textalign_tui.cli.match_output import (
    describe_list,
    describe_scan,
    print_matches,
)
from textalign_tui.cli.word_options import (
    choice,
    figure_writer,
    given,
    refuse_beside_run,
    scope_option,
    scoring_options,
    svg_option,
    where_option,
)

output_option = click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help=tr("Write the list as .csv, .tsv, .xlsx or .jsonl. Families can be an .html report."),
)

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
    type=choice(*get_args(By), "family"),
    default="pair",
    show_default=True,
    help=tr("Rank pairs of documents, passages, or families: a passage with all its texts."),
)
@click.option(
    "--sort",
    type=choice(*dict.fromkeys([*RANKINGS, *get_args(FamilyOrder)])),
    default="score",
    show_default=True,
    help=tr("difference is local − global. The last four are for families."),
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
@click.option("--group", metavar="FIELD", help=tr("Count who shares with whom, as by artist."))
@click.option(
    "--measure",
    type=choice(*MEASURES),
    help=tr(
        "What --group ranks and draws. rate allows for the amount of text. [default: families]"
    ),
)
@click.option("--network", is_flag=True, help=tr("Draw --group as a network, not a heat map."))
@click.option("--sources", is_flag=True, help=tr("Print each text's best source in --against."))
@click.option("--run", "run_id", type=int, metavar="ID", help=tr("Show a stored scan again."))
@click.option("--partners", metavar="DOC", help=tr("Print this document's best partners instead."))
@search_option
@click.option("--scheduler", metavar="ADDRESS", help=tr("Work on this Dask cluster."))
@svg_option
@output_option
@format_option()
def scan(
    path: Path,
    where: tuple[tuple[str, str], ...],
    different: tuple[str, ...],
    by: str,
    sort: str,
    copies: Copies,
    top: int | None,
    min_words: int,
    max_expected: float | None,
    group: str | None,
    measure: Measure | None,
    network: bool,
    sources: bool,
    run_id: int | None,
    partners: str | None,
    svg: Path | None,
    output: Path | None,
    format_: str,
    **settings: Any,
) -> None:
    from textalign.operations.findings.scan import ReviewedScan
    from textalign.operations.scanning import finished_scan, scan_corpus
    from textalign.operations.word_inputs import require_fields
    from textalign_tui.cli.scan_results import Wanted

    filters: dict[str, Any] = {"where": where, "different": different, "min_words": min_words}
    view = View(copies=copies, max_expected=max_expected, top=top, **filters)
    wanted = Wanted(view, by, sort, group, measure, network, sources, partners, format_, output)
    options = ScanOptions(
        top=max(top or 0, ScanOptions.top),
        at_least=top if top and max_expected is None and not (group or sources) else 0,
        **filters,
        **given(settings | {"max_expected": max_expected}),
    )
    with Corpus(path) as corpus:
        wanted.check(corpus, options if run_id is None else None)
        with figure_writer(svg, path) as draw:
            if run_id is None:
                with progress_bar() as progress:
                    run = scan_corpus(corpus, options, progress)
            else:
                refuse_beside_run(settings)
                run = finished_scan(corpus, run_id)
                require_fields(listings(corpus, document_ids(corpus)), options)
            result = wanted.result(stored := ReviewedScan(corpus, run))
            if draw:
                draw(result.drawing())
        say(describe_scan(run, stored.size()))
        result.put()


@click.command(
    help=tr("Rank the documents' passages against TEXT. With - it is read from standard input."),
)
@corpus_argument
@click.argument("text")
@scope_option
@where_option
@scoring_options
@search_option
@click.option(
    "--top",
    type=click.IntRange(min=1),
    metavar="N",
    help=tr("Print so many, even if chance could give them. [default: up to 20 beyond chance]"),
)
@click.option("--sort", type=choice(*get_args(FoundOrder)), default="score", show_default=True)
@output_option
@format_option()
def find(
    path: Path,
    text: str,
    top: int | None,
    sort: FoundOrder,
    output: Path | None,
    format_: str,
    **settings: Any,
) -> None:
    from textalign.operations.comparing import find_passages
    from textalign.operations.files import text_of
    from textalign.operations.findings.matches import arrange_found, match_row
    from textalign.operations.saving import format_by_ending, save_records

    options = ScanOptions(top=top or 20, **given(settings))
    if output:
        format_by_ending(output)
    if text == "-":
        text = text_of(sys.stdin.buffer.read())
    with Corpus(path) as corpus, progress_bar() as progress:
        found = find_passages(corpus, text, options, progress).matches
        documents = {
            d.id: d for d in load_documents(corpus, [m.b_id for m in found], structure=False)
        }
    if top is None and options.method != "paper":
        listed = cut_search(found, options.max_expected)
        found = listed.matches
        for line in describe_list(listed, len(found)):
            say(line)
    matches = arrange_found(found, documents, sort)
    if output:
        save_records((match_row(m, documents.__getitem__, text) for m in matches), output, path)
    else:
        print_matches(matches, documents, format_)

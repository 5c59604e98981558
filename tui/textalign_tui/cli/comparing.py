"""The compare command."""

import gc
from pathlib import Path
from typing import Any

import click

from textalign.errors import TextAlignError
from textalign.model.collation import CollationOptions
from textalign.model.documents import Document
from textalign.model.spans import Span
from textalign.model.word_alignment import WordAlignment, WordPath
from textalign.operations.browsing import find_document, labels_of
from textalign.operations.opening import Corpus
from textalign.operations.options import ScoringOptions
from textalign.wording import tr
from textalign_tui.cli.collating import collate_documents
from textalign_tui.cli.common import (
    corpus_argument,
    format_option,
    print_jsonl,
    print_table,
    progress_bar,
    say,
)
from textalign_tui.cli.word_options import (
    figure_writer,
    given,
    refuse_beside_run,
    scoring_options,
    svg_option,
)


@click.command(
    help=tr("Align the words of documents A and B. With more documents, collate them all."),
)
@corpus_argument
@click.argument("a")
@click.argument("b")
@click.argument("more", metavar="[C]...", nargs=-1)
@click.option("--global", "whole", is_flag=True, help=tr("From end to end, not the best passages."))
@scoring_options
@click.option("--run", "run_id", type=int, metavar="ID", help=tr("Score as this scan did."))
@svg_option
@click.option("--collate", is_flag=True, help=tr("Show the differences of two documents too."))
@click.option("--differences", is_flag=True, help=tr("Collate, and list the differences alone."))
@click.option("--punctuation", is_flag=True, help=tr("Collate punctuation and line breaks too."))
@click.option("--ignore-spelling", is_flag=True, help=tr("Collate, and let spelling vary."))
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help=tr("Write the collation as .html, .xml (TEI), .csv, .tsv, .xlsx or .jsonl."),
)
@format_option()
def compare(
    path: Path,
    a: str,
    b: str,
    more: tuple[str, ...],
    collate: bool,
    differences: bool,
    punctuation: bool,
    ignore_spelling: bool,
    output: Path | None,
    whole: bool,
    run_id: int | None,
    svg: Path | None,
    format_: str,
    **scoring: Any,
) -> None:
    if more or collate or differences or punctuation or ignore_spelling or output:
        for name in given(scoring | {"run": run_id, "svg": svg}):
            raise TextAlignError(tr("A collation is not scored or plotted."), option=name)
        compared = CollationOptions(punctuation, not ignore_spelling)
        collate_documents(path, [a, b, *more], compared, format_, output, variants_only=differences)
        return

    from textalign.operations.comparing import align_match, compare_documents
    from textalign.operations.drawing import PathFigure
    from textalign.operations.scanning import finished_scan

    gc.disable()  # Two books make a million columns and spans, and none is garbage.
    click.get_current_context().call_on_close(gc.enable)
    options = ScoringOptions(**given(scoring))
    with Corpus(path) as corpus, figure_writer(svg, path) as draw, progress_bar() as progress:
        first, second = find_document(corpus, a), find_document(corpus, b)
        if run_id is None:
            alignment = compare_documents(corpus, first, second, options, progress)
        else:
            refuse_beside_run(scoring)
            alignment = align_match(
                corpus, finished_scan(corpus, run_id), first.id, second.id, progress
            )
        if draw:
            draw(PathFigure(alignment, *labels_of(corpus, first.id, second.id)))
    _print_alignment(alignment, first, second, whole, format_)


def _print_alignment(
    alignment: WordAlignment, a: Document, b: Document, whole: bool, format_: str
) -> None:
    """The first paper's table, for the global alignment or for each passage."""
    paths = [alignment.overall] if whole else alignment.passages
    if not paths:
        say(tr("The two have no passage in common."))
    if format_ == "jsonl":
        print_jsonl(_path_record(path, a, b) for path in paths)
        return
    for number, path in enumerate(paths):
        if number:
            print()
        rows = (
            [
                _word(column.a, a) or "-",
                _word(column.b, b) or "-",
                *(
                    ("", "")
                    if column.similarity is None
                    else ("✓" if column.identical else "✗", f"{column.similarity:.3f}")
                ),
            ]
            for column in path.columns
        )
        print_table([a.label, b.label, tr("identical"), tr("similarity")], rows)
        kind = tr("global") if whole else tr("local")
        print(
            tr(
                "{kind} score {score:.3f}, {identical} identical, mean {mean:.3f}",
                kind=kind,
                score=path.score,
                identical=path.identical,
                mean=path.mean,
            )
        )


def _word(span: Span | None, document: Document) -> str | None:
    return span.of(document.text) if span else None


def _path_record(path: WordPath, a: Document, b: Document) -> dict[str, Any]:
    return {
        "a": a.title,
        "b": b.title,
        "a_id": a.id,
        "b_id": b.id,
        "score": round(path.score, 4),
        "a_span": path.a_span,
        "b_span": path.b_span,
        "identical": path.identical,
        "mean": round(path.mean, 4),
        "columns": [
            [_word(x, a), _word(y, b), similarity and round(similarity, 4)]
            for x, y, _, similarity in path.columns
        ],
    }

"""The align command."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from textalign.operations.browsing import find_document
from textalign.operations.opening import Corpus
from textalign.operations.options import BINDINGS, DISTANCES, METHODS, AlignOptions
from textalign.wording import tr
from textalign_tui.cli.common import (
    corpus_argument,
    format_option,
    print_jsonl,
    print_table,
    progress_bar,
    say,
    split_option,
)

if TYPE_CHECKING:
    from textalign.operations.printing import Pair


@click.command(
    help=tr("Pair the sentences of two documents, store the run, and print its rows."),
)
@corpus_argument
@click.argument("a")
@click.argument("b")
@click.option(
    "--method",
    type=click.Choice(METHODS, case_sensitive=False),
    default="auto",
    help=tr("auto is lexical within one language, and neural across two."),
)
@click.option(
    "--model", metavar="NAME", help=tr("A sentence-transformers model.  [default: LaBSE]")
)
@click.option(
    "--distance",
    type=click.Choice([*DISTANCES, "all"], case_sensitive=False),
    help=tr("For dtw-merge.  [default: jaccard]"),
)
@click.option("--vectors", metavar="FILE", type=click.Path(path_type=Path), help=tr("For wordvec."))
@split_option
@click.option(
    "--bind",
    type=click.Choice(BINDINGS, case_sensitive=False),
    help=tr("Pair sentences only within the same paragraph, chapter or table labels."),
)
@click.option(
    "--a-range", metavar="I:J", default="", help=tr("Only A's sentences I to J-1, from 0.")
)
@click.option("--b-range", metavar="I:J", default="", help=tr("Likewise for B."))
@format_option("beads")
def align(path: Path, a: str, b: str, format_: str, **chosen: Any) -> None:
    from textalign.operations.aligning import UNRELATED, align_documents
    from textalign.operations.pairs import aligned_pairs

    with Corpus(path) as corpus:
        documents = find_document(corpus, a), find_document(corpus, b)
        with progress_bar() as progress:
            runs = align_documents(corpus, *documents, AlignOptions(**chosen), progress)
        for run in runs:
            _print_rows(aligned_pairs(corpus, run), format_)
            say(
                tr(
                    "Run {id}: {rows:,} rows by {method}, {name}.",
                    id=run.id,
                    rows=run.size,
                    method=run.engine,
                    name=run.name,
                )
            )
            if not run.summary["corresponds"]:
                say(tr(UNRELATED))


def _print_rows(pairs: Iterable["Pair"], format_: str) -> None:
    from textalign.operations.printing import format_bead, record_of

    if format_ == "beads":
        for pair in pairs:
            print(format_bead(pair.a.sentences, pair.b.sentences))
    elif format_ == "jsonl":
        print_jsonl(map(record_of, pairs))
    else:
        print_table(
            ["#", "n:m", tr("sim"), tr("sure"), "A", "B"],
            (
                [
                    number,
                    f"{len(pair.a.sentences)}:{len(pair.b.sentences)}",
                    *(
                        f"{pair.scores[name]:.2f}" if name in pair.scores else ""
                        for name in ("similarity", "confidence")
                    ),
                    *(side.text or tr("---- gap ----") for side in (pair.a, pair.b)),
                ]
                for number, pair in enumerate(pairs, 1)
            ),
        )

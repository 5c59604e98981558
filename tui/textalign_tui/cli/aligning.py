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
    split_option,
)

if TYPE_CHECKING:
    from textalign.operations.printing import Pair


@click.command(
    help=tr("Pair the sentences of A with those of B, and of any more versions, and store them."),
)
@corpus_argument
@click.argument("names", metavar="[A B [C]...]", nargs=-1)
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
@click.option(
    "--collections",
    metavar="X Y",
    nargs=2,
    help=tr("Instead of A and B: each document of X with its partner in Y, as a batch."),
)
@click.option(
    "--pair",
    metavar="A B",
    nargs=2,
    multiple=True,
    help=tr("In a batch, make these two partners. Can be repeated."),
)
@click.option(
    "--skip", metavar="DOC", multiple=True, help=tr("Leave this out of the batch. Can be repeated.")
)
@click.option("--dry-run", is_flag=True, help=tr("Only print the batch's partners."))
def align(
    path: Path,
    names: tuple[str, ...],
    format_: str,
    collections: tuple[str, str] | None,
    pair: tuple[tuple[str, str], ...],
    skip: tuple[str, ...],
    dry_run: bool,
    **chosen: Any,
) -> None:
    from textalign.operations.aligning import align_documents
    from textalign.operations.pairs import aligned_pairs
    from textalign_tui.cli import aligning_many as many

    if (collections and names) or (not collections and len(names) < 2):
        raise click.UsageError(tr("Name either two or more documents, or --collections X Y."))
    if not collections and (pair or skip or dry_run):
        raise click.UsageError(tr("--pair, --skip and --dry-run apply only to --collections."))
    options = AlignOptions(**chosen)
    with Corpus(path) as corpus:
        documents = [find_document(corpus, name) for name in names]
        if len(documents) > 2:
            many.align_to_pivot(corpus, documents, options, format_)
            return
        if collections:
            plan = many.plan_collections(corpus, collections, options, pair, skip)
            many.show_plan(plan, format_, as_result=dry_run)
            runs = [] if dry_run else many.align_planned(corpus, plan, format_)
        else:
            with progress_bar() as progress:
                runs = align_documents(corpus, documents[0], documents[1], options, progress)
        for run in runs:
            _print_rows(aligned_pairs(corpus, run), format_)
            many.announce(run)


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

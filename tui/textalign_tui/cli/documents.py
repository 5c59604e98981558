"""The commands that list, show, edit and delete what a corpus holds."""

from collections.abc import Sequence
from pathlib import Path

import click

from textalign.errors import TextAlignError
from textalign.model.documents import Listing, Split, credit_of
from textalign.model.runs import Run, ScanRun
from textalign.operations.browsing import (
    all_runs,
    document_ids,
    edition_marks,
    find_document,
    listings,
    load_documents,
    load_run,
    sentences_of,
)
from textalign.operations.opening import Corpus
from textalign.operations.options import condition
from textalign.operations.ranking import with_size
from textalign.operations.searching import first_mention, search_documents
from textalign.progress import Progress
from textalign.wording import tr, trc, trn
from textalign_tui.cli.common import (
    corpus_argument,
    format_option,
    print_jsonl,
    print_table,
    runs_option,
    say,
    split_option,
)
from textalign_tui.printable import one_line

documents_argument = click.argument("names", metavar="[DOC]...", nargs=-1)
collection_option = click.option("--collection", metavar="NAME", help=tr("All of this collection."))


def _size_of(run: Run) -> str:
    if not run.finished:
        return tr("unfinished")
    if isinstance(run, ScanRun):
        return trn("{n:,} passage", "{n:,} passages", run.size)
    return trn("{n:,} row", "{n:,} rows", run.size)


@click.command(
    "list",
    help=tr("List the documents of CORPUS, or its runs."),
)
@corpus_argument
@collection_option
@click.option(
    "--search", metavar="TEXT", default="", help=tr("Only documents that hold this text.")
)
@click.option("--runs", is_flag=True, help=tr("List the runs instead."))
@format_option()
def list_(path: Path, collection: str | None, search: str, runs: bool, format_: str) -> None:

    with Corpus(path) as corpus:
        sized = [with_size(corpus, run) for run in all_runs(corpus)] if runs else []
        if runs and format_ == "jsonl":
            print_jsonl(run.record() for run in sized)
        elif runs:
            print_table(
                ["id", tr("kind"), tr("method"), tr("size"), tr("name")],
                (
                    [
                        run.id,
                        run.kind,
                        run.engine,
                        _size_of(run),
                        run.name,
                    ]
                    for run in sized
                ),
            )
        else:
            ids = (
                search_documents(corpus, search, Progress(), collection)
                if search
                else document_ids(corpus, collection)
            )
            found = listings(corpus, ids)
            if format_ == "jsonl":
                print_jsonl(listing._asdict() for listing in found)
            else:
                _print_documents(corpus, found, search)


def _print_documents(corpus: Corpus, found: Sequence[Listing], search: str) -> None:
    marks = edition_marks(found)
    header = [
        "id",
        tr("collection"),
        tr("language"),
        tr("characters"),
        tr("title"),
        trc("the author or artist", "by"),
    ]
    rows = (
        [
            d.id,
            d.collection,
            d.language,
            d.characters,
            d.title + marks.get(d.id, ""),
            credit_of(d.metadata),
        ]
        + ([_why(corpus, d.id, search)] if search else [])
        for d in found
    )
    print_table(header + [trc("where a search found it", "match")] * bool(search), rows)


def _why(corpus: Corpus, id_: int, search: str) -> str:
    for document in load_documents(corpus, [id_], structure=False):
        if found := first_mention(document, search):
            return f"{found.field}: " * bool(found.field) + found.excerpt(10, 20)[0]
    return ""


@click.command(
    help=tr("Print a document's sentences, one a line. DOC is an id, a title or a file name."),
)
@corpus_argument
@click.argument("name", metavar="DOC")
@split_option
@click.option("--numbers", is_flag=True, help=tr("Put each sentence's number, from 0, before it."))
def show(path: Path, name: str, split: Split | None, numbers: bool) -> None:

    with Corpus(path) as corpus:
        document = find_document(corpus, name)
    for number, span in enumerate(sentences_of(document, split)):
        print(f"{number}\t" * numbers + one_line(span.of(document.text)))


def _chosen(corpus: Corpus, names: tuple[str, ...], collection: str | None) -> list[int]:

    ids = [find_document(corpus, name).id for name in names]
    return sorted({*ids, *(document_ids(corpus, collection) if collection else ())})


@click.command(
    help=tr("Rename or move documents, edit their metadata, or rename runs."),
)
@corpus_argument
@documents_argument
@collection_option
@runs_option
@click.option(
    "--set",
    "changes",
    metavar="FIELD=VALUE",
    multiple=True,
    required=True,
    help=tr(
        "A document's title, collection, language or any metadata (no value removes it), or a"
        " run's name."
    ),
)
def edit(
    path: Path,
    names: tuple[str, ...],
    collection: str | None,
    runs: tuple[int, ...],
    changes: tuple[str, ...],
) -> None:
    from textalign.operations.managing import edit_documents
    from textalign.operations.organising import rename_runs

    fields = dict(map(condition, changes))
    if bool(runs) == bool(names or collection):
        raise TextAlignError(
            tr("Name either documents (DOC, --collection) or runs (--run) to edit.")
        )
    if runs and (set(fields) != {"name"} or not fields["name"]):
        raise TextAlignError(tr("--set: a run has only a name to set."))
    with Corpus(path) as corpus:
        if runs:
            rename_runs(corpus, runs, fields["name"])
        else:
            edit_documents(corpus, _chosen(corpus, names, collection), fields)
    say(tr("Saved."))


@click.command(
    help=tr(
        "Delete documents with their runs, or runs alone. Asks first if review work would go too."
    ),
)
@corpus_argument
@documents_argument
@collection_option
@runs_option
@click.option("--yes", is_flag=True, help=tr("Do not ask, even if verdicts would be lost."))
def delete(
    path: Path, names: tuple[str, ...], collection: str | None, runs: tuple[int, ...], yes: bool
) -> None:
    from textalign.operations import organising
    from textalign.operations.managing import lost_with_documents, lost_with_runs

    if bool(runs) == bool(names or collection):
        raise TextAlignError(
            tr("Name either documents (DOC, --collection) or runs (--run) to delete.")
        )
    with Corpus(path) as corpus:
        corpus.require_writable()
        ids = _chosen(corpus, names, collection)
        doomed = [load_run(corpus, id_) for id_ in runs]
        lost = lost_with_runs(corpus, doomed) if runs else lost_with_documents(corpus, ids)
        if lost and not yes:
            click.confirm(tr("This takes {work} with it. Delete?", work=lost), abort=True, err=True)
        organising.delete(corpus, documents=ids, runs=runs)
    if runs:
        say(trn("Deleted {n:,} run.", "Deleted {n:,} runs.", len(runs)))
    else:
        say(trn("Deleted {n:,} document.", "Deleted {n:,} documents.", len(ids)))

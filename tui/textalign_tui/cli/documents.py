"""The commands that list, show, edit and delete what a corpus holds."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from textalign.errors import TextAlignError
from textalign.model.documents import Split, credit_of
from textalign.text.fields import condition
from textalign.wording import counted
from textalign_tui.cli.common import (
    corpus_argument,
    format_option,
    open_corpus,
    print_jsonl,
    print_table,
    runs_option,
    say,
    split_option,
)
from textalign_tui.printable import one_line

if TYPE_CHECKING:
    from textalign.store.corpus import Corpus

documents_argument = click.argument("names", metavar="[DOC]...", nargs=-1)
collection_option = click.option("--collection", metavar="NAME", help="All of this collection.")


@click.command("list")
@corpus_argument
@collection_option
@click.option("--search", metavar="TEXT", default="", help="Only documents that hold this text.")
@click.option("--runs", is_flag=True, help="List the runs instead.")
@format_option()
def list_(path: Path, collection: str | None, search: str, runs: bool, format_: str) -> None:
    """List the documents of CORPUS, or its runs."""
    from textalign.store.documents import document_ids, listings
    from textalign.store.runs import all_runs

    with open_corpus(path) as corpus:
        if runs and format_ == "jsonl":
            print_jsonl(map(vars, all_runs(corpus)))
        elif runs:
            print_table(
                ["id", "kind", "method", "pairs", "name"],
                (
                    [
                        run.id,
                        run.kind,
                        run.engine,
                        run.size if run.finished else "unfinished",
                        run.name,
                    ]
                    for run in all_runs(corpus)
                ),
            )
        else:
            found = listings(corpus, document_ids(corpus, collection, search))
            if format_ == "jsonl":
                print_jsonl(listing._asdict() for listing in found)
            else:
                print_table(
                    ["id", "collection", "language", "characters", "title", "by"],
                    (
                        [
                            d.id,
                            d.collection,
                            d.language,
                            d.characters,
                            d.title,
                            credit_of(d.metadata),
                        ]
                        for d in found
                    ),
                )


@click.command()
@corpus_argument
@click.argument("name", metavar="DOC")
@split_option
@click.option("--numbers", is_flag=True, help="Put each sentence's number, from 0, before it.")
def show(path: Path, name: str, split: Split | None, numbers: bool) -> None:
    """Print a document's sentences, one a line. DOC is an id, a title or a file name."""
    from textalign.store.documents import find_document
    from textalign.text.split import sentences_of

    with open_corpus(path) as corpus:
        document = find_document(corpus, name)
    for number, span in enumerate(sentences_of(document, split)):
        print(f"{number}\t" * numbers + one_line(span.of(document.text)))


def _chosen(corpus: "Corpus", names: tuple[str, ...], collection: str | None) -> list[int]:
    from textalign.store.documents import document_ids, find_document

    ids = [find_document(corpus, name).id for name in names]
    return sorted({*ids, *(document_ids(corpus, collection) if collection else ())})


@click.command()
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
    help="A document's title, collection, language or any metadata (no value removes it), or a"
    " run's name.",
)
def edit(
    path: Path,
    names: tuple[str, ...],
    collection: str | None,
    runs: tuple[int, ...],
    changes: tuple[str, ...],
) -> None:
    """Rename or move documents, edit their metadata, or rename runs."""
    from dataclasses import replace

    from textalign.operations.managing import edit_documents
    from textalign.store.runs import load_run, update_run

    fields = dict(map(condition, changes))
    if bool(runs) == bool(names or collection):
        raise TextAlignError("Name either documents (DOC, --collection) or runs (--run) to edit.")
    if runs and (set(fields) != {"name"} or not fields["name"]):
        raise TextAlignError("--set: a run has only a name to set.")
    with open_corpus(path) as corpus, corpus.writing():
        for id_ in runs:
            update_run(corpus, replace(load_run(corpus, id_), name=fields["name"]))
        edit_documents(corpus, _chosen(corpus, names, collection), fields)
    say("Saved.")


@click.command()
@corpus_argument
@documents_argument
@collection_option
@runs_option
@click.option("--yes", is_flag=True, help="Do not ask, even if verdicts would be lost.")
def delete(
    path: Path, names: tuple[str, ...], collection: str | None, runs: tuple[int, ...], yes: bool
) -> None:
    """Delete documents with their runs, or runs alone. Asks first if review work would go too."""
    from textalign.operations.managing import lost_with_documents, lost_with_runs
    from textalign.store.documents import delete_documents
    from textalign.store.runs import delete_run, load_run

    if bool(runs) == bool(names or collection):
        raise TextAlignError("Name either documents (DOC, --collection) or runs (--run) to delete.")
    with open_corpus(path) as corpus:
        corpus.require_writable()
        ids = _chosen(corpus, names, collection)
        doomed = [load_run(corpus, id_) for id_ in runs]
        lost = lost_with_runs(corpus, doomed) if runs else lost_with_documents(corpus, ids)
        if lost and not yes:
            click.confirm(f"This takes {lost} with it. Delete?", abort=True, err=True)
        with corpus.writing():
            delete_documents(corpus, ids)
            for id_ in runs:
                delete_run(corpus, id_)
    say(f"Deleted {counted(len(ids or runs), 'run' if runs else 'document')}.")

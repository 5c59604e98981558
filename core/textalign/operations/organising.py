"""Renaming runs, and deleting runs and documents."""

from collections.abc import Sequence
from dataclasses import replace

from textalign.store.corpus import Corpus
from textalign.store.documents import delete_documents
from textalign.store.runs import delete_run, load_run, update_run


def rename_runs(corpus: Corpus, ids: Sequence[int], name: str) -> None:
    with corpus.writing():
        for id_ in ids:
            update_run(corpus, replace(load_run(corpus, id_), name=name))


def delete(corpus: Corpus, *, documents: Sequence[int] = (), runs: Sequence[int] = ()) -> None:
    """Delete all of these or, if that fails, none. A document takes its runs with it."""
    with corpus.writing():
        delete_documents(corpus, documents)
        for id_ in runs:
            delete_run(corpus, id_)

"""Finding and renaming the batches of a corpus."""

from dataclasses import replace
from typing import Any

from textalign.errors import TextAlignError
from textalign.model.batches import BATCH, Batch, batch_key, with_batches
from textalign.store.corpus import Corpus
from textalign.store.runs import all_runs, load_run, update_run
from textalign.wording import tr


def all_batches(corpus: Corpus) -> list[Batch]:
    return [entry for entry in with_batches(all_runs(corpus)) if isinstance(entry, Batch)]


def find_batch(corpus: Corpus, name: str) -> Batch:
    """The batch with this name, or with a collection of this name, or with a run of this id."""
    batches = all_batches(corpus)
    found = (
        [batch for batch in batches if name == batch.name]
        or [batch for batch in batches if name in batch.collections]
        or [batch for batch in batches if name in map(str, batch.ids)]
    )
    if len(found) == 1:
        return found[0]
    known = ", ".join(f"{batch.id} ({batch.name})" for batch in found or batches) or tr("none")
    message = tr("{name} does not name one batch. Give an id: {known}.", name=name, known=known)
    raise TextAlignError(message, option="batch")


def rename_batch(corpus: Corpus, batch: Batch, name: str) -> None:
    with corpus.writing():
        for id_ in batch.ids:
            run = load_run(corpus, id_)
            settings = run.settings | {BATCH: batch.mark | {"name": name}}
            update_run(corpus, replace(run, settings=settings))


def stored_batch(corpus: Corpus, mark: dict[str, Any]) -> Batch | None:
    """The batch as the corpus has it now, if it has any of its runs."""
    return next((b for b in all_batches(corpus) if batch_key(b.mark) == batch_key(mark)), None)

"""The Library's dialogs for renaming, moving and deleting."""

from textalign.errors import TextAlignError
from textalign.model.batches import Batch
from textalign.model.runs import Run
from textalign.operations.batches.stored import rename_batch
from textalign.operations.browsing import distinct_labels
from textalign.operations.managing import edit_documents
from textalign.operations.options import condition
from textalign.operations.organising import rename_runs
from textalign.wording import tr, trn
from textalign_tui.dialogs.deleting import confirm_deleting
from textalign_tui.dialogs.form import Field, Form, Values, prompt
from textalign_tui.library.documents import DocumentList
from textalign_tui.shell.page import Page


def _chosen(page: Page, documents: DocumentList) -> list[int]:
    ids = documents.current_ids()
    if not ids or page.focused is not documents:
        raise TextAlignError(tr("Nothing is under the cursor."))
    return ids


async def ask_edit(page: Page, run: Run | Batch | None, documents: DocumentList) -> None:
    corpus = page.corpus
    corpus.require_writable()
    if run:

        def rename(name: str) -> None:
            if isinstance(run, Batch):
                rename_batch(corpus, run, name or run.name)
            else:
                rename_runs(corpus, [run.id], name or run.name)
            page.catch_up()

        title = (
            tr("Rename the batch") if isinstance(run, Batch) else tr("Rename run {id}", id=run.id)
        )
        await page.shell.ask(prompt(title, tr("Name"), run.name), rename)
        return
    ids, listing = _chosen(page, documents), documents.current
    before = {"collection": documents.collection or ""}
    if listing:
        before = {"title": listing.title, **before, "language": listing.language}
        before |= {name: str(v) for name, v in listing.metadata.items() if name not in before}
    labels = {"collection": tr("Collection"), "title": tr("Title"), "language": tr("Language")}
    fields = [Field(name, labels.get(name, name), value) for name, value in before.items()]
    # No field of a document's has an empty name.
    fields.append(Field("", tr("Add a field"), hint=tr("translator=name")))

    def read(values: Values) -> Values:
        added = values.pop("")
        changed = {name: value for name, value in values.items() if value != before[name]}
        return changed | dict([condition(added)] if added else [])

    def save(changes: Values) -> None:
        edit_documents(corpus, ids, changes)
        page.catch_up()

    title = trn("Edit {n:,} document", "Edit {n:,} documents", len(ids))
    if listing:
        title = tr("Edit document {id}", id=listing.id)
    await page.shell.ask(Form(title, fields, read), save)


async def ask_delete(page: Page, run: Run | Batch | None, documents: DocumentList) -> None:
    corpus = page.corpus
    corpus.require_writable()
    ids = [] if run else _chosen(page, documents)
    runs = run.runs if isinstance(run, Batch) else [run] if run else []
    if len(runs) > 1 and run:
        question = tr("Delete all {n:,} runs of {name}?", n=len(runs), name=run.name)
    elif run:
        question = tr("Delete run {id}, {name}?", id=run.id, name=run.name)
    elif listing := documents.current:
        label = distinct_labels(corpus, [listing])[listing.id]
        question = tr("Delete {document}, with its runs and matches?", document=label)
    else:
        question = trn(
            "Delete {n:,} document, with its runs and matches?",
            "Delete these {n:,} documents, with their runs and matches?",
            len(ids),
        )
    await confirm_deleting(page, question, documents=ids, runs=runs, then=page.catch_up)

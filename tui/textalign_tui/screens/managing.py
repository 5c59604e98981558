"""The Library's dialogs for renaming, moving and deleting."""

from dataclasses import replace

from textalign.errors import TextAlignError
from textalign.operations.managing import edit_documents, lost_with_documents, lost_with_runs
from textalign.store.documents import delete_documents
from textalign.store.runs import delete_run, update_run
from textalign.text.fields import condition
from textalign_tui.screens.form import Field, Form, Values, prompt
from textalign_tui.screens.library import LibraryScreen


def _chosen(library: LibraryScreen) -> list[int]:
    ids = library.documents.current_ids()
    if not ids or library.focused is not library.documents:
        raise TextAlignError("Nothing is under the cursor.")
    return ids


async def ask_edit(library: LibraryScreen) -> None:
    corpus = library.corpus
    corpus.require_writable()
    if run := library.run:

        def rename(name: str) -> None:
            update_run(corpus, replace(run, name=name or run.name))
            library.catch_up()

        await library.shell.ask(prompt(f"Rename run {run.id}", "Name", run.name), rename)
        return
    ids, listing = _chosen(library), library.documents.current
    before = {"collection": library.documents.collection or ""}
    if listing:
        metadata = {name: str(value) for name, value in listing.metadata.items()}
        before |= {"title": listing.title, "language": listing.language}
        before |= {name: value for name, value in metadata.items() if name not in before}
    fields = [Field(name, value) for name, value in before.items()]

    def read(values: Values) -> Values:
        added = values.pop("Add a field")
        changed = {name: value for name, value in values.items() if value != before[name]}
        return changed | dict([condition(added)] if added else [])

    def save(changes: Values) -> None:
        edit_documents(corpus, ids, changes)
        library.catch_up()

    title = f"Edit document {listing.id}" if listing else f"Edit {len(ids):,} documents"
    await library.shell.ask(
        Form(title, [*fields, Field("Add a field", hint="translator=name")], read), save
    )


async def ask_delete(library: LibraryScreen) -> None:
    corpus, run = library.corpus, library.run
    corpus.require_writable()
    if run:
        what, lost = f"run {run.id}, {run.name}", lost_with_runs(corpus, [run])
    else:
        ids, listing = _chosen(library), library.documents.current
        what = listing.label if listing else f"these {len(ids):,} documents"
        what, lost = f"{what}, with the runs and matches", lost_with_documents(corpus, ids)

    def delete(values: Values) -> None:
        if values.get("Delete") == "no":
            return
        if run:
            delete_run(corpus, run.id)
        else:
            delete_documents(corpus, ids)
        library.catch_up()
        library.say("Deleted.")

    text = f"Delete {what}? It cannot be undone." + f" It takes {lost} with it." * bool(lost)
    # Where work would be lost, a stray Enter is not enough.
    fields = [Field("Delete", choices=("no", "yes"))] * bool(lost)
    await library.shell.ask(Form("Delete", fields, text=text), delete)

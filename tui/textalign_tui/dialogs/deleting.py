"""Asking before documents or runs are deleted."""

from collections.abc import Callable, Sequence

from textalign.model.runs import Run
from textalign.operations.managing import lost_with_documents, lost_with_runs
from textalign.operations.organising import delete
from textalign.wording import tr
from textalign_tui.dialogs.form import Field, Form, Values
from textalign_tui.shell.page import Page


async def confirm_deleting(
    page: Page,
    question: str,
    *,
    documents: Sequence[int] = (),
    runs: Sequence[Run] = (),
    then: Callable[[], object],
) -> None:
    corpus = page.corpus
    corpus.require_writable()
    lines, fields = [question, tr("It cannot be undone.")], []
    if lost := lost_with_runs(corpus, runs) if runs else lost_with_documents(corpus, documents):
        # Where work would be lost, a stray Enter is not enough.
        lines.append(tr("It takes {work} with it.", work=lost))
        fields.append(Field("sure", tr("Delete"), False))

    def carry_out(values: Values) -> object:
        if not values.get("sure", True):
            page.say(tr("Nothing was deleted, because the box was not ticked."))
            return None
        delete(corpus, documents=documents, runs=[run.id for run in runs])
        page.say(tr("Deleted."))
        return then()

    await page.shell.ask(Form(tr("Delete"), fields, text="\n".join(lines)), carry_out)

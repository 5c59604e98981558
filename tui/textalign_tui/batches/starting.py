"""The dialog that starts a batch."""

from dataclasses import replace

from textalign.errors import TextAlignError
from textalign.operations.batches.aligning import plan_batch
from textalign.operations.browsing import collections, listings
from textalign.operations.options import AlignOptions
from textalign.wording import tr
from textalign_tui.alignment.dialog import option_fields, read_options
from textalign_tui.batches.partners import PartnersScreen
from textalign_tui.dialogs.form import Field, Form, Values
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection


async def ask_batch(page: Page, selection: Selection) -> None:
    """On a batch, the form is filled in so as to go on with it."""
    page.corpus.require_writable()
    if len(names := list(collections(page.corpus))) < 2:
        raise TextAlignError(tr("That takes two collections. Import each book into one with i."))
    first = selection.collection or names[0]
    a, b = first, names[(names.index(first) + 1) % len(names)]
    before: dict[str, str] = {}
    if selection.batch:
        # The collections may have been renamed since.
        pair, before = selection.batch.runs[0].documents, selection.batch.mark["options"]
        a, b = (listings(page.corpus, [id_])[0].collection for id_ in pair)
        if distance := before.get("distance"):
            before = before | {"method": f"dtw-merge {distance}"}
        # A corpus may be a stranger's, so no model is loaded unless the user names it.
        before = {name: before[name] for name in before if name not in ("model", "vectors")}
    fields = [
        Field("a", tr("Collection A"), a, names),
        Field("collections", tr("Collection B"), b, names),
        *(replace(field, value=before.get(field.name, "")) for field in option_fields()),
    ]

    def read(values: Values) -> tuple[tuple[str, str], AlignOptions]:
        return (values["a"], values["collections"]), read_options(values)

    def start(chosen: tuple[tuple[str, str], AlignOptions]) -> None:
        page.start_opening(
            tr("Finding partners"),
            lambda corpus, progress: plan_batch(corpus, *chosen, progress),
            PartnersScreen,
        )

    about = tr("The partners are found by name or by content, and shown before the work starts.")
    await page.shell.ask(Form(tr("Align two collections"), fields, read, about), start)

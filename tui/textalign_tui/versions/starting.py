"""The Library's ways into the Versions screen."""

from collections.abc import Sequence

from textalign.errors import TextAlignError
from textalign.model.runs import AlignmentRun
from textalign.operations.browsing import distinct_labels, listings, load_document
from textalign.operations.options import AlignOptions
from textalign.operations.versions.choosing import align_versions, versions_around, versions_of
from textalign.wording import tr
from textalign_tui.alignment import dialog
from textalign_tui.dialogs.form import Field, Form, Values
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection
from textalign_tui.versions.screen import VersionsScreen


async def ask_align(page: Page, selection: Selection) -> None:
    """Two documents make an alignment. Of more, each is aligned with the pivot."""
    if len(ids := selection.documents) < 3:
        await dialog.ask_align(page, selection)
        return
    page.corpus.require_writable()
    labels = distinct_labels(page.corpus, listings(page.corpus, ids))
    pivot = Field("pivot", tr("Original (A)"), choices={str(id_): labels[id_] for id_ in ids})

    def read(values: Values) -> tuple[Sequence[int], AlignOptions]:
        return list(dict.fromkeys([int(values["pivot"]), *ids])), dialog.read_options(values)

    def start(chosen: tuple[Sequence[int], AlignOptions]) -> None:
        documents = [load_document(page.corpus, id_) for id_ in chosen[0]]
        page.start_opening(
            tr("Aligning"),
            lambda corpus, progress: align_versions(corpus, documents, chosen[1], progress),
            lambda versions: VersionsScreen(page.corpus, versions, page.shell.reviewer),
        )

    title = tr("Align {n:,} versions to one original", n=len(ids) - 1)
    await page.shell.ask(Form(title, [pivot, *dialog.option_fields("a_range")], read), start)


async def open_versions(page: Page, selection: Selection) -> None:
    if isinstance(selection.run, AlignmentRun):
        versions = versions_around(page.corpus, selection.run)
    elif selection.run or selection.batch or not selection.documents:
        raise TextAlignError(tr("Put the cursor on an original, or on one of its alignments."))
    else:
        versions = versions_of(page.corpus, selection.documents[0])
        if len(versions) == 1:  # The document may be a translation, and not the original.
            versions = versions_around(page.corpus, versions[0].run)
    run_id = selection.run.id if selection.run else None
    await page.app.push_screen(VersionsScreen(page.corpus, versions, page.shell.reviewer, run_id))

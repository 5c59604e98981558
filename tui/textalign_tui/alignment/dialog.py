"""The dialog that starts an alignment."""

from textalign.model.documents import Document
from textalign.operations.aligning import align_documents
from textalign.operations.options import DISTANCES, METHODS, AlignOptions
from textalign.wording import tr
from textalign_tui.alignment.screen import AlignmentScreen
from textalign_tui.dialogs.fields import (
    model_fields,
    pair_fields,
    read_model,
    read_pair,
    split_field,
)
from textalign_tui.dialogs.form import Field, Form, Values
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection


async def ask_align(page: Page, selection: Selection) -> None:
    page.corpus.require_writable()
    dtw = {f"dtw-merge {distance}": distance for distance in (*DISTANCES, "all")}
    range_hint = tr("all; or sentences I:J, from 0")
    fields = [
        *pair_fields(page.corpus, selection.documents),
        Field(
            "method",
            tr("Method"),
            choices=[*(name for name in METHODS if name != "dtw-merge"), *dtw],
            about=tr("auto is lexical within one language, and neural across two."),
        ),
        split_field(tr("as imported")),
        Field("a_range", tr("Range of A"), hint=range_hint),
        Field("b_range", tr("Range of B"), hint=range_hint),
        *model_fields(),
    ]

    def read(values: Values) -> tuple[Document, Document, AlignOptions]:
        options = AlignOptions(
            method=values["method"].split()[0],
            distance=dtw.get(values["method"]),
            a_range=values["a_range"],
            b_range=values["b_range"],
            split=values["split"] or None,
            **read_model(values),
        )
        return *read_pair(page.corpus, values), options

    def start(chosen: tuple[Document, Document, AlignOptions]) -> None:
        page.start_opening(
            tr("Aligning"),
            lambda corpus, progress: align_documents(corpus, *chosen, progress)[-1],
            lambda run: AlignmentScreen(page.corpus, run, page.shell.reviewer),
        )

    await page.shell.ask(Form(tr("Align sentences"), fields, read), start)

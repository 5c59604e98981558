"""The dialog that starts an alignment."""

from textalign.model.documents import Document
from textalign.operations.aligning import align_documents
from textalign.operations.options import BINDINGS, DISTANCES, METHODS, AlignOptions
from textalign.wording import tr, translatable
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

_DTW = {f"dtw-merge {distance}": distance for distance in (*DISTANCES, "all")}
_BOUNDS = {
    "paragraphs": translatable("paragraphs"),
    "chapters": translatable("chapters"),
    "labels": translatable("table labels"),
}


def option_fields(*ranges: str) -> list[Field]:
    """The fields of `AlignOptions`, with those of `a_range` and `b_range` only if named."""
    labels = {"a_range": tr("Range of A"), "b_range": tr("Range of B")}
    return [
        Field(
            "method",
            tr("Method"),
            choices=[*(name for name in METHODS if name != "dtw-merge"), *_DTW],
            about=tr("auto is lexical within one language, and neural across two."),
        ),
        split_field(tr("as imported")),
        Field(
            "bind",
            tr("Keep within"),
            choices={"": tr("no bounds")} | {name: tr(_BOUNDS[name]) for name in BINDINGS},
            about=tr("Pair sentences only within the same paragraph, chapter or table labels."),
        ),
        *(Field(name, labels[name], hint=tr("all; or sentences I:J, from 0")) for name in ranges),
        *model_fields(),
    ]


def read_options(values: Values) -> AlignOptions:
    return AlignOptions(
        method=values["method"].split()[0],
        distance=_DTW.get(values["method"]),
        a_range=values.get("a_range", ""),
        b_range=values.get("b_range", ""),
        split=values["split"] or None,
        bind=values["bind"] or None,
        **read_model(values),
    )


async def ask_align(page: Page, selection: Selection) -> None:
    page.corpus.require_writable()
    fields = [*pair_fields(page.corpus, selection.documents), *option_fields("a_range", "b_range")]

    def read(values: Values) -> tuple[Document, Document, AlignOptions]:
        return *read_pair(page.corpus, values), read_options(values)

    def start(chosen: tuple[Document, Document, AlignOptions]) -> None:
        page.start_opening(
            tr("Aligning"),
            lambda corpus, progress: align_documents(corpus, *chosen, progress)[-1],
            lambda run: AlignmentScreen(page.corpus, run, page.shell.reviewer),
        )

    await page.shell.ask(Form(tr("Align sentences"), fields, read), start)

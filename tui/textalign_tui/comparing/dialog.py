"""The dialog that compares the words of two documents, and the fields that set the scoring."""

from functools import partial
from typing import Any

from textalign.model.documents import Document
from textalign.operations.browsing import labels_of
from textalign.operations.opening import Corpus
from textalign.operations.options import GAPS, ScoringOptions
from textalign.progress import Progress
from textalign.wording import tr
from textalign_tui.comparing.screen import PairScreen
from textalign_tui.dialogs.fields import model_fields, pair_fields, read_model, read_pair
from textalign_tui.dialogs.form import Field, Form, Values, number
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection


def scoring_fields() -> list[Field]:
    return [
        Field("method", tr("Method"), choices=list(GAPS)),
        *model_fields(),
        Field("gap_open", tr("Gap open"), hint=tr("the method's own")),
        Field("gap_extend", tr("Gap extend"), hint=tr("the method's own")),
    ]


def read_scoring(values: Values) -> dict[str, Any]:
    gaps = {
        name: number(values, name) if values[name] else None for name in ("gap_open", "gap_extend")
    }
    return {"method": values["method"], **read_model(values), **gaps}


async def ask_compare(page: Page, selection: Selection) -> None:
    def start(chosen: tuple[Document, Document, ScoringOptions]) -> None:
        def work(corpus: Corpus, progress: Progress) -> object:
            from textalign.operations.comparing import compare_documents

            return compare_documents(corpus, *chosen, progress)

        a, b, _ = chosen
        show = partial(PairScreen, labels_of(page.corpus, a.id, b.id), (a.text, b.text))
        page.start_opening(tr("Aligning words"), work, show)

    form = Form(
        tr("Compare words"),
        [*pair_fields(page.corpus, selection.documents), *scoring_fields()],
        lambda values: (*read_pair(page.corpus, values), ScoringOptions(**read_scoring(values))),
    )
    await page.shell.ask(form, start)

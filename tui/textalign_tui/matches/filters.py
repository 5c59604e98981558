"""The filter of a scan's lists, as a dialog's values and as the view that they make."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from textalign.model.documents import Listing
from textalign.operations.options import conditions
from textalign.operations.ranking import View
from textalign.wording import tr, translatable
from textalign_tui.dialogs.form import Field, Form, Values
from textalign_tui.matches.limits import NO_LIMITS, limit_fields, read_limits
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page

NO_FILTER: Values = {"copies": "show", "different": "", "where": ""} | NO_LIMITS
FILTER = Shortcut(
    "f",
    "filter",
    translatable("Filter by near-copies, metadata, length and chance"),
    translatable("filter"),
    minor=True,
)


def view_of(values: Values, **more: Any) -> View:
    top, min_words, max_expected = read_limits(values)
    return View(
        copies=values["copies"],
        where=conditions(values["where"]),
        different=(values["different"],) if values["different"] else (),
        top=top,
        min_words=min_words,
        max_expected=max_expected,
        **more,
    )


async def ask_filter(
    page: Page,
    documents: Iterable[Listing],
    values: Values,
    then: Callable[[Values], object],
    *,
    more: Sequence[Field] = (),
    can_fold: bool = False,
) -> None:
    """`more` fields come first."""
    names = sorted({name for listing in documents for name in listing.metadata})
    copies = {"show": tr("show"), "hide": tr("hide")} | ({"fold": tr("fold")} if can_fold else {})
    different = {"": tr("any")} | {name: name for name in names}
    fields = [
        *more,
        Field("copies", tr("Near-copies"), values["copies"], copies),
        Field("different", tr("Different"), values["different"], different),
        Field("where", tr("Where"), values["where"], hint=tr("artist=name; book=title")),
        *limit_fields(values),
    ]

    def read(typed: Values) -> Values:
        view_of(typed)
        return typed

    text = tr("This filters the pairs that the scan kept. A scan with the filter keeps more.")
    await page.shell.ask(Form(tr("Filter"), fields, read, text=text), then)

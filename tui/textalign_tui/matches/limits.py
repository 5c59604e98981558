"""The fields that say where a list of matches ends, in the scan dialog and in the filter."""

from textalign.wording import tr
from textalign_tui.dialogs.form import Field, Values, number

NO_LIMITS = {"top": "", "min_words": "", "max_expected": ""}


def limit_fields(values: Values = NO_LIMITS) -> list[Field]:
    return [
        Field("top", tr("Top"), values["top"], hint=tr("so many, even if chance could give them")),
        Field(
            "min_words",
            tr("Least words"),
            values["min_words"],
            hint=tr("pairs of related words in a passage"),
        ),
        Field(
            "max_expected",
            tr("Most chance"),
            values["max_expected"],
            hint=tr("how many such matches chance may give: 1"),
        ),
    ]


def read_limits(values: Values) -> tuple[int | None, int, float | None]:
    """The top, the least words and the greatest expected count. An empty field sets no limit."""
    return (
        int(number(values, "top", 1, 10**6)) if values["top"] else None,
        int(number(values, "min_words", 1, 10**6)) if values["min_words"] else 1,
        number(values, "max_expected") if values["max_expected"] else None,
    )

"""How a concordance is filtered, sorted and counted on the screen."""

from typing import NamedTuple

from textalign.model.concordance import Count, Order
from textalign.operations.concordance.results import Concordance
from textalign.operations.options import conditions
from textalign.progress import Progress


class View(NamedTuple):
    field: str
    """What the hits are counted by."""
    order: Order = "text"
    is_grouped: bool = False
    """Whether the hits of each value of the field stand together."""
    near: str = ""
    where: str = ""
    """As typed: `artist=name; year=1921`."""
    value: str | None = None
    """The value of the field whose hits alone are listed. The counts still show all values."""

    @property
    def is_filtered(self) -> bool:
        return bool(self.near or self.where) or self.value is not None


class Arranged(NamedTuple):
    view: View
    found: Concordance
    """All the hits of the search."""
    shown: Concordance
    counts: list[Count]


def arrange(found: Concordance, view: View, progress: Progress) -> Arranged:
    shown = found.where(conditions(view.where))
    if view.near:
        shown = shown.near(view.near, progress)
    counts = shown.counts(view.field)
    if view.value is not None:
        shown = shown.where([(view.field, view.value)])
    shown = shown.sorted_by(view.order)
    return Arranged(view, found, shown.grouped_by(view.field) if view.is_grouped else shown, counts)

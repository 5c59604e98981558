"""The list of hits, with the keyword in one column, and the list of counts."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from textalign.model.concordance import Count
from textalign.model.spans import Span
from textalign.operations.concordance.results import Concordance
from textalign.wording import tr, translatable
from textalign_tui.concordance.lines import count_cells, place_of
from textalign_tui.widgets.clipping import flat, head, tail
from textalign_tui.widgets.line_view import Line, fit, fit_apart, fit_right
from textalign_tui.widgets.lists import VirtualList

_ROOM_FOR_PLACE = 110
"""A narrower parallel concordance gives all its room to the two texts."""


class HitList(VirtualList):
    def __init__(self, found: Concordance) -> None:
        super().__init__(self._hit, empty=translatable("Nothing was found."))
        self.found = found
        self.marked: list[int] = []
        """The ids of the documents that are marked for collation."""

    def show(self, found: Concordance) -> None:
        self.found, self.cursor = found, 0
        self.set_count(len(found))

    def _hit(self, hit: int, width: int) -> Line:
        found, translation = self.found, self.found.translation(hit)
        is_marked = found.document(hit).id in self.marked
        line = [Segment("*" if is_marked else " ", self.colour("key"))]
        width -= 1
        if not translation or width >= _ROOM_FOR_PLACE:
            room = min(width * 3 // (18 if translation else 10), 36)
            near = range(max(hit - 1, 0), min(hit + 2, len(found)))
            places = fit_apart([place_of(found, other) for other in near], room - 1)
            line.append(Segment(places[near.index(hit)] + " ", self.colour("dim")))
            width -= room
        span = found.occurrence(hit, 0).span
        if not translation:
            return line + self._in_context(found.text(hit), span, width)
        line += self._in_context(found.text(hit), span, width // 2 - 1)
        line.append(Segment(" │ ", self.colour("rule")))
        if translation.rendering:
            return line + self._in_context(translation.text, translation.rendering, width // 2 - 2)
        text = flat(translation.text[:width]) or tr("(no translation)")
        return [*line, Segment(fit(text, width // 2 - 2), self.colour("dim"))]

    def _in_context(self, text: str, span: Span, width: int) -> Line:
        """Exactly `width` cells, in which every hit starts in the same column."""
        room = width * 2 // 5
        left = tail(text[max(0, span.start - room) : span.start], room)
        match = head(text[span.start : min(span.end, span.start + width)], width - room)
        rest = width - room - cell_len(match)
        right = head(text[span.end : span.end + rest], rest)
        keyword = Segment(match, self.colour("mark") + Style(bold=True))
        return [Segment(left), keyword, Segment(right + " " * (rest - cell_len(right)))]


class CountList(VirtualList):
    _FIGURES = (8, 7, 9)
    """The widths of the hits, the texts and the rate."""

    def __init__(self) -> None:
        super().__init__(self._count, header=self._heads)
        self.counts: Sequence[Count] = ()
        self._field = ""
        self._chosen: str | None = None

    def show(self, field: str, counts: Sequence[Count], chosen: str | None) -> None:
        if field != self._field:
            self.cursor = 0
        self._field, self.counts, self._chosen = field, counts, chosen
        self.set_count(len(counts))

    def _cells(self, cells: Sequence[str], width: int) -> str:
        figures = "".join(map(fit_right, cells[1:], self._FIGURES[: 2 if width < 36 else 3]))
        return fit(cells[0], width - cell_len(figures)) + figures

    def _heads(self, width: int) -> str:
        heads = [self._field, tr("hits"), tr("texts"), tr("/10,000")]
        return self._cells(heads[: len(count_cells(self.counts[0]))], width)

    def _count(self, index: int, width: int) -> Line:
        cells = count_cells(count := self.counts[index])
        if count.value != self._chosen:
            return [Segment(self._cells(cells, width))]
        return [Segment(self._cells([f"✓ {cells[0]}", *cells[1:]], width), self.colour("key"))]

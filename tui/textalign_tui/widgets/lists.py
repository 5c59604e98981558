"""A list of any length with a cursor, one line an item."""

from collections.abc import Callable, Iterator

from rich.segment import Segment
from textual import events
from textual.message import Message

from textalign.model.spans import Span
from textalign_tui.widgets.sheet import Line, Sheet, fit
from textalign_tui.wrap import wrap


class VirtualList(Sheet, can_focus=True):
    """Asks `line(index, width)` only for the items on view."""

    class Moved(Message):
        """The cursor has moved, or the items have changed."""

    class Chosen(Message):
        """The item under the cursor was double-clicked."""

    def __init__(
        self,
        line: Callable[[int, int], Line],
        *,
        header: Callable[[int], str] | None = None,
        empty: str = "",
        title: str = "",
        id: str | None = None,
    ) -> None:
        super().__init__(id=id)
        self._line, self._header = line, header
        self.empty = empty
        self.border_title = title
        self.count = self.cursor = self._top = 0

    def set_count(self, count: int) -> None:
        self.count = count
        self.go(self.cursor)

    def go(self, index: int) -> None:
        self.cursor = max(0, min(index, self.count - 1))
        self.redraw()
        self.post_message(self.Moved())

    def step(self, items: int) -> None:
        self.go(self.cursor + items)

    def wheel(self, lines: int) -> None:
        self.step(lines)

    def draw(self, width: int, height: int) -> Iterator[Line]:
        if not self.count:
            for span in wrap(self.empty, Span(0, len(self.empty)), width - 2):
                yield [Segment(" " + fit(span.of(self.empty), width - 1), self.ink("dim"))]
            return
        if self._header:
            yield [Segment(" " + self._header(width - 1), self.ink("dim"))]
            height -= 1
        margin = min(2, (height - 1) // 2)
        top = min(max(self._top, self.cursor + margin + 1 - height), self.cursor - margin)
        self._top = max(0, min(top, self.count - height))
        for index in range(self._top, min(self._top + height, self.count)):
            line = self._line(index, width - 1)
            if index != self.cursor:
                yield [Segment(" "), *line]
            elif self.has_focus:
                yield self.paper([Segment(">"), *line], "cursor")
            else:
                yield self.paper([Segment(" "), *line], "stripe")

    def on_focus(self) -> None:
        self.go(self.cursor)

    def on_blur(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if event.chain > 1:
            self.post_message(self.Chosen())
        elif (offset := event.get_content_offset(self)) and offset.y >= bool(self._header):
            self.go(self._top + offset.y - bool(self._header))

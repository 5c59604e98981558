"""A list of any length with a cursor, one line an item."""

from collections.abc import Callable, Iterator

from rich.segment import Segment
from textual import events
from textual.message import Message

from textalign.wording import tr
from textalign_tui.widgets.line_view import Line, LineView, fit
from textalign_tui.widgets.wrap import wrapped


class VirtualList(LineView, can_focus=True):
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
        """`empty` is shown when there are no items. It and `title` are `translatable`."""
        super().__init__(id=id)
        self._line, self._header = line, header
        self.empty = empty
        self._title = title
        self.translate()
        self.count = self.cursor = self.top = 0

    def translate(self) -> None:
        if self._title:
            self.border_title = tr(self._title)
        self.redraw()

    def set_count(self, count: int) -> None:
        self.count = count
        self.go(self.cursor)

    def go(self, index: int) -> None:
        self.cursor = max(0, min(index, self.count - 1))
        self.redraw()
        self.post_message(self.Moved())

    def step(self, items: int) -> None:
        self.go(self.cursor + items)

    def scroll_lines(self, lines: int) -> None:
        self.step(lines)

    def draw(self, width: int, height: int) -> Iterator[Line]:
        if not self.count:
            for words in wrapped(tr(self.empty), width - 2):
                yield [Segment(" " + fit(words, width - 1), self.colour("dim"))]
            return
        if self._header:
            yield [Segment(" " + self._header(width - 1), self.colour("dim"))]
            height -= 1
        margin = min(2, (height - 1) // 2)
        top = min(max(self.top, self.cursor + margin + 1 - height), self.cursor - margin)
        self.top = max(0, min(top, self.count - height))
        for index in range(self.top, min(self.top + height, self.count)):
            line = self._line(index, width - 1)
            if index != self.cursor:
                yield [Segment(" "), *line]
            elif self.has_focus:
                yield self.highlighted([Segment(">"), *line], "cursor")
            else:
                yield self.highlighted([Segment(" "), *line], "stripe")

    def on_focus(self) -> None:
        self.go(self.cursor)

    def on_blur(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if not (
            offset and bool(self._header) <= offset.y < self.count - self.top + bool(self._header)
        ):
            return
        if event.chain > 1:
            self.post_message(self.Chosen())
        else:
            self.go(self.top + offset.y - bool(self._header))

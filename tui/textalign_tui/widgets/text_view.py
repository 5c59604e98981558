"""Wrapped text with marks: previews, passages and messages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from rich.cells import set_cell_size
from textual import events
from textual.content import Content
from textual.message import Message

from textalign.model.spans import Span
from textalign_tui.widgets.line_view import Line, LineView, fit_apart, marked
from textalign_tui.widgets.wrap import wrap


class TextView(LineView):
    """Shows a text from its start or, given a `focus`, from a little before that offset."""

    @dataclass
    class Pointed(Message):
        """The character at this offset of the text was clicked."""

        offset: int

    text = ""
    _on_view: Sequence[Span] = ()
    _marks: Sequence[tuple[Span, str]] = ()
    _focus = _scrolled = 0

    def show(self, text: str, marks: Sequence[tuple[Span, str]] = (), focus: int = 0) -> None:
        """Each mark is a span and the name of a colour."""
        self.text, self._marks, self._focus, self._scrolled = text, marks, focus, 0
        self.redraw()

    def scroll_lines(self, lines: int) -> None:
        self._scrolled += lines
        self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Line]:
        # Wrapping starts near the focus, so that a whole book costs no more than a song.
        reach = max(0, self._focus - width * (height - min(self._scrolled, 0)))
        start = self.text.rfind("\n", max(0, reach - 2000), reach) + 1 or reach
        before, lines = [], wrap(self.text, Span(start, len(self.text)), width)
        for line in lines:
            before.append(line)
            if line.end > self._focus:
                break
        shown = before + list(islice(lines, height + max(self._scrolled, 0)))
        home = max(0, len(before) - 1 - height // 4)
        top = max(0, min(home + self._scrolled, len(shown) - height))
        if self._scrolled:
            self._scrolled = top - home
        marks = [(span, self.colour(name)) for span, name in self._marks]
        self._on_view = shown[top : top + height]
        for line in self._on_view:
            yield marked(self.text, line, marks, width)

    def on_click(self, event: events.Click) -> None:
        if (place := event.get_content_offset(self)) and place.y < len(self._on_view):
            line = self._on_view[place.y]
            before = set_cell_size(line.of(self.text), place.x).rstrip(" ")
            self.post_message(self.Pointed(max(min(line.start + len(before), line.end - 1), 0)))


def name_panes(panes: Sequence[TextView], names: Sequence[str]) -> None:
    """Title panes that share the terminal's width. A border would cut two editions alike."""
    room = panes[0].app.size.width // len(panes) - 6
    for pane, name in zip(panes, fit_apart(names, room), strict=True):
        pane.border_title = Content(name.rstrip())

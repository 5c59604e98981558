"""Sentences in a dialog, as tall as they need to be."""

from typing import Self

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from textalign_tui.printable import printable
from textalign_tui.widgets.wrap import wrapped


class Paragraph(Widget):
    """Textual's `Static` breaks lines only at spaces, which leaves Japanese lines half empty."""

    DEFAULT_CSS = "Paragraph { height: auto; }"

    def __init__(self, text: str = "", *, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self._text = printable(text)

    def update(self, text: str) -> Self:
        self._text = printable(text)
        return self.refresh(layout=True)

    def lines(self, width: int) -> list[Content]:
        return [Content(line) for line in wrapped(self._text, width)]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines(width))

    def render(self) -> Content:
        return Content("\n").join(self.lines(self.content_size.width))

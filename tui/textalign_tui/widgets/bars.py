"""The lines at the top and bottom of every screen."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from textalign.wording import tr
from textalign_tui.widgets.line_view import Line, LineView, fit
from textalign_tui.widgets.wrap import wrapped


class TitleBar(LineView):
    """A title on the left and figures on the right. The title is cut if both do not fit."""

    _title = _figures = ""

    def show(self, title: str, figures: str = "") -> None:
        if (title, figures) != (self._title, self._figures):
            self._title, self._figures = title, figures
            self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Line]:
        room = max(width - cell_len(self._figures) - 3, 10)
        title = Segment(" " + fit(self._title, room), Style(bold=True))
        yield [title, Segment(" " + fit(self._figures, width - room - 2))]


class StatusBar(LineView):
    """The last message, in full, and below it the running job."""

    _message, _is_error, _progress = "", False, ""

    def say(self, message: str, *, error: bool = False) -> None:
        if (message, error) != (self._message, self._is_error):
            self._message, self._is_error = message, error
            self._changed()

    def show_progress(self, progress: str) -> None:
        if progress != self._progress:
            self._progress = progress
            self._changed()

    def on_resize(self) -> None:
        self._changed()

    def _changed(self) -> None:
        height = max(1, len(self._message_lines(self.size.width)) + bool(self._progress))
        if height != self.size.height:
            self.styles.height = height
        self.redraw()

    def _message_lines(self, width: int) -> list[str]:
        text = ("! " if self._is_error else "") + self._message[:2000]
        return wrapped(text, width - 2)[:6] if text and width > 4 else []

    def draw(self, width: int, height: int) -> Iterator[Line]:
        for line in self._message_lines(width):
            colour = self.colour("bad" if self._is_error else "accent")
            yield [Segment(" " + fit(line, width - 1), colour)]
        if self._progress:
            hint = f" {tr('Esc cancels')} "
            progress = Segment(
                " " + fit(self._progress, width - cell_len(hint) - 1), self.colour("warn")
            )
            yield [progress, Segment(hint, self.colour("dim"))]

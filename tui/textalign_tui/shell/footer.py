"""The line of keys at the bottom of a page."""

from collections.abc import Callable, Iterator, Sequence

from rich.cells import cell_len
from rich.segment import Segment
from textual import events

from textalign.wording import tr
from textalign_tui.shell.keys import Shortcut
from textalign_tui.widgets.line_view import Line, LineView

_KEY_NAMES = {"escape": "esc"}


def _width(shortcut: Shortcut) -> int:
    return cell_len(f" {_name(shortcut)} {tr(shortcut.footer)} ")


def _name(shortcut: Shortcut) -> str:
    return _KEY_NAMES.get(shortcut.first_key, shortcut.first_key)


def _rank(shortcut: Shortcut) -> tuple[bool, ...]:
    """Which shortcuts get their room first: help and the way back before all."""
    return shortcut.action not in ("help", "back"), not shortcut.urgent, shortcut.minor


class KeyFooter(LineView):
    """Shows as many of the shortcuts as fit. Textual's own footer cannot leave any out."""

    def __init__(self, offered: Callable[[], Sequence[Shortcut]]) -> None:
        super().__init__()
        self._offered = offered
        self._listed: Sequence[Shortcut] = ()
        self._shown: list[Shortcut] = []

    def update(self) -> None:
        """Redraw if the page now offers other shortcuts."""
        if self._offered() != self._listed:
            self.redraw()

    def draw(self, width: int, height: int) -> Iterator[Line]:
        listed = self._listed = self._offered()
        fitting = set()
        for shortcut in sorted(listed, key=_rank):
            if _width(shortcut) <= width:
                fitting.add(shortcut)
                width -= _width(shortcut)
        self._shown = [shortcut for shortcut in listed if shortcut in fitting]
        line = []
        for shortcut in self._shown:
            line += [
                Segment(f" {_name(shortcut)} ", self.colour("key")),
                Segment(f"{tr(shortcut.footer)} "),
            ]
        yield line

    def on_click(self, event: events.Click) -> None:
        right = 0
        for shortcut in self._shown:
            right += _width(shortcut)
            if event.x < right:
                self.app.call_later(self.app.run_action, shortcut.action, self.screen)
                return

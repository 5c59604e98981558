"""Two texts side by side, each scrolled to its marked passage."""

from collections.abc import Sequence

from textual.containers import Horizontal

from textalign.model.spans import Span
from textalign_tui.widgets.text_view import TextView, name_panes


class PassagePanes(Horizontal):
    DEFAULT_CSS = "PassagePanes { height: 45%; }"

    def __init__(self) -> None:
        self._panes = TextView(classes="pane"), TextView(classes="pane")
        super().__init__(*self._panes)

    def show(self, sides: Sequence[tuple[str, str, Span]]) -> None:
        """Each side is a name, a text and the passage in it."""
        name_panes(self._panes, [name for name, _, _ in sides])
        for pane, (_, text, span) in zip(self._panes, sides, strict=True):
            pane.show(text, [(span, "mark")], span.start)

"""The whole book in one narrow strip: where the cursor is, how doubtful, and how judged."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from rich.segment import Segment
from textual import events

from textalign_tui.alignment.cursor import RowCursor
from textalign_tui.alignment.table import RowTable
from textalign_tui.widgets.line_view import Line, LineView

_SHADES = ((0.25, "█", "bad"), (0.12, "▓", "warn"), (0.04, "▒", "warn"), (0, "░", "dim"))


class Minimap(LineView):
    DEFAULT_CSS = "Minimap { max-width: 3; }"

    def __init__(self, cursor: RowCursor) -> None:
        super().__init__()
        self.attach(cursor)

    def attach(self, cursor: RowCursor) -> None:
        self._bench, self._cursor = cursor.review, cursor

    def _edges(self) -> list[int]:
        rows = len(self._bench.rows)
        lines = min(self.size.height, rows)
        return [line * rows // lines for line in range(lines + 1)] if lines else []

    def draw(self, width: int, height: int) -> Iterator[Line]:
        overview = self._bench.overview
        open_, wrong = overview.having(None), overview.having("wrong")
        doubt = np.fmax(1 - overview.confidence, 0)
        for start, stop in pairwise(self._edges()):
            mean = doubt[start:stop].sum() / (stop - start)
            shade, colour = next(
                (shade, colour) for least, shade, colour in _SHADES if mean >= least
            )
            left = np.count_nonzero(open_[start:stop])
            if wrong[start:stop].any():
                state = Segment("✗", self.colour("bad"))
            else:
                state = Segment(
                    " " if left == stop - start else "∙" if left else "✓", self.colour("good")
                )
            here = "▸" if start <= self._cursor.position < stop else " "
            yield [Segment(here), Segment(shade, self.colour(colour)), state]

    def on_click(self, event: events.Click) -> None:
        if event.y < len(edges := self._edges()) - 1:
            self.post_message(RowTable.Pointed(edges[event.y]))

"""The whole book in one narrow strip: where the cursor is, how doubtful, and how judged."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from rich.segment import Segment
from textual import events

from textalign.review.workbench import Workbench
from textalign_tui.widgets.columns import Columns
from textalign_tui.widgets.sheet import Line, Sheet

_SHADES = ((0.25, "█", "bad"), (0.12, "▓", "warn"), (0.04, "▒", "warn"), (0, "░", "dim"))


class BookStrip(Sheet):
    DEFAULT_CSS = "BookStrip { max-width: 3; }"

    def __init__(self, bench: Workbench, columns: Columns) -> None:
        super().__init__()
        self._bench, self._columns = bench, columns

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
            shade, ink = next((shade, ink) for least, shade, ink in _SHADES if mean >= least)
            left = np.count_nonzero(open_[start:stop])
            if wrong[start:stop].any():
                state = Segment("✗", self.ink("bad"))
            else:
                state = Segment(
                    " " if left == stop - start else "∙" if left else "✓", self.ink("good")
                )
            here = "▸" if start <= self._columns.cursor < stop else " "
            yield [Segment(here), Segment(shade, self.ink(ink)), state]

    def on_click(self, event: events.Click) -> None:
        if event.y < len(edges := self._edges()) - 1:
            self.post_message(Columns.Pointed(edges[event.y]))

"""The base of the widgets that draw only the lines on view, however long their content."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import groupby, pairwise, zip_longest

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from textalign.model.spans import Span
from textalign.model.verdicts import Judgement
from textalign_tui.printable import one_line
from textalign_tui.widgets.colours import style_named

Line = list[Segment]
Mark = tuple[Span, Style]

VERDICT_SIGNS = {None: " ", "correct": "✓", "coarse": "~", "wrong": "✗", "unsure": "?"}
VERDICT_COLOURS = {
    None: "dim",
    "correct": "good",
    "coarse": "good",
    "wrong": "bad",
    "unsure": "warn",
}


def fit(text: str, width: int) -> str:
    """Users' text on one line of exactly `width` cells."""
    text = one_line(text[: width * 4 + 1])
    if cell_len(text) > width > 2:
        text = set_cell_size(text, width - 2) + ".."
    return set_cell_size(text, max(width, 0))


def fit_apart(names: Sequence[str], width: int) -> list[str]:
    """As `fit` for each name, but never cut where it differs from the one before or after."""
    return [
        _fit_among(name, tuple(names[max(at - 1, 0) : at + 2]), width)
        for at, name in enumerate(names)
    ]


@lru_cache(1024)
def _fit_among(name: str, neighbours: tuple[str, ...], width: int) -> str:
    if cell_len(name) <= width:
        return fit(name, width)
    room = len(set_cell_size(name, max(width - 2, 0)).rstrip())
    differences = {
        next((at for at, (x, y) in enumerate(zip_longest(name, other)) if x != y), 0)
        for other in neighbours
        if other != name
    }
    if all(at < room - 1 for at in differences):
        return fit(name, width)
    # Keep the start and what surrounds each difference, as much of them as will fit.
    for reach in range(width, 0, -1):
        kept = {
            *range(reach),
            *(i for at in differences for i in range(at - reach // 2, at + reach)),
        }
        runs = groupby(range(len(name)), kept.__contains__)
        parts = [(keep, "".join(name[at] for at in run)) for keep, run in runs]
        short = "".join(part if keep or cell_len(part) <= 2 else ".." for keep, part in parts)
        if cell_len(short) <= width:
            return fit(short, width)
    return fit(name[min(*differences, len(name) - 1) :], width)


def fit_right(text: str, width: int) -> str:
    """As `fit`, but against the right edge: for figures and their headers."""
    return fit(" " * (width - cell_len(text)) + text, width)


def fraction(value: float | None) -> str:
    """`.91`: three cells for a figure between 0 and 1."""
    return "   " if value is None else f"{max(value, 0):.2f}".lstrip("0")[:3]


def marked(text: str, span: Span, marks: Iterable[Mark], width: int) -> Line:
    """One wrapped line of a text, with the marks that fall on it, padded to `width`."""
    here = [(at, style) for at, style in marks if at.start < span.end and span.start < at.end]
    cuts = {*span, *(edge for at, _ in here for edge in at if span.start < edge < span.end)}
    line = [
        Segment(
            one_line(text[start:end]),
            Style.combine([Style(), *(style for at, style in here if at.start <= start < at.end)]),
        )
        for start, end in pairwise(sorted(cuts))
    ]
    return Segment.adjust_line_length(line, width)


class LineView(Widget):
    """A subclass gives `draw`, and calls `redraw` when its content changes.

    Lines are made of segments, so users' text is never parsed as markup.
    """

    ALLOW_SELECT = False

    _lines: list[Strip] | None = None

    def draw(self, width: int, height: int) -> Iterable[Line]:
        """The lines on view, from the top."""
        raise NotImplementedError

    def scroll_lines(self, lines: int) -> None:
        """Move down, or up if negative. The mouse wheel and a page's keys call this."""

    def translate(self) -> None:
        """Show the words afresh, after the language has changed."""
        self.redraw()

    def redraw(self) -> None:
        self._lines = None
        self.refresh()

    @cached_property
    def _colours(self) -> dict[str, Style]:
        return {}

    def colour(self, name: str) -> Style:
        """One of the colours that `widgets.colours` names."""
        if name not in self._colours:
            self._colours[name] = style_named(name, self)
        return self._colours[name]

    def highlighted(self, line: Sequence[Segment], name: str) -> Line:
        """The line across the whole width, on a named background."""
        padded = Segment.adjust_line_length(list(line), self.size.width)
        return list(Segment.apply_style(padded, self.colour(name)))

    def verdict_sign(self, judgement: Judgement) -> Segment:
        """Two cells: the verdict, then `*` for a note or `b` for bulk."""
        extra = "*" if judgement.note else "b" if judgement.basis == "bulk" else " "
        return Segment(
            VERDICT_SIGNS[judgement.verdict] + extra,
            self.colour(VERDICT_COLOURS[judgement.verdict]),
        )

    def render_line(self, y: int) -> Strip:
        width, base = self.size.width, self.rich_style
        if self._lines is None:
            self._lines = [
                Strip(line).adjust_cell_length(width).apply_style(base).simplify()
                for line in self.draw(*self.size)
            ]
        return self._lines[y] if y < len(self._lines) else Strip.blank(width, base)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._colours.clear()
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_lines(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_lines(-1)

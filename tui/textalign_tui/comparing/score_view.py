"""The widget that shows a collation as a score. It lays out only the part that is on view."""

from collections.abc import Iterator
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style

from textalign.model.collation import Change, Collation
from textalign_tui.comparing.score import RULE, Stack, padding, signs, systems
from textalign_tui.widgets.line_view import Line, LineView

_SECTION = 400
"""Columns that are laid out together."""
_LOOKS = {
    "changed": ("warn", Style(bold=True)),
    "added": ("good", Style(bold=True, underline=True)),
    "dropped": ("bad", Style(bold=True, strike=True)),
}


def reading_style(view: LineView, collation: Collation, column: int, witness: int) -> Style:
    """How a reading looks. The first witness's shows what the others did to it."""
    place = collation.columns[column]
    change: Change = place.change(witness) if witness else place.kind
    if change == "same":
        return Style()
    colour, emphasis = _LOOKS[change]
    # Words that another witness also has are not struck out.
    is_shared = not witness and place.groups.count(0) > 1
    return Style() if is_shared else view.colour(colour) + emphasis


class ScoreView(LineView, can_focus=True):
    def __init__(self, collation: Collation) -> None:
        super().__init__()
        self.show(collation)

    def show(self, collation: Collation) -> None:
        self._collation = collation
        self._height = len(collation.witnesses) + 1
        """The lines of a system: one for each witness, and one of signs."""
        self._digits = len(str(collation.witnesses[0].text.count("\n") + 1))
        self._margin = self._digits + 1 + len(collation.witnesses[-1].siglum)
        self._sections = range(0, len(collation.columns), _SECTION)
        self._laid_out = lru_cache(maxsize=8)(self._lay_out)
        self._section = self._top = 0
        self._column: int | None = None
        self._follow = self.is_scrolled = False
        self.redraw()

    def point_at(self, column: int) -> None:
        """Put the cursor on a column, and bring that into view."""
        self._column, self._follow, self.is_scrolled = column, True, False
        self.redraw()

    def columns_on_view(self) -> range:
        shown = [system for system, _ in self._rows(self.size.height)]
        return range(shown[0][0].column, shown[-1][-1].column + 1) if shown else range(0)

    def scroll_lines(self, lines: int) -> None:
        if abs(lines) > len(self._collation.columns) * self._height + self.size.height:
            self._section = 0 if lines < 0 else len(self._sections) - 1
        self._top += lines
        self._follow, self.is_scrolled = False, True
        self.redraw()

    def on_resize(self) -> None:
        self._follow = self._column is not None

    def _lay_out(self, section: int, width: int) -> list[list[Stack]]:
        columns = range(len(self._collation.columns))[self._sections[section] :][:_SECTION]
        return list(systems(self._collation, columns, width - self._margin))

    def _systems(self, section: int) -> list[list[Stack]]:
        return self._laid_out(section, self.size.width)

    def _settle(self) -> None:
        """Bring `_top` within its section."""
        while self._top < 0 and self._section:
            self._section -= 1
            self._top += len(self._systems(self._section)) * self._height
        while self._top >= (lines := len(self._systems(self._section)) * self._height):
            if self._section + 1 == len(self._sections):
                self._top = lines - 1
            else:
                self._section, self._top = self._section + 1, self._top - lines
        self._top = max(self._top, 0)

    def _rows(self, height: int) -> list[tuple[list[Stack], int]]:
        """The lines on view, each as a system and a line of it."""
        self._settle()
        rows: list[tuple[list[Stack], int]] = []
        for section in range(self._section, len(self._sections)):
            rows += [(s, line) for s in self._systems(section) for line in range(self._height)]
            if len(rows) >= self._top + height:
                break
        return rows[self._top : self._top + height]

    def _reveal(self, column: int, height: int) -> None:
        def holds(system: list[Stack]) -> bool:
            return system[0].column <= column <= system[-1].column

        if sum(holds(system) for system, _ in self._rows(height)) < self._height:
            self._section = column // _SECTION
            first = next(
                k for k, system in enumerate(self._systems(self._section)) if holds(system)
            )
            self._top = (first - height // self._height // 3) * self._height

    def draw(self, width: int, height: int) -> Iterator[Line]:
        if self._follow and self._column is not None:
            self._reveal(self._column, height)
        self._follow = False
        # The last screen is a full one.
        spare = height - len(self._rows(height))
        self._top -= spare
        for system, line in self._rows(height):
            yield self._signs(system) if line + 1 == self._height else self._words(system, line)

    def _words(self, system: list[Stack], witness: int) -> Line:
        collation, dim = self._collation, self.colour("dim")
        number = "" if witness else collation.line(system[0].column)
        siglum = collation.witnesses[witness].siglum.ljust(self._margin - self._digits - 1)
        line = [Segment(f"{number:>{self._digits}} ", dim), Segment(siglum, self.colour("key"))]
        for stack in system:
            piece, style = stack.pieces[witness], Style(reverse=stack.column == self._column)
            line += [
                Segment(RULE, self.colour("rule")),
                Segment(piece.before, dim),
                Segment(
                    piece.reading, reading_style(self, collation, stack.column, witness) + style
                ),
                Segment(piece.after + padding(piece, stack.width), dim),
            ]
        return line

    def _signs(self, system: list[Stack]) -> Line:
        line = [Segment(" " * self._margin)]
        for stack in system:
            is_cursor = stack.column == self._column
            colour, _ = _LOOKS.get(self._collation.columns[stack.column].kind, ("dim", None))
            style = self.colour(colour) + Style(reverse=is_cursor)
            line += [
                Segment(">" if is_cursor else " "),
                Segment(signs(self._collation, stack), style),
            ]
        return line

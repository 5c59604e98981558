"""The pane that shows a family's members, with a cursor on one of them."""

from collections.abc import Container, Iterator, Sequence

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events

from textalign.model.collation import Collation, Witness
from textalign.model.families import Family, Member
from textalign.operations.findings.families import stack, stacked_length, witnesses_in
from textalign.operations.findings.scan import ReviewedScan
from textalign.wording import tr
from textalign_tui.findings.stacking import Words, first_agreeing, member_names, stacked
from textalign_tui.widgets.latest_task import LatestTask
from textalign_tui.widgets.line_view import VERDICT_SIGNS, Line, LineView


class MemberPane(LineView, can_focus=True):
    """The texts show at once, and move word under word when they have been collated."""

    def __init__(self, scan: ReviewedScan) -> None:
        super().__init__(classes="pane")
        self._scan, self._stacking = scan, LatestTask(self)
        self.translate()
        self._members: Sequence[Member] = ()
        self._witnesses: Sequence[Witness] = ()
        self._struck: Container[int] = ()
        self.collation: Collation | None = None
        self._cursor = self._top = 0
        """The cursor counts the members' lines, block after block."""

    def translate(self) -> None:
        self.border_title = tr("Members (Tab)")
        self.redraw()

    @property
    def place(self) -> int:
        """That of the member under the cursor."""
        return self._cursor % len(self._members)

    def show(self, family: Family, struck: Container[int]) -> None:
        witnesses = witnesses_in(self._scan, family.members, stacked_length(family))
        if witnesses != self._witnesses:
            self._witnesses, self.collation, self._cursor, self._top = witnesses, None, 0, 0
            self._stacking.run(lambda progress: stack(witnesses, progress), self._collated)
        self._members, self._struck = family.members, struck
        self.redraw()

    def _collated(self, collation: Collation | None) -> None:
        self.collation = collation
        names, blocks = self._blocks()
        count, first = len(names), first_agreeing(blocks)
        if not self._cursor and (first + 1) * (count + 1) > self.size.height + 1:
            self._cursor, self._top = first * count, first * (count + 1)
        self.redraw()

    def scroll_lines(self, lines: int) -> None:
        self._cursor = max(0, min(self._cursor + lines, len(self._lay_out()[1]) - 1))
        self.redraw()

    def _lay_out(self) -> tuple[list[str], list[list[Words]]]:
        """The members' names, and the lines of all blocks."""
        names, blocks = self._blocks()
        return names, [line for block in blocks for line in block]

    def _blocks(self) -> tuple[list[str], list[list[list[Words]]]]:
        if not self._members:
            return [], []
        names = member_names(self._scan, self._members, max(self.size.width * 2 // 5, 12))
        room = self.size.width - cell_len(names[0]) - 4
        return names, stacked(self._witnesses, self.collation, room)

    def draw(self, width: int, height: int) -> Iterator[Line]:
        names, lines = self._lay_out()
        if not (count := len(names)):
            return
        self._cursor = min(self._cursor, len(lines) - count + self.place)
        # An empty line follows each block.
        at = self._cursor + self._cursor // count
        self._top = min(max(self._top, at + 1 - height), at)
        for y in range(self._top, self._top + height):
            block, place = divmod(y, count + 1)
            if place == count or (number := block * count + place) >= len(lines):
                yield []
                continue
            is_cursor = self.has_focus and number == self._cursor
            line = [Segment(">" if is_cursor else " "), *self._line(names, place, lines[number])]
            yield self.highlighted(line, "cursor") if is_cursor else line

    def _line(self, names: Sequence[str], place: int, words: Sequence[Words]) -> Line:
        if place in self._struck:
            text = f"{names[place]}  {''.join(each.text for each in words)}"
            sign = Segment(VERDICT_SIGNS["wrong"], self.colour("bad"))
            return [sign, Segment(text, self.colour("dim") + Style(strike=True))]
        name = Segment(f" {names[place]}  ", self.colour("accent"))
        return [
            name,
            *(Segment(t, self.colour("mark") if differs else None) for t, differs in words),
        ]

    def on_focus(self) -> None:
        self.redraw()

    def on_blur(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if self._members and (offset := event.get_content_offset(self)):
            y = self._top + offset.y
            self.scroll_lines(y - y // (len(self._members) + 1) - self._cursor)

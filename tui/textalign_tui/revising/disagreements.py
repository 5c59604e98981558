"""The screen that steps through the places where reviewers disagree, to settle each."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from rich.segment import Segment
from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.model.spans import Span
from textalign.model.verdicts import Verdict
from textalign.operations.disagreements import Deciding, Disagreement, find_disagreements
from textalign.wording import tr, translatable
from textalign_tui.shell.keys import Keymap, Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection
from textalign_tui.widgets.line_view import VERDICT_SIGNS, Line, LineView, fit, marked
from textalign_tui.widgets.lists import VirtualList
from textalign_tui.widgets.wrap import wrap


class Readings(LineView):
    """Each reviewer's pairs in one disagreement, with their verdicts and the decision."""

    DEFAULT_CSS = "Readings { height: 2fr; }"

    def __init__(self, deciding: Deciding) -> None:
        super().__init__(classes="pane")
        self._deciding = deciding
        self._index = self._scrolled = 0

    def show(self, index: int) -> None:
        self._index, self._scrolled = index, 0
        self.redraw()

    def scroll_lines(self, lines: int) -> None:
        self._scrolled = max(0, self._scrolled + lines)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        lines = list(self._all_lines(width))
        self._scrolled = min(self._scrolled, max(0, len(lines) - height))
        return lines[self._scrolled :][:height]

    def _all_lines(self, width: int) -> Iterator[Line]:
        disagreement = self._deciding.disagreements[self._index]
        half = (width - 6) // 2
        for number, (name, opinions) in enumerate(disagreement.readings.items(), 1):
            yield [
                Segment(f"{number} ", self.colour("key")),
                Segment(fit(name, width - 2), self.colour("title")),
            ]
            for opinion in opinions:
                texts = [text or tr("(gap)") for text in disagreement.texts(opinion)]
                columns = [list(wrap(text, Span(0, len(text)), half)) for text in texts]
                for row in range(max(map(len, columns))):
                    line = [
                        Segment("  "),
                        Segment("  ") if row else self.verdict_sign(opinion.judgement),
                    ]
                    for text, spans in zip(texts, columns, strict=True):
                        span = spans[row] if row < len(spans) else Span(0, 0)
                        line += [*marked(text, span, [], half), Segment(" ")]
                    yield line
                if note := opinion.judgement.note:
                    yield [
                        Segment(
                            fit("    " + tr("Note: {note}", note=note), width), self.colour("dim")
                        )
                    ]
                if decided := self._deciding.decision(self._index, opinion.key).verdict:
                    shown = tr("Decided: {sign}", sign=VERDICT_SIGNS[decided])
                    yield [Segment(fit(f"    {shown}", width), self.colour("accent"))]


class DisagreementsScreen(Page):
    KEYS: ClassVar[Keymap] = {
        translatable("Decide"): [
            Shortcut(
                "1",
                "side_with(1)",
                translatable("Take the first reviewer's side"),
                translatable("first"),
            ),
            Shortcut(
                "2",
                "side_with(2)",
                translatable("Take the second reviewer's side"),
                translatable("second"),
            ),
            Shortcut("3", "side_with(3)", translatable("Take the third reviewer's side")),
            Shortcut("4", "side_with(4)", translatable("Take the fourth reviewer's side")),
            Shortcut(
                "y",
                "rule('correct')",
                translatable("Decide that it is correct"),
                translatable("correct"),
            ),
            Shortcut("c", "rule('coarse')", translatable("Decide that it is coarse")),
            Shortcut(
                "n", "rule('wrong')", translatable("Decide that it is wrong"), translatable("wrong")
            ),
            Shortcut("x", "rule(None)", translatable("Take back the decision")),
            Shortcut("u", "undo", translatable("Undo"), translatable("undo")),
            Shortcut(
                "space",
                "next_open",
                translatable("Go to the next one that is not settled"),
                translatable("next"),
            ),
            Shortcut("J", "read_on(3)", translatable("Scroll the texts down")),
            Shortcut("K", "read_on(-3)", translatable("Scroll the texts up")),
        ]
    }
    LEGEND = (
        translatable(
            "A pair is exported as it is decided here. Reviewers keep their own verdicts."
        ),
    )

    def __init__(self, deciding: Deciding) -> None:
        super().__init__()
        self._deciding = deciding
        self._list = VirtualList(self._line)
        self._readings = Readings(deciding)

    def body(self) -> ComposeResult:
        yield self._list
        yield self._readings

    def on_mount(self) -> None:
        self._list.styles.height = "1fr"
        self._list.set_count(len(self._deciding.disagreements))
        self._list.focus()
        self._go_on(-1)

    def _line(self, index: int, width: int) -> Line:
        disagreement = self._deciding.disagreements[index]
        readings = list(disagreement.readings.values())
        state = tr("settled") if self._deciding.is_settled(index) else tr("unsettled")
        colour = self._list.colour("dim" if self._deciding.is_settled(index) else "warn")
        signs = ("".join(VERDICT_SIGNS[o.judgement.verdict] for o in each[:3]) for each in readings)
        line = [Segment(fit(state, 10), colour), *(Segment(fit(each, 4)) for each in signs)]
        text = " | ".join(disagreement.texts(readings[0][0]))
        return [*line, Segment(fit(text, width - 10 - 4 * len(readings)))]

    def show_heading(self) -> None:
        count = len(self._deciding.disagreements)
        settled = sum(map(self._deciding.is_settled, range(count)))
        run = self._deciding.disagreements[self._list.cursor].run
        self.heading.show(
            tr("Disagreements  {run}", run=run.name),
            tr("{settled:,} of {count:,} settled", settled=settled, count=count),
        )

    def copied(self) -> str:
        disagreement = self._deciding.disagreements[self._list.cursor]
        first, *_ = next(iter(disagreement.readings.values()))
        return "\t".join(disagreement.texts(first))

    def on_virtual_list_moved(self) -> None:
        self._readings.show(self._list.cursor)
        self.show_heading()

    def _go_on(self, after: int) -> None:
        count = len(self._deciding.disagreements)
        order = (*range(after + 1, count), *range(after + 1))
        found = next((index for index in order if not self._deciding.is_settled(index)), None)
        self._list.go(max(after, 0) if found is None else found)
        if found is None:
            self.say(tr("All are settled."))

    def action_side_with(self, number: int) -> None:
        names = list(self._deciding.disagreements[self._list.cursor].readings)
        if number > len(names):
            raise TextAlignError(tr("No reviewer has that number here."))
        self._deciding.side_with(self._list.cursor, names[number - 1])
        self._go_on(self._list.cursor)

    def action_rule(self, verdict: Verdict | None) -> None:
        self._deciding.rule(self._list.cursor, verdict)
        self._go_on(self._list.cursor - (verdict is None))

    def action_undo(self) -> None:
        self._list.go(self._deciding.undo())

    def action_next_open(self) -> None:
        self._go_on(self._list.cursor)

    def action_read_on(self, lines: int) -> None:
        self._readings.scroll_lines(lines)


async def open_disagreements(page: Page, selection: Selection) -> None:
    def screen(found: Sequence[Disagreement]) -> Page:
        if not found:
            raise TextAlignError(tr("No two reviewers disagree."))
        return DisagreementsScreen(Deciding(page.corpus, found))

    page.start_opening(tr("Comparing the reviewers"), find_disagreements, screen)

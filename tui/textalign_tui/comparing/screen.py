"""A word alignment: the two texts with the passages marked, the paper's table, and the path."""

from collections.abc import Sequence
from typing import ClassVar

from rich.segment import Segment
from textual.app import ComposeResult
from textual.containers import Horizontal

from textalign.errors import TextAlignError
from textalign.model.collation import Witness
from textalign.model.rows import SIDE_NAMES, SIDES
from textalign.model.spans import Span
from textalign.model.word_alignment import WordAlignment, WordPath
from textalign.operations.drawing import PathFigure
from textalign.wording import tr, translatable
from textalign_tui.dialogs.saving_lists import ask_figure
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.widgets.line_view import Line, fit, fit_right
from textalign_tui.widgets.lists import VirtualList
from textalign_tui.widgets.plot import PathPlot
from textalign_tui.widgets.text_view import TextView, name_panes

_TALL = 38


class PairScreen(Page):
    LEGEND: ClassVar = [
        translatable(
            "The table is the first paper's: two words, whether they are identical, and their"
            " similarity. The cursor is followed in the texts and, as @, in the plot."
        )
    ]

    KEYS: ClassVar = {
        translatable("View"): [
            Shortcut(
                "tab w",
                "view",
                translatable("Switch between the texts and the table"),
                translatable("table/texts"),
            ),
            Shortcut(
                "g",
                "path",
                translatable("Switch between the local passages and the global alignment"),
                translatable("local/global"),
            ),
            Shortcut(
                "v",
                "differences",
                translatable("Show the changed, added and dropped words"),
                translatable("differences"),
            ),
            Shortcut(
                "e",
                "save",
                translatable("Save the plot as SVG, PDF or PNG"),
                translatable("save plot"),
            ),
        ]
    }

    def __init__(
        self, names: Sequence[str], texts: Sequence[str], alignment: WordAlignment | WordPath
    ) -> None:
        """A path alone, such as that of a sentence row, has no plot."""
        super().__init__()
        self._names, self._texts, self._alignment = names, texts, alignment
        self._panes = [TextView(classes="pane") for _ in SIDES]
        self._table = VirtualList(self._line, header=self._header, empty=translatable("No words."))
        self._table.styles.min_width = 40
        self._plot: PathPlot | None = None
        if isinstance(alignment, WordPath):
            self._paths = [alignment]
        else:
            self._paths = [*alignment.passages, alignment.overall]
            local = [path.cells for path in alignment.passages]
            self._plot = PathPlot(alignment.shape, alignment.overall.cells, local, alignment.grid)
        self._shown = 0
        self._wants_table = self._plot is None
        self._upper = Horizontal(*self._panes)
        self._lower = Horizontal(self._table.add_class("pane"), *filter(None, [self._plot]))

    def body(self) -> ComposeResult:
        yield self._upper
        yield self._lower

    def on_mount(self) -> None:
        self.on_resize()
        self._show_path()

    def on_resize(self) -> None:
        name_panes(self._panes, self._names)
        both = self.app.size.height >= _TALL
        self._upper.display = both or not self._wants_table
        self._lower.display = both or self._wants_table
        self.set_focus(self._table if self._lower.display else None)

    @property
    def _path(self) -> WordPath:
        return self._paths[self._shown]

    def show_heading(self) -> None:
        path, passages = self._path, len(self._paths) - 1
        kind = tr("global")
        if self._shown < passages:
            kind = tr("local {number}/{count}", number=self._shown + 1, count=passages)
        figures = tr(
            "{kind}: {score:.2f}, {identical} identical, mean {mean:.3f}",
            kind=kind,
            score=path.score,
            identical=path.identical,
            mean=path.mean,
        )
        self.heading.show(" ↔ ".join(self._names), figures)

    def offers(self, action: str) -> bool:
        if action == "view":
            return self.app.size.height < _TALL
        return self._plot is not None or action not in ("path", "save")

    def _show_path(self) -> None:
        self.show_heading()
        self._table.cursor = 0
        self._table.set_count(len(self._path.columns))

    @staticmethod
    def _header(width: int) -> str:
        words = "".join(fit(side, (width - 12) // 2) for side in SIDE_NAMES)
        return words + fit_right(tr("same"), 5) + fit_right(tr("sim"), 7)

    def _line(self, index: int, width: int) -> Line:
        column, room = self._path.columns[index], (width - 12) // 2
        words = [
            Segment(fit(span.of(text), room))
            if span
            else Segment(fit("--", room), self._table.colour("dim"))
            for span, text in zip((column.a, column.b), self._texts, strict=True)
        ]
        if column.similarity is None:
            return [*words, Segment(fit_right(tr("gap"), 12), self._table.colour("dim"))]
        same = (
            Segment("   ✓ ", self._table.colour("good")) if column.identical else Segment("   ✗ ")
        )
        return [*words, same, Segment(f"{column.similarity:7.3f}")]

    def on_virtual_list_moved(self) -> None:
        path, cursor = self._path, self._table.cursor
        if self._plot and path.cells:
            self._plot.point_at(path.cells[cursor])
        for side in SIDES:
            passages = (p.b_span if side else p.a_span for p in self._paths[:-1])
            marks: list[tuple[Span, str]] = [(span, "mark") for span in passages if span]
            before = (
                path.columns[i][side] for i in range(min(cursor, len(path.columns) - 1), -1, -1)
            )
            word = next(filter(None, before), None)
            if word and path.columns[cursor][side]:
                marks.append((word, "word"))
            self._panes[side].show(self._texts[side], marks, word.start if word else 0)

    def copied(self) -> str:
        """The passage on view, with a tab between its sides."""
        sides = zip((self._path.a_span, self._path.b_span), self._texts, strict=True)
        return "\t".join(span.of(text) if span else "" for span, text in sides)

    def action_move(self, items: int) -> None:
        self._table.step(items)

    def action_view(self) -> None:
        self._wants_table = not self._wants_table
        self.on_resize()

    def action_path(self) -> None:
        self._shown = (self._shown + 1) % len(self._paths)
        self._show_path()

    def action_differences(self) -> None:
        from textalign_tui.comparing.collation import start_collation

        texts = self._texts
        spans = [span for span in (self._path.a_span, self._path.b_span) if span]
        # Two versions are compared whole. Of texts that only share a passage, that is compared.
        passages = list(map(Span.of, spans, texts))
        if len(passages) == 2 and 2 * sum(map(len, passages)) < sum(map(len, texts)):
            texts = passages
        start_collation(self, list(map(Witness, SIDE_NAMES, self._names, texts)))

    async def action_save(self) -> None:

        if isinstance(self._alignment, WordPath):
            raise TextAlignError(tr("A row's word table has no plot."))
        await ask_figure(self, "path.svg", PathFigure(self._alignment, *self._names))

"""The differences between two versions, or the collation of three or more."""

from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.model.collation import Collation, CollationOptions, Witness
from textalign.model.spans import Span
from textalign.operations.collating import (
    COLLATION_FORMATS,
    collate_witnesses,
    save_collation,
    witnesses_of,
)
from textalign.operations.opening import Corpus
from textalign.progress import Progress
from textalign.wording import tr, translatable, trn
from textalign_tui.comparing.score import SIGNS
from textalign_tui.comparing.score_view import ScoreView, reading_style
from textalign_tui.dialogs.form import Field, Values
from textalign_tui.dialogs.saving_lists import ask_save
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection
from textalign_tui.widgets.clipping import flat, tail
from textalign_tui.widgets.line_view import Line, fit, fit_apart, fit_right
from textalign_tui.widgets.lists import VirtualList
from textalign_tui.widgets.text_view import TextView

_TALL = 38


class CollationScreen(Page):
    LEGEND: ClassVar = [
        translatable(
            "Each version has a line, and each variant a column. Against A, ~ marks changed words,"
            " + added ones and - dropped ones. ↵ is a line break. Dim text is not compared."
        )
    ]

    KEYS: ClassVar = {
        translatable("Differences"): [
            Shortcut(
                "n l right",
                "variant(1)",
                translatable("Go to the next difference"),
                translatable("next"),
            ),
            Shortcut("N h left", "variant(-1)", translatable("Go to the previous difference")),
            Shortcut(
                "d tab enter",
                "alone",
                translatable("Switch between the whole texts and the differences alone"),
                translatable("differences"),
            ),
            Shortcut(
                "p",
                "compare('punctuation')",
                translatable("Compare or ignore punctuation and line breaks"),
                translatable("punctuation"),
            ),
            Shortcut(
                "s",
                "compare('spelling')",
                translatable("Compare or ignore spelling"),
                translatable("spelling"),
                minor=True,
            ),
            Shortcut(
                "b",
                "base",
                translatable("Take the next version as A"),
                translatable("base"),
                minor=True,
            ),
            Shortcut(
                "e",
                "export",
                translatable("Export as a page, a TEI apparatus or a table"),
                translatable("export"),
            ),
        ]
    }

    def __init__(self, collation: Collation) -> None:
        super().__init__()
        self.collation = collation
        self._sigla = TextView(classes="padded")
        self._score = ScoreView(collation).add_class("pane")
        self._sigla.styles.max_height, self._score.styles.height = "25%", "2fr"
        self._list = VirtualList(
            self._line, header=self._header, empty=translatable("The texts do not differ.")
        ).add_class("pane")
        self._is_alone = False

    def body(self) -> ComposeResult:
        yield self._sigla
        yield self._score
        yield self._list

    def on_mount(self) -> None:
        self._show(self.collation)
        self.on_resize()

    def on_resize(self) -> None:
        self._score.display = not self._is_alone
        self._list.display = self._is_alone or self.app.size.height >= _TALL
        self.set_focus(self._list if self._is_alone else self._score)

    def _show(self, collation: Collation) -> None:
        """Show a collation with the cursor on the line where it was, if A is still the same."""
        old, line = self.collation, 0
        if old.variants and old.witnesses[0] == collation.witnesses[0]:
            line = old.line(old.variants[self._list.cursor])
        self.collation = collation
        self._score.show(collation)
        self._list.cursor = bisect_left(collation.variants, line, key=collation.line)
        self._list.set_count(len(collation.variants))
        text, marks = "", []
        labels = fit_apart([w.label for w in collation.witnesses], self.app.size.width - 8)
        for witness, label in zip(collation.witnesses, labels, strict=True):
            marks.append((Span(len(text), len(text) + len(witness.siglum)), "key"))
            text += f"{witness.siglum}  {label}\n"
        self._sigla.show(text, marks)
        self._sigla.styles.height = len(collation.witnesses)
        self.say(collation.options.describe())

    def show_heading(self) -> None:
        title = tr("Differences") if len(self.collation.witnesses) == 2 else tr("Collation")
        count = self._list.count
        place = trn(
            "{number:,} of {n:,} difference",
            "{number:,} of {n:,} differences",
            count,
            number=self._list.cursor + 1,
        )
        self.heading.show(title, place if count else tr("no differences"))

    def on_virtual_list_moved(self) -> None:
        if self.collation.variants:
            self._score.point_at(self.collation.variants[self._list.cursor])
        self.show_heading()

    def _widths(self, width: int) -> tuple[int, int]:
        """Of the context before a variant, and of each reading."""
        context = min((width - 8) // 5, 30)
        return context, min(max((width - 9 - context) // len(self.collation.witnesses), 8), 50)

    def _header(self, width: int) -> str:
        context, room = self._widths(width)
        sigla = "".join(fit(witness.siglum, room) for witness in self.collation.witnesses)
        return fit_right(tr("line"), 5) + " " * (context + 4) + sigla

    def _line(self, index: int, width: int) -> Line:
        collation, dim = self.collation, self._list.colour("dim")
        column, (context, room) = collation.variants[index], self._widths(width)
        start = collation.columns[column].spans[0].start
        before = tail(collation.witnesses[0].text[max(0, start - context) : start], context)
        line = [
            Segment(f"{collation.line(column):5} {before}", dim),
            Segment(f" {SIGNS[collation.columns[column].kind]} "),
        ]
        for witness, reading in enumerate(collation.readings(column)):
            words = fit(flat(reading[:room]), room - 1).rstrip() or "␣" * bool(reading)
            style = reading_style(self._list, collation, column, witness)
            line += [Segment(words, style), Segment(" " * (room - cell_len(words)))]
        return line

    def copied(self) -> str:
        if not self.collation.variants:
            raise TextAlignError(tr("The texts do not differ."))
        return "\t".join(self.collation.readings(self.collation.variants[self._list.cursor]))

    def action_variant(self, step: int) -> None:
        variants, target = self.collation.variants, self._list.cursor + step
        on_view = self._score.columns_on_view() if self._score.is_scrolled else None
        if on_view and variants and variants[self._list.cursor] not in on_view:
            # After scrolling, go on from what is on view.
            edge = on_view.start if step > 0 else on_view.stop
            target = bisect_left(variants, edge) - (step < 0)
        if not 0 <= target < len(variants):
            raise TextAlignError(tr("There is no further difference that way."))
        self._list.go(target)
        self.on_virtual_list_moved()

    def action_alone(self) -> None:
        self._is_alone = not self._is_alone
        self.on_resize()

    def action_compare(self, name: str) -> None:
        options = self.collation.options
        self._collate(
            self.collation.witnesses, options._replace(**{name: not getattr(options, name)})
        )

    def action_base(self) -> None:
        old = self.collation.witnesses
        turned = zip([*old[1:], old[0]], old, strict=True)
        self._collate([w._replace(siglum=at.siglum) for w, at in turned], self.collation.options)

    def _collate(self, witnesses: Sequence[Witness], options: CollationOptions) -> None:
        self.shell.start_job(
            tr("Collating"),
            lambda _, progress: collate_witnesses(witnesses, options, progress),
            lambda collation: self._show(collation) if self.is_attached else None,
        )

    async def action_export(self) -> None:
        collation, corpus = self.collation, self.corpus.path

        def write(path: Path, values: Values) -> None:
            save_collation(collation, path, variants_only=values["alone"], protect=corpus)

        alone = Field("alone", tr("Differences alone"), self._is_alone, about=tr("For a table."))
        about = tr(
            ".html is a page, .xml a TEI apparatus, and .csv, .tsv, .xlsx or .jsonl a table."
        )
        await ask_save(self, "collation.html", COLLATION_FORMATS, write, [alone], about)


def start_collation(page: Page, texts: Sequence[Witness] | Sequence[int]) -> None:
    """Collate witnesses, or the documents of some ids, and open the result."""

    def work(corpus: Corpus, progress: Progress) -> Collation:
        ids = [text for text in texts if isinstance(text, int)]
        given = [text for text in texts if isinstance(text, Witness)]
        return collate_witnesses(given or witnesses_of(corpus, ids), CollationOptions(), progress)

    if len(texts) < 2:
        raise TextAlignError(tr("That takes two or more documents. Mark them with Space."))
    page.start_opening(tr("Collating"), work, CollationScreen)


async def collate_marked(page: Page, selection: Selection) -> None:
    start_collation(page, selection.documents)

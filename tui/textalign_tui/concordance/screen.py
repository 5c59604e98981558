"""The concordance: hits in context, the text around the one under the cursor, and counts."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import ClassVar, get_args

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from textalign.errors import TextAlignError
from textalign.model.concordance import Order
from textalign.operations.saving import TABLE_FORMATS, save_records
from textalign.progress import Progress
from textalign.wording import listed, tr, translatable
from textalign_tui.comparing.collation import start_collation
from textalign_tui.concordance.lines import place_of, summary
from textalign_tui.concordance.lists import CountList, HitList
from textalign_tui.concordance.view import Arranged, View, arrange
from textalign_tui.dialogs.form import Field, Form, Values
from textalign_tui.dialogs.saving_lists import ask_save
from textalign_tui.printable import one_line
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.widgets.text_view import TextView

_AT_ONCE = 3000
"""More hits than this are arranged in the background."""
_ORDERS = {
    "text": translatable("in text order"),
    "left": translatable("by left context"),
    "right": translatable("by right context"),
    "match": translatable("by match"),
}


class ConcordanceScreen(Page):
    LEGEND: ClassVar = [
        translatable(
            "↵ is a line break, and * a marked document. /10,000 is the hits in 10,000 characters"
            " of all the searched text that has the value. A translation without a marked word is"
            " counted under (none)."
        )
    ]

    KEYS: ClassVar = {
        translatable("Concordance"): [
            Shortcut(
                "o",
                "sort",
                translatable("Sort by left context, right context, match or place"),
                translatable("sort"),
            ),
            Shortcut(
                "g", "group", translatable("Count and group by a field"), translatable("group")
            ),
            Shortcut(
                "/ f", "filter", translatable("Filter by context or field"), translatable("filter")
            ),
            Shortcut(
                "tab shift+tab",
                "switch",
                translatable("Switch between the hits and the counts"),
                translatable("counts"),
                minor=True,
            ),
            Shortcut(
                "enter",
                "open",
                translatable("Read the text around a hit, or list only a count's hits"),
                translatable("open"),
                minor=True,
            ),
            Shortcut("space", "mark", translatable("Mark the hit's document")),
            Shortcut("v", "collate", translatable("Collate the marked documents")),
            Shortcut("K", "search", translatable("Search again"), translatable("search"), True),
            Shortcut(
                "e", "export", translatable("Export the hits or counts"), translatable("export")
            ),
        ]
    }

    def __init__(self, arranged: Arranged, ask_again: Callable[[Page], Awaitable[None]]) -> None:
        """`ask_again` opens the dialog of a new search over a page."""
        super().__init__()
        self.arranged, self._ask_again = arranged, ask_again
        self._hits = HitList(arranged.shown)
        self._counts = CountList().add_class("pane")
        self._hits.styles.height, self._counts.styles.max_width = "2fr", 60
        self._text, self._translation = TextView(classes="pane"), TextView(classes="pane")
        self._translation.display = bool(arranged.found.translations)

    def body(self) -> ComposeResult:
        yield self._hits
        yield Horizontal(self._text, self._translation, self._counts)

    def on_mount(self) -> None:
        self._show(self.arranged)
        self.set_focus(self._hits)

    def _show(self, arranged: Arranged) -> None:
        self.arranged = arranged
        self._hits.show(arranged.shown)
        self._counts.show(arranged.view.field, arranged.counts, arranged.view.value)
        self.show_heading()

    def _change(self, view: View) -> None:
        found = self.arranged.found
        if len(found) <= _AT_ONCE:
            self._show(arrange(found, view, Progress()))
            return
        self.shell.start_job(
            tr("Arranging the hits"),
            lambda _, progress: arrange(found, view, progress),
            lambda arranged: self._show(arranged) if self.is_attached else None,
        )

    def show_heading(self) -> None:
        view, found, shown, _ = self.arranged
        figures = listed([summary(shown), tr(_ORDERS[view.order])])
        if view.is_grouped:
            figures = tr("{figures} within {field}", figures=figures, field=view.field)
        if view.is_filtered:
            figures = tr("{figures}; filtered from {n:,}", figures=figures, n=len(found))
        self.heading.show(found.query, figures)

    def on_virtual_list_moved(self) -> None:
        shown, hit = self.arranged.shown, self._hits.cursor
        if not len(shown):
            for pane in (self._text, self._translation):
                pane.show("")
                pane.border_title = None
            return
        span = shown.occurrence(hit, 0).span
        self._text.show(shown.text(hit), [(span, "mark")], span.start)
        self._text.border_title = Content(one_line(place_of(shown, hit)))
        if other := shown.translation(hit):
            marks = [(other.rendering, "mark")] if other.rendering else []
            self._translation.show(other.text, marks, marks[0][0].start if marks else 0)
            self._translation.border_title = tr("row {number:,}", number=other.row + 1)

    def _hit(self) -> int:
        if not self._hits.count:
            raise TextAlignError(tr("Nothing was found."))
        return self._hits.cursor

    def copied(self) -> str:
        _, _, left, match, right = self.arranged.shown.occurrence(self._hit())
        return left + match + right

    def action_move(self, items: int) -> None:
        if self._hits.display:
            super().action_move(items)
        else:
            self._text.scroll_lines(items)

    def action_sort(self) -> None:
        view, orders = self.arranged.view, get_args(Order)
        self._change(view._replace(order=orders[(orders.index(view.order) + 1) % len(orders)]))

    async def action_group(self) -> None:
        view = self.arranged.view
        fields = [
            Field("field", tr("Count by"), view.field, self.arranged.found.fields),
            Field("is_grouped", tr("Group the hits"), True),
        ]
        form = Form(tr("Count and group"), fields, lambda v: view._replace(value=None, **v))
        await self.shell.ask(form, self._change)

    async def action_filter(self) -> None:
        view = self.arranged.view
        fields = [
            Field("near", tr("Near"), view.near, hint=tr("words in the context or translation")),
            Field("where", tr("Where"), view.where, hint="artist=NAME; year=1921"),
        ]
        await self.shell.ask(Form(tr("Filter"), fields, lambda v: view._replace(**v)), self._change)

    def action_switch(self) -> None:
        if self._hits.display:
            self.set_focus(self._hits if self.focused is self._counts else self._counts)

    def action_open(self) -> None:
        if self.focused is self._counts and self._counts.count:
            view, value = self.arranged.view, self._counts.counts[self._counts.cursor].value
            self._change(view._replace(value=None if value == view.value else value))
        else:
            self._hit()
            self._hits.display = self._counts.display = not self._hits.display
            self.set_focus(self._hits if self._hits.display else None)

    async def action_escape(self) -> None:
        view = self.arranged.view
        if view.is_filtered and self._hits.display and not self.shell.job:
            self._change(view._replace(near="", where="", value=None))
        else:
            await super().action_escape()

    async def action_back(self) -> None:
        if self._hits.display:
            await super().action_back()
        else:
            self.action_open()

    def action_mark(self) -> None:
        id_, marked = self.arranged.shown.document(self._hit()).id, self._hits.marked
        self._hits.marked = [m for m in marked if m != id_] if id_ in marked else [*marked, id_]
        self._hits.step(1)
        if len(self._hits.marked) > 1:
            self.say(tr("Press v to collate the {n} marked documents.", n=len(self._hits.marked)))

    def action_collate(self) -> None:
        start_collation(self, self._hits.marked)

    async def action_search(self) -> None:
        await self._ask_again(self)

    async def action_export(self) -> None:
        self._hit()
        what = Field("what", tr("Write"), choices={"hits": tr("hits"), "counts": tr("counts")})
        write = partial(_write, self.arranged, self.corpus.path)
        await ask_save(self, "concordance.xlsx", TABLE_FORMATS, write, [what])


def _write(arranged: Arranged, corpus: Path, path: Path, values: Values) -> None:
    view, _, shown, counts = arranged
    hits = shown.records(group=view.field if view.is_grouped else None)
    save_records(hits if values["what"] == "hits" else (c.record() for c in counts), path, corpus)

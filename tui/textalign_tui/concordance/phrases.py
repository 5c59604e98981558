"""A collection's most repeated phrases."""

from functools import partial
from typing import ClassVar

from rich.segment import Segment
from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.model.concordance import PHRASE_WORDS, Phrase, Search
from textalign.operations.browsing import collections
from textalign.operations.concordance.results import Concordance
from textalign.operations.concordance.searching import list_phrases, phrases_with
from textalign.operations.opening import Corpus
from textalign.operations.saving import TABLE_FORMATS, save_records
from textalign.progress import Progress
from textalign.wording import tr, translatable, trn
from textalign_tui.concordance.lists import HitList
from textalign_tui.concordance.screen import ConcordanceScreen
from textalign_tui.concordance.starting import ask_search
from textalign_tui.concordance.view import View, arrange
from textalign_tui.dialogs.form import Field, Form, Values, number, prompt
from textalign_tui.dialogs.saving_lists import ask_save
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection
from textalign_tui.widgets.line_view import Line, fit, fit_right
from textalign_tui.widgets.lists import VirtualList

Found = list[tuple[Phrase, Concordance]]

_TOP = 1000
_ORDERS = {
    "texts": translatable("by texts"),
    "hits": translatable("by hits"),
    "words": translatable("by length"),
}


class PhrasesScreen(Page):
    LEGEND: ClassVar = [
        translatable("Each phrase is as long as all its occurrences agree, in any spelling.")
    ]

    KEYS: ClassVar = {
        translatable("Phrases"): [
            Shortcut(
                "enter", "open", translatable("Open the phrase's concordance"), translatable("open")
            ),
            Shortcut(
                "o", "sort", translatable("Sort by texts, hits or length"), translatable("sort")
            ),
            Shortcut(
                "/ f",
                "filter",
                translatable("List only phrases with a word"),
                translatable("filter"),
            ),
            Shortcut("e", "export", translatable("Export the phrases"), translatable("export")),
        ]
    }

    def __init__(self, collection: str | None, order: str, found: Found) -> None:
        super().__init__()
        self._collection, self._order, self._found, self._query = collection, order, found, ""
        self._shown = found
        empty = translatable("Nothing was found.")
        self._list = VirtualList(self._line, header=self._header, empty=empty)
        self._list.styles.height = "2fr"
        self._hits = HitList(found[0][1]).add_class("pane")
        self._hits.can_focus = False

    def body(self) -> ComposeResult:
        yield self._list
        yield self._hits

    def on_mount(self) -> None:
        self._arrange(self._query)
        self.set_focus(self._list)

    def _arrange(self, query: str) -> None:
        self._query, self._list.cursor = query, 0
        kept = phrases_with(self._found, query)
        self._shown = sorted(kept, key=lambda item: -getattr(item[0], self._order))
        self._list.set_count(len(self._shown))
        self.show_heading()

    def show_heading(self) -> None:
        count = trn("{n:,} phrase", "{n:,} phrases", len(self._shown))
        title = f"{tr('Repeated phrases')}  {self._collection or ''}  {self._query}"
        self.heading.show(title, f"{count}, {tr(_ORDERS[self._order])}")

    @staticmethod
    def _header(width: int) -> str:
        figures = "".join(fit_right(name, 8) for name in (tr("texts"), tr("hits"), tr("words")))
        return f"{figures}  {tr('phrase')}"

    def _line(self, index: int, width: int) -> Line:
        phrase, _ = self._shown[index]
        figures = f"{phrase.texts:8,}{phrase.hits:8,}{phrase.words:8,}  "
        return [Segment(figures), Segment(fit(phrase.text, width - len(figures)))]

    def on_virtual_list_moved(self) -> None:
        if not self._shown:
            self._hits.count = 0
            self._hits.redraw()
        elif (found := self._current()[1]) is not self._hits.found or not self._hits.count:
            self._hits.show(found)

    def _current(self) -> tuple[Phrase, Concordance]:
        if not self._shown:
            raise TextAlignError(tr("Nothing was found."))
        return self._shown[self._list.cursor]

    def copied(self) -> str:
        return self._current()[0].text

    async def action_open(self) -> None:
        phrase, found = self._current()
        search = Search(phrase.text, collection=self._collection, reviewer=self.shell.reviewer)
        arranged = arrange(found, View(found.fields[0]), Progress())
        await self.app.push_screen(ConcordanceScreen(arranged, partial(ask_search, last=search)))

    def action_sort(self) -> None:
        orders = list(_ORDERS)
        self._order = orders[(orders.index(self._order) + 1) % len(orders)]
        self._arrange(self._query)

    async def action_filter(self) -> None:
        await self.shell.ask(prompt(tr("Filter"), tr("Find"), self._query), self._arrange)

    async def action_export(self) -> None:
        records, corpus = [phrase._asdict() for phrase, _ in self._shown], self.corpus.path
        await ask_save(
            self, "phrases.xlsx", TABLE_FORMATS, lambda path, _: save_records(records, path, corpus)
        )


async def ask_phrases(page: Page, selection: Selection) -> None:
    def start(values: Values) -> None:
        collection, words = values["collection"] or None, int(number(values, "words", 1))

        def work(corpus: Corpus, progress: Progress) -> Found:
            if found := list_phrases(corpus, collection, words, _TOP, values["by"], progress):
                return found
            raise TextAlignError(tr("No phrase of that length is repeated."), option="words")

        show = partial(PhrasesScreen, collection, values["by"])
        page.start_opening(tr("Counting phrases"), work, show)

    places = {"": tr("all documents")} | {name: name for name in collections(page.corpus)}
    fields = [
        Field("collection", tr("In"), selection.collection or "", places),
        Field("words", tr("Least words"), str(PHRASE_WORDS)),
        Field("by", tr("Rank"), choices={name: tr(_ORDERS[name]) for name in ("texts", "hits")}),
    ]
    await page.shell.ask(Form(tr("Repeated phrases"), fields), start)

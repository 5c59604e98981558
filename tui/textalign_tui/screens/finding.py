"""Passages like a typed or selected text, best first."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from rich.segment import Segment
from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.model.documents import Document
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.documents import load_documents
from textalign_tui.keys import key
from textalign_tui.screens.form import prompt
from textalign_tui.screens.page import Page
from textalign_tui.screens.pair import PairScreen
from textalign_tui.widgets.lists import VirtualList
from textalign_tui.widgets.passages import Passages
from textalign_tui.widgets.sheet import Line, fit

if TYPE_CHECKING:
    from textalign.words.strings import Findings

Found = tuple["Findings", dict[int, Document]]


class FoundScreen(Page):
    BINDINGS: ClassVar = [key("enter w", "open", "Open the word alignment", "open")]

    def __init__(self, text: str, found: Found) -> None:
        super().__init__()
        self._text, (self._findings, self._documents) = text, found
        self._list = VirtualList(self._line, header=self._header, empty="Nothing is like it.")
        self._passages = Passages()

    def body(self) -> ComposeResult:
        yield self._list
        yield self._passages

    def on_mount(self) -> None:
        self._list.set_count(len(self._findings.matches))
        self.heading.show(f"Like {self._text}", f"{self._list.count} found")

    @staticmethod
    def _header(width: int) -> str:
        return f" score  chance {fit('document', width // 3)} passage"

    def _line(self, index: int, width: int) -> Line:
        match = self._findings.matches[index]
        document = self._documents[match.b_id]
        return [
            Segment(f"{match.score:6.1f}{match.expected:8.1g} {fit(document.label, width // 3)} "),
            Segment(fit(match.b_span.of(document.text), width), self._list.ink("dim")),
        ]

    def on_virtual_list_moved(self) -> None:
        if self._list.count:
            match = self._findings.matches[self._list.cursor]
            document = self._documents[match.b_id]
            found = document.label, document.text, match.b_span
            self._passages.show([("Your text", self._text, match.a_span), found])

    async def on_virtual_list_chosen(self) -> None:
        await self.app.run_action("open", self)

    def action_move(self, items: int) -> None:
        self._list.step(items)

    def action_open(self) -> None:
        if not self._list.count:
            raise TextAlignError("Nothing was found.")
        match = self._findings.matches[self._list.cursor]
        document = self._documents[match.b_id]
        show = partial(PairScreen, ("Your text", document.label), (self._text, document.text))
        self.start_opening("Aligning words", lambda *_: self._findings.align(match), show)


def start_find(page: Page, text: str, exclude: int | None = None) -> None:
    def work(corpus: Corpus, progress: Progress) -> Found:
        from textalign.operations.comparing import find_passages

        findings = find_passages(corpus, text, None, progress, exclude=exclude)
        documents = load_documents(corpus, [match.b_id for match in findings.matches])
        return findings, {document.id: document for document in documents}

    page.start_opening("Finding", work, partial(FoundScreen, text))


async def ask_find(page: Page) -> None:
    await page.shell.ask(prompt("Find passages like a text", "Text"), partial(start_find, page))

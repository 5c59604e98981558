"""Passages like a typed or selected text, best first."""

from functools import partial
from typing import ClassVar

from rich.segment import Segment
from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.model.documents import Document
from textalign.model.matches import Findings
from textalign.operations.browsing import load_documents
from textalign.operations.opening import Corpus
from textalign.progress import Progress
from textalign.wording import tr, translatable
from textalign_tui.comparing.screen import PairScreen
from textalign_tui.dialogs.form import prompt
from textalign_tui.matches.passages import PassagePanes
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection
from textalign_tui.widgets.line_view import Line, fit, fit_right
from textalign_tui.widgets.lists import VirtualList

Found = tuple[Findings, dict[int, Document]]


class FoundScreen(Page):
    KEYS: ClassVar = {
        translatable("View"): [
            Shortcut(
                "enter w", "open", translatable("Open the word alignment"), translatable("open")
            )
        ]
    }

    def __init__(self, text: str, found: Found) -> None:
        super().__init__()
        self._text, (self._findings, self._documents) = text, found
        self._list = VirtualList(
            self._line, header=self._header, empty=translatable("Nothing is like it.")
        )
        self._passages = PassagePanes()

    def body(self) -> ComposeResult:
        yield self._list
        yield self._passages

    def on_mount(self) -> None:
        self._list.set_count(len(self._findings.matches))
        self.show_heading()

    def show_heading(self) -> None:
        self.heading.show(
            tr("Like {text}", text=self._text), tr("{count:,} found", count=self._list.count)
        )

    @staticmethod
    def _header(width: int) -> str:
        return (
            f"{fit_right(tr('score'), 6)}{fit_right(tr('chance'), 8)} "
            + f"{fit(tr('document'), width // 3)} {tr('passage')}"
        )

    def _line(self, index: int, width: int) -> Line:
        match = self._findings.matches[index]
        document = self._documents[match.b_id]
        return [
            Segment(f"{match.score:6.1f}{match.expected:8.1g} {fit(document.label, width // 3)} "),
            Segment(fit(match.b_span.of(document.text), width), self._list.colour("dim")),
        ]

    def on_virtual_list_moved(self) -> None:
        if self._list.count:
            match = self._findings.matches[self._list.cursor]
            document = self._documents[match.b_id]
            found = document.label, document.text, match.b_span
            self._passages.show([(tr("Your text"), self._text, match.a_span), found])

    def action_open(self) -> None:
        if not self._list.count:
            raise TextAlignError(tr("Nothing was found."))
        match = self._findings.matches[self._list.cursor]
        document = self._documents[match.b_id]
        show = partial(PairScreen, (tr("Your text"), document.label), (self._text, document.text))
        self.start_opening(tr("Aligning words"), lambda *_: self._findings.align(match), show)


def start_find(page: Page, text: str, exclude: int | None = None) -> None:
    def work(corpus: Corpus, progress: Progress) -> Found:
        from textalign.operations.comparing import find_passages

        findings = find_passages(corpus, text, None, progress, exclude=exclude)
        documents = load_documents(
            corpus, [match.b_id for match in findings.matches], structure=False
        )
        return findings, {document.id: document for document in documents}

    page.start_opening(tr("Finding"), work, partial(FoundScreen, text))


async def ask_find(page: Page, selection: Selection) -> None:
    await page.shell.ask(
        prompt(tr("Find passages like a text"), tr("Text")), partial(start_find, page)
    )

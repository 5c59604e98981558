"""The Library screen: collections, documents and runs."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal

from textalign.errors import TextAlignError
from textalign.model.runs import Run
from textalign.model.spans import Span
from textalign.operations.browsing import document_ids, load_document, load_documents
from textalign.wording import tr, translatable, trn
from textalign_tui.library.documents import DocumentList
from textalign_tui.library.features import FEATURES, RUN_SCREENS, load
from textalign_tui.library.runs import RunList
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection
from textalign_tui.widgets.text_view import TextView


def _plain(value: object) -> str:
    """A value from JSON, without JSON's punctuation."""
    match value:
        case dict():
            return _plain(list(value.values()))
        case list():
            return ", ".join(filter(None, map(_plain, value)))
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.4g}"
    return "" if value is None else str(value)


class LibraryScreen(Page):
    LEGEND: ClassVar = [
        translatable(
            "Documents are listed under their collections, and the runs that have been made of them"
            " below. To align or compare two documents, mark both with Space first."
        )
    ]

    KEYS: ClassVar = {
        translatable("Start"): FEATURES,
        translatable("Documents and runs"): [
            Shortcut(
                "enter",
                "open",
                translatable("Open the run or document, or fold the collection"),
                translatable("open"),
            ),
            Shortcut(
                "tab shift+tab h l left right",
                "switch",
                translatable("Switch between documents and runs"),
                translatable("switch"),
            ),
            Shortcut("space", "mark", translatable("Mark a document as A or B")),
            Shortcut(
                "/",
                "search",
                translatable("List only documents whose title, metadata or text holds a word"),
            ),
            Shortcut("m", "edit", translatable("Rename or move, and edit metadata")),
            Shortcut("D delete", "delete", translatable("Delete the document, collection or run")),
            Shortcut("q", "back", translatable("Quit"), translatable("quit")),
        ],
    }

    def __init__(self) -> None:
        super().__init__()
        self.documents = DocumentList(self.corpus)
        self.runs = RunList(self.corpus, self.shell.reviewer)
        self._preview = TextView(classes="pane narrower")
        self._query = ""

    def body(self) -> ComposeResult:
        yield Horizontal(self.documents, self._preview)
        yield self.runs

    def on_mount(self) -> None:
        self.catch_up()
        self.set_focus(self.runs if self.runs.count else self.documents)

    def catch_up(self) -> None:
        self.documents.reload()
        self.runs.reload()
        self.show_heading()

    def show_heading(self) -> None:
        figures = [
            trn("{n:,} document", "{n:,} documents", self.documents.total),
            trn("{n:,} run", "{n:,} runs", self.runs.count),
            *[tr("read-only")] * self.corpus.read_only,
        ]
        self.heading.show(f"{tr('Library')}  {self.corpus.path.name}", ", ".join(figures))

    def reveal(self, ids: Sequence[int]) -> None:
        """Put the cursor on documents that have just been imported."""
        self._query, self.documents.found = "", None
        self.catch_up()
        if ids:
            self.documents.show_document(ids[0])
            self.set_focus(self.documents)

    @property
    def run(self) -> Run | None:
        """The run that the keys act on, if they act on one."""
        return self.runs.current if self.focused is self.runs else None

    def on_virtual_list_moved(self) -> None:
        here = self.documents.current
        if run := self.run:
            title, text = run.name, ""
            facts = {"made": f"{run.created} UTC", **run.settings, **run.summary}
        elif here and (found := load_documents(self.corpus, [here.id])):
            title, facts, text = here.title, here.metadata, found[0].text[:5000]
        else:
            title, facts = self.documents.collection or "", {}
            text = "Press s to scan this collection for shared passages." if title else ""
        shown = {name.replace("_", " "): _plain(value)[:200] for name, value in facts.items()}
        about = "".join(f"{name}: {value}\n" for name, value in shown.items() if value)
        marks = [(Span(0, len(title)), "accent"), (Span(len(title), len(title + about)), "dim")]
        self._preview.show(f"{title}\n{about}\n{text}", marks)

    def action_switch(self) -> None:
        self.set_focus(self.documents if self.focused is self.runs else self.runs)

    async def action_back(self) -> None:
        if self.shell.job:
            raise TextAlignError(
                tr("Still running: {job}. Esc cancels it; Ctrl+Q quits.", job=self.shell.job.title)
            )
        self.app.exit()

    async def action_escape(self) -> None:
        if self.shell.job:
            await super().action_escape()
        else:
            self.documents.marked.clear()
            self.reveal([])

    def action_mark(self) -> None:
        if self.focused is self.documents:
            self.documents.toggle_mark()
            if len(self.documents.marked) == 2:
                self.say(tr("Press a to align their sentences, or c to compare their words."))

    # What follows is imported when it is asked for, to keep the first screen quick.

    async def action_search(self) -> None:
        from textalign_tui.dialogs.form import prompt

        def show(ids: list[int]) -> None:
            self.documents.found = set(ids)
            self.documents.reload()
            self.documents.go(1)
            self.set_focus(self.documents)
            self.say(
                trn(
                    "{n:,} document holds {query}. Esc lists all again.",
                    "{n:,} documents hold {query}. Esc lists all again.",
                    len(ids),
                    query=self._query,
                )
            )

        def search(query: str) -> None:
            self._query = query
            show(document_ids(self.corpus, query=query))

        await self.shell.ask(prompt(tr("Search the documents"), tr("Find"), self._query), search)

    async def action_open(self) -> None:
        if run := self.run:
            await self.app.push_screen(
                load(RUN_SCREENS[type(run)])(self.corpus, run, self.shell.reviewer)
            )
        elif self.focused is self.documents and (listing := self.documents.current):
            from textalign_tui.library.reader import ReaderScreen

            await self.app.push_screen(ReaderScreen(load_document(self.corpus, listing.id)))
        elif self.focused is self.documents:
            self.documents.toggle_fold()

    async def action_start(self, function: str) -> None:
        documents = self.documents
        selection = Selection(self.run, documents.collection, documents.likely_pair(), self.reveal)
        await load(function)(self, selection)

    async def action_edit(self) -> None:
        from textalign_tui.library.managing import ask_edit

        await ask_edit(self, self.run, self.documents)

    async def action_delete(self) -> None:
        from textalign_tui.library.managing import ask_delete

        await ask_delete(self, self.run, self.documents)

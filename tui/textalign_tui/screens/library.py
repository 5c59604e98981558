"""The Library screen: collections, documents and runs."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal

from textalign.errors import TextAlignError
from textalign.model.spans import Span
from textalign.store.documents import document_ids, load_document, load_documents
from textalign.store.runs import Run
from textalign.wording import counted
from textalign_tui.keys import key
from textalign_tui.screens.page import Page
from textalign_tui.widgets.prose import Prose
from textalign_tui.widgets.shelves import DocumentList, RunList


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
    HINT = (
        "Documents are listed under their collections, and the runs that have been made of them"
        " below. To align or compare two documents, mark both with Space first."
    )

    BINDINGS: ClassVar = [
        key("enter", "open", "Open the run or document, or fold the collection", "open"),
        key(
            "tab shift+tab h l left right", "switch", "Switch between documents and runs", "switch"
        ),
        key("i", "import", "Import files", "import"),
        key("a", "align", "Align the sentences of two documents", "align"),
        key("s", "scan", "Scan for shared passages", "scan"),
        key("space", "mark", "Mark a document as A or B"),
        key("c", "compare", "Compare the words of two documents"),
        key("f", "find", "Find passages like a text that you type"),
        key("/", "search", "List only documents whose title, metadata or text holds a word"),
        key("e", "export", "Export pairs", "export"),
        key("r", "report", "Open the Report", "report"),
        key("m", "edit", "Rename or move, and edit metadata"),
        key("D delete", "delete", "Delete the document, collection or run"),
        key("q", "back", "Quit", "quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.documents = DocumentList(self.corpus)
        self.runs = RunList(self.corpus, self.shell.reviewer)
        self._preview = Prose(id="preview", classes="pane")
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
        figures = f"{counted(self.documents.total, 'document')}, {counted(self.runs.count, 'run')}"
        self.heading.show(
            f"Library  {self.corpus.path.name}", figures + ", read-only" * self.corpus.read_only
        )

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

    async def on_virtual_list_chosen(self) -> None:
        await self.app.run_action("open", self)

    def action_move(self, items: int) -> None:
        (self.runs if self.focused is self.runs else self.documents).step(items)

    def action_switch(self) -> None:
        self.set_focus(self.documents if self.focused is self.runs else self.runs)

    async def action_back(self) -> None:
        if self.shell.job:
            raise TextAlignError(
                f"{self.shell.job.title} is running. Esc cancels it; Ctrl+Q quits."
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
                self.say("Press a to align their sentences, or c to compare their words.")

    # What follows is imported when it is asked for, to keep the first screen quick.

    async def action_search(self) -> None:
        from textalign_tui.screens.form import prompt

        def show(ids: list[int]) -> None:
            self.documents.found = set(ids)
            self.documents.reload()
            self.documents.go(1)
            self.set_focus(self.documents)
            self.say(f"{len(ids):,} documents hold {self._query}. Esc lists all again.")

        def search(query: str) -> None:
            self._query = query
            show(document_ids(self.corpus, query=query))

        await self.shell.ask(prompt("Search the documents", "Find", self._query), search)

    async def action_open(self) -> None:
        if self.run:
            from textalign_tui.screens.opening import screen_for

            await self.app.push_screen(screen_for(self, self.run))
        elif self.focused is self.documents and (listing := self.documents.current):
            from textalign_tui.screens.reader import ReaderScreen

            await self.app.push_screen(ReaderScreen(load_document(self.corpus, listing.id)))
        elif self.focused is self.documents:
            self.documents.toggle_fold()

    async def action_import(self) -> None:
        from textalign_tui.screens.importing import ImportScreen

        self.corpus.require_writable()
        await self.app.push_screen(ImportScreen())

    async def action_align(self) -> None:
        from textalign_tui.screens.starting import ask_align

        await ask_align(self, self.documents.likely_pair())

    async def action_compare(self) -> None:
        from textalign_tui.screens.starting import ask_compare

        await ask_compare(self, self.documents.likely_pair())

    async def action_scan(self) -> None:
        from textalign_tui.screens.starting import ask_scan

        await ask_scan(self, self.documents.collection)

    async def action_find(self) -> None:
        from textalign_tui.screens.finding import ask_find

        await ask_find(self)

    async def action_export(self) -> None:
        from textalign_tui.screens.exporting import ask_export

        await ask_export(self, self.run, self.documents.collection)

    def action_report(self) -> None:
        from textalign_tui.screens.report import open_report

        open_report(self)

    async def action_edit(self) -> None:
        from textalign_tui.screens.managing import ask_edit

        await ask_edit(self)

    async def action_delete(self) -> None:
        from textalign_tui.screens.managing import ask_delete

        await ask_delete(self)

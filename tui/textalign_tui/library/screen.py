"""The Library screen: collections, documents and runs."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Grid

from textalign.errors import TextAlignError
from textalign.model.batches import Batch
from textalign.model.runs import Run, ScanRun
from textalign.operations.browsing import load_document
from textalign.operations.searching import first_mention, search_documents, search_fields
from textalign.wording import listed, tr, translatable, trn
from textalign_tui.library.documents import DocumentList
from textalign_tui.library.features import FEATURES, RUN_SCREENS, load
from textalign_tui.library.preview import Preview
from textalign_tui.library.runs import RunList
from textalign_tui.shell.jobs import Job, Work
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection

_WIDE = 130


class LibraryScreen(Page):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    LibraryScreen > Grid { grid-size: 2 2; }
    LibraryScreen RunList { column-span: 2; }
    """
    LEGEND: ClassVar = [
        translatable(
            "Documents are listed under their collections, and the runs that have been made of them"
            " below. To align or compare two documents, mark both with Space first."
        )
    ]

    KEYS: ClassVar = {
        **FEATURES,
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
            Shortcut(
                "space",
                "mark",
                translatable("Mark a document as A, B and so on"),
                translatable("mark"),
            ),
            Shortcut(
                "/",
                "search",
                translatable("List only documents whose title, metadata or text holds a word"),
                translatable("search"),
                minor=True,
            ),
            Shortcut(
                "m",
                "edit",
                translatable("Rename or move, and edit metadata"),
                translatable("rename"),
                minor=True,
            ),
            Shortcut(
                "D delete",
                "delete",
                translatable("Delete the document, collection or run"),
                translatable("delete"),
                minor=True,
            ),
            Shortcut("q", "back", translatable("Quit"), translatable("quit")),
        ],
    }

    def __init__(self) -> None:
        super().__init__()
        self.documents = DocumentList(self.corpus)
        self.runs = RunList(self.corpus, self.shell.reviewer)
        self._preview = Preview(self.corpus)
        self._search_job: Job | None = None
        self._grid = Grid(self.documents, self._preview, self.runs)

    def body(self) -> ComposeResult:
        yield self._grid

    def on_mount(self) -> None:
        self.catch_up()
        self.set_focus(self.runs if self.runs.count else self.documents)

    def catch_up(self) -> None:
        self.documents.reload()
        self.runs.reload()
        self.on_resize()
        self.show_heading()

    def on_resize(self) -> None:
        """Share out the room. The runs take the lines that they need, up to two fifths."""
        wide, searching = self.app.size.width >= _WIDE, bool(self.documents.query_text)
        self._grid.styles.grid_columns = ["2fr" if wide and not searching else "3fr", "2fr"]
        # A search's list says why each document matched, and needs the width for that.
        self._preview.display = wide or not searching
        self.documents.styles.column_span = 1 if self._preview.display else 2
        lines = min(max(self.runs.count, 1) + 3, max(self.app.size.height * 2 // 5, 4))
        self._grid.styles.grid_rows = ["1fr", str(lines)]

    def show_heading(self) -> None:
        figures = [
            trn("{n:,} document", "{n:,} documents", self.documents.total),
            trn("{n:,} run", "{n:,} runs", self.runs.total),
            *[tr("read-only")] * self.corpus.read_only,
        ]
        self.heading.show(f"{tr('Library')}  {self.corpus.path.name}", listed(figures))
        self.on_virtual_list_moved()

    def reveal(self, ids: Sequence[int]) -> None:
        """Put the cursor on documents that have just been imported."""
        self.documents.show_found("", ())
        self.catch_up()
        if ids:
            self.documents.show_document(ids[0])
            self.set_focus(self.documents)

    @property
    def run(self) -> Run | None:
        """The run that the keys act on, if they act on one."""
        return self._entry if isinstance(self._entry, Run) else None

    @property
    def _batch(self) -> Batch | None:
        return self._entry if isinstance(self._entry, Batch) else None

    @property
    def _entry(self) -> Run | Batch | None:
        return self.runs.current if self.focused is self.runs else None

    def on_virtual_list_moved(self) -> None:
        documents = self.documents
        if run := self.run:
            self._preview.show_run(
                run,
                self.runs.standings.get(run.id),
                self.runs.shares.get(run.id),
                self.runs.sizes.get(run.id, 0),
            )
        elif batch := self._batch:
            self._preview.show_batch(batch, self.runs.standings.get(batch.id))
        elif here := documents.current:
            self._preview.show_document(
                here, documents.labels[here.id], documents.mentions.get(here.id)
            )
        elif documents.collection:
            advice = tr(
                "Press s to scan this collection for shared passages.\n\nTo align two"
                " translations, mark each with Space and press a."
            )
            self._preview.show_advice(documents.collection, advice)
        else:
            advice = tr(
                "Import lyrics, books, subtitles or tables with i.\n\nThen s finds the passages"
                " that they share, and a pairs the sentences of two translations."
            )
            self._preview.show_advice(tr("Getting started"), advice)
        self.footer.update()
        self._show_pane_keys()

    def _show_pane_keys(self) -> None:
        """A narrow footer has no room for the keys that lead to a pane or work only in it."""
        is_narrow, to_other = self.app.size.width < _WIDE, f"tab {tr('switch')}"
        for pane, keys in (
            (self.documents, f"space {tr('mark')}  / {tr('search')}"),
            (self.runs, ""),
        ):
            shown = (keys if self.focused is pane else to_other) * (is_narrow and pane.count > 0)
            if shown != (pane.border_subtitle or ""):
                pane.border_subtitle = shown

    def offers(self, action: str) -> bool:
        documents, writable = self.documents, not self.corpus.read_only
        chosen = bool(self._entry or (self.focused is documents and documents.count))
        return {
            "open": chosen,
            "switch": bool(self.runs.count),
            "search": bool(documents.total),
            "mark": self.focused is documents and bool(documents.current),
            "edit": chosen and writable,
            "delete": chosen and writable,
            "copy": chosen,
            "start_import": writable,
            "ask_align": documents.total > 1 and writable,
            "ask_batch": documents.total > 1 and writable,
            "open_versions": self.runs.total > 1 and not isinstance(self._entry, Batch | ScanRun),
            "ask_scan": documents.total > 1 and writable,
            "ask_compare": documents.total > 1,
            "ask_find": bool(documents.total),
            "ask_concordance": bool(documents.total),
            "collate_marked": len(documents.marked) > 1,
            "start_export": bool(self.runs.count),
            "open_report": bool(self.runs.count),
        }.get(re.findall(r"\w+", action)[-1], True)

    def copied(self) -> str:
        """The whole text of the document under the cursor, or else what the preview says."""
        if self.focused is self.documents and (here := self.documents.current):
            return load_document(self.corpus, here.id).text
        return self._preview.text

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
            elif len(self.documents.marked) > 2:
                self.say(tr("Press a to align them all to A, or v to collate them."))

    # What follows is imported when it is asked for, to keep the first screen quick.

    async def action_search(self) -> None:
        from textalign_tui.dialogs.form import prompt

        def show_all(query: str, ids: list[int]) -> None:
            if query == self.documents.query_text:
                had_none = not self.documents.count
                self.documents.show_found(query, ids)
                self.documents.step(had_none)
                self.say(
                    trn(
                        "{n:,} document holds {query}. Esc lists all again.",
                        "{n:,} documents hold {query}. Esc lists all again.",
                        len(ids),
                        query=query,
                    )
                )

        def start(query: str, work: Work, then: Callable[[str, list[int]], None]) -> None:
            title = tr("Searching for {query}", query=query)
            self.shell.start_job(title, work, partial(then, query))
            self._search_job = self.shell.job

        def show_by_fields(query: str, ids: list[int]) -> None:
            """Titles and metadata are listed at once. The texts of a library take longer."""
            if query == self.documents.query_text:
                self.documents.show_found(query, ids, is_complete=False)
                self.documents.go(1)
                start(query, lambda corpus, job: search_documents(corpus, query, job), show_all)

        def search(query: str) -> None:
            if self._search_job and query != self.documents.query_text:
                self._search_job.cancel()
            if not query:
                self.reveal([])
                return
            start(query, lambda corpus, _: search_fields(corpus, query), show_by_fields)
            self.documents.show_found(query, (), is_complete=False)
            self.on_resize()
            self.set_focus(self.documents)

        await self.shell.ask(
            prompt(tr("Search the documents"), tr("Find"), self.documents.query_text), search
        )

    async def action_open(self) -> None:
        if run := self.run:
            await self.app.push_screen(
                load(RUN_SCREENS[type(run)])(self.corpus, run, self.shell.reviewer)
            )
        elif batch := self._batch:
            load("batches.chapters:open_batch")(self, batch)
        elif self.focused is self.documents and (listing := self.documents.current):
            from textalign_tui.library.reader import ReaderScreen

            document, found = load_document(self.corpus, listing.id), None
            if query := self.documents.query_text:
                found = first_mention(document, query)
            offset = found.span.start if found and not found.field else 0
            await self.app.push_screen(
                ReaderScreen(document, self.documents.labels[listing.id], offset)
            )
        elif self.focused is self.documents:
            self.documents.toggle_fold()

    async def action_start(self, function: str) -> None:
        documents = self.documents
        selection = Selection(
            self.run, documents.collection, documents.likely_pair(), self.reveal, self._batch
        )
        await load(function)(self, selection)

    async def action_edit(self) -> None:
        from textalign_tui.library.managing import ask_edit

        await ask_edit(self, self._entry, self.documents)

    async def action_delete(self) -> None:
        from textalign_tui.library.managing import ask_delete

        await ask_delete(self, self._entry, self.documents)

"""The file picker, with a preview of what importing would give."""

from dataclasses import replace
from pathlib import Path
from typing import ClassVar, cast, get_args

from rich.segment import Segment
from textual.app import ComposeResult
from textual.containers import Horizontal

from textalign.errors import TextAlignError
from textalign.model.documents import Split, label_of
from textalign.operations.importing import (
    ENDINGS,
    ImportOptions,
    Summary,
    read_sources,
    store_sources,
)
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.text.split import sentences_of
from textalign_tui.background import Latest
from textalign_tui.keys import key
from textalign_tui.screens.form import NO_YES, Field, Form, Values, prompt, typed_path
from textalign_tui.screens.page import Page
from textalign_tui.widgets.lists import VirtualList
from textalign_tui.widgets.prose import Prose
from textalign_tui.widgets.sheet import Line, fit


def _preview(path: Path, options: ImportOptions, progress: Progress) -> str:
    try:
        [source] = read_sources([path], options, progress)
    except TextAlignError as error:
        return f"{error}\n\nPress o for options."
    first = source.drafts[0]
    opening = replace(first, text=first.text[:3000], units=first.units[:12])
    sentences = [span.of(first.text) for span in sentences_of(opening)[:12]]
    facts = [
        f"Title: {label_of(first.title, first.metadata)}",
        f"Language: {first.language}",
        f"Format: {', '.join(filter(None, [source.format, source.encoding]))}",
        f"Documents: {len(source.drafts):,}" + ", aligned" * bool(source.alignments),
    ]
    return "\n".join([*facts, *source.notes, "", *(f"∙ {text}" for text in sentences)])


class ImportScreen(Page):
    HINT = "Only folders, and files that can be imported, are listed. ✓ is marked for import."

    BINDINGS: ClassVar = [
        key("enter", "choose", "Open the folder, or import the marked files or this one", "choose"),
        key("space", "mark", "Mark a file or a whole folder", "mark"),
        key("l right", "enter", "Open the folder"),
        key("h left backspace", "leave", "Go to the folder above", "up"),
        key("/", "type", "Type the path of a file or folder", "path"),
        key("o", "options", "Set the encoding, language, splitting and columns", "options"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._options = ImportOptions()
        self._folder = Path.cwd()
        self._entries: list[Path] = []
        self._marked: list[Path] = []
        self._list = VirtualList(self._line, title="Files", id="documents").add_class("pane")
        self._preview = Prose(id="preview", classes="pane")
        self._reading = Latest(self)

    def body(self) -> ComposeResult:
        yield Horizontal(self._list, self._preview)

    def on_mount(self) -> None:
        self._open(self._folder)

    def _open(self, folder: Path, cursor: Path | None = None) -> None:
        try:
            visible = [path for path in folder.iterdir() if not path.name.startswith(".")]
            known = [path for path in visible if path.suffix.lower() in ENDINGS or path.is_dir()]
            known.sort(key=lambda path: (not path.is_dir(), path.name.casefold()))
        except OSError as error:
            self.say(f"{folder}: {error.strerror}.", error=True)
            known = []
        if cursor and cursor not in known:
            known.append(cursor)
        self._folder, self._entries = folder, [folder.parent, *known]
        self._list.set_count(len(self._entries))
        self._list.go(self._entries.index(cursor) if cursor else 1)
        self.heading.show(f"Import from {folder}")

    def _line(self, index: int, width: int) -> Line:
        path = self._entries[index]
        name = ".." if index == 0 else path.name + "/" * path.is_dir()
        return [Segment("✓" if path in self._marked else " "), Segment(fit(name, width - 1))]

    @property
    def _here(self) -> Path:
        return self._entries[self._list.cursor]

    def on_virtual_list_moved(self) -> None:
        path, options = self._here, self._options
        if path.is_dir():
            self._reading.drop()
            self._preview.show("Enter opens this folder. Space marks all of it for import.")
        else:
            self._preview.show("Reading..")
            self._reading.run(
                lambda progress: _preview(path, options, progress), self._preview.show
            )

    async def on_virtual_list_chosen(self) -> None:
        await self.app.run_action("choose", self)

    def action_move(self, items: int) -> None:
        self._list.step(items)

    def action_enter(self) -> None:
        if self._here.is_dir():
            self._open(self._here)

    def action_leave(self) -> None:
        if self._folder.parent != self._folder:
            self._open(self._folder.parent, self._folder)

    def action_mark(self) -> None:
        if self._here in self._marked:
            self._marked.remove(self._here)
        elif self._list.cursor:
            self._marked.append(self._here)
        self._list.step(not self._here.is_dir())
        self.say(f"{len(self._marked)} marked. Enter imports them.")

    async def action_type(self) -> None:
        def show(typed: str) -> None:
            path = (self._folder / typed_path(typed)).resolve()
            if not path.exists():
                raise TextAlignError(f"{path}: no such file or folder.")
            self._open(*([path] if path.is_dir() else [path.parent, path]))

        await self.shell.ask(prompt("Go to a file or folder", "Path"), show)

    def _form(self, title: str) -> Form:
        options = self._options
        fields = [
            Field("Collection", options.collection or "", hint="default"),
            Field("Split", options.split or "", ["as the file suggests", *get_args(Split)]),
            Field("Language", options.language or "", hint="detect, or a tag such as ja"),
            Field("Encoding", options.encoding or "", hint="detect, or a name such as cp932"),
            Field("Table is one text", NO_YES[options.as_document], NO_YES),
            Field("Text column", options.text_column or "", hint="by its usual names"),
            Field("Title column", options.title_column or "", hint="by its usual names"),
            Field("Pair columns", ",".join(options.pair_columns or ()), hint="such as 1,2"),
        ]

        def read(values: Values) -> ImportOptions:
            a, comma, b = values["Pair columns"].partition(",")
            if a and not comma:
                raise TextAlignError("Pair columns: give two, with a comma between them.")
            self._options = ImportOptions(
                collection=values["Collection"] or None,
                split=cast("Split", values["Split"])
                if values["Split"] in get_args(Split)
                else None,
                language=values["Language"] or None,
                encoding=values["Encoding"] or None,
                as_document=values["Table is one text"] == "yes",
                text_column=values["Text column"] or None,
                title_column=values["Title column"] or None,
                pair_columns=(a.strip(), b.strip()) if comma else None,
            )
            return self._options

        return Form(title, fields, read)

    async def action_options(self) -> None:
        await self.shell.ask(self._form("Options"), lambda _: self.on_virtual_list_moved())

    async def action_choose(self) -> None:
        if self._here.is_dir() and self._here not in self._marked:
            self.action_enter()
            return
        paths = list(self._marked) or [self._here]

        def work(corpus: Corpus, progress: Progress) -> Summary:
            sources = read_sources(paths, self._options, progress)
            return store_sources(corpus, sources, self._options, progress)

        async def finish(summary: Summary) -> None:
            if self.app.screen is self:
                await self.action_back()
            self.shell.library.reveal(summary.document_ids)
            self.shell.page.say(" ".join(summary.lines[-3:]).replace(f"{self._folder}/", ""))

        def start(_: ImportOptions) -> None:
            self._reading.drop()  # Or a large file would be read twice at once.
            self.shell.start_job("Importing", work, finish)

        title = f"Import {paths[0].name}" + f" and {len(paths) - 1} more" * (len(paths) > 1)
        await self.shell.ask(self._form(title), start)

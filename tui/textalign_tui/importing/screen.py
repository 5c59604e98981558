"""The file picker, with a preview of what importing would give."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal

from textalign.errors import TextAlignError
from textalign.model.documents import label_of
from textalign.operations.browsing import sentences_of
from textalign.operations.files import ImportOptions
from textalign.operations.importing import (
    Summary,
    read_sources,
    store_sources,
)
from textalign.operations.opening import Corpus
from textalign.progress import Progress
from textalign.wording import tr, translatable
from textalign_tui.dialogs.form import prompt, typed_path
from textalign_tui.importing.dialog import options_form
from textalign_tui.importing.files import FileTree
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection
from textalign_tui.widgets.latest_task import LatestTask
from textalign_tui.widgets.text_view import TextView


def _preview(path: Path, options: ImportOptions, progress: Progress) -> str:
    try:
        [source] = read_sources([path], options, progress)
    except TextAlignError as error:
        return f"{error}\n\n{tr('Press o for options.')}"
    first = source.drafts[0]
    opening = replace(first, text=first.text[:3000], units=first.units[:12])
    sentences = [span.of(first.text) for span in sentences_of(opening)[:12]]
    count = (
        translatable("Documents: {count:,}, aligned")
        if source.alignments
        else translatable("Documents: {count:,}")
    )
    facts = [
        tr("Title: {title}", title=label_of(first.title, first.metadata)),
        tr("Language: {language}", language=first.language),
        tr("Format: {format}", format=", ".join(filter(None, [source.format, source.encoding]))),
        tr(count, count=len(source.drafts)),
    ]
    return "\n".join([*facts, *source.notes, "", *(f"∙ {text}" for text in sentences)])


class ImportScreen(Page):
    LEGEND: ClassVar = [
        translatable(
            "Only folders, and files that can be imported, are listed. ✓ is marked for import."
        )
    ]

    KEYS: ClassVar = {
        translatable("Choose files"): [
            Shortcut(
                "enter",
                "choose",
                translatable("Open the folder, or import the marked files or this one"),
                translatable("choose"),
            ),
            Shortcut(
                "space", "mark", translatable("Mark a file or a whole folder"), translatable("mark")
            ),
            Shortcut("l right", "enter", translatable("Open the folder")),
            Shortcut(
                "h left backspace",
                "leave",
                translatable("Go to the folder above"),
                translatable("up"),
            ),
            Shortcut(
                "/", "type", translatable("Type the path of a file or folder"), translatable("path")
            ),
            Shortcut(
                "o",
                "options",
                translatable("Set the encoding, language, splitting and columns"),
                translatable("options"),
            ),
        ]
    }

    def __init__(self, reveal: Callable[[Sequence[int]], None]) -> None:
        super().__init__()
        self._reveal = reveal
        self._options = ImportOptions()
        self._folder = Path.cwd()
        self._files = FileTree(self._folder)
        self._preview = TextView(classes="pane narrower")
        self._reading = LatestTask(self)

    def body(self) -> ComposeResult:
        yield Horizontal(self._files, self._preview)

    async def open_folder(self, folder: Path, cursor: Path | None = None) -> None:
        self._folder = folder
        await self._files.show(folder, cursor)
        self.show_heading()
        self.on_tree_node_highlighted()

    def show_heading(self) -> None:
        self._files.border_title = tr("Files")
        self.heading.show(tr("Import from {folder}", folder=self._folder))

    def on_tree_node_highlighted(self) -> None:
        path, options = self._files.current, self._options
        self._reading.drop()
        if path is None:
            self._preview.show(tr("Nothing here can be imported. Press h for the folder above."))
        elif path.is_dir():
            self._preview.show(tr("Enter opens this folder. Space marks all of it for import."))
        else:
            self._preview.show(tr("Reading.."))
            self._reading.run(
                lambda progress: _preview(path, options, progress), self._preview.show
            )

    def action_move(self, items: int) -> None:
        self._files.move_cursor_to_line(
            max(0, min(self._files.cursor_line + items, self._files.last_line))
        )

    async def action_enter(self) -> None:
        if (path := self._files.current) and path.is_dir():
            await self.open_folder(path)

    async def action_leave(self) -> None:
        if self._folder.parent != self._folder:
            await self.open_folder(self._folder.parent, self._folder)

    def action_mark(self) -> None:
        self._files.toggle_mark()
        if (path := self._files.current) and not path.is_dir():
            self.action_move(1)
        self.say(tr("{count} marked. Enter imports them.", count=len(self._files.marked)))

    async def action_type(self) -> None:
        async def show(typed: str) -> None:
            path = (self._folder / typed_path(typed)).resolve()
            if not path.exists():
                raise TextAlignError(
                    tr("{path}: no such file or folder.", path=path), option="text"
                )
            await self.open_folder(*([path] if path.is_dir() else [path.parent, path]))

        await self.shell.ask(prompt(tr("Go to a file or folder"), tr("Path")), show)

    async def action_options(self) -> None:
        def keep(options: ImportOptions) -> None:
            self._options = options
            self.on_tree_node_highlighted()

        await self.shell.ask(options_form(tr("Options"), self._options), keep)

    async def action_choose(self) -> None:
        here, marked = self._files.current, self._files.marked
        if here and here.is_dir() and here not in marked:
            await self.open_folder(here)
            return
        if not (paths := list(marked) or [path for path in [here] if path]):
            raise TextAlignError(tr("Nothing is under the cursor."))

        def work(corpus: Corpus, progress: Progress) -> Summary:
            sources = read_sources(paths, self._options, progress)
            return store_sources(corpus, sources, self._options, progress)

        async def finish(summary: Summary) -> None:
            if self.app.screen is self:
                await self.action_back()
            self._reveal(summary.document_ids)
            self.shell.page.say(" ".join(summary.lines[-3:]).replace(f"{self._folder}/", ""))

        def start(options: ImportOptions) -> None:
            self._options = options
            self._reading.drop()  # Or a large file would be read twice at once.
            self.shell.start_job(tr("Importing"), work, finish)

        title = (
            translatable("Import {name} and {count} more")
            if len(paths) > 1
            else translatable("Import {name}")
        )
        form = options_form(tr(title, name=paths[0].name, count=len(paths) - 1), self._options)
        await self.shell.ask(form, start)


async def start_import(page: Page, selection: Selection) -> None:
    page.corpus.require_writable()
    await page.app.push_screen(screen := ImportScreen(selection.reveal))
    await screen.open_folder(Path.cwd())

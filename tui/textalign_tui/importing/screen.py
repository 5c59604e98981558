"""The file picker, with a preview of what importing would give."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal

from textalign.errors import TextAlignError
from textalign.operations.importing import (
    BadFiles,
    ImportOptions,
    Summary,
    preview,
    read_sources,
    store_sources,
)
from textalign.operations.opening import Corpus
from textalign.progress import Progress
from textalign.wording import in_turn, tr, translatable
from textalign_tui.dialogs.form import prompt, typed_path
from textalign_tui.importing.dialog import options_form
from textalign_tui.importing.files import FileTree
from textalign_tui.importing.outcome import OutcomeScreen
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection
from textalign_tui.widgets.latest_task import LatestTask
from textalign_tui.widgets.text_view import TextView


def _preview(path: Path, options: ImportOptions, progress: Progress) -> str:
    try:
        facts, sentences = preview(path, options, progress)
    except TextAlignError as error:
        return f"{error}\n\n{tr('Press o for options.')}"
    return "\n".join([*facts, "", *(f"∙ {text}" for text in sentences)])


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
        self._preview = TextView(classes="pane wider")
        self._reading = LatestTask(self)

    def body(self) -> ComposeResult:
        yield Horizontal(self._files, self._preview)

    async def open_folder(self, folder: Path, cursor: Path | None = None) -> None:
        self._folder = folder
        await self._files.show(folder, cursor)
        self.show_heading()

    def show_heading(self) -> None:
        self._files.border_title = tr("Files")
        self.heading.show(tr("Import from {folder}", folder=self._folder))
        self.on_tree_node_highlighted()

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

        def start(options: ImportOptions) -> None:
            self._options = options
            self._import(paths, options)

        title = (
            translatable("Import {name} and {count} more")
            if len(paths) > 1
            else translatable("Import {name}")
        )
        form = options_form(tr(title, name=paths[0].name, count=len(paths) - 1), self._options)
        await self.shell.ask(form, start)

    def _import(self, paths: list[Path], options: ImportOptions) -> None:
        def work(corpus: Corpus, progress: Progress) -> Summary | BadFiles:
            try:
                sources = read_sources(paths, options, progress)
            except BadFiles as bad:
                return bad
            return store_sources(corpus, sources, options, progress)

        async def finish(result: Summary | BadFiles) -> None:
            if isinstance(result, Summary):
                await self._show_summary(result)
            elif self.app.screen is not self:
                raise result
            else:
                go_on = partial(self._import, paths, replace(options, skip_bad=True))
                advice = [tr("Press Enter to import the others, or Esc to go back.")]
                lines = [result.headline, *advice * result.has_others, ""]
                lines += self._shortened(map(str, result.refusals))
                await self.app.push_screen(
                    OutcomeScreen(lines, go_on if result.has_others else None)
                )

        self._reading.drop()  # Otherwise a large file would be read twice at once.
        self.shell.start_job(tr("Importing"), work, finish)

    async def _show_summary(self, summary: Summary) -> None:
        *lines, total = self._shortened(summary.lines)
        if in_front := self.app.screen is self:
            await self.action_back()
        self._reveal(summary.document_ids)
        self.shell.page.say(in_turn(*lines[-2:], total))
        # The status line has room for one file's line and the total.
        if in_front and len(lines) > 1:
            await self.app.push_screen(OutcomeScreen([total, "", *lines]))

    def _shortened(self, lines: Iterable[str]) -> list[str]:
        return [line.replace(f"{self._folder}{os.sep}", "") for line in lines]


async def start_import(page: Page, selection: Selection) -> None:
    page.corpus.require_writable()
    await page.app.push_screen(screen := ImportScreen(selection.reveal))
    await screen.open_folder(Path.cwd())

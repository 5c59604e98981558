"""Changing the words of a sentence while reviewing."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static, TextArea

from textalign.errors import TextAlignError
from textalign.model.rows import SIDE_NAMES, SIDES, SideIndex
from textalign.model.spans import Span
from textalign.wording import tr, translatable
from textalign_tui.alignment.correcting import CORRECTING_SENTENCES
from textalign_tui.alignment.cursor import RowCursor, Sentence
from textalign_tui.printable import printable
from textalign_tui.shell.dialog import Dialog
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page, Part
from textalign_tui.widgets.differences import differences


class Wording(NamedTuple):
    """A sentence that can be edited."""

    sentence: Sentence
    now: str
    imported: str


class EditDialog(Dialog):
    """Shows one of a row's sentences at a time. Its answer is that one, and its new words."""

    DEFAULT_CSS = """
    EditDialog .dialog { width: 100; }
    EditDialog TextArea { height: auto; min-height: 3; max-height: 12; background: $foreground 8%; }
    EditDialog .imported { margin-top: 1; max-height: 6; }
    EditDialog .guide { margin-top: 1; color: $foreground 70%; }
    """
    BINDINGS: ClassVar = [
        Binding("enter", "save", priority=True),
        Binding("escape", "dismiss", priority=True),
        Binding("tab", "other(1)", priority=True),
        Binding("shift+tab", "other(-1)", priority=True),
        Binding("ctrl+o", "restore", priority=True),
    ]

    def __init__(
        self, wordings: Sequence[Wording], at: int, typed: str | None = None, error: str = ""
    ) -> None:
        super().__init__()
        self._wordings, self._at, self._typed, self._error = wordings, at, typed, error
        self._box = Vertical(classes="dialog")
        self._editor = TextArea(compact=True, highlight_cursor_line=False)
        self._imported, self._guide = Static(classes="imported"), Static(classes="guide")
        self._loaded = ""

    def compose(self) -> ComposeResult:
        with self._box:
            yield from (self._editor, self._imported, self._guide)

    def on_mount(self) -> None:
        self._show(self._typed)
        self.set_focus(self._editor)

    def _show(self, words: str | None = None) -> None:
        (side, _), now, imported = self._wordings[self._at]
        self._loaded = now if words is None else words
        self._editor.load_text(printable(self._loaded))
        self._editor.move_cursor(self._editor.document.end)
        self._box.border_title = tr("Edit a sentence of {side}", side=SIDE_NAMES[side])
        keys = [tr("Enter: save"), tr("Esc: cancel")]
        if len(self._wordings) > 1:
            keys.append(tr("Tab: next sentence"))
        self._imported.display = imported != now
        if imported != now:
            keys.append(tr("Ctrl+O: as imported"))
            original = Content(printable(imported))
            for span in differences(imported, now)[0]:
                original = original.stylize("bold underline", *span)
            self._imported.update(
                Content.assemble((tr("As imported:"), "$text-warning"), " ", original)
            )
        self._guide.update(
            Content(printable(f"! {self._error}" if self._error else "   ".join(keys)))
        )

    def _words(self) -> str:
        """What has been typed. Characters that were only made printable go back as they came."""
        typed = self._editor.text
        opcodes = SequenceMatcher(None, printable(self._loaded), typed).get_opcodes()
        return "".join(
            self._loaded[i:j] if tag == "equal" else typed[k:m] for tag, i, j, k, m in opcodes
        )

    async def action_other(self, by: int) -> None:
        await self.settle()
        if self._words() != self._wordings[self._at].now:
            self._guide.update(
                Content(tr("Press Enter to save this sentence first, or Esc to drop it."))
            )
        else:
            self._at = (self._at + by) % len(self._wordings)
            self._show()

    async def action_restore(self) -> None:
        await self.settle()
        self._show(self._wordings[self._at].imported)

    async def action_save(self) -> None:
        await self.settle()
        wording, self._typed = self._wordings[self._at], self._words()
        self.dismiss((wording, self._typed) if self._typed != wording.now else None)

    def reopened(self, refusal: TextAlignError) -> "EditDialog":
        """Whatever went wrong, the typed words are not thrown away."""
        return EditDialog(self._wordings, self._at, self._typed, str(refusal))


class Editing(Part):
    KEYS: ClassVar = {
        CORRECTING_SENTENCES: [
            Shortcut(
                "i",
                "edit",
                translatable("Edit a sentence's words, or restore them as imported"),
                translatable("edit"),
            ),
        ]
    }

    def __init__(self, page: Page, cursor: RowCursor) -> None:
        self._page, self._cursor, self._bench = page, cursor, cursor.review

    def _wording(self, side: SideIndex, span: Span) -> Wording:
        document = self._bench.documents[side]
        now = imported = span.of(document.text)
        if document.revision:
            from textalign.operations.revising import imported_words

            imported = imported_words(self._bench.corpus, document, span) or now
        return Wording((side, span), now, imported)

    async def action_edit(self) -> None:
        self._bench.corpus.require_writable()
        sentences = [(side, span) for side in SIDES for span in self._cursor.row[side]]
        at = sentences.index(self._cursor.selected) if self._cursor.selected in sentences else 0
        wordings = [self._wording(*sentence) for sentence in sentences]
        await self._page.shell.ask(EditDialog(wordings, at), lambda answer: self._save(*answer))

    def _save(self, wording: Wording, words: str) -> None:
        # Another window may have changed the rows, or moved this sentence by an edit before it.
        self._cursor.catch_up()
        side, span = wording.sentence
        text = self._bench.documents[side].text
        same = [s for s in self._cursor.row[side] if s.of(text) == wording.now]
        if not same:
            raise TextAlignError(
                tr("Another window has changed this sentence. Press Esc to see it.")
            )
        nearest = min(same, key=lambda s: abs(s.start - span.start))
        self._cursor.go_to_step(self._bench.edit_text(self._cursor.index, side, nearest, words))
        self._page.say(tr("Changed the text, in every run that has it. Press u to undo."))

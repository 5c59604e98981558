"""The keys for verdicts, notes, undo and export."""

from typing import ClassVar

from textalign.errors import TextAlignError
from textalign.model.steps import Step
from textalign.model.verdicts import Key, Verdict
from textalign.operations.opening import Busy
from textalign.wording import tr, translatable
from textalign_tui.dialogs.form import prompt
from textalign_tui.reviewing.cursor import ReviewCursor
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page, Part

JUDGING = translatable("Judge")
MARK_CORRECT = Shortcut(
    "y",
    "judge('correct')",
    translatable("Mark correct, and go on"),
    translatable("correct"),
)
UNDO = Shortcut("u ctrl+z", "travel(True)", translatable("Undo"), translatable("undo"))
REDO = Shortcut("U ctrl+r", "travel(False)", translatable("Redo"))

VERDICT_NAMES = {
    "correct": translatable("correct"),
    "coarse": translatable("coarse"),
    "wrong": translatable("wrong"),
    "unsure": translatable("unsure"),
}
STEP_NAMES = {
    **VERDICT_NAMES,
    "clear": translatable("clear the verdict"),
    "note": translatable("write a note"),
    "accept": translatable("accept in bulk"),
    "decide": translatable("settle a disagreement"),
    "merge": translatable("merge rows"),
    "split": translatable("split a row"),
    "move": translatable("move a sentence"),
    "gap": translatable("make a gap"),
    "link": translatable("link moved text"),
    "unlink": translatable("unlink moved text"),
    "group": translatable("group cells"),
    "realign": translatable("re-align"),
    "split_sentence": translatable("split a sentence"),
    "join_sentences": translatable("join sentences"),
    "edit_text": translatable("edit the text"),
    "carried_over": translatable("a correction to an earlier edition"),
}


def say_travelled(page: Page, step: Step, *, undo: bool) -> None:
    message = translatable("Undid: {step}.") if undo else translatable("Redid: {step}.")
    page.say(tr(message, step=tr(STEP_NAMES[step.action])))


class Judging(Part):
    KEYS: ClassVar = {
        JUDGING: [
            MARK_CORRECT,
            Shortcut(
                "n", "judge('wrong')", translatable("Mark wrong, and go on"), translatable("wrong")
            ),
            Shortcut(
                "c",
                "judge('coarse')",
                translatable("Mark coarse (right, but joins too much), and go on"),
                translatable("coarse"),
                minor=True,
            ),
            Shortcut(
                "d",
                "judge('unsure')",
                translatable("Mark unsure (doubtful), and go on"),
                translatable("unsure"),
                minor=True,
            ),
            Shortcut("x", "clear", translatable("Clear the verdict")),
            Shortcut("space", "next_open", translatable("Go to the next one without a verdict")),
            Shortcut("t", "note", translatable("Write a note"), translatable("note"), minor=True),
            UNDO,
            REDO,
            Shortcut("e", "export", translatable("Export"), translatable("export")),
        ]
    }

    def __init__(self, page: Page, cursor: ReviewCursor) -> None:
        self._page, self._cursor = page, cursor

    def action_judge(self, verdict: Verdict | None) -> None:
        review, index = self._cursor.review, self._cursor.index
        judged = review.keys[index]
        review.judge(index, verdict)
        # Another window's corrections may have shifted the row.
        still = review.keys[index : index + 1] == [judged]
        self._cursor.go(index if still else review.keys.index(judged))
        if verdict:
            self._cursor.advance()

    def action_clear(self) -> None:
        self.action_judge(None)

    def action_next_open(self) -> None:
        self._cursor.next_open()

    def action_travel(self, undo: bool) -> None:
        step = self._cursor.review.travel(undo=undo)
        self._cursor.go_to_step(step)
        say_travelled(self._page, step, undo=undo)

    async def action_note(self) -> None:
        review, cursor = self._cursor.review, self._cursor

        def under_cursor() -> tuple[Key, str]:
            return review.keys[cursor.index], review.judgement(cursor.index).note

        seen = under_cursor()

        def save(note: str) -> None:
            """If the note cannot be saved as meant, the dialog comes back with it."""
            nonlocal seen
            self._page.catch_up()
            (key, theirs), before, seen = under_cursor(), seen, under_cursor()
            if key != before[0]:
                message = tr("Another window changed this row. Enter puts the note on the new row.")
                raise TextAlignError(message, option="note")
            if theirs not in (before[1], note):
                message = tr("Another window wrote “{note}” here. Enter replaces it.", note=theirs)
                raise TextAlignError(message, option="note")
            try:
                cursor.go(review.annotate_pair(key, note).position)
            except Busy:
                raise
            except TextAlignError as error:
                raise TextAlignError(str(error), option="note") from error

        review.corpus.require_writable()
        await self._page.shell.ask(prompt(tr("Note"), tr("Note"), seen[1], name="note"), save)

    async def action_export(self) -> None:
        from textalign_tui.exporting.dialog import ask_export

        await ask_export(self._page, self._cursor.review.run)

"""What reviewing rows and reviewing song matches have in common."""

from collections.abc import Callable
from itertools import chain
from typing import Any, ClassVar

from textalign.errors import TextAlignError
from textalign.model.steps import Step
from textalign.model.verdicts import DEFAULT_REVIEWER, VERDICTS, Verdict
from textalign.review.session import Review
from textalign.store.corpus import Busy
from textalign.text.normalise import fold
from textalign_tui.keys import key
from textalign_tui.screens.exporting import ask_export
from textalign_tui.screens.form import Field, Form, number, prompt
from textalign_tui.screens.page import Page


class ReviewPage(Page):
    """Subclasses say where the cursor is among `review.keys`, and how to move it."""

    BINDINGS: ClassVar = [
        key("y", "judge('correct')", "Mark correct, and go on", "correct"),
        key("n", "judge('wrong')", "Mark wrong, and go on", "wrong"),
        key("c", "judge('coarse')", "Mark coarse (right, but joins too much), and go on"),
        key("d", "judge('unsure')", "Mark unsure (doubtful), and go on"),
        key("x", "judge(None)", "Clear the verdict"),
        key("space", "next_open", "Go to the next one without a verdict"),
        key("u ctrl+z", "travel(True)", "Undo", "undo"),
        key("U ctrl+r", "travel(False)", "Redo"),
        key("t", "note", "Write a note"),
        key("/", "search", "Search the texts and notes"),
        key(".", "search_on(1)", "Go to the next place that the search finds"),
        key(",", "search_on(-1)", "Go to the previous place that the search finds"),
        key(":", "go_to", "Go to a number"),
        key("e", "export", "Export", "export"),
    ]

    def __init__(self, review: Review) -> None:
        super().__init__()
        self.review = review
        self._query = ""
        self._saved_place = review.history.place()

    @property
    def index(self) -> int:
        """The cursor's place in `review.keys`. Refuses if there is nothing to review."""
        raise NotImplementedError

    def go(self, index: int) -> None:
        raise NotImplementedError

    def go_to_number(self, number: int) -> None:
        self.go(number - 1)

    def go_to_step(self, step: Step) -> None:
        self.go(step.position)

    def advance(self) -> None:
        """Move on after a verdict."""
        raise NotImplementedError

    def holds(self, index: int, query: str) -> bool:
        raise NotImplementedError

    def place(self) -> dict[str, Any]:
        raise NotImplementedError

    def figures(self, judged: str, count: Callable[[Verdict], int]) -> str:
        signs = zip("✓~✗?", map(count, VERDICTS), strict=True)
        parts = [judged, *(f"{number}{sign}" for sign, number in signs if number)]
        if self.review.reviewer != DEFAULT_REVIEWER:
            parts.insert(0, f"{self.review.reviewer}:")
        return " ".join(parts + ["read-only"] * self.corpus.read_only)

    def show_note(self) -> None:
        if self.review.keys and (note := self.review.judgement(self.index).note):
            self.say(f"Note: {note}")

    def save_place(self) -> None:
        if (place := self.place()) == self._saved_place or self.corpus.read_only:
            return
        try:
            self.review.history.set_place(place)
        except TextAlignError as error:
            # Only a bookmark is lost. While the corpus is busy it is tried again each second.
            if isinstance(error, Busy):
                return
        self._saved_place = place

    def action_judge(self, verdict: Verdict | None) -> None:
        index = self.index
        judged = self.review.keys[index]
        self.review.judge(index, verdict)
        # Another window's corrections may have shifted the row.
        still = self.review.keys[index : index + 1] == [judged]
        self.go(index if still else self.review.keys.index(judged))
        if verdict:
            self.advance()

    def action_travel(self, undo: bool) -> None:
        step = self.review.travel(undo=undo)
        self.go_to_step(step)
        self.say(f"{'Undid' if undo else 'Redid'}: {step.action}.")

    async def action_note(self) -> None:
        index = self.index

        def save(note: str) -> None:
            self.go(self.review.annotate(index, note).position)

        await self.shell.ask(prompt("Note", "Note", self.review.judgement(index).note), save)

    async def action_search(self) -> None:
        def search(query: str) -> None:
            self._query = query
            self.action_search_on(1)

        await self.shell.ask(prompt("Search", "Find", self._query), search)

    def action_search_on(self, direction: int) -> None:
        if not self._query:
            raise TextAlignError("Press / to search.")
        here, count, query = self.index, len(self.review.keys), fold(self._query)
        forward = chain(range(here + 1, count), range(here + 1))
        backward = chain(reversed(range(here)), reversed(range(here, count)))
        for index in forward if direction > 0 else backward:
            if self.holds(index, query):
                self.go(index)
                self.say(f"Found {self._query}. Press . for the next, and , for the one before.")
                return
        raise TextAlignError(f"{self._query} was not found.")

    async def action_go_to(self) -> None:
        count = len(self.review.keys)
        form = Form(
            "Go to",
            [Field("Number", hint=f"1 to {count}")],
            lambda values: int(number(values, "Number", 1, count)),
        )
        await self.shell.ask(form, self.go_to_number)

    async def action_export(self) -> None:
        await ask_export(self, self.review.run)

"""What the shared review keys need from the list that they act on."""

from collections.abc import Callable
from typing import Protocol

from textalign.model.steps import Step
from textalign.model.verdicts import DEFAULT_REVIEWER, VERDICTS, Verdict
from textalign.operations.reviewing import Review
from textalign.wording import tr
from textalign_tui.shell.page import Page
from textalign_tui.widgets.line_view import VERDICT_SIGNS


class ReviewCursor(Protocol):
    """A place among `review.keys`: the rows of an alignment, or the passages of a scan."""

    @property
    def review(self) -> Review: ...

    @property
    def index(self) -> int:
        """The cursor's place. Refuses if there is nothing to review."""

    def go(self, index: int) -> None: ...

    def go_to_number(self, number: int) -> None:
        """Go to the item that the screen shows with this number."""

    def go_to_step(self, step: Step) -> None:
        """Go to where a step has just been undone or redone."""

    def advance(self) -> None:
        """Move on after a verdict."""

    def next_open(self) -> None:
        """Go to the next item that has no verdict."""

    def searched_text(self, index: int) -> str:
        """An item's texts and note."""


def review_figures(review: Review, done: int, total: int, count: Callable[[Verdict], int]) -> str:
    """For the title bar: how many are judged, and how."""
    parts = [tr("{done}/{total} judged", done=done, total=total)]
    parts += [f"{n}{VERDICT_SIGNS[verdict]}" for verdict in VERDICTS if (n := count(verdict))]
    if review.reviewer != DEFAULT_REVIEWER:
        parts.insert(0, f"{review.reviewer}:")
    return " ".join(parts + [tr("read-only")] * review.corpus.read_only)


def show_note(page: Page, cursor: ReviewCursor) -> None:
    if cursor.review.keys and (note := cursor.review.judgement(cursor.index).note):
        page.say(tr("Note: {note}", note=note))

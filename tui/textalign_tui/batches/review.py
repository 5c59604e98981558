"""Reviewing a batch as one: the Alignment screen, whose cursor passes from chapter to chapter."""

from collections.abc import Callable
from typing import ClassVar

from textalign.errors import TextAlignError
from textalign.model.runs import AlignmentRun
from textalign.operations.batches.reviewing import BatchReview
from textalign.operations.correcting import LEAST_SURE, READING, Workbench
from textalign.wording import tr, translatable
from textalign_tui.alignment.cursor import RowCursor
from textalign_tui.alignment.routes import ORDER_NAMES
from textalign_tui.alignment.screen import AlignmentScreen
from textalign_tui.reviewing.cursor import review_figures
from textalign_tui.reviewing.judging import say_travelled
from textalign_tui.shell.keys import Shortcut


class _BatchCursor(RowCursor):
    leave: Callable[[bool], bool]
    """Goes on in another chapter, if the way leads there. True asks for a row without a verdict."""

    def advance(self) -> None:
        if not self.leave(False):
            super().advance()

    def next_open(self) -> None:
        if not self.leave(True):
            super().next_open()


class ChapterScreen(AlignmentScreen):
    KEYS: ClassVar = {
        translatable("Chapters"): [
            Shortcut(
                "]", "chapter(1)", translatable("Go to the next chapter"), translatable("chapter")
            ),
            Shortcut("[", "chapter(-1)", translatable("Go to the previous chapter")),
        ],
        **AlignmentScreen.KEYS,
    }

    def __init__(self, review: BatchReview, run: AlignmentRun, order: str) -> None:
        super().__init__(review.corpus, run, review.reviewer)
        self._review = review
        if order == LEAST_SURE or not self.cursor.route.is_chosen:
            self.cursor.route.order = order

    def cursor_for(self, bench: Workbench) -> RowCursor:
        cursor = _BatchCursor(bench, self.say, self.redraw)
        cursor.leave = self._leave
        return cursor

    def starting_row(self) -> int:
        if self.cursor.route.order == LEAST_SURE:
            return self.cursor.route.next_open(0) or 0
        return super().starting_row()

    def redraw(self) -> None:
        self._review.follow(self.bench)
        super().redraw()

    def show_heading(self) -> None:
        route, ids = self.cursor.route, self._review.batch.ids
        title = f"{ids.index(self.bench.run.id) + 1}/{len(ids)} {self.bench.run.name}"
        if route.is_chosen or route.kind:
            self.heading.show(title, self.figures())
            return
        total = self._review.total
        figures = review_figures(self.bench, total.judged, total.rows, total.verdicts.__getitem__)
        self.heading.show(title, f"[{tr(ORDER_NAMES[route.order])}] {figures}")

    def _enter(self, bench: Workbench) -> None:
        if bench is not self.bench:
            order = self.cursor.route.order
            self.change_run(bench)
            self.cursor.route.order = order if order == LEAST_SURE else READING

    def _leave(self, unjudged: bool) -> bool:
        """A filter, a sample or a comparison is of one chapter, and keeps the cursor in it."""
        route, review = self.cursor.route, self._review
        if route.is_chosen or route.kind:
            return False
        review.follow(self.bench)
        if route.order == LEAST_SURE:
            bench, unjudged = review.least_sure(), True
        elif (route.next_open if unjudged else route.after_verdict)(self.cursor.position) is None:
            run = review.following(self.bench.run.id, unjudged=unjudged)
            bench = review.open(run.id) if run else None
            if not run and review.total.judged < review.total.rows:
                self.cursor.moved()
                self.say(tr("That was the last. Space goes to the next row without a verdict."))
                return True
        else:
            return False
        if not bench:
            return False
        self._enter(bench)
        self.cursor.go((self.cursor.route.next_open(-1) if unjudged else 0) or 0)
        return True

    def action_chapter(self, by: int) -> None:
        ids = self._review.batch.ids
        if not 0 <= (at := ids.index(self.bench.run.id) + by) < len(ids):
            raise TextAlignError(tr("There is no chapter there."))
        self._enter(self._review.open(ids[at]))
        self.cursor.go(super().starting_row())

    def action_travel(self, undo: bool) -> None:
        run_id, step = self._review.travel(self.bench.run.id, undo=undo)
        self._enter(self._review.open(run_id))
        self.cursor.go_to_step(step)
        say_travelled(self, step, undo=undo)

    async def action_export(self) -> None:
        from textalign_tui.exporting.dialog import ask_export_batch

        await ask_export_batch(self, self._review.batch)

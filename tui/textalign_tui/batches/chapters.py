"""The list of a batch's chapters."""

from math import inf
from typing import ClassVar

from rich.segment import Segment
from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.model.batches import Batch
from textalign.model.runs import AlignmentRun
from textalign.operations.aligning import UNRELATED
from textalign.operations.batches.reviewing import (
    BatchReview,
    Chapters,
    accept_sure_rows,
    chapters_of,
)
from textalign.operations.correcting import LEAST_SURE, READING
from textalign.operations.opening import Corpus
from textalign.operations.reviewing import finder
from textalign.operations.versions.choosing import chapter_versions, versions_around
from textalign.progress import Progress
from textalign.wording import listed, tr, translatable, trn
from textalign_tui.alignment.routes import bulk_form, say_accepted
from textalign_tui.batches.review import ChapterScreen
from textalign_tui.dialogs.deleting import confirm_deleting
from textalign_tui.dialogs.form import prompt
from textalign_tui.reviewing.judging import REDO, UNDO, say_travelled
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.versions.screen import VersionsScreen
from textalign_tui.widgets.line_view import Line, fit, fit_apart, fit_right, fraction
from textalign_tui.widgets.lists import VirtualList

_FIGURES = 36


class ChaptersScreen(Page):
    KEYS: ClassVar = {
        translatable("The whole batch"): [
            Shortcut(
                "o space",
                "least_sure",
                translatable("Review all the chapters, least sure row first"),
                translatable("least sure first"),
            ),
            Shortcut(
                "Y",
                "accept",
                translatable("Accept in bulk all rows above a confidence"),
                translatable("accept"),
            ),
            UNDO._replace(footer=""),
            REDO,
            Shortcut("e", "export", translatable("Export the pairs"), translatable("export")),
            Shortcut(
                "E", "export_versions", translatable("Export every chapter beside all its versions")
            ),
            Shortcut("r", "report", translatable("Open the Report"), translatable("report")),
        ],
        translatable("One chapter"): [
            Shortcut("enter", "open", translatable("Open the chapter"), translatable("open")),
            Shortcut("V", "versions", translatable("Show it beside its other versions")),
            Shortcut(
                "/", "search", translatable("Go to a title"), translatable("search"), minor=True
            ),
            Shortcut("D delete", "delete", translatable("Delete its run")),
        ],
    }
    LEGEND: ClassVar = [
        translatable("least is the lowest confidence among a chapter's rows without a verdict."),
        translatable("≠ marks two texts that do not seem to correspond."),
    ]

    def __init__(self, chapters: Chapters) -> None:
        super().__init__()
        self.review = BatchReview(self.corpus, chapters, self.shell.reviewer)
        self._list = VirtualList(self._line, header=self._header)
        self._left_for: list[int] = []
        """The chapter whose versions were opened, and whose standing may so have changed."""

    def body(self) -> ComposeResult:
        yield self._list

    def on_mount(self) -> None:
        self._list.focus()
        self.catch_up()
        if count := sum(not self._corresponds(run) for run in self.review.batch.runs):
            message = trn(
                "{n:,} pair of texts does not seem to correspond. It is marked ≠.",
                "{n:,} pairs of texts do not seem to correspond. They are marked ≠.",
                count,
            )
            self.say(message, error=True)

    @staticmethod
    def _corresponds(run: AlignmentRun) -> bool:
        return bool(run.summary.get("corresponds", True))

    def catch_up(self) -> None:
        self.review.recount(self._left_for)
        self._list.set_count(len(self.review.batch.runs))
        self.show_heading()

    def show_heading(self) -> None:
        batch, total = self.review.batch, self.review.total
        figures = [
            trn("{n:,} run", "{n:,} runs", len(batch.runs)),
            tr("{done}/{total} judged", done=total.judged, total=total.rows),
            tr("{count:,} doubtful", count=total.doubtful),
        ]
        self.heading.show(f"{batch.name}  {batch.engine}", listed(figures))

    def _header(self, width: int) -> str:
        names = "".join(
            fit(name, (width - _FIGURES - 5) // 2) for name in self.review.batch.collections
        )
        figures = (tr("rows"), tr("judged"), tr("doubtful"), tr("least"))
        return f"  id {names}" + "".join(fit_right(name, _FIGURES // 4) for name in figures)

    def _line(self, index: int, width: int) -> Line:
        review = self.review
        run, near = review.batch.runs[index], review.batch.runs[max(index - 1, 0) : index + 2]
        a, b = (
            fit_apart(
                [review.titles[r.documents[side]] for r in near], (width - _FIGURES - 5) // 2 - 1
            )[min(index, 1)]
            for side in (0, 1)
        )
        standing = review.standings[run.id]
        done = standing.judged == standing.rows
        figures = [
            (f"{standing.rows:,}", "dim"),
            (f"{'✓ ' * done}{standing.judged:,}", "good" if standing.judged else "dim"),
            (f"{standing.doubtful:,}" * bool(standing.doubtful), "warn"),
            (fraction(standing.least_sure if 0 <= standing.least_sure < inf else None), "dim"),
        ]
        return [
            Segment(f"{run.id:>4} ", self._list.colour("dim")),
            Segment(a),
            Segment(" " if self._corresponds(run) else "≠", self._list.colour("bad")),
            Segment(f"{b} "),
            *(Segment(fit_right(text, _FIGURES // 4), self._list.colour(c)) for text, c in figures),
        ]

    @property
    def _run(self) -> AlignmentRun:
        return self.review.batch.runs[self._list.cursor]

    def on_virtual_list_moved(self) -> None:
        if not self._corresponds(self._run):
            self.say(tr(UNRELATED), error=True)

    async def action_open(self) -> None:
        await self.app.push_screen(ChapterScreen(self.review, self._run, READING))

    async def action_least_sure(self) -> None:
        if not (bench := self.review.least_sure()):
            raise TextAlignError(tr("Every row has a verdict. Press e to export."))
        await self.app.push_screen(ChapterScreen(self.review, bench.run, LEAST_SURE))

    async def action_versions(self) -> None:
        self._left_for = [self._run.id]
        versions = versions_around(self.corpus, self._run)
        await self.app.push_screen(
            VersionsScreen(self.corpus, versions, self.shell.reviewer, self._run.id)
        )

    async def action_search(self) -> None:
        def search(query: str) -> None:
            holds, runs, at = finder(query), self.review.batch.runs, self._list.cursor
            for index in (*range(at + 1, len(runs)), *range(at + 1)):
                if any(holds(self.review.titles[id_]) for id_ in runs[index].documents):
                    self._list.go(index)
                    return
            raise TextAlignError(tr("{query} was not found.", query=query))

        await self.shell.ask(prompt(tr("Search"), tr("Find")), search)

    async def action_accept(self) -> None:
        self.corpus.require_writable()
        batch, reviewer = self.review.batch, self.shell.reviewer

        def start(least: float) -> None:
            def work(corpus: Corpus, progress: Progress) -> tuple[dict[int, int], Chapters]:
                counts = accept_sure_rows(corpus, batch, reviewer, least, progress)
                return counts, chapters_of(corpus, batch, reviewer, Progress())

            self.shell.start_job(tr("Accepting"), work, lambda result: finish(*result))

        def finish(counts: dict[int, int], chapters: Chapters) -> None:
            if not counts:
                raise TextAlignError(tr("None of those rows is without a verdict."))
            self.review.standings = chapters.standings
            self.review.trail.add(list(counts))
            self.shell.page.catch_up()
            say_accepted(self.shell.page, sum(counts.values()))

        await self.shell.ask(bulk_form(), start)

    def action_travel(self, undo: bool) -> None:
        run_id, step = self.review.travel(self._run.id, undo=undo)
        self._list.go(self.review.batch.ids.index(run_id))
        self.show_heading()
        say_travelled(self, step, undo=undo)

    async def action_delete(self) -> None:
        run = self._run

        async def deleted() -> None:
            if len(self.review.batch.runs) == 1:
                await self.action_back()
            else:
                self._left_for, self.review = [], self.review.without(run.id)
                self.catch_up()

        question = tr("Delete run {id}, {name}?", id=run.id, name=run.name)
        await confirm_deleting(self, question, runs=[run], then=deleted)

    async def action_export(self) -> None:
        from textalign_tui.exporting.dialog import ask_export_batch

        await ask_export_batch(self, self.review.batch)

    async def action_export_versions(self) -> None:
        from textalign_tui.exporting.dialog import ask_export_versions

        original = self.review.batch.collections[0]
        await ask_export_versions(self, chapter_versions(self.corpus, original))

    def action_report(self) -> None:
        from textalign_tui.report.screen import report_on

        report_on(self, self.review.batch.ids)


def open_batch(page: Page, batch: Batch) -> None:
    reviewer = page.shell.reviewer
    page.start_opening(
        tr("Counting"),
        lambda corpus, progress: chapters_of(corpus, batch, reviewer, progress),
        ChaptersScreen,
    )

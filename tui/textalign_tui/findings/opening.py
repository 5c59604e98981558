"""Opening a scan. A large one is read in a job, so that the keys still answer."""

from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.model.runs import Run
from textalign.operations.findings.scan import ReviewedScan
from textalign.operations.opening import Corpus
from textalign.operations.ranking import View
from textalign.progress import Progress
from textalign.wording import tr
from textalign_tui.findings.families import MANY_PAIRS
from textalign_tui.findings.screen import FamiliesScreen
from textalign_tui.shell.page import Page
from textalign_tui.widgets.text_view import TextView


def scan_screen(corpus: Corpus, run: Run, reviewer: str) -> Page:
    if run.size < MANY_PAIRS:
        return FamiliesScreen(ReviewedScan(corpus, run, reviewer))
    return _Opening(run)


class _Opening(Page):
    """Stands in for the Families screen until the scan has been read."""

    def __init__(self, run: Run) -> None:
        super().__init__()
        self._run, self._reading = run, Progress()
        self._scan: ReviewedScan | None = None

    def body(self) -> ComposeResult:
        yield TextView()

    def show_heading(self) -> None:
        self.heading.show(f"{tr('Families')}  {self._run.name}")

    def on_mount(self) -> None:
        self.show_heading()
        self._start()

    def _start(self) -> None:
        run, reviewer = self._run, self.shell.reviewer

        def work(corpus: Corpus, progress: Progress) -> ReviewedScan:
            self._reading = progress
            scan = ReviewedScan(corpus, run, reviewer)
            progress.report(tr("Grouping passages"))
            scan.families(View())
            progress.check()
            scan.size()
            return scan

        try:
            self.shell.start_job(tr("Reading run {id}", id=run.id), work, self._read)
        except TextAlignError:  # It was left and opened again, and the first job has yet to end.
            self.set_timer(0.2, self._start)

    def _read(self, scan: ReviewedScan) -> None:
        self._scan = scan.through(self.corpus)
        self.on_screen_resume()

    def on_screen_resume(self) -> None:
        """The help may have been open when the job ended."""
        if self._scan and self.app.screen is self:
            scan, self._scan = self._scan, None
            self.app.switch_screen(FamiliesScreen(scan))

    async def action_back(self) -> None:
        self._reading.cancel()
        await super().action_back()

    async def action_escape(self) -> None:
        await self.action_back()

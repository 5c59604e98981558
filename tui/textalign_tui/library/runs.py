"""The Library's list of runs."""

from rich.segment import Segment

from textalign.model.runs import Run, ScanRun
from textalign.operations.browsing import all_runs, review_stamp
from textalign.operations.opening import Corpus
from textalign.progress import Progress
from textalign.wording import translatable
from textalign_tui.widgets.latest_task import LatestTask
from textalign_tui.widgets.line_view import Line, fit
from textalign_tui.widgets.lists import VirtualList


class RunList(VirtualList):
    """Newest first."""

    DEFAULT_CSS = "RunList.pane { height: 35%; min-height: 5; }"

    def __init__(self, corpus: Corpus, reviewer: str) -> None:
        empty = translatable(
            "No runs yet. Press a to align two translations, or s to scan for shared passages."
        )
        super().__init__(self._entry, header=self._names, empty=empty, title=translatable("Runs"))
        self.add_class("pane")
        self._corpus, self._reviewer = corpus, reviewer
        self._runs: list[Run] = []
        self._judged: dict[int, float] = {}
        self._counted: object = None
        self._counting = LatestTask(self)

    def reload(self) -> None:
        self._runs = runs = all_runs(self._corpus)[::-1]
        self.set_count(len(runs))

        def count(progress: Progress) -> dict[int, float]:
            from textalign.operations.managing import review_progress

            with Corpus(self._corpus.path, verify=False) as corpus:
                return {
                    run.id: review_progress(corpus, run, self._reviewer)
                    for run in progress.track("Counting", runs)
                }

        def show(judged: dict[int, float]) -> None:
            self._judged, self._counted = judged, state
            self.redraw()

        # A scan's checkpoints change the corpus every second, but no verdict.
        state = runs, review_stamp(self._corpus, self._reviewer)
        if runs and state != self._counted:
            self._counting.run(count, show)

    @property
    def current(self) -> Run | None:
        return self._runs[self.cursor] if self._runs else None

    @staticmethod
    def _names(width: int) -> str:
        return f" id {fit('name', width - 36)} {'method':<17}  pairs judged"

    def _entry(self, index: int, width: int) -> Line:
        run = self._runs[index]
        share = self._judged.get(run.id, 0)
        judged = "✓ all" if share == 1 else f"{min(max(share, 0.01), 0.99):.0%}" if share else ""
        method = f"scan {run.engine}" if isinstance(run, ScanRun) else run.engine
        # A scan also keeps the pairs that lead its other rankings.
        size = min(run.size, run.settings.get("top", run.size))
        figures = f"{size:>7,} {judged:>6}" if run.finished else "    unfinished"
        return [
            Segment(f"{run.id:>3} ", self.colour("dim")),
            Segment(fit(run.name, width - 36)),
            Segment(f" {fit(method, 17)}{figures}", self.colour("dim")),
        ]

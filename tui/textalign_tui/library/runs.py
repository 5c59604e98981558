"""The Library's list of runs, with how far the review of each has come."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from rich.segment import Segment

from textalign.model.batches import Batch, with_batches
from textalign.model.runs import AlignmentRun, Run, ScanRun
from textalign.operations.browsing import all_runs, review_stamp
from textalign.operations.opening import Corpus
from textalign.progress import Progress
from textalign.wording import tr, translatable, trn
from textalign_tui.widgets.latest_task import LatestTask
from textalign_tui.widgets.line_view import Line, fit, fit_apart, fit_right
from textalign_tui.widgets.lists import VirtualList

if TYPE_CHECKING:
    from textalign.operations.standing import Standing

_Counts = tuple[dict[int, "Standing"], dict[int, float], dict[int, int]]

_BAR = 10
_SIZE = 15
_WIDE = 110
"""From this width on, there is room for a bar and for long names of methods."""


def percentage(share: float) -> str:
    """Never 0% once work has begun, and never 100% before it is done."""
    return f"{share if share in (0, 1) else min(max(share, 0.01), 0.99):.0%}"


def entry_name(entry: Run | Batch) -> str:
    if isinstance(entry, Batch):
        return trn("{name}: {n:,} run", "{name}: {n:,} runs", len(entry.runs), name=entry.name)
    return entry.name


def _method(entry: Run | Batch) -> str:
    if not isinstance(entry, ScanRun):
        return entry.engine
    return tr("scan") if entry.engine == "default" else tr("scan {method}", method=entry.engine)


class RunList(VirtualList):
    """Newest first, a batch as one. Progress is counted in the background, for those on view."""

    def __init__(self, corpus: Corpus, reviewer: str) -> None:
        empty = translatable(
            "No runs yet. Press a to align two translations, or s to scan for shared passages."
        )
        super().__init__(self._entry, header=self._names, empty=empty, title=translatable("Runs"))
        self.add_class("pane")
        self._corpus, self._reviewer = corpus, reviewer
        self._runs: list[Run | Batch] = []
        self.standings: dict[int, Standing] = {}
        self.sizes: dict[int, int] = {}
        """The rows of each alignment, and the passages of each scan's matches."""
        self.shares: dict[int, float] = {}
        """The share of each run that has a verdict."""
        self._stamp: object = None
        self._counted: set[int] = set()
        """The runs whose figures are up to date. Older figures are shown until then."""
        self._counting = LatestTask(self)

    def reload(self) -> None:
        runs = with_batches(all_runs(self._corpus))[::-1]
        stamp = review_stamp(self._corpus, self._reviewer)
        if (stamp, runs) != (self._stamp, self._runs):
            self._counting.drop()
            self._counted.clear()
        self._runs, self._stamp = runs, stamp
        self.set_count(len(runs))

    def draw(self, width: int, height: int) -> Iterator[Line]:
        yield from super().draw(width, height)
        on_view = self._runs[self.top : self.top + height]
        if due := [run for run in on_view if run.id not in self._counted and run.finished]:
            self._counting.run(partial(self._count, due), self._show_counts)

    def _count(self, runs: Sequence[Run | Batch], progress: Progress) -> _Counts:
        from textalign.operations.managing import review_progress
        from textalign.operations.ranking import with_size
        from textalign.operations.standing import standing_of, together

        standings, shares, sizes = {}, {}, {}
        with Corpus(self._corpus.path, verify=False) as corpus:
            for run in runs:
                progress.check()
                if isinstance(run, AlignmentRun | Batch):
                    parts = progress.track("", run.runs if isinstance(run, Batch) else [run])
                    standing = together([standing_of(corpus, r, self._reviewer) for r in parts])
                    standings[run.id] = standing
                    shares[run.id] = standing.judged / max(standing.rows, 1)
                    sizes[run.id] = standing.rows
                else:
                    shares[run.id] = review_progress(corpus, run, self._reviewer)
                    sizes[run.id] = with_size(corpus, run).size
        return standings, shares, sizes

    def _show_counts(self, counts: _Counts) -> None:
        standings, shares, sizes = counts
        self.sizes |= sizes
        self.standings |= standings
        self.shares |= shares
        self._counted.update(shares)
        self.go(self.cursor)

    @property
    def total(self) -> int:
        return sum(len(entry.runs) if isinstance(entry, Batch) else 1 for entry in self._runs)

    @property
    def current(self) -> Run | Batch | None:
        return self._runs[self.cursor] if self._runs else None

    def _columns(self, width: int) -> tuple[int, int, int]:
        """The widths of the name, the method and the bar."""
        method, bar = (18, _BAR + 1) if width >= _WIDE else (12, 0)
        return width - 24 - _SIZE - method - bar, method, bar

    def _names(self, width: int) -> str:
        name, method, bar = self._columns(width)
        return (
            f" id {fit(tr('name'), name)} {fit(tr('method'), method)}{fit_right(tr('size'), _SIZE)}"
            f"{fit_right(tr('judged'), bar + 9)}{fit_right(tr('doubtful'), 10)}"
        )

    def _entry(self, index: int, width: int) -> Line:
        run, (name, method, bar) = self._runs[index], self._columns(width)
        near = self._runs[max(index - 1, 0) : index + 2]
        engines = [*map(_method, near)]
        line = [
            Segment(f"{run.id:>3} ", self.colour("dim")),
            Segment(fit_apart([*map(entry_name, near)], name)[min(index, 1)]),
            Segment(f" {fit_apart(engines, method)[min(index, 1)]}", self.colour("dim")),
        ]
        if not run.finished:
            return [
                *line,
                Segment(fit_right(tr("unfinished"), bar + _SIZE + 9), self.colour("warn")),
            ]
        standing, share = self.standings.get(run.id), self.shares.get(run.id)
        if share is None:
            return line
        if isinstance(run, ScanRun):
            size = trn("{n:,} passage", "{n:,} passages", self.sizes[run.id])
        else:
            size = trn("{n:,} row", "{n:,} rows", self.sizes[run.id])
        line.append(Segment(fit_right(size, _SIZE), self.colour("dim")))
        if bar:
            filled = ceil(share * _BAR) if share < 1 / _BAR else int(share * _BAR)
            line += [
                Segment("   " + "━" * filled, self.colour("good")),
                Segment("┄" * (_BAR - filled), self.colour("rule")),
            ]
        judged = f"✓ {percentage(share)}" if share == 1 else percentage(share)
        line.append(
            Segment(fit_right(judged, 7 if bar else 9), self.colour("good" if share else "dim"))
        )
        if standing and standing.doubtful:
            line.append(Segment(f"{standing.doubtful:>10,}", self.colour("warn")))
        return line

"""One reviewer's way through all the chapters of a batch."""

from collections import Counter
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

import numpy as np

from textalign.model.batches import Batch
from textalign.model.runs import AlignmentRun
from textalign.model.steps import Step
from textalign.model.verdicts import VERDICTS
from textalign.operations.browsing import edition_marks
from textalign.operations.standing import DOUBTFUL, Standing, standing_of, together
from textalign.progress import Progress
from textalign.review.trail import Trail
from textalign.review.workbench import Workbench
from textalign.store.corpus import Corpus
from textalign.store.documents import listings
from textalign.wording import tr


class Chapters(NamedTuple):
    """A batch, with what is slow to find out about it."""

    batch: Batch
    titles: dict[int, str]
    """By document."""
    standings: dict[int, Standing]
    """By run."""


def chapters_of(corpus: Corpus, batch: Batch, reviewer: str, progress: Progress) -> Chapters:
    titles: dict[int, str] = {}
    for ids in zip(*(run.documents for run in batch.runs), strict=True):
        marks = edition_marks(side := listings(corpus, ids))
        titles |= {listing.id: listing.title + marks.get(listing.id, "") for listing in side}
    runs = progress.track(tr("Counting"), batch.runs)
    return Chapters(batch, titles, {run.id: standing_of(corpus, run, reviewer) for run in runs})


def accept_sure_rows(
    corpus: Corpus, batch: Batch, reviewer: str, least: float, progress: Progress
) -> dict[int, int]:
    """Accept in bulk, in all chapters or none. Returns how many rows in each run that had any."""
    counts = {}
    with corpus.writing():
        for run in progress.track(tr("Accepting"), batch.runs):
            bench = Workbench(corpus, run, reviewer)
            sure = (bench.overview.confidence >= least) & bench.overview.having(None)
            if sure.any():
                counts[run.id] = len(bench.accept(np.flatnonzero(sure).tolist()).changes)
    return counts


class BatchReview:
    """Only one chapter is held in memory. Of the others it is enough to know their standing."""

    def __init__(self, corpus: Corpus, chapters: Chapters, reviewer: str) -> None:
        self.corpus, self.reviewer = corpus, reviewer
        self.batch, self.titles, self.standings = chapters
        self._runs = {run.id: run for run in self.batch.runs}
        self._open: Workbench | None = None
        self.trail = Trail(self._bench)

    @property
    def total(self) -> Standing:
        return together(self.standings.values())

    def without(self, run_id: int) -> "BatchReview":
        """The review of the other chapters, after this one's run has been deleted."""
        runs = [run for run in self.batch.runs if run.id != run_id]
        rest = Chapters(Batch(runs), self.titles, {run.id: self.standings[run.id] for run in runs})
        return BatchReview(self.corpus, rest, self.reviewer)

    def _bench(self, run_id: int) -> Workbench:
        if self._open and self._open.run.id == run_id:
            return self._open
        return Workbench(self.corpus, self._runs[run_id], self.reviewer)

    def follow(self, bench: Workbench) -> None:
        """Make this the open chapter, and take note of its steps and its standing."""
        self._open = bench
        self.trail.record([bench])
        overview = bench.overview
        confidence = overview.confidence[overview.having(None)]
        self.standings[bench.run.id] = self.standings[bench.run.id]._replace(
            rows=len(bench.rows),
            verdicts=+Counter({verdict: overview.count(verdict) for verdict in VERDICTS}),
            doubtful=int(np.count_nonzero(confidence < DOUBTFUL)),
            least_sure=float(np.fmax(confidence, -1).min(initial=inf)),
        )

    def open(self, run_id: int) -> Workbench:
        bench = self._bench(run_id)
        bench.refresh()
        self.follow(bench)
        return bench

    def recount(self, run_ids: Iterable[int]) -> None:
        for id_ in run_ids:
            self.standings[id_] = standing_of(self.corpus, self._runs[id_], self.reviewer)

    def least_sure(self) -> Workbench | None:
        """Open the chapter with the least sure row that has no verdict. None if there is none."""
        while True:
            run_id = min(self.standings, key=lambda id_: self.standings[id_].least_sure)
            if (expected := self.standings[run_id].least_sure) == inf:
                return None
            bench = self.open(run_id)
            # Another window may have judged that row since it was counted.
            if self.standings[run_id].least_sure <= expected + 1e-6:
                return bench

    def following(self, run_id: int, *, unjudged: bool = False) -> AlignmentRun | None:
        """The next chapter that has rows or, going round at the end, rows without a verdict."""
        runs, at = list(self.batch.runs), self.batch.ids.index(run_id) + 1
        for run in runs[at:] + runs[:at] * unjudged:
            if self.standings[run.id].rows > self.standings[run.id].judged * unjudged:
                return run
        return None

    def travel(self, current: int, *, undo: bool) -> tuple[int, Step]:
        """Undo or redo. Returns a run that changed, which is `current` if it did, and its step."""
        steps = self.trail.travel(current, undo=undo)
        self.recount(steps)
        run_id = current if current in steps else min(steps)
        return run_id, steps[run_id]

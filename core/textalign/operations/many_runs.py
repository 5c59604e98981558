"""Reporting the progress of a job that makes many runs."""

from time import monotonic

from textalign.progress import Progress
from textalign.wording import tr

_BRIEF = 3
"""Seconds. The stages of a run that takes less would only flicker, and are not shown."""


class PartOf(Progress):
    """The progress of one run, reported to that of the whole job. `number` counts from 1."""

    def __init__(self, whole: Progress, number: int, count: int) -> None:
        super().__init__()
        self._whole, self._number, self._count = whole, number, count
        self._start = monotonic()

    def check(self) -> None:
        self._whole.check()

    def report(self, stage: str, done: int = 0, total: int | None = None) -> None:
        if monotonic() - self._start < _BRIEF:
            self._whole.report(tr("Aligning"), self._number - 1, self._count)
        else:
            self._whole.report(f"{self._number}/{self._count} {stage}", done, total)

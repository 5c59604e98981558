"""A long operation, run in a worker thread with a connection of its own."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from time import monotonic, sleep
from typing import Any

from textalign.errors import TextAlignError
from textalign.operations.opening import Corpus
from textalign.progress import Progress
from textalign.wording import tr

Work = Callable[[Corpus, Progress], Any]

_TURN, _ANSWER = 0.003, 0.02
"""Seconds that a job works between pauses, and that it pauses for after a key."""


class Job:
    """The thread writes its state, and the screen reads it when it next draws."""

    def __init__(self, title: str, work: Work) -> None:
        self.title = title
        self.progress = Progress(self._note)
        self.result: Any = None
        self.error: TextAlignError | None = None
        self.is_watched = True
        """No key has been pressed since it started."""
        self._work = work
        self._state: tuple[str, int, int | None] = (title, 0, None)
        self._cancelling = False
        self._started = self._turn_ends = self._screen_until = monotonic()

    def _note(self, stage: str, done: int, total: int | None) -> None:
        self._state = stage, done, total
        # Code that drops the GIL and takes it straight back starves the screen, so step aside.
        # benchmarks/timing_tricks.py measures the keys without these sleeps.
        if (now := monotonic()) > self._turn_ends:
            sleep(max(self._screen_until - now, 0.0001))
            self._turn_ends = monotonic() + _TURN

    def give_way(self) -> None:
        """A key has been pressed: leave the interpreter to the screen while it answers."""
        self.is_watched = False
        self._screen_until = monotonic() + _ANSWER

    def run(self, path: Path) -> None:
        if sys.platform == "linux":
            # On Linux this lowers only this thread and those it starts, which fill every core.
            # benchmarks/timing_tricks.py measures the keys without it.
            os.nice(10)
        try:
            with Corpus(path, verify=False) as corpus:
                self.result = self._work(corpus, self.progress)
        except TextAlignError as error:
            self.error = error
        except Exception as error:
            # A fault in an engine must not close the screen on which someone is reviewing.
            self.error = TextAlignError(
                tr(
                    "{job} failed: {reason}",
                    job=self.title,
                    reason=f"{type(error).__name__}: {error}",
                )
            )

    def cancel(self) -> None:
        self._cancelling = True
        self.progress.cancel()

    def describe(self) -> str:
        stage, done, total = self._state
        if self._cancelling:
            stage, total = tr("Cancelling"), None
        text = f"{monotonic() - self._started:3.0f}s"
        if total:
            filled = min(done * 10 // total, 10)
            text += f" {'━' * filled:┄<10} {done / total:4.0%}"
        return f"{text} {stage}"

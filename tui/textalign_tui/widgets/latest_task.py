"""Work that only decorates the screen, such as a preview: only the latest request matters."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from textual.dom import DOMNode

from textalign.errors import TextAlignError
from textalign.progress import Progress

T = TypeVar("T")

_PAUSE = 0.05
"""Seconds before work starts: longer than a held key takes to repeat, so scrolling starts none."""


class LatestTask:
    """Runs one piece of work at a time in a thread. Asking for another drops the one before."""

    def __init__(self, owner: DOMNode) -> None:
        self._owner = owner
        self._thread = ThreadPoolExecutor(1)
        self._progress = Progress()

    def drop(self) -> None:
        self._progress.cancel()

    def run(self, work: Callable[[Progress], T], then: Callable[[T], object]) -> None:
        """Do `work` in a thread after a pause, and pass on its result unless it is stale."""
        self.drop()
        progress = self._progress = Progress()

        async def wait() -> None:
            await asyncio.sleep(_PAUSE)
            # A failure is not shown here. An action that needs the result will report it.
            with suppress(TextAlignError):
                progress.check()
                result = await asyncio.wrap_future(self._thread.submit(work, progress))
                progress.check()
                then(result)

        start: Callable[[], Any] = wait
        self._owner.run_worker(start, description="latest", group=str(id(self)), exclusive=True)

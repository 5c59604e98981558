"""The one argument through which a long operation reports progress and is cancelled."""

from collections.abc import Callable, Collection, Iterator
from threading import Event
from typing import TypeVar

from textalign.errors import Cancelled

T = TypeVar("T")


class Progress:
    """Passes `(stage, done, total)` to a listener, and carries the request to stop.

    `total` is None for a stage of unknown length. Any thread may call any method.
    """

    def __init__(self, listener: Callable[[str, int, int | None], None] | None = None) -> None:
        self._listener = listener
        self._cancelled = Event()

    def cancel(self) -> None:
        """Make the operation raise `Cancelled` at its next report."""
        self._cancelled.set()

    def check(self) -> None:
        """Raise `Cancelled` if the user has asked to stop."""
        if self._cancelled.is_set():
            raise Cancelled

    def report(self, stage: str, done: int = 0, total: int | None = None) -> None:
        """Tell the listener how far the stage has come. Raises `Cancelled` if asked to stop."""
        self.check()
        if self._listener:
            self._listener(stage, done, total)

    def track(self, stage: str, items: Collection[T]) -> Iterator[T]:
        """Yield the items, reporting before each."""
        for done, item in enumerate(items):
            self.report(stage, done, len(items))
            yield item

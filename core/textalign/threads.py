"""Kernels release the GIL, so threads put them on every core."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from textalign.progress import Progress

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_threads(
    function: Callable[[T], R], items: Iterable[T], threads: int, progress: Progress
) -> list[R]:
    with ThreadPoolExecutor(threads) as pool:
        try:
            return list(pool.map(function, items))
        except KeyboardInterrupt:
            progress.cancel()  # Or the pool would wait for a whole book.
            raise

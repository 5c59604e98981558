"""How every kernel is compiled."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from textalign.cache import cache_folder
from textalign.progress import Progress
from textalign.wording import tr

F = TypeVar("F", bound=Callable[..., Any])

# numba raises on import where it can write neither beside the source nor in a folder of its own.
numba.config.CACHE_DIR = numba.config.CACHE_DIR or str(cache_folder("kernels"))


def kernel(**options: Any) -> Callable[[F], F]:
    """`numba.njit`, cached on disk, and without the GIL so that the screen keeps answering.

    The cache notices changes to the defining file only: keep a kernel's callees in its file.
    """
    return cast("Callable[[F], F]", numba.njit(nogil=True, cache=True, **options))


def is_compiled(function: Any) -> bool:
    """Whether a kernel is in memory or in the cache on disk."""
    index = f"*.{function.__name__}-*.nbi"
    return bool(function.signatures) or any(Path(function.stats.cache_path).glob(index))


def announce(function: Any, progress: Progress) -> None:
    """Call before a kernel's use, so that the wait for its first compilation is explained."""
    if not is_compiled(function):
        progress.report(tr("Preparing fast code (slow only the first time)"))

"""Where things that can be computed again are kept, within one bound on their size."""

import atexit
import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from textalign.errors import TextAlignError
from textalign.wording import tr

DEFAULT_GIGABYTES = 8

_TAG = "CACHEDIR.TAG"
_SIGNATURE = "Signature: 8a477f597d28d172789f06886806bc55\n"
"""The standard mark of a cache folder. Backups skip such a folder, and only such is trimmed."""

_STARTED = time.time()


def cache_limit() -> int:
    """How many bytes the whole cache may take."""
    gigabytes = os.environ.get("TEXTALIGN_CACHE_GB") or DEFAULT_GIGABYTES
    try:
        return int(float(gigabytes) * 1e9)
    except (ValueError, OverflowError):
        raise TextAlignError(
            tr("TEXTALIGN_CACHE_GB is {value}, which is not a number.", value=gigabytes)
        ) from None


def cache_folder(name: str) -> Path:
    """A folder of the user's cache. Touch a file when you use it, and expect any to vanish."""
    chosen = os.environ.get("TEXTALIGN_CACHE")
    folder = Path(chosen or user_cache_path("textalign-tui")) / name
    # In a place of the user's choosing, a folder that was there before may be their own.
    if not (folder if chosen else folder / _TAG).exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _TAG).write_text(_SIGNATURE, "ascii")
    _trim_at_exit(folder.parent, cache_limit())
    return folder


@cache
def _trim_at_exit(root: Path, limit: int) -> None:
    atexit.register(trim_cache, root, limit, _STARTED)


def trim_cache(root: Path, limit: int, spare_since: float) -> None:
    """Delete the least recently used files until the rest fit, but none used since that time."""
    files = []
    for path in (path for tag in root.glob(f"*/{_TAG}") for path in tag.parent.rglob("*")):
        # Another process may be trimming too.
        with suppress(OSError):
            if path.is_file() and path.name != _TAG:
                status = path.stat()
                files.append((status.st_mtime, status.st_size, path))
    excess = sum(size for _, size, _ in files) - limit
    for used, size, path in sorted(files):
        if excess <= 0 or used >= spare_since:
            break
        # Windows keeps a file that another process has open.
        with suppress(OSError):
            path.unlink()
            excess -= size

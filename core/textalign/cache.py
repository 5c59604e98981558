"""Where things that can be computed again are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(name: str) -> Path:
    """A folder of the user's cache, which can be deleted at any time."""
    folder = Path(os.environ.get("TEXTALIGN_CACHE") or user_cache_path("textalign-tui")) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder

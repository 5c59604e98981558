"""Align texts: shared passages word by word, translations sentence by sentence.

What this module exports is the public interface. Everything below it may change.
"""

from typing import TYPE_CHECKING, Any

from textalign.errors import Cancelled, TextAlignError
from textalign.progress import Progress

if TYPE_CHECKING:
    from textalign.api import (
        AlignedRow,
        Alignment,
        Partners,
        SharedRow,
        align,
        align_versions,
        collate,
        compare,
        concord,
        families,
        find,
        find_partners,
        repeated_phrases,
        save_collation,
        save_figure,
        scan,
        sources,
        who_shares,
    )

__all__ = [
    "AlignedRow",
    "Alignment",
    "Cancelled",
    "Partners",
    "Progress",
    "SharedRow",
    "TextAlignError",
    "align",
    "align_versions",
    "collate",
    "compare",
    "concord",
    "families",
    "find",
    "find_partners",
    "repeated_phrases",
    "save_collation",
    "save_figure",
    "scan",
    "sources",
    "who_shares",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Import the engines on first use: the app and `--help` start through this module too."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from textalign import api

        return getattr(api, name)

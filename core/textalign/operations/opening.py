"""Opening a corpus, and starting one as a copy of another."""

import shutil
from pathlib import Path

from textalign.store.corpus import Busy, Corpus

__all__ = ["Busy", "Corpus", "copy_corpus"]


def copy_corpus(source: Path, destination: Path) -> None:
    """Copy a corpus that no program has open. The copy is whole or absent."""
    from textalign.formats.atomic import replacing

    with source.open("rb") as original, replacing(destination) as file:
        shutil.copyfileobj(original, file)

"""Telling whether a corpus already has a file."""

from collections.abc import Sequence

from textalign.operations.imports.source import Source
from textalign.store.corpus import Corpus
from textalign.store.sources import ids_by_source


class KnownFiles:
    """The files of a corpus, including those that an import has stored so far."""

    def __init__(self, corpus: Corpus) -> None:
        self._ids: dict[str, list[int]] = {}
        for digests, ids in ids_by_source(corpus).items():
            self.add(digests.split(), ids)

    def add(self, digests: Sequence[str], ids: list[int]) -> None:
        self._ids |= dict.fromkeys(digests, ids)

    def ids_of(self, source: Source) -> list[int]:
        """The documents that the same file gave, if any."""
        known = (self._ids[digest] for digest in source.digests if digest in self._ids)
        return next(known, [])

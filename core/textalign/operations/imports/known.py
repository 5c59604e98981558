"""Telling whether a corpus already has a file."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from textalign.model.documents import Draft
from textalign.operations.imports.source import Source, digest_of_texts
from textalign.store.corpus import Corpus
from textalign.store.documents import load_documents
from textalign.store.sources import ids_by_source

# What stood for a character that could not be resolved: 〓, or one for private use.
_STAND_IN = re.compile("[〓\ue000-\uf8ff]")
_MOST_LETTERS_FOR_A_STAND_IN = 5
_REPEAT_MARKS = "〳〴〵"


class KnownFiles:
    """The files of a corpus, including those that an import has stored so far."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._ids: dict[str, list[int]] = {}
        self._without_bytes: dict[str, list[tuple[str, list[int]]]] = {}
        """By file name, the digests and ids that corpora of format 1 have: of the texts alone."""
        for (name, stored), ids in ids_by_source(corpus).items():
            self.add(digests := stored.split(), ids)
            if len(digests) == 1:
                self._without_bytes.setdefault(name, []).append((stored, ids))

    def add(self, digests: Sequence[str], ids: list[int]) -> None:
        self._ids |= dict.fromkeys(digests, ids)

    def ids_of(self, source: Source) -> list[int]:
        """The documents that the same file gave, if any."""
        known = (self._ids[digest] for digest in source.digests if digest in self._ids)
        return next(known, None) or self._ids_read_otherwise(source)

    def _ids_read_otherwise(self, source: Source) -> list[int]:
        """Those from the same path with all of the same words, but with notation left in them."""
        for digest, ids in self._without_bytes.get(PurePosixPath(source.name).name, []):
            stored = load_documents(self._corpus, ids, structure=False)
            if digest_of_texts(source.path, stored, []) == digest:
                stand_ins = sum(len(_STAND_IN.findall(document.text)) for document in stored)
                added = _letters(source.drafts) - _letters(stored)
                if added.total() <= stand_ins * _MOST_LETTERS_FOR_A_STAND_IN:
                    return ids
        return []


def _letters(drafts: Sequence[Draft]) -> Counter[str]:
    """How often each letter and digit occurs, without its accents."""
    counts = Counter(unicodedata.normalize("NFD", "".join(draft.text for draft in drafts)))
    return Counter({c: n for c, n in counts.items() if c.isalnum() and c not in _REPEAT_MARKS})

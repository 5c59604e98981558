"""The documents that a search covers. What a search works out about them is kept for the next."""

import hashlib
import unicodedata
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from threading import Lock
from typing import Any, Generic, TypeVar

import numpy as np

from textalign.errors import TextAlignError
from textalign.model.concordance import Matching
from textalign.model.documents import Listing
from textalign.operations.browsing import edition_marks
from textalign.progress import Progress
from textalign.store.array_cache import cached_arrays
from textalign.store.corpus import Corpus
from textalign.store.documents import document_ids
from textalign.store.searched import Choice, Labels, documents_stamp, searched_documents, texts_of
from textalign.text.tokens import TOKENISER_VERSION
from textalign.wording import tr
from textalign.words.concordance.hits import Hits, concatenated, require_few
from textalign.words.concordance.lemmas import WordTable, tabulate_words
from textalign.words.concordance.search import Searchable
from textalign.words.concordance.spelling import FoldedTexts

BATCH_CHARACTERS = 8_000_000
"""A library is searched about this much at a time. A changed text costs only its own batch."""
LAYOUT = 1
"""Raise it when `FoldedTexts` or `WordTable` changes, so that cached ones are no longer used."""

T = TypeVar("T")


class Recent(Generic[T]):
    """The values that were last asked for. Any thread may ask."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, Lock()
        self._values: dict[Hashable, T] = {}

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        value = self._values.get(key)
        if value is None:
            value = make()
        with self._lock:
            self._values.pop(key, None)
            self._values[key] = value
            if len(self._values) > self._size:
                del self._values[next(iter(self._values))]
        return value


@dataclass(frozen=True, eq=False)
class Scope:
    """Documents in order of id. Hits name a document by its place here."""

    listings: Sequence[Listing]
    digests: Sequence[str]
    labels: dict[int, Labels]

    @cached_property
    def parts(self) -> list[range]:
        """The documents of each batch."""
        totals = np.cumsum([listing.characters for listing in self.listings]) // BATCH_CHARACTERS
        cuts = [0, *(np.flatnonzero(np.diff(totals)) + 1).tolist(), len(totals)]
        return list(map(range, cuts, cuts[1:]))

    @cached_property
    def _titled(self) -> dict[str, list[Listing]]:
        titled: dict[str, list[Listing]] = {}
        for listing in self.listings:
            titled.setdefault(listing.title, []).append(listing)
        return titled

    def edition_mark(self, listing: Listing) -> str:
        """What tells a document from the others here that have its label, if there are any."""
        return edition_marks(self._titled[listing.title]).get(listing.id, "")

    def batch(self, corpus: Corpus, part: range) -> "CachedTexts":
        listings = self.listings[part.start : part.stop]
        facts = [f"{LAYOUT} {TOKENISER_VERSION} {unicodedata.unidata_version}"]
        facts += self.digests[part.start : part.stop]
        facts += [listing.language for listing in listings]
        name = hashlib.sha256(" ".join(facts).encode()).hexdigest()[:32]
        ids = [listing.id for listing in listings]
        return CachedTexts(corpus, ids, _held.get(name, partial(_Held, corpus, listings, name)))

    def search(self, corpus: Corpus, query: str, matching: Matching, progress: Progress) -> Hits:
        """Call it within the `corpus.reading()` in which the scope was opened."""
        found: list[Hits] = []
        for done, part in enumerate(self.parts):
            if done:
                progress.report(tr("Searching"), done, len(self.parts))
            hits = self.batch(corpus, part).search(query, matching, progress)
            if len(self.listings) > 2 and len(self.parts) > 1:
                # A library's texts need not all stay in memory. An alignment's two must.
                used = set(hits.homes.tolist())
                hits = replace(hits, texts=[t * (k in used) for k, t in enumerate(hits.texts)])
            found.append(hits)
            require_few(sum(map(len, found)))
        return concatenated(found)


class _Held:
    """A batch's texts, and whatever has been derived from them so far."""

    def __init__(self, corpus: Corpus, listings: Sequence[Listing], name: str) -> None:
        self.name = name
        self.texts = texts_of(corpus, [listing.id for listing in listings])
        self.languages = [listing.language for listing in listings]
        self.derived: dict[type, Any] = {}
        self.lock = Lock()


class CachedTexts(Searchable):
    """Documents whose folded texts and words come from memory or the cache, if they are there."""

    def __init__(self, corpus: Corpus, ids: Sequence[int], held: _Held) -> None:
        super().__init__(held.texts, held.languages)
        self._corpus, self._ids, self._held = corpus, ids, held

    def folded(self, progress: Progress) -> FoldedTexts:
        folded: FoldedTexts = self._derived(FoldedTexts, partial(super().folded, progress))
        return folded

    def words(self, progress: Progress) -> WordTable:
        def tabulate() -> WordTable:
            from textalign.operations.word_inputs import read_words

            texts = read_words(self._corpus, self._ids, progress)
            return tabulate_words(texts, self.languages, progress)

        table: WordTable = self._derived(WordTable, tabulate)
        return table

    def _derived(self, kind: type[Any], make: Callable[[], object]) -> Any:
        held = self._held
        with held.lock:
            if kind not in held.derived:
                name = f"{kind.__name__}-{held.name}"
                held.derived[kind] = cached_arrays("concordance", name, kind, make)
        return held.derived[kind]


_scopes: Recent[Scope] = Recent(3)
_held: Recent[_Held] = Recent(4)


def open_scope(corpus: Corpus, choice: Choice) -> Scope:
    """The documents as they are now."""
    scope = _scopes.get(
        documents_stamp(corpus, choice), lambda: Scope(*searched_documents(corpus, choice))
    )
    if not scope.listings:
        if isinstance(choice, str):
            document_ids(corpus, choice)  # Its refusal names the collections that there are.
        raise TextAlignError(tr("{path} has no document to search.", path=corpus.path))
    return scope

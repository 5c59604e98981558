"""Listing the documents that hold a word, and saying where each holds it."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from math import inf
from typing import NamedTuple

from textalign.model.documents import Document
from textalign.model.spans import Span
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.documents import document_ids, listings
from textalign.store.searched import texts_of
from textalign.text.normalise import finder
from textalign.wording import tr

_BATCH = 20
"""Texts read from the corpus at a time."""
_LONG = 1000
"""Characters from which a text is sieved."""
_BLOCK = 2000
"""Characters searched at a time, so that an early mention in a long book is found quickly."""


class Mention(NamedTuple):
    """Where a document holds a query."""

    field: str | None
    """`title`, the name of a field of its metadata, or None for its text."""
    value: str
    """The whole of that field or text."""
    span: Span

    def excerpt(self, before: int, after: int) -> tuple[str, Span]:
        """The mention with so many characters around it, and its place among them."""
        start = max(self.span.start - before, 0)
        return self.value[start : self.span.end + after], Span(
            self.span.start - start, self.span.end - start
        )


def first_mention(document: Document, query: str) -> Mention | None:
    """Why a search lists a document: in its title if it is there, or else its metadata or text."""
    holds = finder(query)
    for name, value in [
        ("title", document.title),
        *document.metadata.items(),
        (None, document.text),
    ]:
        text = str(value)
        for start in range(0, len(text), _BLOCK):
            if holds(block := text[start : start + _BLOCK + 4 * len(query)]):
                left, right = _narrowest(block, holds)
                return Mention(name, text, Span(start + left, start + right))
    return None


def _narrowest(text: str, holds: Callable[[str], bool]) -> Span:
    """The first stretch that holds a query, found by halving since spellings differ in length."""
    end = bisect_left(range(len(text)), True, key=lambda end: holds(text[:end]))
    start = bisect_left(range(end), True, key=lambda start: not holds(text[start:end]))
    return Span(max(start - 1, 0), end)


def search_fields(corpus: Corpus, query: str, collection: str | None = None) -> list[int]:
    """The documents whose title holds the query, shortest first, then those whose metadata does.

    This reads no text, so it is quick.
    """
    holds = finder(query)
    found = [
        listing
        for listing in listings(corpus, document_ids(corpus, collection))
        if holds("\n".join([listing.title, *map(str, listing.metadata.values())]))
    ]
    found.sort(key=lambda listing: len(listing.title) if holds(listing.title) else inf)
    return [listing.id for listing in found]


def _text_finder(query: str) -> Callable[[str], bool]:
    """As `finder`, but quick on books. Short texts do not wait for numpy to be imported."""
    in_short = finder(query)

    @cache
    def in_long() -> Callable[[str], bool]:
        from textalign.text.sieve import Sieve

        return Sieve(query).holds

    return lambda text: (in_short if len(text) < _LONG else in_long())(text)


def search_documents(
    corpus: Corpus, query: str, progress: Progress, collection: str | None = None
) -> list[int]:
    """The documents of `search_fields`, then those whose text holds the query."""
    with corpus.reading():
        holds, found = _text_finder(query), search_fields(corpus, query, collection)
        rest = sorted(set(document_ids(corpus, collection)).difference(found))
        for start in range(0, len(rest), _BATCH):
            ids = rest[start : start + _BATCH]
            for done, (id_, text) in enumerate(zip(ids, texts_of(corpus, ids), strict=True), start):
                progress.report(tr("Searching the texts"), done, len(rest))
                if holds(text):
                    found.append(id_)
    return found

"""The lines and counts of a concordance."""

from typing import Literal, NamedTuple

from textalign.model.spans import Span
from textalign.model.verdicts import DEFAULT_REVIEWER

Matching = Literal["text", "lemma", "regex"]
"""By the text in any spelling, by dictionary forms, or by a regular expression."""

Order = Literal["text", "left", "right", "match"]
"""As the texts have the hits, by what precedes or follows them, or by the words that matched."""

PhraseRanking = Literal["texts", "hits"]
"""By the number of texts that have a phrase, or by the number of times that it occurs."""

CONTEXT = 30
"""The characters on either side of a hit, unless another number is asked for."""
PHRASE_WORDS, TOP_PHRASES = 4, 100
"""The least length of a repeated phrase and how many are listed, unless others are asked for."""


class Search(NamedTuple):
    """What to look for, and where: in a collection, in an alignment, or in all documents."""

    query: str
    matching: Matching = "text"
    collection: str | None = None
    run_id: int | None = None
    reviewer: str = DEFAULT_REVIEWER
    """Whose corrections and verdicts an alignment is read with."""


class Occurrence(NamedTuple):
    """A hit in its context."""

    text_id: int
    """The document's id or, in the library, the text's place in the list."""
    span: Span
    left: str
    match: str
    right: str


class Translation(NamedTuple):
    """What an alignment pairs with the sentences that hold a hit."""

    row: int
    """The row's place in the alignment, from 0."""
    text_id: int
    span: Span
    text: str
    rendering: Span | None
    """The words of `text` that correspond to the hit, if they could be told."""


class Count(NamedTuple):
    """The hits that have one value of a field."""

    value: str
    hits: int
    texts: int
    per_10000: float | None
    """Hits in 10,000 characters of all the searched documents that have the value."""

    def record(self) -> dict[str, object]:
        rate = None if self.per_10000 is None else round(self.per_10000, 4)
        return self._asdict() | {"per_10000": rate}


class Phrase(NamedTuple):
    """Words that recur."""

    text: str
    words: int
    hits: int
    texts: int

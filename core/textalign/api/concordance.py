"""The concordance of plain strings, and the phrases that they repeat."""

from collections.abc import Sequence
from typing import get_args

from textalign.api.arguments import list_of_strings
from textalign.model.concordance import (
    CONTEXT,
    PHRASE_WORDS,
    TOP_PHRASES,
    Matching,
    Occurrence,
    Order,
    Phrase,
    PhraseRanking,
)
from textalign.progress import Progress
from textalign.text.language import detect_language
from textalign.words.concordance import phrases
from textalign.words.concordance.search import Searchable, require_one_of
from textalign.words.concordance.sorting import order_of


def concord(
    query: str,
    texts: Sequence[str],
    *,
    by: Matching = "text",
    sort: Order = "text",
    context: int = CONTEXT,
    language: str | None = None,
    progress: Progress | None = None,
) -> list[Occurrence]:
    """Every occurrence of a word, phrase or pattern. `text_id` is a place in the list."""
    require_one_of(sort, get_args(Order))
    searchable = _searchable(texts, "und" if by == "regex" else language)
    hits = searchable.search(query, by, progress or Progress())
    return [hits.occurrence(k, int(hits.homes[k]), context) for k in order_of(hits, sort).tolist()]


def repeated_phrases(
    texts: Sequence[str],
    *,
    words: int = PHRASE_WORDS,
    top: int = TOP_PHRASES,
    by: PhraseRanking = "texts",
    language: str | None = None,
    progress: Progress | None = None,
) -> list[Phrase]:
    """The phrases of at least so many words that the most texts have, or that occur most."""
    searchable, progress = _searchable(texts, language), progress or Progress()
    table = searchable.words(progress)
    found = phrases.repeated_phrases(searchable.texts, table, words, top, by, progress)
    return [phrase for phrase, _ in found]


def _searchable(texts: Sequence[str], language: str | None) -> Searchable:
    """No texts are searched as one empty text."""
    listed = list_of_strings(texts) or [""]
    return Searchable(listed, [language or detect_language("\n".join(listed))] * len(listed))

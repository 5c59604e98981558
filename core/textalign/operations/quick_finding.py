"""`find` in a large corpus. What it learns of the corpus is kept while the documents stay."""

import threading
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from textalign.model.documents import Listing
from textalign.model.matches import Findings
from textalign.operations.tokenising import open_library
from textalign.operations.word_inputs import choose_documents
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.text_versions import documents_state
from textalign.store.token_cache import touch
from textalign.text.language import CJK, UNKNOWN, primary
from textalign.words.finding import LibraryFinder
from textalign.words.index.lookup import LONGEST_QUERY
from textalign.words.options import ScanOptions
from textalign.words.texts import TaggedText, tokenise_texts

SMALL_CHARACTERS = 50_000
"""A corpus as small as this is quick to align whole."""


class _Prepared(NamedTuple):
    state: object
    finder: LibraryFinder | None
    language: str


_latest = _Prepared(None, None, UNKNOWN)
_lock = threading.Lock()


def find_quickly(
    corpus: Corpus, text: str, options: ScanOptions, progress: Progress, exclude: int | None
) -> Findings | None:
    """As `find_passages`, or None if every document should be aligned with the text instead."""
    if options.search == "all" or options.method == "paper" or options.origin is not None:
        return None
    _, finder, language = _prepared(corpus, options, progress)
    if not finder:
        return None
    query = tokenise_texts([tagged_query(text, language)], progress)
    if not 0 < len(query.tokens[0].words) <= LONGEST_QUERY:
        return None
    touch(finder.library.volumes)
    return finder.find(query, options, progress, exclude)


def usual_script(documents: Sequence[Listing]) -> str:
    """Whether more of the documents are in Japanese or in Chinese, as a language tag."""
    languages = Counter(d.language for d in documents if primary(d.language) in ("ja", "zh"))
    return languages.most_common(1)[0][0] if languages else UNKNOWN


def tagged_query(text: str, script: str) -> TaggedText:
    """Kanji alone do not tell Japanese from Chinese, so they are read as the documents are."""
    return TaggedText(text, script if CJK.search(text) else UNKNOWN)


def _prepared(corpus: Corpus, options: ScanOptions, progress: Progress) -> _Prepared:
    global _latest
    choice = options.collection, options.against, options.where, options.different, options.search
    with _lock:
        state = choice, documents_state(corpus, metadata=bool(options.where))
        if state != _latest.state:
            chosen, _ = choose_documents(corpus, options)
            ids, finder = [listing.id for listing in chosen], None
            is_large = sum(listing.characters for listing in chosen) > SMALL_CHARACTERS
            if len(ids) > 1 and (is_large or options.search == "index"):
                finder = LibraryFinder(open_library(corpus, ids, progress), ids, progress)
            _latest = _Prepared(state, finder, usual_script(chosen))
        return _latest

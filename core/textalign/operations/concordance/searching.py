"""Searching documents or an alignment, and listing repeated phrases."""

from collections.abc import Sequence

from textalign.errors import TextAlignError
from textalign.model.concordance import Phrase, PhraseRanking, Search
from textalign.model.runs import AlignmentRun
from textalign.model.spans import Span
from textalign.operations.concordance.parallel import translate_hits
from textalign.operations.concordance.rare_words import linked_words
from textalign.operations.concordance.results import Concordance
from textalign.operations.concordance.scope import Scope, open_scope
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.runs import load_run_of
from textalign.text.language import primary
from textalign.text.normalise import finder
from textalign.wording import tr
from textalign.words.concordance.phrases import repeated_phrases

MOST_PHRASE_CHARACTERS = 40_000_000
"""Phrases are counted in memory, at about 50 bytes a character."""
_NOWHERE = "無\uffff"
"""A query that no text holds. Its kanji makes the tables of variants load."""


def concord(corpus: Corpus, search: Search, progress: Progress | None = None) -> Concordance:
    """Every occurrence, in the order of the texts."""
    progress = progress or Progress()
    with corpus.reading():
        run, scope = _opened(corpus, search)
        hits = scope.search(corpus, search.query, search.matching, progress)
        if not run:
            return Concordance(search.query, scope, hits)
        found = translate_hits(corpus, run, search.reviewer, scope, hits, progress)
        return Concordance(search.query, scope, *found)


def prepare(corpus: Corpus, search: Search, progress: Progress) -> None:
    """Load what a search will need: its texts, unless they are a library, and the dictionary."""
    with corpus.reading():
        run, scope = _opened(corpus, search)
    if len(scope.parts) <= 2:
        concord(corpus, search._replace(query=_NOWHERE, matching="text"), progress)
    if run:
        sample = "月 moon"
        whole = Span(0, len(sample))
        languages = primary(scope.listings[0].language), primary(scope.listings[-1].language)
        linked_words(whole, (whole, whole), (sample, sample), languages)


def _opened(corpus: Corpus, search: Search) -> tuple[AlignmentRun | None, Scope]:
    if search.run_id is None:
        return None, open_scope(corpus, search.collection)
    if search.collection is not None:
        raise TextAlignError(tr("Search either a collection or a run."), option="run")
    run = load_run_of(corpus, search.run_id, AlignmentRun)
    return run, open_scope(corpus, run.documents)


def list_phrases(
    corpus: Corpus,
    collection: str | None,
    words: int,
    top: int,
    ranking: PhraseRanking,
    progress: Progress,
) -> list[tuple[Phrase, Concordance]]:
    """The most repeated phrases of at least so many words, each with its occurrences."""
    with corpus.reading():
        scope = open_scope(corpus, collection)
        if sum(listing.characters for listing in scope.listings) > MOST_PHRASE_CHARACTERS:
            raise TextAlignError(
                tr(
                    "Phrases are counted in {n:,} characters at most. Choose a smaller collection.",
                    n=MOST_PHRASE_CHARACTERS,
                ),
                option="collection",
            )
        batch = scope.batch(corpus, range(len(scope.listings)))
        table = batch.words(progress)
    found = repeated_phrases(batch.texts, table, words, top, ranking, progress)
    return [(phrase, Concordance(phrase.text, scope, hits)) for phrase, hits in found]


def phrases_with(
    found: Sequence[tuple[Phrase, Concordance]], words: str
) -> list[tuple[Phrase, Concordance]]:
    holds = finder(words)
    return [item for item in found if holds(item[0].text)]

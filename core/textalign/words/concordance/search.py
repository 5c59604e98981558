"""Texts that can be searched in any of the three ways."""

from collections.abc import Sequence
from typing import get_args

from textalign.errors import TextAlignError
from textalign.model.concordance import Matching
from textalign.progress import Progress
from textalign.wording import tr
from textalign.words.concordance.hits import Hits
from textalign.words.concordance.lemmas import WordTable, find_lemmas, tabulate_words
from textalign.words.concordance.spelling import FoldedTexts, find_text, fold_texts
from textalign.words.texts import TaggedText, tokenise_texts

LONGEST_QUERY = 1000


class Searchable:
    """Works out the folded texts or their words when asked. A subclass may keep them instead."""

    def __init__(self, texts: Sequence[str], languages: Sequence[str]) -> None:
        self.texts, self.languages = texts, languages

    def folded(self, progress: Progress) -> FoldedTexts:
        progress.report(tr("Preparing the texts for searching"))
        return fold_texts(self._tagged())

    def words(self, progress: Progress) -> WordTable:
        return tabulate_words(tokenise_texts(self._tagged(), progress), self.languages, progress)

    def _tagged(self) -> list[TaggedText]:
        return list(map(TaggedText, self.texts, self.languages))

    def search(self, query: str, matching: Matching, progress: Progress) -> Hits:
        require_one_of(matching, get_args(Matching))
        if not (query if matching == "regex" else query.strip()):
            raise TextAlignError(tr("Give a word, phrase or pattern to search for."))
        if len(query) > LONGEST_QUERY:
            raise TextAlignError(tr("A query has {n:,} characters at most.", n=LONGEST_QUERY))
        if matching == "text":
            return find_text(query, self.texts, self.folded(progress))
        if matching == "lemma":
            return find_lemmas(query, self.texts, self.languages, self.words(progress))
        from textalign.words.concordance.patterns import find_pattern

        return find_pattern(query, self.texts, progress)


def require_one_of(name: str, names: Sequence[str]) -> None:
    if name not in names:
        raise TextAlignError(tr("{name} is not one of {names}.", name=name, names=", ".join(names)))

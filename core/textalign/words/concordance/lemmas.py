"""The words of many texts in one table, and finding a word in any of its inflections."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textalign.arrays import Int32s, Ints, Mask, UInt8s
from textalign.errors import TextAlignError
from textalign.progress import Progress
from textalign.text.language import CJK, primary
from textalign.text.marks import LINE_BREAK, SENTENCE_END
from textalign.text.normalise import fold
from textalign.text.tokens import Word, tokenise
from textalign.wording import tr
from textalign.words.concordance.hits import Hits, require_few
from textalign.words.texts import TokenisedTexts


@dataclass(frozen=True)
class WordTable:
    """Text k has the words `firsts[k]` up to `firsts[k + 1]`."""

    firsts: Ints
    spans: Int32s
    forms: Int32s
    """Equal for words that are written alike, but for their spelling."""
    lemmas: Int32s
    """Each word's place in `lemma_numbers`."""
    grammatical: Mask
    begins_line: Mask
    """Whether a word is the first of a line or sentence."""
    encoded_lemmas: UInt8s

    @cached_property
    def lemma_numbers(self) -> dict[str, int]:
        names = str(self.encoded_lemmas.data, "utf-8").split("\n")
        return {name: number for number, name in enumerate(names)}

    def homes(self, words: Ints) -> Ints:
        """The text that each of the words is in."""
        return np.searchsorted(self.firsts, words, "right") - 1

    def hits(self, texts: Sequence[str], first: Ints, last: Ints) -> Hits:
        """The runs from each first word to its last."""
        starts, ends = self.spans[first, 0], self.spans[last, 1]
        return Hits(texts, self.homes(first), starts.astype(np.int64), ends.astype(np.int64))


def lemma_of(word: Word, language: str) -> str:
    """The folded dictionary form: UniDic's, or simplemma's in a language that it knows."""
    if CJK.search(word.surface):
        return fold(word.lemma)
    from simplemma import lemmatize
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if language not in SUPPORTED_LANGUAGES:
        return fold(word.lemma)
    return fold(lemmatize(word.lemma.removesuffix("'s") or word.lemma, language))


def tabulate_words(
    texts: TokenisedTexts, languages: Sequence[str], progress: Progress
) -> WordTable:
    tokens = list(progress.track(tr("Reading words"), texts.tokens))
    lengths = [len(text.words) for text in tokens]
    firsts = np.cumsum([0, *lengths], dtype=np.int64)
    words, vocabulary = np.concatenate([text.words for text in tokens]), texts.vocabulary
    numbers: dict[str, int] = {}
    lemmas = np.zeros(len(words), np.int32)
    names, of_texts = np.unique([primary(tag) for tag in languages], return_inverse=True)
    for number, language in enumerate(names.tolist()):
        progress.check()
        here = (of_texts == number).repeat(lengths)
        used = np.flatnonzero(np.bincount(words[here]))
        table = np.zeros(len(vocabulary), np.int32)
        found = (lemma_of(vocabulary[word], language) for word in used.tolist())
        table[used] = [numbers.setdefault(lemma, len(numbers)) for lemma in found]
        lemmas[here] = table[words[here]]
    spellings: dict[str, int] = {}
    forms = [spellings.setdefault(fold(word.surface), len(spellings)) for word in vocabulary]
    begins_line = np.concatenate([text.marks for text in tokens]) & (LINE_BREAK | SENTENCE_END) > 0
    begins_line[firsts[firsts < len(words)]] = True
    return WordTable(
        firsts,
        np.concatenate([text.spans for text in tokens]),
        np.array(forms, np.int32)[words],
        lemmas,
        np.array([word.grammatical for word in vocabulary], bool)[words],
        begins_line,
        np.frombuffer("\n".join(numbers).encode(), np.uint8),
    )


def find_lemmas(
    query: str, texts: Sequence[str], languages: Sequence[str], table: WordTable
) -> Hits:
    """Runs of words with the dictionary forms of the query's words, whatever the punctuation."""
    tags, of_texts = np.unique(languages, return_inverse=True)
    found = []
    for number, language in enumerate(map(primary, tags.tolist())):
        words = [word for _, _, word in tokenise(query, language, as_written=False)]
        if not words:
            raise TextAlignError(tr("A search by lemma needs a word."), option="lemma")
        # Out of context MeCab can misread a word, so the query also counts as a lemma itself.
        for wanted in {tuple(lemma_of(word, language) for word in words), (fold(query.strip()),)}:
            firsts = _runs(table, [table.lemma_numbers.get(lemma, -1) for lemma in wanted])
            firsts = firsts[of_texts[table.homes(firsts)] == number]
            found.append(np.column_stack([firsts, firsts + len(wanted) - 1]))
    runs = np.concatenate(found)
    require_few(len(runs))
    return table.hits(texts, *runs[np.argsort(runs[:, 0], kind="stable")].T)


def _runs(table: WordTable, lemmas: Sequence[int]) -> Ints:
    """The first words of the runs, within one text, that have these lemmas."""
    firsts = np.flatnonzero(table.lemmas == lemmas[0])
    if len(lemmas) > 1:
        firsts = firsts[firsts + len(lemmas) <= table.firsts[table.homes(firsts) + 1]]
    for offset, lemma in enumerate(lemmas[1:], 1):
        firsts = firsts[table.lemmas[firsts + offset] == lemma]
    return firsts

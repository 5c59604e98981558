"""The words that translate each other in a Japanese and an English sentence.

They are the dictionary matches that the aligner scores rows by, made one to one by competitive
linking (Melamed): the best match is linked first, and its two words are then out of the running.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textalign.model.spans import Span
from textalign.model.word_alignment import Column, WordPath
from textalign.similarity import glosses
from textalign.text.tokens import Token, tokenise

_LOOSE = 0.45
"""The similarity of a match through the meaning of one kanji. A word's first gloss has 1."""
_RIVALS = 8
"""Of an English word that occurs more often than this, only the nearest are tried."""


class _Link(NamedTuple):
    merit: float
    similarity: float
    japanese: range
    """One word, or two that the dictionary has as one."""
    english: int


def dictionary_links(japanese: str, english: str, *, japanese_first: bool) -> WordPath:
    """Links in the order of the first text, and each unlinked content word against a gap."""
    ours = tokenise(japanese, "ja", as_written=False)
    theirs = [t for t in tokenise(english, "en", as_written=False) if glosses.english_keys(t[2])]
    free_ours, free_theirs = set(range(len(ours))), set(range(len(theirs)))
    columns = []
    for _, similarity, words, k in sorted(_matches(ours, theirs), key=lambda link: -link.merit):
        if k in free_theirs and free_ours.issuperset(words):
            free_ours.difference_update(words)
            free_theirs.remove(k)
            span = Span(ours[words[0]][0], ours[words[-1]][1])
            columns.append(Column(span, Span(*theirs[k][:2]), False, similarity))
    columns += [Column(Span(*ours[k][:2]), None) for k in free_ours if not ours[k][2].grammatical]
    columns += [Column(None, Span(*theirs[k][:2])) for k in free_theirs]
    if not japanese_first:
        columns = [column._replace(a=column.b, b=column.a) for column in columns]
    columns.sort(key=lambda column: (column.a is None, column.a or column.b))
    score = sum(column.similarity or 0 for column in columns)
    return WordPath(score, columns, [])


def _matches(japanese: Sequence[Token], english: Sequence[Token]) -> Iterator[_Link]:
    holders: defaultdict[str, list[int]] = defaultdict(list)
    for k, (_, _, word) in enumerate(english):
        for key in glosses.english_keys(word):
            holders[key].append(k)
    words = [word for _, _, word in japanese]
    for k, word in enumerate(words):
        ways = [(1, 1.0, glosses.japanese_keys(word)), (1, _LOOSE, glosses.loose_keys(word))]
        if k + 1 < len(words) and not (word.grammatical or words[k + 1].grammatical):
            ways.append((2, 1.0, glosses.compound_keys(word, words[k + 1])))
        place = (k + 0.5) / len(words)
        for size, best, keys in ways:
            for rank, key in enumerate(keys):
                similarity = best * (0.5 + 0.5 / (1 + rank / 4))
                apart = sorted((abs((e + 0.5) / len(english) - place), e) for e in holders[key])
                for distance, e in apart[:_RIVALS]:
                    merit = similarity + 0.1 * size - 0.3 * distance - 0.2 * word.grammatical
                    yield _Link(merit, similarity, range(k, k + size), e)

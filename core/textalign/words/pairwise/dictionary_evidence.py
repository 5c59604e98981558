"""What the Japanese dictionary adds to a passage's evidence: synonyms, and set phrases."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy import sparse

from textalign.arrays import Int32s, Ints, Mask
from textalign.similarity.dictionary import headwords, word_glosses
from textalign.text.tokens import Word
from textalign.words.pairwise.chains import Related
from textalign.words.pairwise.evidence import Lexicon, PackedWords
from textalign.words.scoring.log_odds import SCALE

GLOSSES = 8
"""Two words are synonyms if one English gloss is among the first so many of both."""
PHRASE_WORDS = 5
"""The most words in a compound or an idiom."""
CHAIN_WORDS = 20
"""A longer chain is not searched for them: they could explain only a small part of it."""


@lru_cache(maxsize=1 << 18)
def _meanings(lemma: str, reading: str) -> tuple[int, ...]:
    """A hash of each gloss, without its remarks in brackets."""
    glosses = word_glosses(lemma, reading)[:GLOSSES]
    return tuple({hash(re.sub(r"\(.*?\)", "", gloss).strip().lower()) for gloss in glosses})


def synonyms(vocabulary: Sequence[Word], lexicon: Lexicon, a: Int32s, b: Int32s) -> Related:
    """Which of the words `a` and `b` are synonyms.

    A pair scores as the commoner of the two does against itself, and more for each further gloss.
    """
    words = (vocabulary[number] for number in np.concatenate([a, b]).tolist())
    found = [
        _meanings(w.lemma, w.reading) if w.reading and not w.grammatical else () for w in words
    ]
    glosses, columns = np.unique(np.fromiter(chain(*found), np.int64), return_inverse=True)
    ends = np.cumsum([0, *map(len, found)])
    table = sparse.csr_array((np.ones(len(columns)), columns, ends), (len(found), len(glosses)))
    shared = (table[: len(a)] @ table[len(a) :].T).sorted_indices()
    own = lexicon.own_scores
    commoner = np.minimum(own[a].repeat(np.diff(shared.indptr)), own[b[shared.indices]])
    scores = (commoner + np.log(shared.data)) * SCALE
    starts, partners = shared.indptr.astype(np.int32), shared.indices.astype(np.int32)
    return Related(starts, partners, scores.astype(np.int8), len(b))


def spare_words(vocabulary: Sequence[Word], a: PackedWords, cells: Int32s, chains: Ints) -> Mask:
    """Which of the chains' cells are part of a compound or an idiom, and not its rarest part.

    The tokeniser cuts up 軟体動物 and 一生懸命, but each is one word, and is evidence only once.
    """
    sizes = chains[:, 1] - chains[:, 0]
    owners = np.arange(len(chains)).repeat(sizes)
    follows = (np.diff(cells[:, 1:3], axis=0) == 1).all(axis=1) & (np.diff(owners) == 0)
    follows &= sizes[owners[1:]] <= CHAIN_WORDS
    edges = np.flatnonzero(np.diff(follows, prepend=False, append=False)).reshape(-1, 2)

    forms: list[tuple[str, int, int]] = []
    for first, last in edges.tolist():
        words = [vocabulary[number] for number in a.words[cells[first : last + 1, 1]].tolist()]
        for start, opening in enumerate(words):
            written = opening.surface
            for end, word in enumerate(words[start + 1 : start + PHRASE_WORDS], first + start + 2):
                # An idiom is listed with its last word in the dictionary form.
                if word.features:
                    forms += [(written + x, first + start, end) for x in {word.surface, word.lemma}]
                written += word.surface

    listed = headwords({form for form, _, _ in forms})
    scores, is_spare = cells[:, 3].tolist(), np.zeros(len(cells), bool)
    for start, end in {(start, end) for form, start, end in forms if form in listed}:
        best = max(range(start, end), key=scores.__getitem__)
        is_spare[start:best] = is_spare[best + 1 : end] = True
    return is_spare

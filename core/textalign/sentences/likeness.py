"""How alike whole texts are in content, for finding the translation of a chapter among many."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array, hstack

from textalign.arrays import Floats, Ints
from textalign.progress import Progress
from textalign.sentences.crf.units import NO_KEY, Languages, lexical_units
from textalign.similarity.encoder import Encoder
from textalign.wording import tr

_READ = 20_000
"""Characters of each text. Its opening is enough to tell a long text from the others."""
_PARTS = (4, 7, 11)
"""A text is cut into this many equal parts, so that a word counts where it stands."""
_BLOCK = 1024
"""Tokens whose translations are looked for at a time."""
_LENGTH_SPREAD = 0.5
"""A pair whose logarithm of the length ratio is this far from the usual one loses two fifths."""


def _bags(keys: Ints, starts: Ints, width: int) -> Any:
    """A sparse matrix of the keys in each part of each text, weighted by their rarity.

    `keys` has a line for each word. Each text's line has unit length, or none.
    """
    count, sizes = len(starts) - 1, np.diff(starts)
    words, columns = np.nonzero(keys != NO_KEY)
    texts, found = np.repeat(np.arange(count), sizes)[words], keys[words, columns]
    holders = np.bincount(np.unique(texts * width + found) % width, minlength=width)
    rarity = np.log((count + 1) / (holders + 0.5))
    place, ones = (words - starts[texts]) / sizes[texts], np.ones(len(words))
    bags = hstack(
        [
            csr_array((ones, (texts, (place * n).astype(int) * width + found)), (count, n * width))
            for n in _PARTS
        ]
    ).log1p()
    bags.data *= rarity[bags.indices % width]
    return bags.multiply(1 / np.sqrt((bags * bags).sum(axis=1)).clip(1e-9)[:, None]).tocsr()


def _translated_tokens(
    texts: Sequence[Sequence[str]], model: str, progress: Progress
) -> list[tuple[Ints, Ints]]:
    """Each side's tokens as keys. Two tokens share a key if each is the other's nearest."""
    encoder = Encoder(model, progress)
    a, b = (encoder.static(side) for side in texts)
    # What all the tokens of one language have in common is not meaning.
    x, y = (side.table - side.table.mean(axis=0, dtype=np.float32) for side in (a, b))
    x, y = (side / np.linalg.norm(side, axis=1, keepdims=True).clip(1e-9) for side in (x, y))

    def nearest(own: Floats, other: Floats) -> Ints:
        starts = progress.track(tr("Comparing the texts"), range(0, len(own), _BLOCK))
        return np.concatenate([(own[k : k + _BLOCK] @ other.T).argmax(axis=1) for k in starts])

    in_b, in_a = nearest(x, y), nearest(y, x)
    own = np.arange(len(y))
    keys = np.where(in_b[in_a] == own, in_a, len(x) + own)
    return [(a.rows[:, None] + 1, a.starts), (keys[b.rows][:, None] + 1, b.starts)]


def can_compare(tags: Sequence[str], model: str | None) -> bool:
    """If not, the texts share only figures and some names, and a low likeness says nothing."""
    return bool(model) or Languages.of(tags) != Languages.OTHER


def likeness_of(
    texts: Sequence[Sequence[str]], tags: Sequence[str], model: str | None, progress: Progress
) -> Floats:
    """The cosine of each text of one side with each of the other, as bags of weighted words.

    It is lowered where the two lengths are not in the usual ratio.
    The model's token vectors are used only between languages that the dictionary does not link.
    """
    openings = [[text[:_READ] for text in side] for side in texts]
    if model and Languages.of(tags) == Languages.OTHER:
        sides = _translated_tokens(openings, model, progress)
    else:
        units = lexical_units(openings, tags, progress)
        sides = [(close.keys.astype(np.int64), close.starts) for close, _ in units]
    width = max(int(keys.max(initial=0)) for keys, _ in sides) + 1
    a, b = (_bags(keys, starts, width) for keys, starts in sides)
    cosines = (a @ b.T).toarray()

    a_lengths, b_lengths = (np.log([len(text) + 1 for text in side]) for side in texts)
    ratios = a_lengths[:, None] - b_lengths
    usual = np.median(ratios[np.arange(len(ratios)), cosines.argmax(axis=1)])
    return np.asarray(cosines * np.exp(-(((ratios - usual) / _LENGTH_SPREAD) ** 2) / 2), np.float32)

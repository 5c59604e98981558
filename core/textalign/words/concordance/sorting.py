"""Ordering hits by their context, whatever its spelling, case and punctuation."""

import numpy as np

from textalign.arrays import Ints, Mask, UInt16s
from textalign.model.concordance import Order
from textalign.text.normalise import fold
from textalign.words.concordance.hits import Hits, joined_starts
from textalign.words.concordance.spelling import SPACED_LETTER

_UNSPACED_REACH, _SPACED_REACH = 8, 24
"""The characters of context that count: about four words."""
_SPACE = 1
"""The rank of all that is no letter. Only the end of a text, 0, comes before it."""


def order_of(hits: Hits, order: Order) -> Ints:
    """The hits' numbers in the order asked for. Equal contexts stay in the order of the texts."""
    in_texts = np.argsort(hits.homes << 32 | hits.starts, kind="stable")
    if order == "text" or not len(hits):
        return in_texts
    keys = _keys(hits.only(in_texts), order).astype(">u2")
    return in_texts[np.argsort(keys.view(f"S{keys.shape[1] * 2}").ravel(), kind="stable")]


def _keys(hits: Hits, order: Order) -> UInt16s:
    """For each hit, the ranks of the letters as one reads away from it."""
    used, homes = np.unique(hits.homes, return_inverse=True)
    texts = [hits.texts[home] for home in used.tolist()]
    codes = np.frombuffer("\0".join([*texts, ""]).encode("utf-32-le", "surrogatepass"), np.uint32)
    firsts = joined_starts(texts)
    low, high = firsts[homes, None] - 1, firsts[homes + 1, None] - 1
    is_spaced = np.mean(codes[:: len(codes) // 1000 + 1] < 0x2000) > 0.5
    steps = np.arange(_SPACED_REACH if is_spaced else _UNSPACED_REACH)
    if order == "left":
        places = np.maximum(low + hits.starts[:, None] - steps, low)
    else:
        first = hits.ends if order == "right" else hits.starts
        places = np.minimum(low + 1 + first[:, None] + steps, high)
    window = codes[places]

    ranks, spaced = _ranks(np.flatnonzero(np.bincount(window.ravel())))
    keys = ranks[window]
    if order == "left":
        _turn_words(keys, spaced[keys])
    # One space stays after a spaced word, so that "a lot" comes before "about".
    kept = keys != _SPACE
    kept[:, 1:] |= spaced[keys[:, :-1]]
    packed = np.zeros_like(keys)
    packed[np.arange(len(steps)) < kept.sum(axis=1)[:, None]] = keys[kept]
    return packed


def _ranks(codes: Ints) -> tuple[UInt16s, Mask]:
    """Each character's rank by its code, and for each rank whether it is a spaced letter."""
    letters = {code: fold(chr(code))[:1] for code in codes.tolist()}
    alphabet = ["\0", " ", *sorted({letter for letter in letters.values() if letter.isalnum()})]
    rank_of = {letter: min(rank, 0xFFFF) for rank, letter in enumerate(alphabet)}
    ranks = np.zeros(codes[-1] + 1, np.uint16)
    ranks[codes] = [rank_of.get(letter, _SPACE) for letter in letters.values()]
    return ranks, np.array([bool(SPACED_LETTER.match(letter)) for letter in alphabet])


def _turn_words(keys: UInt16s, spaced: Mask) -> None:
    """Reverse each spaced word: to the left, words are read backwards but spelt forwards."""
    begins, ends = spaced.copy(), spaced.copy()
    begins[:, 1:] &= ~spaced[:, :-1]
    ends[:, :-1] &= ~spaced[:, 1:]
    first, last, places = np.flatnonzero(begins), np.flatnonzero(ends), np.flatnonzero(spaced)
    flat = keys.ravel()
    flat[places] = flat[(first + last).repeat(last - first + 1) - places]

"""What the all-pairs search keeps from tile to tile: the best pairs and partners."""

import io
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from textalign.arrays import Doubles, Ints
from textalign.words.scan.shuffled import Chance

PAIR = np.dtype(
    [(name, "<i8") for name in ("a", "b", "m", "n")]
    + [(name, "<f8") for name in ("local", "global", "copy_from")]
)
"""Two texts' numbers, lengths and scores, and the local score that would make them near-copies."""
Pairs = NDArray[Any]

PARTNERS = 3
DECIMALS = 4
"""Scores are rounded, so that equal pairs tie whatever order their sums were taken in."""
RANKINGS = LOCAL, DISTINCT, SIGNIFICANCE, GLOBAL, DIFFERENCE = range(5)


def unscored_pairs(
    a: ArrayLike, b: ArrayLike, m: ArrayLike, n: ArrayLike, copy_from: Doubles
) -> Pairs:
    pairs = np.empty(copy_from.shape, PAIR)
    for name, values in zip(PAIR.names or (), (a, b, m, n, np.nan, np.nan, copy_from), strict=True):
        pairs[name] = values
    return pairs


def ranking_keys(pairs: Pairs, chance: Chance | None) -> Doubles:
    """What each ranking sorts by. The second leaves out near-copies, so they cannot fill it.

    Only the paper's method, which has a `chance` by shuffling, uses the other three.
    """
    local, overall = pairs["local"], pairs["global"]
    keys = np.stack([local, np.where(local < pairs["copy_from"], local, np.nan)])
    if chance:
        surprise = chance.surprise(local, pairs["m"], pairs["n"])
        keys = np.vstack([keys, surprise, overall, (local - overall).round(DECIMALS)])
    return np.where(np.isnan(keys) | ~(local > 0), -np.inf, keys)


def top_places(pairs: Pairs, keys: Doubles, top: int) -> Ints:
    """Where the `top` pairs with the highest keys are. Ties go to the lower numbers."""
    order = np.lexsort((pairs["b"], pairs["a"], -keys))[:top]
    return order[keys[order] > -np.inf]


def highest(values: Doubles, count: int) -> Doubles:
    """The `count` highest values along the last axis, highest first, padded with -inf."""
    padded = np.concatenate([values, np.full((*values.shape[:-1], count), -np.inf)], axis=-1)
    return -np.sort(np.partition(-padded, count - 1)[..., :count])


@dataclass
class TopPairs:
    """The state of a scan after its first `done` tiles."""

    done: int
    pairs: Pairs
    partners: Ints
    partner_scores: Doubles

    @classmethod
    def empty(cls, texts: int) -> "TopPairs":
        shape = texts, PARTNERS
        return cls(0, np.empty(0, PAIR), np.full(shape, -1), np.full(shape, -np.inf))

    def add(self, found: Pairs, chance: Chance | None, top: int) -> None:
        """Take in the exactly scored pairs of the next tile."""
        pairs = np.concatenate([self.pairs, found])
        kept = np.zeros(len(pairs), bool)
        for keys in ranking_keys(pairs, chance):
            kept[top_places(pairs, keys, top)] = True

        found = found[found["local"] > 0]
        touched = np.union1d(found["a"], found["b"])
        texts = np.concatenate([touched.repeat(PARTNERS), found["a"], found["b"]])
        partners = np.concatenate([self.partners[touched].ravel(), found["b"], found["a"]])
        scores = np.concatenate([self.partner_scores[touched].ravel(), *[found["local"]] * 2])
        order = np.lexsort((partners, -scores, texts))
        best = order[np.searchsorted(texts[order], touched)[:, None] + np.arange(PARTNERS)]
        self.partners[touched], self.partner_scores[touched] = partners[best], scores[best]
        self.pairs, self.done = pairs[kept], self.done + 1

    def to_bytes(self) -> bytes:
        np.savez(buffer := io.BytesIO(), **vars(self))
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "TopPairs":
        saved = np.load(io.BytesIO(data), allow_pickle=False)
        return cls(int(saved["done"]), saved["pairs"], saved["partners"], saved["partner_scores"])

"""Which pairs of texts a scan compares."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from textalign.arrays import Ints, Mask


@dataclass(frozen=True)
class Pairing:
    """The texts to compare, by their numbers in an aligner."""

    a: Sequence[int]
    b: Sequence[int] | None = None
    """None for every pair within `a`. A pair's A is then the text with the lower number."""
    labels: Sequence[Sequence[str]] = ()
    """For some fields, each text's value. Two texts that have the same one are not compared."""


class PairSet:
    """A pairing without its empty texts, ready to count and to test pairs."""

    def __init__(self, pairing: Pairing, lengths: Ints) -> None:
        self.a = [number for number in pairing.a if lengths[number]]
        self.b = self.a if pairing.b is None else [k for k in pairing.b if lengths[k]]
        self.two_sided = pairing.b is not None
        self.labels = np.empty((len(lengths), len(pairing.labels)), np.int64)
        """A row for each text and a column for each field. -1, no value, differs from all."""
        for column, values in zip(self.labels.T, pairing.labels, strict=True):
            column[:] = np.unique(["", *values], return_inverse=True)[1][1:] - 1
        self.count = round(self.total([1] * len(lengths)))

    def holds(self, a: Ints, b: Ints) -> Mask:
        """Whether the scan compares each text of `a`, as A, with the matching text of `b`."""
        held = np.isin(a, self.a) & np.isin(b, self.b) & (self.two_sided | (a < b))
        differ: Mask = ((self.labels[a] != self.labels[b]) | (self.labels[a] < 0)).all(axis=-1)
        return held & differ

    def total(self, weights: Sequence[float]) -> float:
        """The sum over all the pairs of the product of their two texts' weights.

        Pairs that agree in some label are taken off by inclusion and exclusion.
        """

        def sums(side: list[int], fields: tuple[int, ...], power: int) -> Counter[tuple[int, ...]]:
            found: Counter[tuple[int, ...]] = Counter()
            for number, labels in zip(side, self.labels[side][:, fields].tolist(), strict=True):
                if -1 not in labels:
                    found[tuple(labels)] += weights[number] ** power  # type: ignore[assignment]
            return found

        def agreeing(fields: tuple[int, ...]) -> float:
            ours, theirs = sums(self.a, fields, 1), sums(self.b, fields, 1)
            products = math.fsum(weight * theirs[labels] for labels, weight in ours.items())
            return products if self.two_sided else (products - sums(self.a, fields, 2).total()) / 2

        every = range(self.labels.shape[1])
        subsets = (fields for size in range(len(every) + 1) for fields in combinations(every, size))
        return sum(-agreeing(fields) if len(fields) % 2 else agreeing(fields) for fields in subsets)

"""Accuracy from verdicts, given only where the rows that were judged are not a biased sample."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt

from textalign.model.verdicts import UNJUDGED, Judgement, Key

_Z = 1.96


@dataclass(frozen=True)
class Tally:
    """Bulk verdicts count for nothing here. Coarse counts as correct, and unsure does not."""

    total: int
    inspected: int
    correct: int

    @property
    def complete(self) -> bool:
        return 0 < self.total == self.inspected


def tally(keys: Sequence[Key], judgements: Mapping[Key, Judgement]) -> Tally:
    """The two rows of moved text have one key, and count once."""
    pairs = set(keys)
    inspected = [j for key in pairs if (j := judgements.get(key, UNJUDGED)).inspected]
    return Tally(len(pairs), len(inspected), sum(j.accepted for j in inspected))


def wilson_interval(correct: int, total: int) -> tuple[float, float]:
    """The 95% confidence interval of a proportion."""
    centre = correct + _Z**2 / 2
    spread = _Z * sqrt(correct * (total - correct) / total + _Z**2 / 4)
    return max((centre - spread) / (total + _Z**2), 0), min((centre + spread) / (total + _Z**2), 1)


def draw_sample(rows: int, size: int, seed: str) -> list[int]:
    """A larger sample holds every smaller one, so drawing again cannot improve the figure."""
    order = list(range(rows))
    random.Random(seed).shuffle(order)
    return order[:size]


@dataclass(frozen=True)
class Agreement:
    rows: int
    agreed: int
    kappa: float | None
    """Cohen's kappa over the four verdicts; None if both only ever gave one and the same."""


def agreement(first: Mapping[Key, Judgement], second: Mapping[Key, Judgement]) -> Agreement | None:
    """Over the pairs that both have inspected. None if there are none."""
    both = [
        (mine.verdict, theirs.verdict)
        for key, mine in first.items()
        if mine.inspected and (theirs := second.get(key, UNJUDGED)).inspected
    ]
    if not both:
        return None
    rows, agreed = len(both), sum(mine == theirs for mine, theirs in both)
    my_counts, their_counts = (Counter(verdicts) for verdicts in zip(*both, strict=True))
    by_chance = sum(count * their_counts[verdict] for verdict, count in my_counts.items()) / rows
    kappa = (agreed - by_chance) / (rows - by_chance) if by_chance < rows else None
    return Agreement(rows, agreed, kappa)

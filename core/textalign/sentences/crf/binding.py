"""Structure that the user has made binding, as stretches that are aligned each on its own."""

from collections import defaultdict

import numpy as np

from textalign.arrays import Ints, Mask
from textalign.errors import TextAlignError
from textalign.sentences.crf.bitext import Bitext
from textalign.sentences.crf.problem import Plan, Stretch
from textalign.sentences.options import Binding
from textalign.wording import tr


def bound_plan(bitext: Bitext, binding: Binding, order: Ints) -> Plan:
    """`order` is that of B where the binding leaves it open."""
    if binding == "labels":
        return _plan(_by_label(bitext))
    if binding == "chapters":
        return _plan(_by_chapter(bitext))
    a, b = (_divided(text.facts["opens paragraph"]) for text in bitext.texts)
    if len(a) == len(b):
        return _plan(list(zip(a, b, strict=True)))
    # Paragraphs cannot be paired by their numbers, but a row can still be kept within one.
    return Plan([(np.arange(bitext.shape[0]), order)], within_paragraphs=True)


def _plan(stretches: list[Stretch]) -> Plan:
    """A sentence that is alone with another is its partner, whatever they say."""
    pins = [(a[0], b[0]) for a, b in stretches if len(a) == len(b) == 1]
    both = [(a, b) for a, b in stretches if len(a) and len(b)]
    return Plan(both, np.array(pins, np.int64).reshape(-1, 2))


def _divided(opens: Mask) -> list[Ints]:
    return np.split(np.arange(len(opens)), np.flatnonzero(opens[1:]) + 1)


def _by_label(bitext: Bitext) -> list[Stretch]:
    groups: defaultdict[int, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, text in enumerate(bitext.texts):
        for number, label in enumerate(text.facts["label"].tolist()):
            groups[label][side].append(number)
    if not any(label and a and b for label, (a, b) in groups.items()):
        raise TextAlignError(
            tr("These texts have no labels in common, such as two tables' verse numbers."),
            option="bind",
        )
    return [(np.array(a, np.int64), np.array(b, np.int64)) for a, b in groups.values()]


def _by_chapter(bitext: Bitext) -> list[Stretch]:
    """By the finest level of headings of which both texts have as many."""
    a, b = (_chapter_starts(text.facts["heading"]) for text in bitext.texts)
    same = [(x, y) for x in a for y in b if len(x) == len(y)]
    if not same:
        raise TextAlignError(
            tr(
                "Chapters cannot be paired by their numbers: A has {a:,} headings and B has {b:,}.",
                a=max(map(len, a), default=0),
                b=max(map(len, b), default=0),
            ),
            option="bind",
        )
    starts = max(same, key=lambda both: len(both[0]))
    chapters = (np.split(np.arange(n), s) for n, s in zip(bitext.shape, starts, strict=True))
    return list(zip(*chapters, strict=True))


def _chapter_starts(levels: Ints) -> list[Ints]:
    """Where the headings of each level start, alone and together with those above it."""
    opens = (levels > 0) & (np.diff(levels, prepend=0) != 0)
    return [
        np.flatnonzero(opens & chosen)
        for level in np.unique(levels[opens])
        for chosen in (levels == level, levels <= level)
    ]

"""What the punctuation says about each place between two sentences."""

import re
from collections.abc import Sequence

import numpy as np

from textalign.sentences.crf.band import Ints

_CLOSERS = " 」』”’»\"')]"
_ENDS_QUOTATION = re.compile(r"[」』”’»\"']\W*$")
_CONTINUES = re.compile(r"と[、,言云い申答叫思]|って|[,.、。)]")
_CLAUSE = re.compile(r"[,、;:]|--|[—―]+")

CUTS = (
    "no full stop",
    "colon",
    "question",
    "exclamation",
    "quotation ends",
    "quotation begins",
    "sentence goes on",
)


def cut_marks(sentences: Sequence[str]) -> Ints:
    """[place, mark]: 1 for each of `CUTS` that holds at each of the n + 1 places."""
    before = [_ending(sentence) for sentence in ["。", *sentences]]
    after = [_beginning(sentence) for sentence in [*sentences, ""]]
    return np.hstack([before, after]).astype(np.int64)


def _ending(sentence: str) -> tuple[bool, ...]:
    last = sentence.rstrip(_CLOSERS)[-1:] or "."
    quoted = bool(_ENDS_QUOTATION.search(sentence[-6:]))
    # Japanese needs no full stop before a closing bracket.
    unfinished = (last.isalnum() and not quoted) or last in ",、"
    return unfinished, last in ":;", last == "?", last == "!", quoted


def _beginning(sentence: str) -> tuple[bool, ...]:
    goes_on = sentence[:1].islower() or bool(_CONTINUES.match(sentence))
    return sentence.startswith(tuple("「『“‘«\"'")), goes_on


def count_clauses(sentence: str) -> int:
    return 1 + len(_CLAUSE.findall(sentence[:-2]))

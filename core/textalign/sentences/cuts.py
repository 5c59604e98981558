"""What the punctuation says about each place between two sentences."""

import re
from collections.abc import Sequence

import numpy as np

from textalign.sentences.band import Ints

_TRAILING = r"[\s」』”’»\"')\]]*$"
_BEFORE = {
    "unfinished": re.compile(rf"[\w,、]{_TRAILING}"),
    "colon": re.compile(rf"[:;]{_TRAILING}"),
    "question": re.compile(rf"\?{_TRAILING}"),
    "exclamation": re.compile(rf"!{_TRAILING}"),
    "quotation ends": re.compile(r"[」』”’»\"']\W*$"),
}
_OPENS = re.compile(r"[「『“‘«\"']")
_CONTINUES = re.compile(r"と[、,]|と[言云い申答叫思]|って|[,.、。)]")
CUTS = (*_BEFORE, "quotation begins", "continues")


def cut_flags(sentences: Sequence[str]) -> Ints:
    """For each of the n + 1 places, one bit for each of `CUTS`."""
    flags = np.zeros(len(sentences) + 1, np.int64)
    for k, sentence in enumerate(sentences):
        end = sentence[-8:]
        flags[k + 1] = sum(1 << bit for bit, p in enumerate(_BEFORE.values()) if p.search(end))
        begins = bool(_OPENS.match(sentence))
        continues = sentence[:1].islower() or bool(_CONTINUES.match(sentence))
        flags[k] |= (begins + 2 * continues) << len(_BEFORE)
    return flags

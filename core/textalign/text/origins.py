"""Finding, for a place in a normalised text, the place in the original that it came from."""

import re
from collections.abc import Callable
from functools import lru_cache

import numpy as np
import regex

from textalign.arrays import Int32s

_CLUSTER = regex.compile(r"\X")
_JOINING = regex.compile(r"[^\p{GCB=Other}\p{GCB=Control}\p{GCB=LV}\p{GCB=LVT}\r\n]")


def original_spans(text: str, form: Callable[[str], str], length: int, spans: Int32s) -> Int32s:
    """Spans of `form(text)`, which is `length` long, as spans of `text`.

    If any character changes its length, the spans grow to whole characters with their marks.
    """
    characters = set(text)
    resized = {character for character in characters if _resizes(form, character)}
    if length == len(text) and not resized:
        return spans
    unusual = re.escape("".join(sorted(resized | set(filter(_joins, characters)))))
    starts, ends = np.arange(len(text), dtype=np.int32), np.arange(1, len(text) + 1, dtype=np.int32)
    lengths = np.ones(len(text), np.intp)
    for run in re.finditer(f"[{unusual}]+(?:.[{unusual}]+)*", text, re.DOTALL):
        for cluster in _CLUSTER.finditer(text, max(0, run.start() - 1), run.end() + 1):
            start, end = cluster.span()
            lengths[start:end] = 0
            lengths[start], ends[start] = len(form(cluster[0])), end
    origin = np.repeat(starts, lengths)
    return np.column_stack([origin[spans[:, 0]], ends[origin[spans[:, 1] - 1]]])


@lru_cache(maxsize=1 << 14)
def _resizes(form: Callable[[str], str], character: str) -> bool:
    return len(form(character)) != 1


@lru_cache(maxsize=1 << 14)
def _joins(character: str) -> bool:
    """Whether it can be part of a longer character, as a combining mark is."""
    return bool(_JOINING.match(character))

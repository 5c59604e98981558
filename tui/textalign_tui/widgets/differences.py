"""Marking where two versions of a text differ."""

import re
from difflib import SequenceMatcher
from itertools import accumulate

from textalign.model.spans import Span

_PIECE = re.compile(r"[0-9A-Za-zÀ-ɏ]+|.", re.DOTALL)
"""A word in Latin letters, or any other single character."""


def differences(old: str, new: str) -> tuple[list[Span], list[Span]]:
    """What was taken out of `old`, and what was put into `new`."""
    pieces = _PIECE.findall(old), _PIECE.findall(new)
    old_at, new_at = ([0, *accumulate(map(len, side))] for side in pieces)
    changes = [c for c in SequenceMatcher(None, *pieces).get_opcodes() if c[0] != "equal"]
    return (
        [Span(old_at[i], old_at[j]) for _, i, j, _, _ in changes if i < j],
        [Span(new_at[i], new_at[j]) for _, _, _, i, j in changes if i < j],
    )

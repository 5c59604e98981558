"""Beads, `[3, 4]:[5]`: the alignment format that Vecalign's and Bertalign's scorers read."""

import re
from collections.abc import Iterable

from textalign.errors import TextAlignError

Numbers = tuple[tuple[int, ...], tuple[int, ...]]
"""A row as a file gives it. A reference's sentences need not be neighbours, nor in order."""

# Vecalign adds a third field, the row's cost.
_BEAD = re.compile(r"\[([\d,\s]*)\]\s*:\s*\[([\d,\s]*)\]\s*(?::\s*\S+)?")


def format_bead(a: Iterable[int], b: Iterable[int]) -> str:
    return f"{list(a)}:{list(b)}"


def parse_beads(text: str, name: str) -> list[Numbers]:
    """The rows of a beads file. `name` is for the message if a line is not a bead."""
    rows = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        if not (match := _BEAD.fullmatch(line.strip())):
            raise TextAlignError(f"{name}: line {number} is not a bead such as [3, 4]:[5].")
        a, b = (tuple(map(int, re.findall(r"\d+", side))) for side in match.groups())
        rows.append((a, b))
    return rows

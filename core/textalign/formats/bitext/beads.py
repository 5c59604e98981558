"""Beads, `[3, 4]:[5]`: the alignment format that Vecalign's and Bertalign's scorers read."""

import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO

from textalign.errors import TextAlignError
from textalign.formats.bitext.pairs import Pair
from textalign.model.rows import Bead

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
        a, b = (tuple(map(int, re.findall(r"\d{1,18}", side))) for side in match.groups())
        rows.append((a, b))
    return rows


def is_beads(text: str) -> bool:
    return bool(_BEAD.fullmatch(text.lstrip().partition("\n")[0].strip()))


def beads_in_order(rows: Sequence[Numbers], a_count: int, b_count: int) -> list[Bead]:
    """A file's rows as a run needs them: every sentence in exactly one row, in order.

    Rows that cross or share a sentence are joined, and a sentence in no row becomes a gap.
    """
    if [i for a, _ in rows for i in a] == list(range(a_count)) and [
        j for _, b in rows for j in b
    ] == list(range(b_count)):
        return beads_of_sizes((len(a), len(b)) for a, b in rows)
    blocks: list[tuple[int, int, int, int]] = []
    hulls = ((min(a), max(a) + 1, min(b), max(b) + 1) for a, b in rows if a and b)
    for a_start, a_stop, b_start, b_stop in sorted(hulls):
        while blocks and (blocks[-1][1] > a_start or blocks[-1][3] > b_start):
            last = blocks.pop()
            a_start, a_stop = last[0], max(a_stop, last[1])
            b_start, b_stop = min(b_start, last[2]), max(b_stop, last[3])
        blocks.append((a_start, a_stop, b_start, b_stop))
    sizes = []
    i = j = 0
    for a_start, a_stop, b_start, b_stop in [*blocks, (a_count, a_count, b_count, b_count)]:
        sizes += [(1, 0)] * (a_start - i) + [(0, 1)] * (b_start - j)
        sizes.append((a_stop - a_start, b_stop - b_start))
        i, j = a_stop, b_stop
    return beads_of_sizes(sizes)


def beads_of_sizes(sizes: Iterable[tuple[int, int]]) -> list[Bead]:
    """Beads that follow one another, from the number of sentences on each side."""
    beads = []
    i = j = 0
    for m, n in sizes:
        if m or n:
            beads.append(Bead(range(i, i + m), range(j, j + n)))
        i, j = i + m, j + n
    return beads


def write_beads(pairs: Sequence[Pair], file: BinaryIO) -> None:
    if any(not (pair.a.sentences or pair.b.sentences) for pair in pairs):
        raise TextAlignError("Beads number sentences, so they cannot hold song matches.")
    if len(runs := sorted({pair.run for pair in pairs})) > 1:
        listed = ", ".join(map(str, runs))
        raise TextAlignError(f"A beads file holds one run. Choose one of {listed} with --run.")
    for pair in pairs:
        file.write(f"{format_bead(pair.a.sentences, pair.b.sentences)}\n".encode())

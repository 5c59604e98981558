"""Beads, `[3, 4]:[5]`: the alignment format that Vecalign's and Bertalign's scorers read."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence

from textalign.errors import TextAlignError
from textalign.model.rows import SIDES, Bead
from textalign.wording import tr

Numbers = tuple[tuple[int, ...], tuple[int, ...]]
"""A row as a file gives it. A reference's sentences need not be neighbours, nor in order."""

# Vecalign adds a third field, the row's cost.
_BEAD = re.compile(r"\[([\d,\s]*)\]\s*:\s*\[([\d,\s]*)\]\s*(?::\s*\S+)?")


def format_bead(*sides: Iterable[int]) -> str:
    return ":".join(str(list(side)) for side in sides)


def parse_beads(text: str, name: str) -> list[Numbers]:
    """The rows of a beads file. `name` is for the message if a line is not a bead."""
    rows = []
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            continue
        if not (match := _BEAD.fullmatch(line.strip())):
            raise TextAlignError(
                tr("{name}: line {n} is not a bead such as [3, 4]:[5].", name=name, n=number)
            )
        a, b = (tuple(map(int, re.findall(r"\d{1,18}", side))) for side in match.groups())
        rows.append((a, b))
    return rows


def is_beads(text: str) -> bool:
    return bool(_BEAD.fullmatch(text.lstrip().partition("\n")[0].strip()))


def are_disjoint(rows: Sequence[tuple[Sequence[int], Sequence[int]]]) -> bool:
    """Whether no sentence is in two rows."""
    sides = ([number for row in rows for number in row[side]] for side in SIDES)
    return all(len(set(numbers)) == len(numbers) for numbers in sides)


def disjoint_beads(rows: Sequence[Numbers]) -> list[Bead]:
    """A file's rows as beads that share no sentence, though they may cross.

    A bead takes in the sentences between its own, and pairs that then share one are joined.
    """
    beads = [Bead(_covering(a), _covering(b)) for a, b in rows]
    if are_disjoint([(bead.a, bead.b) for bead in beads]):
        return [bead for bead in beads if bead.a or bead.b]
    pairs = [bead for bead in beads if bead.a and bead.b]
    count = 0
    while count != len(pairs):
        count = len(pairs)
        for side in SIDES:
            joined: list[Bead] = []
            for bead in sorted(pairs, key=lambda bead: bead[side].start):
                if joined and bead[side].start < joined[-1][side].stop:
                    last = joined.pop()
                    bead = Bead(_hull(last.a, bead.a), _hull(last.b, bead.b))
                joined.append(bead)
            pairs = joined
    return pairs


def _covering(numbers: Sequence[int]) -> range:
    return range(min(numbers), max(numbers) + 1) if numbers else range(0)


def _hull(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop))


def beads_in_order(
    beads: Sequence[Bead], a_count: int, b_count: int, moved: Collection[int] = ()
) -> tuple[list[Bead], list[Bead]]:
    """Disjoint beads as a run needs them: every sentence in one row, in order, and the moves.

    The moves are the beads at the positions `moved`, and the fewest others that must give way.
    Their sentences are gaps among the rows, as is a sentence in no bead.
    """
    in_order = not moved and all(
        [n for bead in beads for n in bead[side]] == list(range(count))
        for side, count in zip(SIDES, (a_count, b_count), strict=True)
    )
    if in_order:
        return _renumbered(beads), []
    pairs = [bead for bead in beads if bead.a and bead.b]
    unmoved = set(pairs) - {beads[position] for position in moved}
    staying = _longest_chain(sorted(unmoved, key=lambda bead: bead.a.start))
    a_gaps = {bead.a.start: bead for bead in beads if len(bead.a) == 1 and not bead.b}
    b_gaps = {bead.b.start: bead for bead in beads if len(bead.b) == 1 and not bead.a}
    rows = []
    i = j = 0
    for bead in [*staying, Bead(range(a_count, a_count), range(b_count, b_count))]:
        rows += [a_gaps.get(n, Bead(range(1), range(0))) for n in range(i, bead.a.start)]
        rows += [b_gaps.get(n, Bead(range(0), range(1))) for n in range(j, bead.b.start)]
        rows.append(bead)
        i, j = bead.a.stop, bead.b.stop
    return _renumbered(rows[:-1]), sorted(set(pairs) - set(staying), key=lambda bead: bead.a.start)


def _longest_chain(beads: Sequence[Bead]) -> list[Bead]:
    """Of beads in A's order, the most that are in B's order too: patience sorting."""
    ends: list[int] = []
    lengths = []
    for bead in beads:
        lengths.append(length := bisect_left(ends, bead.b.start))
        ends[length : length + 1] = [bead.b.start]
    chain: list[Bead] = []
    for bead, length in zip(reversed(beads), reversed(lengths), strict=True):
        if length == len(ends) - len(chain) - 1:
            chain.append(bead)
    return chain[::-1]


def _renumbered(beads: Iterable[Bead]) -> list[Bead]:
    """Beads of the same sizes that follow one another."""
    numbered = []
    i = j = 0
    for a, b, similarity, confidence in beads:
        numbered.append(Bead(range(i, i + len(a)), range(j, j + len(b)), similarity, confidence))
        i, j = i + len(a), j + len(b)
    return numbered

"""Writing beads, with the two texts whose lines they number."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from textalign.errors import TextAlignError
from textalign.formats.bitext.beads import are_disjoint, format_bead
from textalign.formats.bitext.pairs import Pair
from textalign.model.rows import SIDES
from textalign.wording import tr


def text_paths(destination: Path) -> list[Path]:
    """`pairs.beads` comes with `pairs.beads.a.txt` and `pairs.beads.b.txt`."""
    return [destination.with_name(f"{destination.name}.{side}.txt") for side in "ab"]


def check_one_run(pairs: Sequence[Pair]) -> None:
    if any(not (pair.a.sentences or pair.b.sentences) for pair in pairs):
        raise TextAlignError(tr("Beads number sentences, so they cannot hold song matches."))
    if len(runs := sorted({pair.run for pair in pairs})) > 1:
        message = tr("A beads file holds one run. Choose one of {ids}.", ids=str(runs)[1:-1])
        raise TextAlignError(message, option="run")


def bead_numbers(pairs: Sequence[Pair]) -> list[tuple[list[int], list[int]]]:
    """A bead for each pair, but one for all the pairs that hold parts of one sentence.

    That happens where a reviewer has cut a sentence, and given its parts to different rows.
    """
    rows = [(list(pair.a.sentences), list(pair.b.sentences)) for pair in pairs]
    if are_disjoint(rows):
        return rows
    leader = list(range(len(pairs)))

    def leader_of(index: int) -> int:
        while leader[index] != index:
            index = leader[index]
        return index

    for side in SIDES:
        holders: dict[int, tuple[int, int]] = {}
        parts = [(pair.a, pair.b)[side] for pair in pairs]
        for index, part in sorted(enumerate(parts), key=lambda item: item[1].span or (0, 0)):
            if part.span:
                other, end = holders.get(part.sentences[0], (index, part.span.end))
                # The cells of a DTW path hold the same sentence whole, and stay apart.
                if end <= part.span.start:
                    first, second = sorted((leader_of(index), leader_of(other)))
                    leader[second] = first
                holders[part.sentences[-1]] = index, part.span.end
    beads: dict[int, tuple[set[int], set[int]]] = {}
    for index, pair in enumerate(pairs):
        a, b = beads.setdefault(leader_of(index), (set(), set()))
        a.update(pair.a.sentences)
        b.update(pair.b.sentences)
    return [(sorted(a), sorted(b)) for a, b in beads.values()]


def write_beads(pairs: Sequence[Pair], file: BinaryIO) -> None:
    file.write("".join(f"{format_bead(a, b)}\n" for a, b in bead_numbers(pairs)).encode())

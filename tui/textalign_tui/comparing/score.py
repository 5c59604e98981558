"""A collation laid out like a musical score: a line for each witness, word under word."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len

from textalign.model.collation import Collation
from textalign.model.spans import Span
from textalign_tui.widgets.clipping import flat
from textalign_tui.widgets.wrap import wrap

SIGNS = {"same": " ", "changed": "~", "added": "+", "dropped": "-"}
RULE = "│"
"""Stands between the columns."""


class Piece(NamedTuple):
    """A witness's text in one column, or as much of it as one line holds."""

    before: str
    reading: str
    after: str
    """Like `before`, text that was not compared."""


class Stack(NamedTuple):
    """A piece of every witness."""

    column: int
    width: int
    pieces: list[Piece]


def systems(collation: Collation, columns: range, width: int) -> Iterator[list[Stack]]:
    """The columns in rows of at most `width` cells, a rule before each. A wide one is wrapped."""
    system: list[Stack] = []
    used = 0
    for column in columns:
        for stack in _stacks(collation, column, max(width - 1, 4)):
            if system and used + 1 + stack.width > width:
                yield system
                system, used = [], 0
            system.append(stack)
            used += 1 + stack.width
    if system:
        yield system


def signs(collation: Collation, stack: Stack) -> str:
    """What stands under a column: the sign of its change, all along it."""
    return SIGNS[collation.columns[stack.column].kind] * stack.width


def padding(piece: Piece, width: int) -> str:
    return " " * (width - cell_len("".join(piece)))


def _stacks(collation: Collation, column: int, width: int) -> Iterator[Stack]:
    witnesses = range(len(collation.witnesses))
    wrapped = [_wrapped(collation.cell(column, witness), width) for witness in witnesses]
    for pieces in zip_longest(*wrapped, fillvalue=Piece("", "", "")):
        yield Stack(column, max(1, *(cell_len("".join(piece)) for piece in pieces)), list(pieces))


def _wrapped(cell: tuple[str, str, str], width: int) -> list[Piece]:
    before, reading, after = (flat(part) for part in cell)
    # A reading that is only a space would not be seen.
    piece = Piece(before, "␣" if reading.isspace() else reading, after.rstrip(" "))
    text = "".join(piece)
    if cell_len(text) <= width:
        return [piece]
    first, last = len(piece.before), len(piece.before) + len(piece.reading)
    return [
        Piece(text[i : min(j, first)], text[max(i, first) : min(j, last)], text[max(i, last) : j])
        for i, j in wrap(text, Span(0, len(text)), width)
    ]

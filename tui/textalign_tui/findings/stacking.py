"""The members of a family laid out word under word, for the screen and the command line."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from textalign.model.collation import Collation, Witness
from textalign.model.families import Member
from textalign.operations.findings.families import year_of
from textalign.operations.findings.scan import ReviewedScan
from textalign_tui.comparing.score import padding, systems
from textalign_tui.widgets.clipping import flat
from textalign_tui.widgets.line_view import fit_apart


class Words(NamedTuple):
    text: str
    differs: bool = False
    """From what most members have here."""


def member_names(scan: ReviewedScan, members: Sequence[Member], most: int) -> list[str]:
    """Labels of one width, at most `most` cells, and the years if there are any."""
    labels, years = [scan.labels[m.id] for m in members], [year_of(scan, m) for m in members]
    dates = [f" {year or '':>4}" * any(years) for year in years]
    width = min(max(map(cell_len, labels)), most - len(dates[0]))
    return [name + date for name, date in zip(fit_apart(labels, width), dates, strict=True)]


def first_agreeing(blocks: Sequence[Sequence[Sequence[Words]]]) -> int:
    """The block to show first. Members often begin at different places, before what all share."""
    agreed = [
        sum(len(words.text.strip()) for line in block for words in line if not words.differs)
        for block in blocks
    ]
    return next((k for k, count in enumerate(agreed) if 3 * count >= 2 * max(agreed)), 0)


def stacked(
    witnesses: Sequence[Witness], collation: Collation | None, width: int
) -> list[list[list[Words]]]:
    """Blocks with a line for each member. Without a collation, the texts are as they are."""
    if collation is None:
        return [[[Words(flat(witness.text))] for witness in witnesses]]
    blocks = []
    for system in systems(collation, range(len(collation.columns)), width):
        lines: list[list[Words]] = [[] for _ in witnesses]
        for stack in system:
            groups = collation.columns[stack.column].groups
            [(usual, _)] = Counter(groups).most_common(1)
            for line, piece, group in zip(lines, stack.pieces, groups, strict=True):
                line += [
                    Words(piece.before),
                    Words(piece.reading, group != usual),
                    Words(f"{piece.after}{padding(piece, stack.width)} "),
                ]
        blocks.append(lines)
    return blocks

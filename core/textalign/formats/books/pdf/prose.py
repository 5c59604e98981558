"""Joining the lines of a PDF's columns into paragraphs, across columns and pages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from textalign.formats import omissions
from textalign.formats.books.paragraphs import Paragraph, without_ruby
from textalign.formats.books.pdf.lines import FINISHED, PrintedLine
from textalign.formats.prose.hyphens import Hyphens
from textalign.formats.prose.plain import joint
from textalign.formats.reading import Contents
from textalign.text.language import CJK

_STOP_INSIDE = re.compile(r"[.!?][\"'”’»)]* +\S|[。．！？][^」』）]")
_BULLET = re.compile(r"[•◦▪■●○◆]|・|[(（]?\d{1,2}[.)）] ")
_CAPTION = re.compile(r"(?:Fig(?:ure|\.)|Table|図|表) ?\d+[.:：\s]")
_NARROWEST_PROSE = 15
_HEADING_SIZE = 1.13
_LONGEST_HEADING = 200


class Block(NamedTuple):
    """The lines of one column. Columns with the same `layout` are usually as wide."""

    lines: list[PrintedLine]
    layout: tuple[int, str]
    page_width: float


class _Set(NamedTuple):
    """A line as it stands in its column. Distances are in ems of its own size."""

    text: str
    plain: str
    size: float
    indent: float
    room: float
    """What is left before the margin. Infinite in verse, whose lines have no margin."""
    width: float
    lead: float | None
    """How much more space than usual is above it. None for a column's first line."""


def paragraphs_of(
    blocks: list[Block], em: float, contents: Contents, *, as_printed: bool
) -> list[Paragraph]:
    lines = list(_measured(blocks))
    hyphens = Hyphens("\n".join(line.plain for line in lines))
    groups = [[line] for line in lines] if as_printed else list(_grouped(lines))
    sizes = sorted({round(g[0].size) for g in groups if _is_heading(g, em)}, reverse=True)
    return [
        Paragraph(
            _joined(group, hyphens, contents),
            sizes.index(round(group[0].size)) + 1 if _is_heading(group, em) else 0,
            2 if (group[0].lead or 0) > 0.6 else 1,
        )
        for group in groups
    ]


def _is_heading(group: list[_Set], em: float) -> bool:
    length = sum(len(line.plain) for line in group)
    return group[0].size > _HEADING_SIZE * em and length < _LONGEST_HEADING


def _measured(blocks: list[Block]) -> Iterator[_Set]:
    has_sentences = any(FINISHED.search(line.text[-8:]) for b in blocks for line in b.lines)
    margins = [_margin(block, has_sentences) for block in blocks]
    widths: dict[tuple[int, str], list[float]] = defaultdict(list)
    for block, margin in zip(blocks, margins, strict=True):
        if margin:
            width = margin - min(line.start for line in block.lines)
            widths[block.layout] += [width] * len(block.lines)
    usual = {layout: median(found) for layout, found in widths.items()}
    for block, margin in zip(blocks, margins, strict=True):
        lines = block.lines
        left = min(line.start for line in lines)
        longest = max(line.end for line in lines)
        # A page of short speeches, or a last page, shows no margin of its own.
        full_lines = sum(line.end > longest - 2 * line.size for line in lines)
        if block.layout in usual and (not margin or full_lines < 3):
            margin = max(left + usual[block.layout], margin or 0)
        steps = sorted(b.middle - a.middle for a, b in pairwise(lines))
        pitch = steps[len(steps) // 4] if steps else 0
        above = None
        for line in lines:
            size = line.size
            yield _Set(
                line.text,
                without_ruby(line.text),
                size,
                (line.start - left) / size,
                (margin - line.end) / size if margin else float("inf"),
                (line.end - line.start) / size,
                None if above is None else (line.middle - above - pitch) / size,
            )
            above = line.middle


def _margin(block: Block, has_sentences: bool) -> float | None:
    """Where the lines were wrapped, or None if they end where their writer ended them."""
    lines = block.lines
    ends = sorted(line.end for line in lines)
    margin = ends[-1 - len(ends) // 12]
    left = min(line.start for line in lines)
    size = median(line.size for line in lines)
    # Japanese can break anywhere, so its wrapped lines are far more even.
    has_few_spaces = sum(line.text.count(" ") for line in lines) < 2 * len(lines)
    slack = 1.5 * size if has_few_spaces and CJK.search(lines[0].text) else 0.25 * (margin - left)
    unfinished = [
        (line, following)
        for line, following in pairwise([*lines, lines[-1]])
        if not FINISHED.search(line.text[-8:]) and line.size < _HEADING_SIZE * size
    ]
    full = [(line, following) for line, following in unfinished if line.end > margin - slack]
    fills_page = not block.layout[1] and margin > block.page_width - 1.3 * left - 4 * size
    # Verse can be as even, but its lines begin with capitals or end at commas.
    capitals = sum(b.text[0].isupper() for a, b in full if a is not b)
    commas = sum(line.text[-1] in ",;、，" for line, _ in full)
    if not full or max(capitals, commas) > max(0.6 * len(full), 2 * fills_page):
        return None
    is_wide = block.layout[1] or margin - left > _NARROWEST_PROSE * size
    has_stops = any(_STOP_INSIDE.search(line.text) for line in lines)
    needed = (0.3 if has_stops else 0.5) if is_wide else 0.8 if has_stops else 1
    is_even = (has_sentences or has_stops) and len(full) > needed * len(unfinished)
    return margin if fills_page or is_even else None


def _grouped(lines: list[_Set]) -> Iterator[list[_Set]]:
    """The lines of each paragraph. A caption in the middle of one follows it."""
    group: list[_Set] = []
    inserts: list[_Set] = []
    for line in lines:
        if group and _goes_on(group[-1], line._replace(lead=None) if inserts else line):
            group.append(line)
            continue
        is_open = group and _is_full(group[-1], line) and not FINISHED.search(group[-1].plain[-8:])
        if is_open and (line.size < 0.93 * group[-1].size or _CAPTION.match(line.plain)):
            inserts.append(line)
            continue
        if group:
            yield group
        yield from _grouped(inserts) if inserts else ()
        group, inserts = [line], []
    if group:
        yield group
    yield from _grouped(inserts) if inserts else ()


def _is_full(line: _Set, following: _Set) -> bool:
    """Whether the following line's first word could not have stood on this one."""
    if not joint(line.plain, following.plain):
        # Japanese moves a character or two down, so that no line begins with 。 or ends with 「.
        if FINISHED.search(line.plain[-8:]):
            return line.room < (1.9 if following.plain[1:2] in "、。，．」）" else 0.9)
        return line.room < (1.9 if following.plain[0] in "「『" else 3.2)
    first_word = following.plain.partition(" ")[0]
    return line.room < following.width * (len(first_word) + 1) / len(following.plain) * 1.25 + 0.5


def _goes_on(line: _Set, following: _Set) -> bool:
    if abs(line.size - following.size) > 0.12 * line.size or _CAPTION.match(following.plain):
        return False
    lead = following.lead or 0
    if FINISHED.search(line.plain[-8:]):
        if following.plain[0].islower() and line.room < 0.4 * line.width and lead < 0.4:
            return True
        opens = following.indent > min(line.indent, 2.5) + 0.6 or following.plain[0] in "「『"
        opens |= abs(following.indent - line.indent) < 0.3 and 0.6 < line.indent < 2.5
        opens |= lead > 0.4 or bool(_BULLET.match(following.plain))
        return not opens and _is_full(line, following)
    if following.plain[0].islower():
        return line.room < 0.6 * line.width or _is_full(line, following)
    if lead > 1.5 or (_BULLET.match(following.plain) and following.plain[0] != "・"):
        return False
    if line.plain[-1] in "」』" and (following.plain[0] in "「『" or following.indent > 0.6):
        return False
    # A quotation is set in from both margins.
    is_inset = line.indent > 1.5 and abs(following.indent - line.indent) < 0.3
    return _is_full(line._replace(room=line.room - line.indent * is_inset), following)


def _joined(group: list[_Set], hyphens: Hyphens, contents: Contents) -> str:
    parts = [group[0].text]
    for line, following in pairwise(group):
        before, after = line.plain, following.plain
        if (closed := hyphens.closed(line.text, after)) is not None:
            contents.leave_out(omissions.HYPHENS, line.text[len(closed) :])
            parts[-1] = closed
        elif not (before[-2:] == "--" or (before[-1] in "—–" and before[-2:-1] != " ")):
            parts.append(joint(before, after))
        parts.append(following.text)
    return "".join(parts)

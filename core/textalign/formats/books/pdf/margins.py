"""Finding running heads and page numbers: what stands apart at the edges, page after page."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from textalign.formats import omissions
from textalign.formats.books.paragraphs import unmarked
from textalign.formats.books.pdf.runs import GlyphRun
from textalign.formats.reading import Contents

_NUMBER = re.compile(r"\d{1,5}|[〇一二三四五六七八九]{1,4}")
_PAGE_NUMBER = re.compile(
    r"[-–—―－‐(（\[・\s]*(?:(?i:page|p\.|seite)\s*)?"
    rf"(?:{_NUMBER.pattern}|(?=[ivxl])l?x{{0,3}}(?:ix|iv|v?i{{0,3}}))"
    r"(?:\s*(?:/|of)\s*\d+)?\s*(?:頁|ページ)?[-–—―－‐)）\]・\s]*"
)
_OTHER_NUMBER = re.compile(r"^(?:(?i:chapter|part|act|book|section) \d+|\d+(?=.*[.。]$))")
_KANJI_DIGITS = str.maketrans("〇一二三四五六七八九", "0123456789")
_OUTER_MARGIN = 0.075
"""The share of a page, at each edge, that the body hardly ever reaches."""


class PrintedPage(NamedTuple):
    runs: list[GlyphRun]
    width: float
    height: float
    is_vertical: bool


class _Band(NamedTuple):
    """The outermost row of text at one edge of a page."""

    page: int
    edge: int
    place: int
    """Its distance from that edge, in points."""
    runs: list[GlyphRun]
    text: str
    is_apart: bool
    """It is further from the next row than rows usually are, and no larger than the body."""
    is_outer: bool


def strip_margins(pages: list[PrintedPage], em: float, contents: Contents) -> None:
    """Take them out of the pages' runs. A second pass finds a head of two rows."""
    for is_first_pass in (True, False):
        bands = [band for number, page in enumerate(pages) for band in _bands(number, page, em)]
        for band in list(_furniture(bands, em, is_first_pass)):
            runs = pages[band.page].runs
            for run in band.runs:
                if run in runs:
                    runs.remove(run)
                    is_number = _PAGE_NUMBER.fullmatch(band.text) or run.text.isdecimal()
                    kind = omissions.PAGE_NUMBERS if is_number else omissions.RUNNING_HEADS
                    contents.leave_out(kind, unmarked(run.text))


def _bands(number: int, page: PrintedPage, em: float) -> Iterator[_Band]:
    def extent(run: GlyphRun, edge: int) -> tuple[float, float]:
        low, high = run.middle - run.size / 2, run.middle + run.size / 2
        if edge < 2:
            return (low, high) if edge == 0 else (page.height - high, page.height - low)
        return (run.start, run.end) if edge == 2 else (page.width - run.end, page.width - run.start)

    # A vertical page has its heads above and below its lines, or beside them.
    for edge in (2, 3, 0, 1) if page.is_vertical else (0, 1):
        rows: list[tuple[float, float, list[GlyphRun]]] = []
        for (low, high), run in sorted(
            ((extent(r, edge), r) for r in page.runs), key=lambda e: e[0]
        ):
            if rows and low < rows[-1][1] - 0.2 * run.size:
                rows[-1][2].append(run)
                rows[-1] = (rows[-1][0], max(high, rows[-1][1]), rows[-1][2])
            elif len(rows) == 8:
                break
            else:
                rows.append((low, high, [run]))
        if not rows or (edge > 1 and rows[0][1] - rows[0][0] > 2.5 * em):
            continue
        low, high, runs = rows[0]
        gaps = [after[0] - before[1] for before, after in pairwise(rows)]
        usual = min(gaps[1:], default=0.5 * em) if edge < 2 else 0
        is_apart = not gaps or gaps[0] > max(usual + 0.3 * em, 0.5 * em)
        is_apart &= max(run.size for run in runs) < max(1.2 * em, 10.5)
        side = page.height if edge < 2 else page.width
        if low < 0.3 * side:
            runs.sort(key=lambda run: run.start if edge < 2 else -run.middle)
            text = " ".join(unmarked(run.text) for run in runs)
            is_outer = high < _OUTER_MARGIN * side
            yield _Band(number, edge, round(low), runs, text, is_apart, is_outer)


def _furniture(bands: list[_Band], em: float, is_first_pass: bool) -> Iterator[_Band]:
    """Bands at one place are judged together, so a head that names a short chapter goes too."""
    places: defaultdict[tuple[int, int], list[_Band]] = defaultdict(list)
    for band in bands:
        near = [(band.edge, band.place + shift) for shift in (0, -1, 1, -2, 2)]
        places[next((place for place in near if place in places), near[0])].append(band)
    counts = Counter(sign for band in bands for sign in _signs(band))
    for together in places.values():
        recurring = [
            band
            for band in together
            if any(counts[sign] > 1 for sign in _signs(band))
            and (band.is_apart or band.is_outer or _PAGE_NUMBER.fullmatch(band.text))
        ]
        is_margin = len(recurring) * 2 > len(together)
        # Heads that all differ still show by their small type, or by crossing the lines.
        for band in together:
            is_small = all(run.size < max(0.95 * em, 8.5) or run.across for run in band.runs)
            is_number = _PAGE_NUMBER.fullmatch(band.text)
            # A number alone at the start of the text may be a chapter's.
            is_lone_number = is_number and (band.edge > 0 or band.is_outer or is_small)
            is_lone_head = is_small and (band.is_outer or band.edge > 1)
            if (is_margin and (band.is_apart or band in recurring)) or (
                is_first_pass and band.is_apart and (is_lone_number or is_lone_head)
            ):
                yield band


def _signs(band: _Band) -> set[tuple[int, str | int]]:
    """What the band shares with others if it is a head: its text, or a number that counts pages."""
    # Chapters of a page each, and footnotes, are numbered as steadily as pages are.
    text = _OTHER_NUMBER.sub("", band.text)
    numbers = _NUMBER.findall(text)
    at_ends = [n for n in numbers if n in (*text.split()[:2], *text.split()[-3:])]
    if _PAGE_NUMBER.fullmatch(band.text):
        at_ends = numbers[:1]
    steps = {int(number.translate(_KANJI_DIGITS)) - band.page for number in at_ends}
    return {(band.edge, band.text), *((band.edge, step) for step in steps)}

"""The lines of a page's body, without its footnotes and their markers."""

import re
from collections import Counter
from dataclasses import dataclass
from unicodedata import normalize

from textalign.formats import omissions
from textalign.formats.books.paragraphs import BASE, END, unmarked, without_ruby
from textalign.formats.books.pdf.columns import Row, TextColumn
from textalign.formats.books.pdf.runs import GlyphRun, is_unspaced
from textalign.formats.reading import Contents

_MARKER = re.compile(r"[(\[〔]?(?:[*∗※†‡§¶]+\d{0,3}|[訳原]?[注註]?\d{1,3}(?:,\d{1,3})*)[)\]〕]?")
_RAISED_LABEL = re.compile(rf"{_MARKER.pattern}|[a-z]|[ivx]+")
_LEADER = re.compile(r"(?:[.·・…‥] ?){5,}\s*(?:\d{1,4}|[ivxl]+)$")
FINISHED = re.compile(r"[.!?。．！？][\"'”’»」』）)]*$")
_TAKES_A_POWER = re.compile(r"(?:\d|(?<![A-Za-z])[A-Za-z]{1,2})$")
_SMALL = 0.93


@dataclass(slots=True)
class PrintedLine:
    text: str
    start: float
    end: float
    middle: float
    size: float


class Footnotes:
    """Follows the columns of a document, since a long note runs on to the next page."""

    def __init__(self, em: float, contents: Contents) -> None:
        self._em, self._leave_out = em, contents.leave_out
        self._runs_on = False

    def body_of(self, page: list[TextColumn]) -> list[list[PrintedLine]]:
        """The lines of each column of a page."""
        rows = [row for column in page for row in column.rows if len(row) > 1]
        cited = {_label(run.text) for row in rows for run in _raised(row) if run is not row[0]}
        noted: set[str] = set()
        bodies = []
        has_body = any(_main(row).size >= _SMALL * self._em for c in page for row in c.rows)
        for number, column in enumerate(page):
            first = self._first_note(column.rows, cited, has_body and number == len(page) - 1)
            notes = [unmarked(_line(row).text) for row in column.rows[first:]]
            self._leave_out(omissions.FOOTNOTES, " ".join(notes))
            noted.update(_opening_label(row) for row in column.rows[first:])
            if notes or number == len(page) - 1:
                margin = max(row[-1].end for row in column.rows) - 4 * self._em
                is_cut = bool(notes) and column.rows[-1][-1].end > margin
                self._runs_on = is_cut and not FINISHED.search(notes[-1][-8:])
            bodies.append(column.rows[:first])
        return [self._lines(rows, noted) for rows in bodies]

    def _first_note(self, rows: list[Row], cited: set[str], may_be_all: bool) -> int:
        """Notes end a column. They open with a marker, and are small or are cited above."""
        small = len(rows)
        while small and _main(rows[small - 1]).size < _SMALL * self._em:
            small -= 1
        if small < len(rows) and (small or may_be_all):
            if self._runs_on and (not small or self._is_apart(rows, small)):
                return small
            for k in range(small, len(rows)):
                label = _opening_label(rows[k])
                # A list of sources in small type is numbered too, but in square brackets.
                is_plausible = k == small > 0 and rows[k][0].text[0] != "["
                is_plausible &= not _LEADER.search(_line(rows[k]).text[-30:])
                if label and (label in cited or (is_plausible and self._is_apart(rows, k))):
                    return k
        for k in range(1, len(rows) if cited else 0):
            is_raised = rows[k][0] in _raised(rows[k])
            if is_raised and self._is_apart(rows, k) and _label(rows[k][0].text) in cited:
                return k
        return len(rows)

    def _is_apart(self, rows: list[Row], k: int) -> bool:
        return _main(rows[k]).middle - _main(rows[k - 1]).middle > 1.3 * self._em

    def _lines(self, rows: list[Row], noted: set[str]) -> list[PrintedLine]:
        lines = []
        for row in rows:
            markers = [run for run in _raised(row) if _is_marker(run, row, noted)]
            if len(row) == 1 and row[0].size < 0.8 * self._em and _label(row[0].text) in noted:
                markers = row  # It did not fit on the line before.
            for marker in markers:
                self._leave_out(omissions.NOTE_MARKERS, marker.text)
            line = _line(row, markers)
            if line.text[-1:].isalnum() and _LEADER.search(line.text[-30:]):
                self._leave_out(omissions.CONTENTS, unmarked(line.text))
            elif line.text:
                lines.append(line)
        return lines


def _main(row: Row) -> GlyphRun:
    """A run of the size that most of the row has."""
    if len(row) == 1:
        return row[0]
    widths: Counter[int] = Counter()
    for run in row:
        widths[round(run.size)] += round(run.end - run.start)
    size = widths.most_common(1)[0][0]
    return max((run for run in row if round(run.size) == size), key=lambda run: len(run.text))


def _raised(row: Row) -> list[GlyphRun]:
    if len(row) == 1:
        return []
    main = _main(row)
    return [
        run
        for run in row
        if run.size < 0.86 * main.size
        and run.middle < main.middle
        and _RAISED_LABEL.fullmatch(normalize("NFKC", run.text).replace(" ", ""))
    ]


def _label(text: str) -> str:
    return normalize("NFKC", text).strip("()[]〔〕 ")


def _opening_label(row: Row) -> str:
    if row[0] in _raised(row):
        return _label(row[0].text)
    found = _MARKER.match(normalize("NFKC", row[0].text[:12]))
    return _label(found[0]) if found and not found.string[found.end() :][:1].isdecimal() else ""


def _is_marker(raised: GlyphRun, row: Row, noted: set[str]) -> bool:
    """A raised figure can be a power, as in m2, or a verse's number."""
    place = row.index(raised)
    before = without_ruby(row[place - 1].text) if place else ""
    if _label(raised.text) in noted:
        return not re.search(r"(?:\d|\b[kcm]?m)$", before) or raised.text not in "23"
    if not before or (raised.text.isascii() and raised.text.isalpha()):
        return False
    return not (raised.text.isdecimal() and _TAKES_A_POWER.search(before[-4:]))


def _line(row: Row, omitted: list[GlyphRun] | None = None) -> PrintedLine:
    text, plain, end = "", "", row[0].start
    for run in row:
        if not omitted or run not in omitted:
            gap = (run.start - end) / run.size
            following = without_ruby(run.text)
            if is_unspaced(plain, following):
                # A long reading pushes its neighbours apart.
                has_ruby = text.endswith(END) or run.text.startswith(BASE)
                text += "\u3000" * (gap > 0.9 and not has_ruby and following[:1] not in "―…—")
            elif text and (run.spaced or gap > 0.2):
                text += " "
            text += run.text
            plain = following
        end = max(end, run.end)
    main = _main(row)
    return PrintedLine(text, row[0].start, end, main.middle, main.size)

"""The cells of an xlsx workbook as they are displayed, in its usual form or the strict one.

python-calamine gives no number formats, and openpyxl reads no strict workbook.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple
from zipfile import ZipFile

from textalign.formats.office import related_parts
from textalign.formats.reading import MAX_UNPACKED_BYTES, Contents, Unreadable
from textalign.formats.tables.cells import Continued, Rows, check_cells
from textalign.formats.tables.number_formats import BUILT_IN, GENERAL, displayed, serial_of
from textalign.formats.xml_events import release, xml_elements
from textalign.progress import Progress
from textalign.wording import tr, translatable

_ESCAPED = re.compile("(?:_x[0-9A-Fa-f]{4}_)+")
_RANGE = re.compile(r"([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)")
_BESIDE_THE_CELLS = {"comments": translatable("comments"), "drawing": translatable("text boxes")}


class Sheet(NamedTuple):
    name: str
    hidden: bool
    rows: Rows


class Workbook:
    """Reads the sheets, and counts in `contents` the text that is in none of their cells."""

    def __init__(self, archive: ZipFile, contents: Contents, progress: Progress) -> None:
        self._archive, self._contents, self._progress = archive, contents, progress
        self._strings: list[str] = []
        self._formats: list[str] = []
        self._from_1904 = False
        self._cells = self._characters = 0

    def sheets(self) -> Iterator[Sheet]:
        """Damage raises KeyError or ValueError, which `open_archive` turns into a refusal."""
        main = dict(self._related("").values())["officeDocument"]
        related = self._related(main)
        parts = dict(related.values())
        if "sharedStrings" in parts:
            self._strings = [self._string(s) for s in self._elements(parts["sharedStrings"], "si")]
        if "styles" in parts:
            self._read_formats(parts["styles"])
        for element in self._elements(main, "workbookPr", "sheet"):
            attributes = {name.rpartition("}")[2]: value for name, value in element.items()}
            self._from_1904 |= attributes.get("date1904") in ("1", "true")
            kind, part = related[attributes["id"]] if attributes.get("id") else ("", "")
            if kind == "worksheet":
                self._count_text_beside(part)
                hidden = attributes.get("state", "visible") != "visible"
                yield Sheet(attributes["name"], hidden, self._rows(part))

    def _elements(self, part: str, *tags: str) -> Iterator[Any]:
        data = self._archive.read(part)
        for element in xml_elements(data, self._progress, *tags):
            yield element
            release(element)

    def _related(self, part: str) -> dict[str, tuple[str, str]]:
        return related_parts(self._archive, part, self._progress)

    def _read_formats(self, part: str) -> None:
        codes = dict(BUILT_IN)
        for group in self._elements(part, "numFmts", "cellXfs"):
            for element in group.iterfind("{*}numFmt"):
                codes[int(element.attrib["numFmtId"])] = element.attrib["formatCode"]
            for element in group.iterfind("{*}xf"):
                self._formats.append(codes.get(int(element.get("numFmtId", 0)), GENERAL))

    def _count_text_beside(self, sheet: str) -> None:
        for kind, part in set(self._related(sheet).values()):
            if kind in _BESIDE_THE_CELLS:
                for element in self._elements(part, "t"):
                    self._contents.leave_out(_BESIDE_THE_CELLS[kind], element.text or "")

    def _string(self, item: Any) -> str:
        text = ""
        for element in item.iter("{*}t"):
            if element.getparent().tag.endswith("rPh"):
                self._contents.leave_out(translatable("phonetic readings"), element.text or "")
            else:
                text += element.text or ""
        return _unescaped(text)

    def _rows(self, part: str) -> Rows:
        rows: Rows = {}
        number = 0
        for element in self._elements(part, "row", "mergeCell", "headerFooter"):
            if element.tag.endswith("row"):
                number = int(element.get("r") or number + 1)
                row = rows.get(number, [])
                column = -1
                for cell in element:
                    place = cell.get("r")
                    column = _column(place.rstrip("0123456789")) if place else column + 1
                    if len(cell) and (shown := self._shown(cell)):
                        self._put(row, column, shown)
                if any(map(str.strip, row)):
                    rows[number] = row
            elif merged := _RANGE.fullmatch(element.get("ref", "")):
                self._fill_down(rows, _column(merged[1]), int(merged[2]), int(merged[3]), number)
            else:
                kind = translatable("page headers and footers")
                self._contents.leave_out(kind, "".join(element.itertext()))
        return dict(sorted(rows.items()))

    def _fill_down(self, rows: Rows, column: int, top: int, bottom: int, last_row: int) -> None:
        """A merged cell stands in each of the rows that it covers."""
        if shown := "".join(rows.get(top, [])[column : column + 1]):
            below = range(top + 1, min(bottom, last_row) + 1)
            self._cells += len(below)
            check_cells(self._cells)
            continued = Continued(shown)
            for row in filter(None, map(rows.get, below)):
                if not any(row[column : column + 1]):
                    self._put(row, column, continued)

    def _put(self, row: list[str], column: int, shown: str) -> None:
        if (missing := column + 1 - len(row)) > 0:
            self._cells += missing
            check_cells(self._cells)
            row += [""] * missing
        row[column] = shown
        # One stored string can fill any number of cells.
        self._characters += len(shown)
        if self._characters > MAX_UNPACKED_BYTES:
            raise Unreadable(tr("more than the limit of {n:,} characters", n=MAX_UNPACKED_BYTES))

    def _shown(self, cell: Any) -> str:
        kind, value, formula = cell.get("t"), None, ""
        for child in cell:
            tag = str(child.tag).rpartition("}")[2]
            if tag == "is":
                return self._string(child)
            if tag == "v":
                value = child.text
            elif tag == "f":
                formula = child.text or ""
        if not value:
            if kind != "str":
                self._contents.leave_out(translatable("formulas with no stored value"), formula)
            return ""
        if kind == "s":
            if not 0 <= int(value) < len(self._strings):
                raise KeyError(value)
            return self._strings[int(value)]
        if kind == "str":
            return _unescaped(value)
        if kind == "b":
            return "FALSE" if value in ("0", "false") else "TRUE"
        if kind == "e":
            self._contents.leave_out(translatable("error values"), value)
            return ""
        style = int(cell.get("s", 0))
        code = self._formats[style] if 0 <= style < len(self._formats) else GENERAL
        if kind == "d":
            if code == GENERAL:
                return str(value)
            value = serial_of(value, from_1904=self._from_1904)
        elif code == GENERAL and value.isdecimal():
            return str(value)
        return displayed(float(value), code, from_1904=self._from_1904)


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    """0 for A, 26 for AA."""
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(letters)
    return sum((ord(letter) - 64) * 26**i for i, letter in enumerate(reversed(letters))) - 1


def _unescaped(text: str) -> str:
    """A workbook writes what XML cannot hold as UTF-16 code units: _x000B_, _xD83D__xDE00_."""

    def characters(found: re.Match[str]) -> str:
        units = bytes.fromhex(found[0].replace("_", "").replace("x", ""))
        return units.decode("utf-16-be", "surrogatepass")

    return _ESCAPED.sub(characters, text) if "_x" in text else text

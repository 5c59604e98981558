"""What CSV, TSV and xlsx share: finding the header among the rows, and naming the cells."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from textalign.formats.reading import Contents, File, ImportOptions, Unreadable
from textalign.formats.tables.cells import Continued, Rows, check_cells, text_in
from textalign.formats.tables.columns import count_named, usual_columns, usual_pair
from textalign.formats.tables.pair_records import read_pairs
from textalign.formats.tables.records import no_text_column, read_records
from textalign.wording import tr, translatable

HEADER_WITHIN = 30
"""How many rows are searched for the header."""


def collect_rows(rows: Iterable[list[str]], file: File) -> Rows:
    kept = {}
    cells = 0
    for number, row in enumerate(rows, 1):
        cells += len(row) or 1
        if number % 1000 == 0:
            file.progress.check()
            check_cells(cells)
        if "".join(row).strip():
            kept[number] = row
    check_cells(cells)
    return kept


def _filled(row: Sequence[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def header_evidence(row: Sequence[str], options: ImportOptions) -> int:
    """How many of a row's cells are names of columns, usual ones or the user's."""
    asked = [options.text_column, options.title_column, options.artist_column]
    names = [name for name in (*asked, *(options.pair_columns or ())) if name]
    found = [*usual_columns(row).values(), *(usual_pair(row) or ())]
    return count_named([*found, *(name for name in names if not name.isdecimal())], row)


def _header_number(rows: Rows, options: ImportOptions) -> int | None:
    """The row that names most columns. Only narrower rows, such as a title, may stand above it."""
    best, most, widest = None, 0, 0
    for number, row in islice(rows.items(), HEADER_WITHIN):
        evidence = header_evidence(row, options)
        if options.pair_columns and evidence < 2 and all(map(str.isdecimal, options.pair_columns)):
            evidence = 0  # A first pair may well be the words "Title" and "タイトル".
        is_widest = _filled(row) > widest
        is_unmistakable = not best and evidence > 1 and "text" in usual_columns(row)
        if evidence >= max(most, 1) and (is_widest or is_unmistakable):
            best, most = number, evidence
        widest = max(widest, _filled(row))
    return best


def read_table(file: File, format: str, rows: Rows) -> Contents:
    if not rows:
        return Contents(format)
    options = file.options
    header_number = _header_number(rows, options)
    width = len(rows[header_number]) if header_number else max(map(len, rows.values()))
    check_cells(width * len(rows))
    header = [cell.strip() for cell in rows[header_number]] if header_number else [""] * width
    columns = _distinct(header, options)
    records: dict[int, dict[str, Any]] = {}
    above, repeated = [], []
    for number, row in rows.items():
        if header_number and number <= header_number:
            above += [row] * (number < header_number)
        elif header_number and row == rows[header_number]:
            repeated.append(row)
        elif len(row) > width and _filled(row[width:]):
            raise Unreadable(
                tr(
                    "row {number} has more cells than the header."
                    " Put quotation marks around a cell that holds the separator",
                    number=number,
                )
            )
        else:
            cells = [cell if type(cell) is Continued else cell.strip(" ") for cell in row]
            if len(cells) < width:
                cells += [""] * (width - len(cells))
            records[number] = dict(zip(columns, cells, strict=False))
    asked = options.pair_columns or [options.text_column or ""]
    if header_number or all(name.isdecimal() for name in asked):
        contents = read_records(file, format, columns, records)
    elif not (any(asked) or options.as_document) and (sides := _two_sides(records)):
        contents = read_pairs(file, format, sides, records.values())
    else:
        raise no_text_column(max(islice(rows.values(), HEADER_WITHIN), key=_filled))
    if not header_number:
        contents.notes.append(tr("found no header, so the first row is read as text"))
    contents.leave_out(translatable("rows above the header"), text_in(above))
    contents.leave_out(translatable("repeats of the header"), text_in(repeated))
    return contents


def _distinct(header: Sequence[str], options: ImportOptions) -> list[str]:
    """Column names that differ. One with no name is called by its number."""
    counts = Counter(header)
    text = usual_columns(header).get("text")
    if text and counts[text] > 1 and not (options.text_column or options.pair_columns):
        cause = tr("several columns are named {name}. Choose one by its number", name=text)
        raise Unreadable(cause, option="text_column")
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        name = name or str(number)
        while name in names:
            name += f" {number}"
        names[name] = None
    return list(names)


def _two_sides(records: dict[int, dict[str, Any]]) -> tuple[str, str] | None:
    """The columns of a table that has just two, too alike in length to be titles and texts."""
    sizes: Counter[str] = Counter()
    for record in records.values():
        for name, cell in record.items():
            if size := len(cell.strip().encode()):
                sizes[name] += size
    if len(sizes) != 2 or max(sizes.values()) > 3 * min(sizes.values()):
        return None
    a, b = sorted(sizes, key=int)
    return a, b

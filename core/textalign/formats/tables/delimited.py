"""CSV and TSV, with whichever separator the file uses."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice
from typing import Any, BinaryIO

from textalign.formats.reading import MAX_FILE_BYTES, Contents, File, ImportOptions, Unreadable
from textalign.formats.tables.cells import check_cells, unfenced
from textalign.formats.tables.pair_records import is_our_export
from textalign.formats.tables.records import columns_of
from textalign.formats.tables.table import (
    HEADER_WITHIN,
    collect_rows,
    header_evidence,
    read_table,
)
from textalign.wording import tr

# A spreadsheet would run such a cell as a formula. Those that already begin with the guarding
# apostrophe get another, so that taking one off always gives the text back.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_JSON = json.JSONEncoder(ensure_ascii=False)
_NEEDLESSLY_QUOTED = re.compile(r'(?:^|\t)"[^"\s,;][^"\t\n,;]*"(?:\t|$)', re.M)


def read_delimited(file: File, text: str | None = None) -> Contents:
    text = unfenced(file.text() if text is None else text)
    usual = "," if file.name.lower().endswith(".csv") else "\t"
    csv.field_size_limit(MAX_FILE_BYTES)
    separator = _separator(text, usual, file.options)
    if hint := re.match(r'"?sep=([,;|\t])"?[,;\t]*\n', text):
        separator, text = hint[1], text[hint.end() - 1 :]
    check_cells(text.count(separator))
    rows = collect_rows(_rows(text, separator), file)
    if rows and is_our_export(next(iter(rows.values()))):
        rows = {number: list(map(_unguarded, row)) for number, row in rows.items()}
    return read_table(file, "TSV" if separator == "\t" else "CSV", rows)


def _separator(text: str, usual: str, options: ImportOptions) -> str:
    """The one that shows most column names; failing that, one that divides every row."""

    def evidence(separator: str) -> tuple[int, bool]:
        reader = csv.reader(io.StringIO(text[:100_000]), delimiter=separator)
        rows = list(islice(filter(any, reader), HEADER_WITHIN))
        names = max((header_evidence(row, options) for row in rows), default=0)
        return names, not names and all(len(row) > 1 for row in rows)

    return max([usual, "\t", ",", ";", "|"], key=evidence)


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    if separator == "\t" and _is_unquoted(text):
        yield from csv.reader(io.StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE)
        return
    # People type a space after the comma, also before a quoted cell.
    spaced = separator != "\t" and f"{separator} " in text.lstrip().partition("\n")[0]
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, strict=True, skipinitialspace=spaced
    )
    line = 1
    try:
        for row in reader:
            line = reader.line_num + 1
            yield row
    except csv.Error as error:
        raise Unreadable(
            tr("the row at line {line} has a stray or unclosed quotation mark", line=line)
        ) from error


def _is_unquoted(text: str) -> bool:
    """Whether quotation marks are part of the text, as in the TSV that scripts write."""
    if '"' not in text:
        return True
    lines = [line for line in text.split("\n") if line.strip()]
    tabs = list(dropwhile(lambda count: not count, (line.count("\t") for line in lines))) or [0]
    full_rows = tabs.count(max(tabs)) / len(tabs)
    try:
        rows = sum(1 for _ in csv.reader(lines, delimiter="\t", strict=True))
    except csv.Error:
        return full_rows >= 0.7
    if rows < len(lines):
        # If every line is a full row, a quotation that ran over several would swallow rows.
        return full_rows == 1 and tabs[0] > 0
    # A program that quotes without need quotes its header too.
    return '"' not in lines[0] and '""' not in text and bool(_NEEDLESSLY_QUOTED.search(text))


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return f"'{value}" if _FORMULA.match(value) else value
    return _JSON.encode(value) if isinstance(value, list | dict) else value


def write_delimited(
    records: Sequence[dict[str, Any]], file: BinaryIO, separator: str, *, bom: bool
) -> None:
    columns = columns_of(records)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(columns)
    writer.writerows([_cell(record.get(name)) for name in columns] for record in records)
    file.write(text.getvalue().encode("utf-8-sig" if bom else "utf-8"))

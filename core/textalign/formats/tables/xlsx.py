"""Excel workbooks."""

import datetime
import io
import json
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, BinaryIO

from textalign.errors import TextAlignError
from textalign.formats.archive import open_archive
from textalign.formats.reading import MAX_UNPACKED_BYTES, Contents, File, Unreadable
from textalign.formats.tables.records import columns_of
from textalign.formats.tables.table import HEADER_WITHIN, Rows, collect_rows, read_table
from textalign.formats.xml_events import ENTITIES

_MOST_ROWS = 1_048_576
_MOST_IN_A_CELL = 32_767


def read_xlsx(file: File) -> Contents:
    """Every visible sheet that is a table of texts. The others are noted."""
    sheets = {name: rows for name, rows in _sheets(file).items() if rows}
    contents = Contents("xlsx")
    refusals = []
    for name, rows in sheets.items():
        sheet = replace(file, name=f"{file.title} {name}.xlsx") if len(sheets) > 1 else file
        try:
            contents.extend(read_table(sheet, "xlsx", rows))
        except Unreadable as error:
            refusals.append(f"sheet {name}: {error}")
    if refusals and not contents.drafts:
        raise Unreadable(refusals[0])
    contents.notes += [f"left out {refusal}" for refusal in refusals]
    return contents


def _sheets(file: File) -> dict[str, Rows]:
    from defusedxml import DefusedXmlException
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    characters = 0

    def rows_of(sheet: Any) -> Iterator[list[str]]:
        nonlocal characters
        # Some programs record a wrong size for the sheet.
        sheet.reset_dimensions()
        for values in sheet.iter_rows(values_only=True):
            row = [unescape(v) if isinstance(v, str) else _shown(v) for v in values]
            # One stored string can fill any number of cells.
            if (characters := characters + sum(map(len, row))) > MAX_UNPACKED_BYTES:
                raise Unreadable(f"more than the limit of {MAX_UNPACKED_BYTES:,} characters")
            yield row

    with (
        open_archive(file.data, "an xlsx file") as archive,
        warnings.catch_warnings(action="ignore"),
    ):
        # openpyxl unpacks a part in one go, trusting the size that it declares.
        if archive.testzip():
            raise Unreadable("damaged")
        try:
            book = load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets = {sheet.title: collect_rows(rows_of(sheet), file) for sheet in visible}
        except TextAlignError:
            raise
        # openpyxl has no error of its own: damage shows as whatever it happens to break.
        except Exception as error:
            if isinstance(error.__cause__ or error, DefusedXmlException):
                raise Unreadable(ENTITIES) from error
            raise Unreadable("damaged, or not an xlsx file") from error
    # A workbook leaves out the empty cells that end a row, also under a column with no name.
    for rows in sheets.values():
        width = max(map(len, rows.values()), default=0)
        for row in islice(rows.values(), HEADER_WITHIN):
            row += [""] * (width - len(row))
    return sheets


def _shown(value: Any) -> str:
    """A cell that is not text, as it would be typed."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return "" if value is None else str(value)


def write_xlsx(records: Sequence[dict[str, Any]], file: BinaryIO) -> None:
    from xlsxwriter import Workbook

    if len(records) >= _MOST_ROWS:
        raise TextAlignError(f"A sheet holds {_MOST_ROWS:,} rows at most. Write CSV or TSV.")
    columns = columns_of(records)
    packed = io.BytesIO()
    with Workbook(packed, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        # The text format keeps a cell that begins with = from turning into a formula when edited.
        text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        sheet.write_row(0, 0, columns, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, 1, 50)
        for row, record in enumerate(records, 1):
            for column, value in enumerate(map(record.get, columns)):
                if isinstance(value, list | dict):
                    value = json.dumps(value, ensure_ascii=False)
                if not isinstance(value, str):
                    sheet.write(row, column, value)
                elif len(value.encode("utf-16-le")) > 2 * _MOST_IN_A_CELL:
                    raise TextAlignError(
                        f"Row {row} has more than the {_MOST_IN_A_CELL:,} characters"
                        " that an Excel cell holds. Write CSV or JSON Lines."
                    )
                elif value.startswith("<r>") and value.endswith("</r>"):
                    # XlsxWriter would take this for rich text, and write it as XML.
                    sheet.write_rich_string(row, column, value[0], value[1], value[2:], text)
                elif value:
                    sheet.write_string(row, column, value, text)
    file.write(packed.getvalue())

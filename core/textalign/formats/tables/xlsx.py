"""Excel workbooks."""

import io
import json
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, BinaryIO

from textalign.errors import TextAlignError
from textalign.formats.archive import open_archive
from textalign.formats.reading import Contents, File, Unreadable
from textalign.formats.tables.cells import Rows, text_in
from textalign.formats.tables.records import columns_of
from textalign.formats.tables.table import HEADER_WITHIN, read_table
from textalign.wording import tr, translatable

_MOST_ROWS = 1_048_576
_MOST_IN_A_CELL = 32_767


def read_xlsx(file: File) -> Contents:
    """Every visible sheet that is a table of texts. The others are named as left out."""
    from textalign.formats.tables.sheets import Workbook

    contents = Contents("xlsx")
    with open_archive(file.data, tr("an xlsx file")) as archive:
        sheets = [s for s in Workbook(archive, contents, file.progress).sheets() if s.rows]
    several = sum(not sheet.hidden for sheet in sheets) > 1
    refusals = []
    for name, hidden, rows in sheets:
        if hidden:
            contents.notes.append(tr("left out the hidden sheet {name}", name=name))
            contents.leave_out(translatable("hidden sheets"), text_in(rows.values()))
            continue
        sheet = replace(file, name=f"{file.title} {name}.xlsx") if several else file
        try:
            contents.extend(read_table(sheet, "xlsx", _padded(rows)))
        except Unreadable as error:
            cause = tr("sheet {name}: {cause}", name=name, cause=error)
            refusals.append(Unreadable(cause, option=error.option))
            contents.notes.append(tr("left out sheet {name}: {cause}", name=name, cause=error))
            kind = translatable("sheets that are not tables of texts")
            contents.leave_out(kind, text_in(rows.values()))
    if refusals and not contents.drafts:
        raise refusals[0]
    return contents


def _padded(rows: Rows) -> Rows:
    """Any row that may be the header, made as wide as the widest: a column need have no name."""
    width = max(map(len, rows.values()))
    for row in islice(rows.values(), HEADER_WITHIN):
        row += [""] * (width - len(row))
    return rows


def write_xlsx(records: Sequence[dict[str, Any]], file: BinaryIO) -> None:
    from xlsxwriter import Workbook

    if len(records) >= _MOST_ROWS:
        raise TextAlignError(
            tr("A sheet holds {n:,} rows at most. Write CSV or TSV.", n=_MOST_ROWS)
        )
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
                        tr(
                            "Row {row} has more than the {n:,} characters"
                            " that an Excel cell holds. Write CSV or JSON Lines.",
                            row=row,
                            n=_MOST_IN_A_CELL,
                        )
                    )
                elif value.startswith("<r>") and value.endswith("</r>"):
                    # XlsxWriter would take this for rich text, and write it as XML.
                    sheet.write_rich_string(row, column, value[0], value[1], value[2:], text)
                elif value:
                    sheet.write_string(row, column, value, text)
    file.write(packed.getvalue())

"""The cells of tables and the fields of records, as text."""

import json
import re
from collections.abc import Container, Iterable
from typing import Any

from textalign.formats.reading import MAX_CELLS, Unreadable, unix_lines
from textalign.wording import tr

Rows = dict[int, list[str]]
"""The rows that are not empty, by their number in the spreadsheet."""

Record = dict[str, Any]
"""A table's row or a JSON object: values by the name of their column."""


class Continued(str):
    """The text of a merged cell, in one of the rows below its first."""


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise Unreadable(tr("more than the limit of {n:,} cells", n=MAX_CELLS))


def unfenced(text: str) -> str:
    """Data without the Markdown fence that was copied with it. Lines keep their numbers."""
    opening = re.match(r"\s*```\w{0,9} *(?=\n)", text)
    if opening and text.rstrip().endswith("\n```"):
        return "\n" * opening[0].count("\n") + text.rstrip()[opening.end() : -3]
    return text


def cell_text(value: Any) -> str:
    """A value as text. JSON often gives lyrics as a list of lines, or of stanzas of lines."""
    if isinstance(value, str):
        return unix_lines(value) if "\r" in value else value
    if _is_lines(value):
        return unix_lines("\n".join(value))
    if isinstance(value, list) and all(map(_is_lines, value)):
        return "\n\n".join(map(cell_text, value))
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def _is_lines(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(line, str) for line in value)


def text_in(rows: Iterable[Iterable[Any]]) -> str:
    """All the text of some rows, with a merged cell's once."""
    return " ".join(cell_text(cell) for row in rows for cell in row if type(cell) is not Continued)


def labels_in(record: Record, leaving: Container[str] = ()) -> dict[str, str]:
    """The cells that are not empty, except those of the columns `leaving`."""
    return {
        name: label
        for name, value in record.items()
        if name not in leaving and (label := cell_text(value).strip())
    }

"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterable
from math import isfinite
from typing import Any, BinaryIO

from textalign.formats.reading import Contents, File, Unreadable
from textalign.formats.tables.columns import count_named, usual_columns
from textalign.formats.tables.records import columns_of, read_records

MAX_NESTING = 100

_BETWEEN = re.compile(r"[\s\ufeff]*")
_TOO_DEEP = f"nested deeper than the limit of {MAX_NESTING} levels"
# Legal inside a JSON string, but some readers of JSON Lines end the line there.
_LINE_END = re.compile("[\x85\u2028\u2029]")


def read_json(file: File) -> Contents:
    """Either kind, whatever the ending: one value a line, a list, or an object around a list."""
    values = _values(file)
    format = "JSON Lines" if len(values) > 1 or not file.name.lower().endswith(".json") else "JSON"
    if len(values) == 1 and (inside := _list_in(next(iter(values.values())), file)) is not None:
        values = dict(enumerate(inside, 1))
    for number, value in values.items():
        if not isinstance(value, dict):
            raise Unreadable(f'record {number} is not an object such as {{"title": …, "text": …}}')
    if not values:
        return Contents(format)
    return read_records(file, format, columns_of(values.values()), values)


def _values(file: File) -> dict[int, Any]:
    """The file's values by the line on which each starts."""
    text = file.text()
    decoder = json.JSONDecoder(parse_constant=_finite, parse_float=_finite, strict=False)
    values: dict[int, Any] = {}
    line, start, end = 1, 0, 0
    while (space := _BETWEEN.match(text, end)) and space.end() < len(text):
        file.progress.check()
        line, start = line + text.count("\n", start, space.end()), space.end()
        if line in values:
            raise Unreadable(f"line {line} goes on after its JSON value has ended")
        try:
            values[line], end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            where = line if values else error.lineno
            cause = error.msg.removesuffix(" at").lower()
            raise Unreadable(f"line {where} is not valid JSON ({cause})") from error
        except ValueError as error:
            raise Unreadable(f"line {line} holds a number that is too long") from error
        except RecursionError as error:
            raise Unreadable(_TOO_DEEP) from error
        _check_nesting(values[line])
    return values


def _finite(number: str) -> float | None:
    """NaN, which Python writes for a missing value, is no JSON and cannot be stored."""
    return float(number) if isfinite(float(number)) else None


def _check_nesting(value: Any) -> None:
    level = [value]
    for _ in range(MAX_NESTING + 1):
        groups = [
            v.values() if isinstance(v, dict) else v for v in level if type(v) in (dict, list)
        ]
        if not groups:
            return
        level = [item for group in groups for item in group]
    raise Unreadable(_TOO_DEEP)


def _list_in(value: Any, file: File) -> list[Any] | None:
    """The records of `[…]` or of `{"songs": […]}`; None if the value is itself a record."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or "text" in usual_columns(list(value)):
        return None
    if count_named([file.options.text_column or "text"], list(value)):
        return None
    lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    return lists[0] if len(lists) == 1 else None


def write_json_lines(records: Iterable[dict[str, Any]], file: BinaryIO) -> None:
    for record in records:
        line = json.dumps(record, ensure_ascii=False)
        line = _LINE_END.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
        file.write(f"{line}\n".encode())

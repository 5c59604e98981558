"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterable
from math import isfinite
from typing import Any, BinaryIO

from textalign.formats.reading import Contents, File, Unreadable
from textalign.formats.tables.cells import text_in, unfenced
from textalign.formats.tables.columns import count_named, usual_columns
from textalign.formats.tables.records import columns_of, read_records
from textalign.formats.xml_events import too_deep
from textalign.wording import tr, translatable

MAX_NESTING = 100

_BETWEEN = re.compile(r"[\s\ufeff]*")
# Legal inside a JSON string, but some readers of JSON Lines end the line there.
_LINE_END = re.compile("[\x85\u2028\u2029]")


def read_json(file: File) -> Contents:
    """Either kind, whatever the ending: one value a line, a list, or an object around a list."""
    overwritten: list[Any] = []
    values = _values(file, overwritten)
    format = "JSON Lines" if len(values) > 1 or not file.name.lower().endswith(".json") else "JSON"
    around: dict[str, Any] = {}
    if len(values) == 1 and (inside := _list_in(next(iter(values.values())), file)) is not None:
        [outer] = values.values()
        if isinstance(outer, dict):
            around = {name: value for name, value in outer.items() if value is not inside}
        values = dict(enumerate(inside, 1))
    for number, value in values.items():
        if not isinstance(value, dict):
            example = '{"title": …, "text": …}'
            raise Unreadable(
                tr("record {n} is not an object such as {example}", n=number, example=example)
            )
        # Parallel corpora are often published as {"translation": {"en": …, "ja": …}}.
        if isinstance(both := value.get("translation"), dict) and value.keys().isdisjoint(both):
            value.update(value.pop("translation"))
    if not values:
        return Contents(format)
    columns = columns_of(values.values())
    # An artist or a licence that is given once, around the list, is that of every record.
    for role, name in usual_columns(list(around)).items():
        if role not in ("title", "text", *usual_columns(columns)):
            shared = {name: around.pop(name)}
            values = {number: value | shared for number, value in values.items()}
            columns.append(name)
    contents = read_records(file, format, columns, values)
    contents.leave_out(translatable("fields outside the list"), text_in([around.values()]))
    contents.leave_out(translatable("fields that are given twice"), text_in([overwritten]))
    return contents


def _values(file: File, overwritten: list[Any]) -> dict[int, Any]:
    """The file's values by the line on which each starts.

    Of two fields with one name the later is kept, and the earlier is added to `overwritten`.
    """

    def object_of(fields: list[tuple[str, Any]]) -> dict[str, Any]:
        kept = dict(fields)
        if len(kept) < len(fields):
            overwritten.extend(value for name, value in fields if value != kept[name])
        return kept

    text = unfenced(file.text())
    decoder = json.JSONDecoder(
        parse_constant=_finite, parse_float=_finite, object_pairs_hook=object_of, strict=False
    )
    values: dict[int, Any] = {}
    line, start, end = 1, 0, 0
    while (space := _BETWEEN.match(text, end)) and space.end() < len(text):
        file.progress.check()
        line, start = line + text.count("\n", start, space.end()), space.end()
        if line in values:
            raise Unreadable(tr("line {line} goes on after its JSON value has ended", line=line))
        try:
            values[line], end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            where = line if values else error.lineno
            cause = error.msg.removesuffix(" at").lower()
            raise Unreadable(
                tr("line {line} is not valid JSON ({cause})", line=where, cause=cause)
            ) from error
        except ValueError as error:
            cause = tr("line {line} holds a number that is too long", line=line)
            raise Unreadable(cause) from error
        except RecursionError as error:
            raise too_deep(MAX_NESTING) from error
        if text.count("[", start, end) + text.count("{", start, end) > MAX_NESTING:
            _check_nesting(values[line])
    return values


def _finite(number: str) -> float | None:
    """NaN, which Python writes for a missing value, is no JSON and cannot be stored."""
    return float(number) if isfinite(float(number)) else None


def _check_nesting(value: Any) -> None:
    level = [value] * isinstance(value, dict | list)
    for _ in range(MAX_NESTING + 1):
        if not level:
            return
        groups = (group.values() if isinstance(group, dict) else group for group in level)
        level = [item for group in groups for item in group if type(item) in (dict, list)]
    raise too_deep(MAX_NESTING)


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

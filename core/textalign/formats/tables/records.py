"""Records, from a table or from JSON, as documents: one each, one in all, or aligned pairs."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from textalign.formats.bitext.beads import beads_of_sizes
from textalign.formats.bitext.pairs import CREDITS, LABEL
from textalign.formats.reading import Aligned, Contents, File, Unreadable, unix_lines
from textalign.formats.tables.columns import (
    column_named,
    language_named,
    listed,
    roles_of,
    usual_pair,
)
from textalign.model.documents import Draft, Unit
from textalign.model.spans import Span
from textalign.text.language import UNKNOWN, language_tag

Records = Mapping[int, dict[str, Any]]
"""By the number that the user knows each by: a table's row, or a line of JSON."""


def columns_of(records: Iterable[dict[str, Any]]) -> list[str]:
    """Every name that any record has, in order of appearance."""
    return list({name: None for record in records for name in record})


def is_our_export(columns: Sequence[str]) -> bool:
    return {"a_text", "b_text", "a_id", "b_id"} <= set(columns)


def read_records(file: File, format: str, columns: Sequence[str], records: Records) -> Contents:
    options = file.options
    if options.pair_columns:
        a, b = (column_named(name, columns, "--pair-columns") for name in options.pair_columns)
        if a == b:
            raise Unreadable(f"--pair-columns names the column {a} twice")
        return read_pairs(file, format, (a, b), records.values())
    roles = roles_of(columns, options)
    if "text" in roles:
        read = _one_document if options.as_document else _a_document_each
        return read(file, format, roles, records)
    if not options.as_document and (sides := usual_pair(columns)):
        return read_pairs(file, format, sides, records.values())
    raise no_text_column(columns)


def no_text_column(columns: Sequence[str]) -> Unreadable:
    return Unreadable(
        f"no column has a usual name for the text ({listed(columns)})."
        " Name it with --text-column, or two aligned columns with --pair-columns"
    )


def _text(value: Any) -> str:
    """A field as text. JSON often gives lyrics as a list of lines."""
    if isinstance(value, list) and all(isinstance(line, str) for line in value):
        value = "\n".join(value)
    if isinstance(value, str):
        return unix_lines(value)
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def _with_text(records: Records, column: str, contents: Contents) -> dict[int, str]:
    """The text of each record that has any. The others are noted."""
    texts, empty = {}, []
    for number, record in records.items():
        if column not in record or isinstance(record[column], dict):
            raise Unreadable(f"record {number} has no text in a field named {column}")
        if (text := _text(record[column])).strip():
            texts[number] = text
        else:
            empty.append(str(number))
    if empty:
        contents.notes.append(
            f"left out for want of text: rows {listed(empty)} ({len(empty):,} in all)"
        )
    return texts


def _a_document_each(file: File, format: str, roles: dict[str, str], records: Records) -> Contents:
    contents = Contents(format)
    role_of = {column: role for role, column in roles.items()}
    for count, (number, text) in enumerate(_with_text(records, roles["text"], contents).items(), 1):
        record = records[number]
        metadata = {
            # A column that lost its role to another keeps its values under a name of its own.
            role_of.get(name, f"{name} 2" if name in roles else name): (
                value.strip() if isinstance(value, str) else value
            )
            for name, value in record.items()
            if name != roles["text"] and value is not None and str(value).strip()
        }
        title = _text(metadata.pop("title", None)) or f"{file.title} {count}"
        if language := language_tag(_text(metadata.get("language"))):
            del metadata["language"]
        contents.drafts.append(
            Draft(title=title, text=text, language=language or UNKNOWN, metadata=metadata)
        )
    if "title" not in roles and len(contents.drafts) > 1:
        contents.notes.append("no column of titles; if the rows are one text, use --as-document")
    return contents


def _one_document(file: File, format: str, roles: dict[str, str], records: Records) -> Contents:
    contents = Contents(format)
    texts = _with_text(records, roles["text"], contents)
    rows = [(text, _labels(records[number], [roles["text"]])) for number, text in texts.items()]
    contents.drafts.append(_draft_of_units(rows, title=file.title))
    return contents


def _labels(record: dict[str, Any], leaving: Sequence[str] = ()) -> dict[str, str]:
    return {
        name: label
        for name, value in record.items()
        if name not in leaving and (label := _text(value).strip())
    }


def _draft_of_units(rows: Sequence[tuple[str, dict[str, str]]], **known: Any) -> Draft:
    texts = [text.strip() for text, _ in rows]
    units = []
    start = 0
    for text, (_, labels) in zip(texts, rows, strict=True):
        units.append(Unit(Span(start, start + len(text)), labels))
        start += len(text) + 1
    return Draft(text="\n".join(texts), units=tuple(units), split="line", **known)


def read_pairs(
    file: File, format: str, sides: tuple[str, str], records: Iterable[dict[str, Any]]
) -> Contents:
    """Two documents and their alignment; from our own export, that for each pair of documents."""
    groups: dict[str, list[dict[str, Any]]] = {}
    for record in records:
        ours = sides == ("a_text", "b_text") and "a_id" in record
        key = str([record.get(name) for name in ("run", "a_id", "b_id")]) if ours else ""
        groups.setdefault(key, []).append(record)
    contents = Contents(format)
    for key, group in groups.items():
        file.progress.check()
        texts = [[_text(record.get(side)).strip() for record in group] for side in sides]
        if not all(map(any, texts)):
            contents.notes.append(
                f"left out for want of text on one side: {len(group):,} of its rows"
            )
            continue
        drafts = []
        for prefix, column, cells in zip(("a_", "b_"), sides, texts, strict=True):
            rows = [
                (cell, _labels(_under(prefix + LABEL, record)) if key else _labels(record, sides))
                for cell, record in zip(cells, group, strict=True)
                if cell
            ]
            known = _labels(_under(prefix, group[0])) if key else {}
            language = language_tag(known.get("language", "")) or language_named(column)
            drafts.append(
                _draft_of_units(
                    rows,
                    title=known.get("title") or f"{file.title} {column}",
                    language=language or UNKNOWN,
                    metadata={name: known[name] for name in CREDITS if name in known},
                )
            )
        beads = beads_of_sizes((bool(a), bool(b)) for a, b in zip(*texts, strict=True))
        contents.extend(Contents(format, drafts, [Aligned(0, 1, beads)]))
    return contents


def _under(prefix: str, record: dict[str, Any]) -> dict[str, Any]:
    return {name[len(prefix) :]: v for name, v in record.items() if name.startswith(prefix)}

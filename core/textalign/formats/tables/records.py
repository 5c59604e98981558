"""Records, from a table or from JSON, as documents: one each, one in all, or aligned pairs."""

import re
from collections.abc import Iterable, Mapping, Sequence

from textalign.formats.reading import Contents, File, Unreadable
from textalign.formats.tables.cells import Continued, Record, cell_text, labels_in, text_in
from textalign.formats.tables.columns import column_named, listed, roles_of, usual_pair
from textalign.formats.tables.pair_records import (
    OUR_SIDES,
    WITHOUT_TEXT,
    is_our_export,
    read_export,
    read_pairs,
)
from textalign.formats.tables.units import Segment, with_segments
from textalign.model.documents import Draft
from textalign.model.spans import Span
from textalign.model.structure import Structure
from textalign.text.language import UNKNOWN, language_tag
from textalign.wording import tr

Records = Mapping[int, Record]
"""By the number that the user knows each by: a table's row, or a line of JSON."""

_NO_STRUCTURE = Structure()
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n\s*")


def columns_of(records: Iterable[Record]) -> list[str]:
    """Every name that any record has, in order of appearance."""
    return list({name: None for record in records for name in record})


def read_records(file: File, format: str, columns: Sequence[str], records: Records) -> Contents:
    options = file.options
    if options.pair_columns:
        a, b = (column_named(name, columns, "pair_columns") for name in options.pair_columns)
        if a == b:
            cause = tr("the column {name} is named for both sides", name=a)
            raise Unreadable(cause, option="pair_columns")
        sides = a, b
    else:
        roles = roles_of(columns, options)
        if "text" in roles and options.as_document:
            return _one_document(file, format, roles["text"], records)
        if "text" in roles:
            return _a_document_each(file, format, columns, roles, records)
        if options.as_document or not (usual := usual_pair(columns)):
            raise no_text_column(columns)
        sides = usual
    if sides == OUR_SIDES and is_our_export(columns):
        return read_export(file, format, records.values())
    return read_pairs(file, format, sides, records.values())


def no_text_column(columns: Sequence[str]) -> Unreadable:
    cause = tr(
        "no column has a usual name for the text ({columns})."
        " Name the text column, or two pair columns",
        columns=listed(columns),
    )
    return Unreadable(cause, option="text_column")


def _with_text(records: Records, column: str, contents: Contents) -> dict[int, str]:
    """The text of each record that has any. The others are named as left out."""
    texts, empty = {}, []
    for number, record in records.items():
        if column not in record or isinstance(record[column], dict):
            raise Unreadable(
                tr("record {n} has no text in a field named {name}", n=number, name=column)
            )
        if (text := cell_text(record[column])).strip():
            texts[number] = text
        else:
            empty.append(number)
    if empty:
        rows = listed(list(map(str, empty)))
        contents.notes.append(
            tr("left out for want of text: rows {rows} ({n:,} in all)", rows=rows, n=len(empty))
        )
        contents.leave_out(WITHOUT_TEXT, text_in(records[number].values() for number in empty))
    return texts


def _a_document_each(
    file: File, format: str, columns: Sequence[str], roles: dict[str, str], records: Records
) -> Contents:
    contents = Contents(format)
    songs: list[tuple[Record, list[str]]] = []
    texts = _with_text(records, roles["text"], contents)
    for number, text in texts.items():
        record = records[number]
        if (
            type(record.get(roles.get("title", ""))) is Continued
            and songs
            and _goes_on(record, roles)
        ):
            songs[-1][1].append(text if number - 1 in texts else f"\n{text}")  # After a blank row.
        else:
            songs.append((record, [text]))
    keys = _metadata_keys(columns, roles)
    for count, (record, lines) in enumerate(songs, 1):
        metadata = {
            keys[name]: kept
            for name, value in record.items()
            if name in keys
            and (kept := value.strip() if isinstance(value, str) else value) not in (None, "")
        }
        title = cell_text(metadata.pop("title", None)) or f"{file.title} {count}"
        language = "language" in metadata and language_tag(cell_text(metadata["language"]))
        if language:
            del metadata["language"]
        text = "\n".join(lines)
        contents.drafts.append(
            Draft(
                title=title,
                text=text,
                language=language or UNKNOWN,
                metadata=metadata,
                structure=_stanzas(text) if "\n" in text else _NO_STRUCTURE,
            )
        )
    if "title" not in roles and len(contents.drafts) > 1:
        contents.notes.append(
            tr("no column of titles; if the rows are one text, import the table as one document")
        )
    return contents


def _metadata_keys(columns: Sequence[str], roles: dict[str, str]) -> dict[str, str]:
    """For each column but the text's, the name of its field: its role, or its own name."""
    keys = {name: name for name in columns}
    for name in keys.keys() & roles.keys():
        # A column that lost its role to another keeps its values under a name of its own.
        while keys[name] in keys:
            keys[name] += " 2"
    keys |= {column: role for role, column in roles.items()}
    del keys[roles["text"]]
    return keys


def _goes_on(record: Record, roles: dict[str, str]) -> bool:
    """Whether a row is one more line of the song above: all but its text is in merged cells."""
    return all(
        type(value) is Continued or not value
        for name, value in record.items()
        if name != roles["text"]
    )


def _stanzas(text: str) -> Structure:
    """The stretches between blank lines as paragraphs. A text without a blank line marks none."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    stanzas = []
    for blank in _BLANK_LINE.finditer(text, start, end):
        stanzas.append(Span(start, blank.start()))
        start = blank.end()
    return Structure((*stanzas, Span(start, end))) if stanzas else _NO_STRUCTURE


def _one_document(file: File, format: str, column: str, records: Records) -> Contents:
    contents = Contents(format)
    segments: list[Segment] = []
    for number, text in _with_text(records, column, contents).items():
        labels = labels_in(records[number], [column])
        if segments and type(records[number][column]) is Continued:
            segments[-1].add_labels(labels)
        else:
            segments.append(Segment(text.strip(), labels))
    contents.drafts.append(with_segments(Draft(title=file.title, text=""), segments))
    return contents

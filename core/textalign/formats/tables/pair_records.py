"""Records that each hold a pair: a table of two aligned columns, or this program's own export."""

import json
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from math import isfinite
from typing import Any

from textalign.formats.reading import Contents, File, Unreadable
from textalign.formats.tables.cells import Continued, Record, cell_text, labels_in, text_in
from textalign.formats.tables.columns import language_named
from textalign.formats.tables.export_fields import LABEL, PAIR_FIELDS, SIDE_FIELDS, metadata_name
from textalign.formats.tables.units import Paired, Segment, aligned_contents
from textalign.model.documents import Draft
from textalign.model.verdicts import VERDICTS, Judgement
from textalign.text.language import UNKNOWN, language_tag
from textalign.text.normalise import normalise
from textalign.wording import tr, translatable

WITHOUT_TEXT = translatable("rows with no text")
OUR_SIDES = ("a_text", "b_text")


def is_our_export(columns: Collection[str]) -> bool:
    return {*OUR_SIDES, "a_id", "b_id"} <= set(columns)


def read_pairs(
    file: File, format: str, sides: tuple[str, str], records: Iterable[Record]
) -> Contents:
    """Two documents and their alignment. The other columns label the sentences of both."""
    rows: list[Paired] = []
    empty = []
    a_column, b_column = sides
    only_sides = set(sides)
    for record in records:
        a_cell, b_cell = record.get(a_column), record.get(b_column)
        a, b = cell_text(a_cell).strip(), cell_text(b_cell).strip()
        if not (a or b):
            empty.append(record.values())
            continue
        labels = labels_in(record, sides) if record.keys() != only_sides else {}
        row = Paired([Segment(a, labels)] if a else [], [Segment(b, dict(labels))] if b else [])
        if rows and (type(a_cell) is Continued or type(b_cell) is Continued):
            _continue(rows[-1], row, (type(a_cell) is Continued, type(b_cell) is Continued))
        else:
            rows.append(row)
    file.progress.check()
    drafts = [
        Draft(title=f"{file.title} {side}", text="", language=language_named(side) or UNKNOWN)
        for side in sides
    ]
    contents = aligned_contents(format, drafts, rows)
    contents.leave_out(WITHOUT_TEXT, text_in(empty))
    return contents


def _continue(last: Paired, row: Paired, merged: tuple[bool, bool]) -> None:
    """A merged cell beside several rows is one sentence that pairs with all of theirs."""
    for is_merged, above, segments in zip(merged, last[:2], row[:2], strict=True):
        if is_merged and above and segments:
            above[-1].add_labels(segments[0].labels)
        else:
            above += segments


def read_export(file: File, format: str, records: Iterable[Record]) -> Contents:
    """For each run and pair of documents in an export: two documents, their rows and verdicts."""
    contents = Contents(format)
    groups: dict[str, list[Record]] = {}
    for record in records:
        if any(cell_text(record.get(side)).strip() for side in OUR_SIDES):
            key = str([record.get(name) for name in ("run", "a_id", "b_id", "reviewer")])
            groups.setdefault(key, []).append(record)
        else:
            contents.leave_out(WITHOUT_TEXT, text_in([record.values()]))
    for group in groups.values():
        file.progress.check()
        columns = list({name: None for record in group for name in record})
        (a, a_segments), (b, b_segments) = (_side(file, group, columns, s) for s in "ab")
        rows = [
            Paired(
                a_cell,
                b_cell,
                _score(record.get("similarity")),
                _score(record.get("confidence")),
                _verdict(record),
                _is_true(record.get("moved")),
            )
            for record, a_cell, b_cell in zip(group, a_segments, b_segments, strict=True)
        ]
        reviewer = cell_text(group[0].get("reviewer")).strip() or None
        contents.extend(aligned_contents(format, (a, b), rows, reviewer))
    return contents


def _side(
    file: File, records: Sequence[Record], columns: Sequence[str], side: str
) -> tuple[Draft, list[list[Segment]]]:
    """What the records say of one of the documents, and its segment, if any, in each record."""
    prefix, first = f"{side}_", records[0]
    own = {name[2:]: name for name in columns if name.startswith(prefix)}
    labelling = {n.removeprefix(LABEL): column for n, column in own.items() if n.startswith(LABEL)}
    # Columns that someone has added to the export are kept as labels too.
    labelling |= {c: c for c in columns if c not in PAIR_FIELDS and c[:2] not in ("a_", "b_")}
    metadata = {}
    for name, column in own.items():
        if name not in SIDE_FIELDS and not name.startswith(LABEL):
            if any(record.get(column) != first.get(column) for record in records):
                labelling[name] = column
            elif cell_text(first.get(column)).strip():
                metadata[metadata_name(name)] = first[column]
    starts = [_score(record.get(f"{prefix}start")) for record in records]
    segments: list[list[Segment]] = []
    place = 0
    for record, start in zip(records, starts, strict=True):
        # Rows may have been sorted, or have moved. One that was typed in stays after its neighbour.
        place = place if start is None else int(start)
        labels = labels_in({name: record.get(column) for name, column in labelling.items()})
        text = cell_text(record.get(f"{prefix}text")).strip()
        segments.append([Segment(text, labels, place)] if text else [])
    draft = Draft(
        title=cell_text(first.get(f"{prefix}title")).strip() or f"{file.title} {prefix}text",
        text="",
        language=language_tag(cell_text(first.get(f"{prefix}language"))) or UNKNOWN,
        metadata=metadata,
    )
    return draft, segments


def _score(value: Any) -> float | None:
    with suppress(TypeError, ValueError, OverflowError):
        return float(value) if isfinite(float(value)) else None
    return None


def _is_true(value: Any) -> bool:
    return str(value).strip().lower() in ("true", "1")


def _verdict(record: Record) -> Judgement | None:
    """The verdict and the note, which may have been typed into the export by hand."""
    typed = cell_text(record.get("verdict")).strip()
    note = cell_text(record.get("note"))
    name = normalise(typed).casefold()
    verdict = next((verdict for verdict in VERDICTS if verdict == name), None)
    if verdict is None and name not in ("", "unreviewed"):
        raise Unreadable(
            tr(
                "{typed} is not a verdict. Use one of {verdicts}, or leave the cell empty",
                typed=json.dumps(typed[:40], ensure_ascii=False),
                verdicts=", ".join(VERDICTS),
            )
        )
    if verdict is None and not note.strip():
        return None
    return Judgement(verdict, "bulk" if _is_true(record.get("bulk")) else "read", note)

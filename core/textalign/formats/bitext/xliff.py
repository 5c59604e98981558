"""XLIFF 1.2 and 2.x, in which translation tools keep a text beside its translation."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import Any

from textalign.formats.bitext.segments import all_text, as_utf8, name_of, one_line, segment_text
from textalign.formats.reading import Contents, File, Unreadable
from textalign.formats.tables.units import Paired, Segment, aligned_contents
from textalign.formats.xml_events import release, xml_events
from textalign.model.documents import Draft
from textalign.text.language import UNKNOWN, language_tag
from textalign.wording import tr, translatable

_UNITS = ("trans-unit", "unit")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_TOOL_DATA = translatable("the translation tool's own data")
_KINDS = {
    "alt-trans": translatable("suggested translations"),
    "matches": translatable("suggested translations"),
    "originalData": translatable("formatting codes"),
    "note": translatable("notes"),
}


@dataclass
class _Original:
    """A `file` element: one of the files that were sent for translation."""

    name: str
    languages: list[str]
    rows: list[Paired] = field(default_factory=list)
    codes: dict[str, str] = field(default_factory=dict)
    """The formatting codes that Trados lists in the header, by their ids."""


def read_xliff(file: File) -> Contents:
    """For each original file, its source and target texts and their alignment."""
    contents = Contents("XLIFF")
    events = xml_events(as_utf8(file), file.progress)
    _, tag, root = next(events)
    if tag != "xliff":
        raise Unreadable(tr("XML, but not XLIFF"))
    languages = root.get("srcLang", ""), root.get("trgLang", "")
    originals = [_Original("", list(languages))]
    unit = None
    for event, tag, element in events:
        if event == "end" and element is unit:
            _read_unit(unit, originals[-1], contents)
            release(unit)
            unit = None
        elif unit is not None:
            continue
        elif event == "end":
            if tag == "tag":
                originals[-1].codes[element.get("id", "")] = element.findtext("{*}ph", "")
            around = [element.text, *(child.tail for child in element)]
            contents.leave_out(_KINDS.get(tag, _TOOL_DATA), " ".join(filter(None, around)))
        elif tag in _UNITS:
            unit = element
        elif tag == "file" and element.getparent() is root:
            name = PureWindowsPath(element.get("original", "")).name or element.get("id", "")
            own = element.get("source-language"), element.get("target-language")
            originals.append(_Original(name, [a or b for a, b in zip(own, languages, strict=True)]))
    originals = [original for original in originals if original.rows]
    for number, original in enumerate(originals, 1):
        title = f"{file.title} {original.name or number}" if len(originals) > 1 else file.title
        tags = [language_tag(name) or UNKNOWN for name in original.languages]
        sides = tags if UNKNOWN not in tags and tags[0] != tags[1] else ["source", "target"]
        drafts = [
            Draft(title=f"{title} {side}", text="", language=tag)
            for side, tag in zip(sides, tags, strict=True)
        ]
        contents.extend(aligned_contents("XLIFF", drafts, original.rows))
    return contents


def _read_unit(unit: Any, original: _Original, contents: Contents) -> None:
    """Add a row for each of the unit's segments. Its notes label the first."""
    parts: dict[str, Any] = {}
    segments, notes = [], []
    for child in unit:
        name = name_of(child)
        if name in ("source", "seg-source", "target") and name not in parts:
            parts[name] = child
        elif name in ("segment", "ignorable"):
            segments.append((child.find("{*}source"), child.find("{*}target")))
        elif name in ("note", "notes"):
            notes.append(all_text(child).strip())
        else:
            contents.leave_out(_KINDS.get(name, _TOOL_DATA), all_text(child))
    codes = {data.get("id"): data.text or "" for data in unit.iterfind("{*}originalData/{*}data")}
    keeps_space = next(filter(None, (e.get(_SPACE) for e in (unit, *unit.iterancestors()))), None)
    first = len(original.rows)
    for number, both in enumerate(segments or _marked_segments(parts, contents), 1):
        row = Paired([], [])
        for side, element in enumerate(both):
            if element is None:
                continue
            original.languages[side] = original.languages[side] or element.get(_LANG, "")
            text = segment_text(element, contents, codes or original.codes)
            if (element.get(_SPACE) or keeps_space) != "preserve":
                text = one_line(text)
            order = element.get("order", "")  # Within its unit, a target may stand elsewhere.
            place = int(order) if order.isdecimal() and len(order) < 7 else number
            if text:
                (row.b if side else row.a).append(Segment(text, {}, first * 10**6 + place))
        if row.a or row.b:
            original.rows.append(row)
    if note := "\n".join(notes).strip():
        if len(original.rows) == first:
            contents.leave_out(_KINDS["note"], note)
        for row in original.rows[first : first + 1]:
            for segment in row.a + row.b:
                segment.labels["note"] = note


def _marked_segments(parts: dict[str, Any], contents: Contents) -> Iterator[tuple[Any, Any]]:
    """The segments of an XLIFF 1.2 unit: those that `mrk` elements mark out, or else the whole."""
    divided, target = parts.get("seg-source"), parts.get("target")
    sources, targets = _marks(divided), _marks(target)
    if sources and (targets or target is None or not all_text(target).strip()):
        yield from ((mark, targets.get(id_)) for id_, mark in sources.items())
        yield from ((None, mark) for id_, mark in targets.items() if id_ not in sources)
        for mark in (*sources.values(), *targets.values()):
            mark.clear(keep_tail=True)
        for whole in (divided, target):
            if whole is not None:
                contents.leave_out(translatable("text between segments"), all_text(whole))
    else:
        yield parts.get("source", divided), target


def _marks(element: Any) -> dict[str, Any]:
    """An element's segments by their ids, or none if the ids do not tell them apart."""
    marks = [] if element is None else element.findall(".//{*}mrk[@mtype='seg']")
    by_id = {mark.get("mid"): mark for mark in marks}
    return by_id if len(by_id) == len(marks) else {}

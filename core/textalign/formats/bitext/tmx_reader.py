"""Reading TMX, the format in which translation tools exchange their memories."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from textalign.formats.bitext.segments import all_text, as_utf8, name_of, segment_text
from textalign.formats.reading import Contents, File, Unreadable
from textalign.formats.tables.cells import Record
from textalign.formats.tables.columns import listed
from textalign.formats.tables.pair_records import read_export
from textalign.formats.tables.units import Paired, Segment, aligned_contents
from textalign.formats.xml_events import release, xml_elements
from textalign.model.documents import Draft
from textalign.text.language import UNKNOWN, language_tag, primary
from textalign.wording import tr, translatable

TOOL = "textalign-tui"

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_PROPERTIES = translatable("properties")


@dataclass(slots=True)
class _Entry:
    """A translation unit (`tu`), or one of its variants (`tuv`)."""

    language: str
    text: str
    note: str
    properties: dict[str, str]
    variants: list["_Entry"]


def read_tmx(file: File) -> Contents:
    contents = Contents("TMX")
    header: dict[str, str] = {}
    units: list[_Entry] = []
    for element in xml_elements(as_utf8(file), file.progress, "header", "tu"):
        if name_of(element) == "tu":
            units.append(_entry(element, contents))
            release(element)
        else:
            header = dict(element.attrib)
            contents.leave_out(_PROPERTIES, all_text(element))
    if not units:
        raise Unreadable(tr("XML, but with no translation units of TMX"))
    ours = header.get("creationtool") == TOOL and not file.options.pair_columns
    if ours and all(len(u.variants) == 2 and "id" in u.variants[0].properties for u in units):
        contents.extend(read_export(file, "TMX", map(_exported_record, units)))
    else:
        contents.extend(_two_languages(file, units, _tag(header.get("srclang", ""))))
    return contents


@lru_cache(maxsize=256)
def _tag(written: str) -> str:
    return written.strip().replace("_", "-").lower()


def _entry(element: Any, contents: Contents) -> _Entry:
    text, notes, variants = "", [], []
    properties: dict[str, str] = {}
    for child in element:
        name = name_of(child)
        if name == "tuv":
            variants.append(_entry(child, contents))
        elif name == "seg":
            text += segment_text(child, contents)
        elif name == "note":
            notes.append(all_text(child))
        elif (
            name == "prop" and (kind := child.get("type", "").removeprefix("x-")) not in properties
        ):
            properties[kind] = child.text or ""
        else:
            contents.leave_out(_PROPERTIES, all_text(child))
    language = _tag(element.get(_LANG) or element.get("lang") or "")
    return _Entry(language, text, "\n".join(notes), properties, variants)


def _exported_record(unit: _Entry) -> Record:
    record = unit.properties | {"note": unit.note}
    for side, variant in zip("ab", unit.variants, strict=True):
        fields = variant.properties | {"text": variant.text, "language": variant.language}
        fields.pop("edition", None)
        if variant.note:
            fields["label_note"] = variant.note
        record |= {f"{side}_{name}": value for name, value in fields.items()}
    return record


def _two_languages(file: File, units: Sequence[_Entry], source: str) -> Contents:
    """The pairs of the two languages that the user names, or that are all the file has."""
    tags_of_units = [tuple([variant.language for variant in unit.variants]) for unit in units]
    layouts = list(dict.fromkeys(tags_of_units))
    asked = [_tag(name) for name in file.options.pair_columns or ()]
    names = _names(layouts, asked)
    found = list({name: None for layout in layouts for name in names[layout]})
    found.sort(key=lambda name: (name != source, primary(name) != primary(source)))
    first_of_each = [name for name in found if " " not in name]
    sides = asked or (first_of_each if len(first_of_each) == 2 else found)
    if len(sides) != 2 or sides[0] == sides[1] or not set(sides) <= set(found):
        tags = listed([name for name in found if name]) or tr("none")
        raise Unreadable(
            tr("its languages are {tags}. Choose two", tags=tags), option="pair_columns"
        )
    rows, others = [], []
    properties: list[str] = []
    for unit, layout in zip(units, tags_of_units, strict=True):
        row = Paired([], [])
        for name, variant in zip(names[layout], unit.variants, strict=True):
            properties += variant.properties.values()
            if name in sides and variant.text:
                note = f"{unit.note}\n{variant.note}".strip()
                segment = Segment(variant.text, {"note": note} if note else {})
                (row.a if name == sides[0] else row.b).append(segment)
            else:
                others += [variant.text, variant.note]
        properties += unit.properties.values()
        if row.a or row.b:
            rows.append(row)
        else:
            others.append(unit.note)
    drafts = [
        Draft(
            title=f"{file.title} {side}",
            text="",
            language=language_tag(side.partition(" ")[0]) or UNKNOWN,
        )
        for side in sides
    ]
    contents = aligned_contents("TMX", drafts, rows)
    contents.leave_out(translatable("other languages and variants"), " ".join(others))
    contents.leave_out(_PROPERTIES, " ".join(properties))
    return contents


def _names(
    layouts: Sequence[tuple[str, ...]], asked: Sequence[str]
) -> dict[tuple[str, ...], list[str]]:
    """For each sequence of tags that some unit has, the side to which each variant would belong.

    en-US and en-GB are both `en`, unless a unit has the two or the user names one. Tags that imply
    different scripts, as zh-CN and zh-TW do, are never one. A tag's second variant is `ja 2`.
    """
    families: dict[str, set[str]] = {}
    apart = set()
    for layout in layouts:
        counts = Counter(map(primary, set(layout)))
        apart |= {language for language, count in counts.items() if count > 1}
        for tag in layout:
            families.setdefault(primary(tag), set()).add(tag)
    name_of_tag = {}
    for language, tags in families.items():
        # Two tags that are all the file has are its two sides.
        distinct = len(tags) > 1 and (
            language in apart or len(families) == 1 or len(set(map(_script, tags))) > 1
        )
        wanted = [name for name in asked if primary(name) == language and " " not in name]
        for tag in tags:
            if not wanted:
                name_of_tag[tag] = tag if distinct else language
            elif tag in wanted or (distinct and set(wanted) <= tags):
                name_of_tag[tag] = tag
            else:
                name_of_tag[tag] = next((n for n in wanted if _serves(tag, n, distinct)), tag)
    names: dict[tuple[str, ...], list[str]] = {}
    for layout in layouts:
        seen: Counter[str] = Counter()
        names[layout] = []
        for tag in layout:
            seen[name := name_of_tag[tag]] += 1
            names[layout].append(name if seen[name] == 1 else f"{name} {seen[name]}")
    return names


def _serves(tag: str, asked: str, distinct: bool) -> bool:
    """Whether text with this tag is what the user asked for, though by another tag."""
    if "-" not in asked:
        return not distinct
    if tag.startswith(f"{asked}-") or (asked.startswith(f"{tag}-") and not distinct):
        return True
    # zh-Hant names a script, which zh-TW implies.
    return _script(tag) == _script(asked) and _script(asked) in (asked + "-" + tag).split("-")


def _script(tag: str) -> str:
    import langcodes

    return (langcodes.get(tag).maximize().script or "").lower() if language_tag(tag) else ""

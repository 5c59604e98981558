"""TMX 1.4b, the format in which translation tools exchange their memories."""

import json
import re
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from typing import Any, BinaryIO, NamedTuple
from xml.sax.saxutils import escape, quoteattr

from textalign.errors import TextAlignError
from textalign.formats.bitext.pairs import Pair, Side, fields_of, judgement_of
from textalign.formats.reading import Contents, File, Unreadable
from textalign.formats.tables.records import read_pairs
from textalign.formats.xml_events import release, xml_events
from textalign.text.language import language_tag, primary

_TOOL = "textalign-tui"
_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_STAND_IN = re.compile("x-U(00[01][0-9A-F]|FFF[EF])")
# These hold the source file's own markup, not text.
_CODES = ("bpt", "ept", "it", "ph", "ut")


class _Variant(NamedTuple):
    language: str
    text: str
    properties: dict[str, str]


def read_tmx(file: File) -> Contents:
    header: dict[str, str] = {}
    units: list[tuple[dict[str, str], list[_Variant]]] = []
    for event, tag, element in xml_events(file.data, file.progress):
        if event == "start" and element.getparent() is None and tag != "tmx":
            raise Unreadable("XML, but not TMX")
        if event == "end" and tag == "header":
            header = dict(element.attrib)
        elif event == "end" and tag == "tu":
            units.append((_properties(element), list(map(_variant, element.iterfind("{*}tuv")))))
            release(element)
    ours = header.get("creationtool") == _TOOL and not file.options.pair_columns
    if ours and all(len(tuvs) == 2 and "id" in tuvs[0].properties for _, tuvs in units):
        return read_pairs(file, "TMX", ("a_text", "b_text"), map(_our_record, units))
    sides, records = _by_language([variants for _, variants in units], header, file)
    return read_pairs(file, "TMX", sides, records)


def _properties(element: Any) -> dict[str, str]:
    found = element.iterfind("{*}prop")
    return {prop.get("type", "").removeprefix("x-"): prop.text or "" for prop in found}


def _variant(tuv: Any) -> _Variant:
    tag = tuv.get(_LANG) or tuv.get("lang") or ""
    text = "".join(piece for seg in tuv.iterfind("{*}seg") for piece in _pieces(seg))
    return _Variant(tag.replace("_", "-").lower(), text, _properties(tuv))


def _pieces(element: Any) -> Iterator[str]:
    if not isinstance(element.tag, str):
        raise Unreadable(f"uses the XML entity {element.text}, which is never expanded")
    if stand_in := _STAND_IN.fullmatch(element.get("type", "")):
        yield chr(int(stand_in[1], 16))
    elif element.tag.rpartition("}")[2] not in _CODES:
        yield element.text or ""
        for child in element:
            yield from _pieces(child)
            yield child.tail or ""


def _our_record(unit: tuple[dict[str, str], list[_Variant]]) -> dict[str, str]:
    record, variants = unit
    for side, variant in zip("ab", variants, strict=True):
        fields = variant.properties | {"text": variant.text, "language": variant.language}
        record |= {f"{side}_{name}": value for name, value in fields.items()}
    return record


def _by_language(
    units: list[list[_Variant]], header: dict[str, str], file: File
) -> tuple[tuple[str, str], list[dict[str, str]]]:
    """The two languages, source first, and each unit's texts by language."""
    tags = {variant.language for variants in units for variant in variants}
    asked = [tag.replace("_", "-").lower() for tag in file.options.pair_columns or ()]
    # en-US and en-GB are one side, unless they are the two sides.
    exact = len(set(map(primary, asked or tags))) == 1
    name_of = str.lower if exact else primary
    records: list[dict[str, str]] = []
    for variants in units:
        record: dict[str, str] = {}
        for variant in variants:
            name = name_of(variant.language)
            # Two editions in one language are told apart by their order.
            name += " 2" if name in record else ""
            if name in record:
                raise Unreadable(f"unit {len(records) + 1} has three texts in {variant.language}")
            record[name] = variant.text
        records.append(record)
    source = name_of(header.get("srclang", "").replace("_", "-"))
    found = sorted({name: None for record in records for name in record}, key=source.__ne__)
    sides = list(map(name_of, asked)) or found
    if len(sides) != 2 or sides[0] == sides[1] or not set(sides) <= set(found):
        languages = ", ".join(found) or "none"
        raise Unreadable(f"its languages are {languages}. Choose two with --pair-columns")
    return (sides[0], sides[1]), [{side: r.get(side, "") for side in sides} for r in records]


def write_tmx(pairs: Sequence[Pair], file: BinaryIO, languages: tuple[str, str] | None) -> None:
    """Write two-sided pairs, tagged with their documents' languages unless others are given."""
    used = {(pair.a.document.language, pair.b.document.language) for pair in pairs}
    tags = {both: tuple(map(_checked_tag, languages or both)) for both in used}
    sources = {source for source, _ in tags.values()}
    header = {
        "creationtool": _TOOL,
        "creationtoolversion": version(_TOOL),
        "segtype": "sentence",
        "o-tmf": _TOOL,
        "adminlang": "en",
        "srclang": sources.pop() if len(sources) == 1 else "*all*",
        "datatype": "plaintext",
    }
    attributes = " ".join(f'{name}="{value}"' for name, value in header.items())
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n')
    file.write(f"<header {attributes}/>\n<body>\n".encode())
    for pair in pairs:
        a_tag, b_tag = tags[pair.a.document.language, pair.b.document.language]
        fields = judgement_of(pair)
        note = f"<note>{_escaped(pair.note)}</note>" if fields.pop("note") else ""
        unit = f'<tu srclang="{a_tag}">{note}{_props(fields)}\n'
        file.write(f"{unit}{_tuv(pair.a, a_tag)}{_tuv(pair.b, b_tag)}</tu>\n".encode())
    file.write(b"</body>\n</tmx>\n")


def _checked_tag(name: str) -> str:
    if tag := language_tag(name):
        return tag
    raise TextAlignError(f"{name} is not a language tag such as ja, en-GB or ja-x-mori.")


def _tuv(side: Side, tag: str) -> str:
    fields = {"edition": side.document.label} | fields_of(side)
    del fields["language"]
    # XML cannot hold a control character. Other tools see a space, and we read the character back.
    text = _NOT_XML.sub(
        lambda found: f'<hi type="x-U{ord(found[0]):04X}"> </hi>',
        escape(side.text, {"\r": "&#13;"}),
    )
    return f'  <tuv xml:lang="{tag}">{_props(fields)}<seg>{text}</seg></tuv>\n'


def _props(fields: dict[str, Any]) -> str:
    return "".join(
        f"<prop type={quoteattr(_NOT_XML.sub(' ', f'x-{name}'))}>{_escaped(value)}</prop>"
        for name, value in fields.items()
        if value is not None
    )


def _escaped(value: Any) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return escape(_NOT_XML.sub(" ", text))

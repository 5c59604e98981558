"""Writing TMX 1.4b, the format in which translation tools exchange their memories."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from importlib.metadata import version
from typing import Any, BinaryIO
from xml.sax.saxutils import escape, quoteattr

from textalign.errors import TextAlignError
from textalign.formats.bitext.pairs import Pair, Side, fields_of, judgement_of
from textalign.formats.bitext.segments import CONTROL, one_line
from textalign.formats.bitext.tmx_reader import TOOL
from textalign.formats.bitext.versions import VersionRow
from textalign.formats.tables.export_fields import METADATA
from textalign.text.language import language_tag
from textalign.wording import tr

_JSON = json.JSONEncoder(ensure_ascii=False)
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_tmx(pairs: Sequence[Pair], file: BinaryIO, languages: tuple[str, str] | None) -> None:
    """Write two-sided pairs, tagged with their documents' languages unless others are given."""
    used = {(pair.a.document.language, pair.b.document.language) for pair in pairs}
    tags = {both: tuple(map(_checked_tag, languages or both)) for both in used}
    sources = {source for source, _ in tags.values()}

    def unit(pair: Pair) -> str:
        a_tag, b_tag = tags[pair.a.document.language, pair.b.document.language]
        return f'<tu srclang="{a_tag}">{_judged(pair)}\n{_tuv(pair.a, a_tag)}{_tuv(pair.b, b_tag)}'

    _write(sources, map(unit, pairs), file)


def write_multilingual_tmx(rows: Sequence[VersionRow], file: BinaryIO) -> None:
    """A unit for each row, with the versions that render exactly its part of the pivot.

    The pairs of any other version are units of their own, so that every unit is a translation.
    """
    used = {row.pivot.document.language for row in rows}
    used |= {cell.document.language for row in rows for cell in row.present}
    tags = {language: _checked_tag(language) for language in used}
    sources = {tags[row.pivot.document.language] for row in rows}

    def variant(side: Side, pair: Pair) -> str:
        return _tuv(side, tags[side.document.language], _judged(pair))

    def unit(pivot: Side, variants: Iterable[str]) -> str:
        source = tags[pivot.document.language]
        return f'<tu srclang="{source}">\n{_tuv(pivot, source)}{"".join(variants)}'

    def units() -> Iterator[str]:
        for row in rows:
            whole, apart = [], []
            for cell in row.present:
                if cell.summary and len(cell.pieces) == 1 and not cell.partial:
                    whole.append(variant(cell.pieces[0], cell.summary))
                else:
                    apart += [unit(pair.a, [variant(pair.b, pair)]) for pair in cell.pairs]
            yield from [unit(row.pivot, whole), *apart] if whole else apart

    _write(sources, units(), file)


def _write(sources: set[str], units: Iterable[str], file: BinaryIO) -> None:
    """`units` lack their closing tags."""
    header = {
        "creationtool": TOOL,
        "creationtoolversion": version(TOOL),
        "segtype": "sentence",
        "o-tmf": TOOL,
        "adminlang": "en",
        "srclang": min(sources) if len(sources) == 1 else "*all*",
        "datatype": "plaintext",
    }
    attributes = " ".join(f'{name}="{value}"' for name, value in header.items())
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n')
    file.write(f"<header {attributes}/>\n<body>\n".encode())
    for unit in units:
        file.write(f"{unit}</tu>\n".encode())
    file.write(b"</body>\n</tmx>\n")


def _judged(pair: Pair) -> str:
    fields = judgement_of(pair)
    note = f"<note>{_escaped(pair.note)}</note>" if fields.pop("note") else ""
    return note + _props(fields)


def _checked_tag(name: str) -> str:
    if tag := language_tag(name):
        return tag
    raise TextAlignError(
        tr("{name} is not a language tag such as ja, en-GB or ja-x-mori.", name=name),
        option="languages",
    )


def _tuv(side: Side, tag: str, judged: str = "") -> str:
    fields = fields_of(side)
    del fields["language"]
    fields[f"{METADATA}edition"] = fields.pop("edition", None)
    fields = {"edition": side.document.label} | fields | {"sentences": [*side.sentences] or None}
    # XML cannot hold a control character. Other tools see a space, and we read the character back.
    text = _NOT_XML.sub(
        lambda found: f'<hi type="{CONTROL.format(ord(found[0]))}"> </hi>',
        escape(one_line(side.text)),
    )
    return f'  <tuv xml:lang="{tag}">{judged}{_props(fields)}<seg>{text}</seg></tuv>\n'


def _props(fields: dict[str, Any]) -> str:
    return "".join(
        f"{_opening(name)}{_escaped(value) if isinstance(value, str) else _written(value)}</prop>"
        for name, value in fields.items()
        if value is not None
    )


@lru_cache(maxsize=1024)
def _opening(name: str) -> str:
    return f"<prop type={quoteattr(_NOT_XML.sub(' ', f'x-{name}'))}>"


def _written(value: Any) -> str:
    return str(value) if type(value) is int else _escaped(_JSON.encode(value))


@lru_cache(maxsize=1024)
def _escaped(text: str) -> str:
    return escape(_NOT_XML.sub(" ", text))

"""Choosing the reader for a file, and what is done to every draft that a reader gives."""

import json
import re
from dataclasses import replace
from pathlib import PurePath

from textalign.formats.archive import open_archive
from textalign.formats.bitext import endings as bitext
from textalign.formats.bitext.beads import is_beads
from textalign.formats.books import endings as books
from textalign.formats.prose.aozora_bunko import is_aozora, read_aozora
from textalign.formats.prose.plain import read_plain
from textalign.formats.reading import Contents, File, Reader, Unreadable, decode
from textalign.formats.tables import endings as tables
from textalign.formats.tables.columns import listed
from textalign.formats.tables.delimited import read_delimited
from textalign.formats.tables.table import header_evidence
from textalign.formats.timed import endings as timed
from textalign.model.documents import Draft
from textalign.text.language import UNKNOWN, detect_language

BEADS = "beads"
"""The format of a beads file, whose one draft is the file's text until its two texts are known."""

_ARCHIVES = (".zip", ".xlsx", ".docx", ".epub")
_OTHER_PROGRAMS = (".pdf", ".rtf", ".doc", ".xls", ".odt", ".ods", ".xml")
_UTF8_NAME = 0x800
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def read_file(file: File) -> Contents:
    """What a file holds. One with an unknown ending is taken for text."""
    ending = PurePath(file.name).suffix.lower()
    if ending in _OTHER_PROGRAMS and ending not in _READERS:
        raise Unreadable(f"{ending} files cannot be read. Save it as text, DOCX, xlsx or TMX")
    if not file.data.strip():
        raise Unreadable("an empty file")
    contents = _READERS.get(ending, _read_text)(file)
    if not any(draft.text.strip() for draft in contents.drafts):
        raise Unreadable("; ".join(["it holds no text", *contents.notes]))
    if ending != ".zip":
        contents.drafts = [_finished(draft, file) for draft in contents.drafts if draft.text]
    return contents


def _finished(draft: Draft, file: File) -> Draft:
    file.progress.check()
    labels = [unit.labels for unit in draft.units]
    around = json.dumps([draft.title, draft.metadata, labels], ensure_ascii=False)
    if broken := _NOT_TEXT.search(draft.text) or _NOT_TEXT.search(around):
        raise Unreadable(f"{draft.title!r} holds U+{ord(broken[0]):04X}, which is not a character")
    language = file.options.language or draft.language
    return replace(
        draft,
        language=detect_language(draft.text) if language == UNKNOWN else language,
        split=file.options.split or draft.split,
    )


def _read_text(file: File) -> Contents:
    text, options = file.text(), file.options
    first_line = text.lstrip()[:2000].partition("\n")[0]
    # Excel's "Unicode Text" is a table with the ending .txt.
    if "\t" in first_line and (
        options.text_column
        or options.pair_columns
        or header_evidence(first_line.split("\t"), options) > (not options.as_document)
    ):
        return read_delimited(file, text)
    if is_beads(first_line):
        return Contents(BEADS, [Draft(title=file.title, text=text, language="zxx")])
    return read_aozora(file, text) if is_aozora(text) else read_plain(file, text)


def _read_zip(file: File) -> Contents:
    """The files inside, as if it were a folder. Archives inside it are left out."""
    contents = Contents("zip")
    encodings: dict[str | None, None] = {}
    with open_archive(file.data, "a zip file") as archive:
        stored_as = {
            # Without the flag, a name is in whatever encoding the system had.
            name
            if (name := member.filename).isascii() or member.flag_bits & _UTF8_NAME
            else decode(name.encode("cp437"))[0]: member.filename
            for member in archive.infolist()
            if not member.is_dir()
        }
        names, contents.notes = readable_among(list(stored_as), ENDINGS - set(_ARCHIVES))
        for name in names:
            inner = replace(file, name=name, data=archive.read(stored_as[name]))
            try:
                found = read_file(inner)
                if found.format == BEADS:
                    raise Unreadable("beads are not read from a zip. Unpack it first")
            except Unreadable as error:
                raise Unreadable(f"{name}: {error}") from error
            contents.extend(found)
            encodings[inner.encoding] = None
    file.encoding = ", ".join(filter(None, encodings)) or None
    return contents


def readable_among(names: list[str], endings: frozenset[str]) -> tuple[list[str], list[str]]:
    """The files of a folder to read, with 2 before 10, and a note of any that are left out."""
    readable: list[str] = []
    others: list[str] = []
    for name in sorted(names, key=_natural):
        path = PurePath(name)
        # Hidden files, Office's lock files, and what macOS adds to a zip.
        if not any(part.startswith((".", "~$", "__MACOSX")) for part in path.parts):
            (readable if path.suffix.lower() in endings else others).append(name)
    return readable, [f"left out files of other kinds: {listed(others)}"] if others else []


def _natural(name: str) -> list[str]:
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+|/)", name)]


_READERS: dict[str, Reader] = {
    **dict.fromkeys([".txt", ".text", ".beads"], _read_text),
    **books.READERS,
    **tables.READERS,
    **timed.READERS,
    **bitext.READERS,
    ".zip": _read_zip,
}
ENDINGS = frozenset(_READERS)
"""The endings of the files that are read from a folder, and that a file picker shows."""

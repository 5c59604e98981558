"""Choosing the reader for a file, and what is done to every draft that a reader gives."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath
from zipfile import ZipInfo

from textalign.formats.archive import open_archive
from textalign.formats.bitext import endings as bitext
from textalign.formats.bitext.beads import is_beads
from textalign.formats.books import endings as books
from textalign.formats.markdown import read_markdown
from textalign.formats.prose.aozora_bunko import is_aozora, read_aozora
from textalign.formats.prose.gutenberg import is_gutenberg, read_gutenberg
from textalign.formats.prose.plain import read_plain
from textalign.formats.reading import Contents, File, Reader, Refusal, Unreadable, decode
from textalign.formats.tables import endings as tables
from textalign.formats.tables.columns import listed
from textalign.formats.tables.delimited import read_delimited
from textalign.formats.tables.table import header_evidence
from textalign.formats.timed import endings as timed
from textalign.model.documents import Draft
from textalign.model.notation import Notation
from textalign.text.language import UNKNOWN, detect_language
from textalign.wording import tr, trc, trn

BEADS = "beads"
"""The format of a beads file, whose one draft is the file's text until its two texts are known."""

_MARKDOWN = (".md", ".markdown")
_ARCHIVES = (".zip", ".xlsx", ".xlsm", ".xlsb", ".ods", ".docx", ".epub")
_OTHER_PROGRAMS = (".pdf", ".rtf", ".doc", ".xls", ".odt", ".ods", ".xml")
_TRAILING_SPACES = re.compile(r"(?<![ \t])[ \t]++$", re.M)
_to_json = json.JSONEncoder(ensure_ascii=False).encode
_UTF8_NAME = 0x800
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def read_file(file: File) -> Contents:
    """What a file holds. One with an unknown ending is taken for text."""
    ending = PurePath(file.name).suffix.lower()
    if ending in _OTHER_PROGRAMS and ending not in _READERS:
        raise Unreadable(
            tr("{ending} files cannot be read. Save it as text, DOCX, xlsx or TMX", ending=ending)
        )
    if not file.data.strip():
        raise Unreadable(tr("an empty file"))
    contents = _READERS.get(ending, _read_text)(file)
    if not contents.refusals and not any(draft.text.strip() for draft in contents.drafts):
        raise Unreadable(
            trc("between clauses", "; ").join([tr("it holds no text"), *contents.notes])
        )
    if ending != ".zip":
        contents.drafts = [_finished(draft, file) for draft in contents.drafts if draft.text]
    return contents


def _finished(draft: Draft, file: File) -> Draft:
    file.progress.check()
    labels = [unit.labels for unit in draft.units]
    around = _to_json([draft.title, draft.metadata, labels])
    if broken := _NOT_TEXT.search(draft.text) or _NOT_TEXT.search(around):
        raise Unreadable(
            tr(
                "{title!r} holds U+{code:04X}, which is not a character",
                title=draft.title,
                code=ord(broken[0]),
            )
        )
    language = file.options.language or draft.language
    return replace(
        draft,
        language=detect_language(draft.text) if language == UNKNOWN else language,
        split=file.options.split or draft.split,
    )


def _read_text(file: File) -> Contents:
    """Text in the notation that the user names, or else in one for which there is evidence."""
    text, options = file.text(), file.options
    first_line = text.lstrip()[:2000].partition("\n")[0]
    has_markdown_ending = PurePath(file.name).suffix.lower() in _MARKDOWN
    if options.notation == "markdown" or (has_markdown_ending and not options.notation):
        return read_markdown(file, text)
    prose = _TRAILING_SPACES.sub("", text) if " \n" in text or "\t\n" in text else text
    if options.notation:
        return _NOTATIONS[options.notation](file, prose)
    # Excel's "Unicode Text" is a table with the ending .txt.
    if "\t" in first_line and (
        options.text_column
        or options.pair_columns
        or header_evidence(first_line.split("\t"), options) > (not options.as_document)
    ):
        return read_delimited(file, text)
    if is_beads(first_line):
        return Contents(BEADS, [Draft(title=file.title, text=text, language="zxx")])
    if is_aozora(prose):
        return read_aozora(file, prose)
    return read_gutenberg(file, prose) if is_gutenberg(prose) else read_plain(file, prose)


def _read_zip(file: File) -> Contents:
    """The files inside, as if it were a folder. Archives inside it are left out."""
    contents = Contents("zip")
    encodings: dict[str | None, None] = {}
    with open_archive(file.data, tr("a zip file")) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        named = sorted(zip(_names_of(members), members, strict=True), key=lambda m: natural(m[0]))
        others: list[tuple[str, int]] = []
        for name, member in named:
            if is_hidden(name):
                continue
            if not is_readable(name) or PurePath(name).suffix.lower() in _ARCHIVES:
                others.append((name, member.file_size))
                continue
            inner = replace(file, name=name, data=archive.read(member), encoding=None)
            try:
                found = read_file(inner)
                if found.format == BEADS:
                    raise Unreadable(tr("beads are not read from a zip. Unpack it first"))
            except Unreadable as error:
                contents.refusals.append(Refusal(name, str(error), error.option))
            else:
                contents.extend(found)
                encodings[inner.encoding] = None
    contents.notes += note_of_others(others)
    file.encoding = ", ".join(filter(None, encodings)) or None
    return contents


def _names_of(members: list[ZipInfo]) -> list[str]:
    """Without its flag for UTF-8, a name is in whatever encoding the packer's system had."""
    stored = {
        member: member.filename.encode("cp437", "replace")
        for member in members
        if not member.filename.isascii() and not member.flag_bits & _UTF8_NAME
    }
    try:
        # Together, since one name is too short to tell its encoding by.
        _, encoding = decode(b"\n".join(stored.values()) or b" ")
    except Unreadable:
        encoding = "cp932"
    return [stored[m].decode(encoding, "replace") if m in stored else m.filename for m in members]


def is_hidden(name: str) -> bool:
    """Hidden files, Office's lock files, and what macOS adds to a zip."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in PurePath(name).parts)


def is_readable(name: str) -> bool:
    return PurePath(name).suffix.lower() in ENDINGS


def note_of_others(files: list[tuple[str, int]]) -> list[str]:
    """What to say about files, given with their sizes, that no reader takes."""
    if not files:
        return []
    note = trn(
        "left out {n:,} file of another kind ({size:,} bytes): {names}",
        "left out {n:,} files of other kinds ({size:,} bytes): {names}",
        len(files),
        size=sum(size for _, size in files),
        names=listed([PurePath(name).name for name, _ in files]),
    )
    return [note]


def natural(name: str) -> list[str]:
    """A key that sorts 2 before 10."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+|/)", name)]


_NOTATIONS: dict[Notation, Callable[[File, str], Contents]] = {
    "none": read_plain,
    "aozora": read_aozora,
    "gutenberg": read_gutenberg,
}
_READERS: dict[str, Reader] = {
    **dict.fromkeys([".txt", ".text", ".beads", *_MARKDOWN], _read_text),
    **books.READERS,
    **tables.READERS,
    **timed.READERS,
    **bitext.READERS,
    ".zip": _read_zip,
}
ENDINGS = frozenset(_READERS)
"""The endings of the files that are read from a folder, and that a file picker shows."""

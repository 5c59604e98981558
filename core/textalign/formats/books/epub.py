"""EPUB books: the chapters in the order of the spine."""

import posixpath
from collections import defaultdict
from contextlib import suppress
from functools import partial
from unicodedata import normalize
from urllib.parse import unquote
from zipfile import ZipFile

from textalign.formats import omissions
from textalign.formats.archive import open_archive
from textalign.formats.books.html_text import Place, read_page
from textalign.formats.books.paragraphs import Paragraph, assembled, unmarked
from textalign.formats.reading import (
    Contents,
    File,
    Unreadable,
    declared_encoding,
    decode,
    unix_lines,
)
from textalign.formats.xml_events import release, xml_events
from textalign.model.documents import Draft
from textalign.wording import tr

_ROLE = "{http://www.idpf.org/2007/opf}role"
_CREDITS = {"aut": "author", "trl": "translator", "ill": "illustrator", "edt": "editor"}
_FIELDS = {"rights": "licence", "publisher": "publisher", "date": "date", "subject": "subject"}

Package = defaultdict[str, list[tuple[dict[str, str], str]]]
"""The attributes and text of an XML file's elements, by tag."""


def read_epub(file: File) -> Contents:
    contents = Contents("EPUB")
    with open_archive(file.data, tr("an EPUB file")) as archive:
        book = _Book(archive, file)
        paragraphs = book.paragraphs(contents)
    package = book.package
    titles = [text for _, text in package["title"] if text] or [file.title]
    for _, description in package["description"]:
        contents.leave_out(omissions.DESCRIPTIONS, description)
    built, metadata = assembled(paragraphs), _metadata(package, titles[1:])
    contents.drafts.append(
        Draft(title=titles[0], text=built.text, metadata=metadata, structure=built.structure)
    )
    return contents


class _Book:
    def __init__(self, archive: ZipFile, file: File) -> None:
        self._archive, self._file = archive, file
        self._members = {_path("", _as_utf8(name)): name for name in archive.namelist()}
        self._style_sheets: dict[str, str] = {}
        roots = self._elements("META-INF/container.xml")["rootfile"]
        if not roots:
            raise Unreadable(tr("damaged: it names no main document"))
        self._location = _path("", roots[0][0]["full-path"])
        self.package = self._elements(self._location)

    def paragraphs(self, contents: Contents) -> list[Paragraph]:
        """The text of the spine. The book's other pages are read only to be counted."""
        items = {item["id"]: item for item, _ in self.package["item"]}
        pages = {
            id: self._address(item)
            for id, item in items.items()
            if any(kind in item.get("media-type", "html") for kind in ("html", "svg", "xml+oeb"))
        }
        in_order = [ref["idref"] for ref, _ in self.package["itemref"] if ref.get("linear") != "no"]
        chapters = dict.fromkeys(pages[id] for id in in_order if id in pages or id not in items)
        with_contents = {
            self._address(entry)
            for entry, _ in self.package["reference"] + self.package["item"]
            if entry.get("type") == "toc" or "nav" in entry.get("properties", "").split()
        }
        locked = self._locked()
        if not locked.isdisjoint(chapters):
            raise Unreadable(tr("protected by DRM"))
        others = [path for path in pages.values() if path in self._members and path not in locked]
        notes: set[str] = set()
        paragraphs: list[Paragraph] = []
        for path in dict.fromkeys([*chapters, *others]):
            style_sheet = partial(self._style_sheet, path)
            place = Place(posixpath.basename(path), style_sheet, notes, path in with_contents)
            page = read_page(self._text(path), place, contents, self._file.progress)
            contents.leave_out(omissions.PAGE_TITLES, page.title)
            if path in chapters:
                paragraphs += page.paragraphs
            else:
                for paragraph in page.paragraphs:
                    contents.leave_out(omissions.OUTSIDE_SPINE, unmarked(paragraph.text))
        return paragraphs

    def _address(self, entry: dict[str, str]) -> str:
        return _path(self._location, unquote(entry.get("href", "").partition("#")[0]))

    def _locked(self) -> set[str]:
        """The encrypted files. Fonts often are, in books that anyone may read."""
        if "META-INF/encryption.xml" not in self._members:
            return set()
        references = self._elements("META-INF/encryption.xml")["CipherReference"]
        return {_path("", unquote(reference["URI"])) for reference, _ in references}

    def _read(self, path: str) -> bytes:
        if path not in self._members:
            raise Unreadable(tr("damaged: {name} is missing from it", name=path))
        return self._archive.read(self._members[path])

    def _text(self, path: str) -> str:
        data = self._read(path)
        text, _ = decode(data, self._file.options.encoding, declared_encoding(data) or "utf-8")
        return unix_lines(text.lstrip("\ufeff"))

    def _style_sheet(self, page: str, href: str) -> str:
        path = _path(page, unquote(href))
        if path in self._members and path not in self._style_sheets:
            self._style_sheets[path] = self._read(path).decode(errors="replace")
        return self._style_sheets.get(path, "")

    def _elements(self, path: str) -> Package:
        found: Package = defaultdict(list)
        for event, tag, element in xml_events(self._read(path), self._file.progress):
            if event == "end":
                found[tag].append((dict(element.attrib), (element.text or "").strip()))
                release(element)
        return found


def _path(beside: str, href: str) -> str:
    joined = posixpath.normpath(posixpath.join(posixpath.dirname(beside), href))
    return normalize("NFC", joined.lstrip("/"))


def _as_utf8(name: str) -> str:
    """An EPUB's names are UTF-8 even where the zip does not say so, and zipfile takes CP437."""
    with suppress(UnicodeError):
        return name.encode("cp437").decode()
    return name


def _metadata(package: Package, subtitles: list[str]) -> dict[str, str]:
    roles = defaultdict(list)
    for meta, text in package["meta"]:
        if meta.get("property") == "role":
            roles[meta.get("refines")].append(text)
    found = {name: [text for _, text in package[tag]] for tag, name in _FIELDS.items()}
    found["subtitle"] = subtitles
    for tag, usual in (("creator", "aut"), ("contributor", "ctb")):
        for person, name in package[tag]:
            stated = [person.get(_ROLE) or person.get("role"), *roles[f"#{person.get('id')}"]]
            for role in list(filter(None, stated)) or [usual]:
                found.setdefault(_CREDITS.get(role.lower(), "contributor"), []).append(name)
    kept = {name: ", ".join(filter(None, dict.fromkeys(values))) for name, values in found.items()}
    return {name: value for name, value in kept.items() if value}

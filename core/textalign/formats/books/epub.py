"""EPUB books: the chapters in the order of the spine."""

import posixpath
from typing import Any
from urllib.parse import unquote

from textalign.formats.archive import open_archive
from textalign.formats.books.html_text import page_of
from textalign.formats.reading import Contents, File, Unreadable, decode, unix_lines
from textalign.formats.xml_events import release, xml_events
from textalign.model.documents import Draft

_ROLE = "{http://www.idpf.org/2007/opf}role"

Package = dict[str, list[tuple[dict[str, str], str]]]
"""The attributes and text of an XML file's elements, by tag."""


def read_epub(file: File) -> Contents:
    with open_archive(file.data, "an EPUB file") as archive:
        container = _elements(archive.read("META-INF/container.xml"), file)
        location = container["rootfile"][0][0]["full-path"]
        package = _elements(archive.read(location), file)
        chapters = [
            posixpath.normpath(posixpath.join(posixpath.dirname(location), unquote(href)))
            for href in _spine(package)
        ]
        if "META-INF/encryption.xml" in archive.namelist():
            locked = _elements(archive.read("META-INF/encryption.xml"), file)
            # Fonts alone are often obfuscated, in books that anyone may read.
            if {unquote(a["URI"]) for a, _ in locked.get("CipherReference", [])} & set(chapters):
                raise Unreadable("protected by DRM")
        texts = []
        for chapter in dict.fromkeys(chapters):
            data = archive.read(chapter)
            # The standard allows only these two encodings.
            utf = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
            html, _ = decode(data, file.options.encoding or utf)
            texts.append(page_of(unix_lines(html), file.progress).text)
    title = next((text for _, text in package.get("title", []) if text), file.title)
    text = "\n\n".join(filter(None, texts))
    return Contents("EPUB", [Draft(title=title, text=text, metadata=_metadata(package))])


def _elements(xml: bytes, file: File) -> Package:
    found: Package = {}
    for event, tag, element in xml_events(xml, file.progress):
        if event == "end":
            found.setdefault(tag, []).append((dict(element.attrib), (element.text or "").strip()))
            release(element)
    return found


def _spine(package: Package) -> list[str]:
    """The files to read, without tables of contents and what stands outside the reading order."""
    items = {item["id"]: item for item, _ in package["item"]}
    contents = {
        entry.get("href") for entry, _ in package.get("reference", []) if entry.get("type") == "toc"
    }
    in_order = (items[ref["idref"]] for ref, _ in package["itemref"] if ref.get("linear") != "no")
    return [
        item["href"]
        for item in in_order
        if "html" in item.get("media-type", "html")
        and "nav" not in item.get("properties", "").split()
        and item["href"] not in contents
    ]


def _metadata(package: Package) -> dict[str, Any]:
    roles = {
        meta.get("refines"): text
        for meta, text in package.get("meta", [])
        if meta.get("property") == "role"
    }
    found: dict[str, list[str]] = {"licence": [text for _, text in package.get("rights", [])]}
    for tag, usual in (("creator", "aut"), ("contributor", "")):
        for person, name in package.get(tag, []):
            role = person.get(_ROLE) or roles.get(f"#{person.get('id')}") or usual
            if credit := {"aut": "author", "trl": "translator"}.get(role):
                found.setdefault(credit, []).append(name)
    return {name: ", ".join(values) for name, values in found.items() if any(values)}

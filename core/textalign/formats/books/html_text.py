"""The text of an HTML page as one reads it: no ruby, navigation or footnotes."""

import re
from typing import NamedTuple

from textalign.formats.prose.plain import joint
from textalign.formats.reading import Contents, File, Unreadable
from textalign.model.documents import Draft
from textalign.progress import Progress

MAX_NESTING = 2000


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SKIPPED_TAGS = _words("script style template noscript nav rt rp rtc svg select button iframe")
_SKIPPED_ROLES = _words(
    "navigation toc landmarks noteref backlink pagebreak"
    " footnote footnotes endnote endnotes rearnote rearnotes"
)
_SKIPPED_CLASSES = _words(
    "nav navbar navigation toc noteref footnote footnotes footnote-ref fnanchor pagenum"
    " mw-editsection aozora-kaeriten"
)
_PARAGRAPHS = _words("p h1 h2 h3 h4 h5 h6 blockquote pre hr section article table ul ol dl")
_LINES = _words("div li tr dt dd figure figcaption caption header footer aside address main center")
_NOTE_MARKER = re.compile(r"[\[(（［〔]?\s*(?:[*＊※†‡]+|注|訳注|note)?\s*\d{0,4}[\])）］〕]?")
_NOTE_ANCHOR = re.compile("fn|ftn|note", re.I)
_SPACE = re.compile(r"[ \t\n\r\f]+")
_CHUNK = 65_536


class Page(NamedTuple):
    title: str
    text: str
    author: str


def read_html(file: File) -> Contents:
    title, text, author = page_of(file.text(), file.progress)
    metadata = {"author": author} if author else {}
    return Contents("HTML", [Draft(title=title or file.title, text=text, metadata=metadata)])


def page_of(html: str, progress: Progress) -> Page:
    from lxml import etree

    reader = _Reader()
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True, no_network=True)
    data = html.encode(errors="replace")
    for start in range(0, len(data), _CHUNK):
        progress.check()
        parser.feed(data[start : start + _CHUNK])
    if data:
        parser.close()
    return reader.page()


class _Open(NamedTuple):
    """An element that has begun. The flags hold for everything inside it."""

    first_part: int = 0
    skipped: bool = False
    preformatted: bool = False
    main: bool = False
    anchor: str = ""
    """For a link within a page or book, the name of the place that it leads to."""


class _Break(NamedTuple):
    lines: int
    forced: bool = False
    """A `br` adds a line; the edge of a block only makes sure of one."""


class _Reader:
    """Takes lxml's events, so that no tree is built."""

    def __init__(self) -> None:
        self.open = [_Open()]
        self.parts: list[tuple[str | _Break, bool]] = []
        """Each with whether it is in the page's main part."""
        self.title = self.author = ""
        self.raised_at = -1

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.open) > MAX_NESTING:
            raise Unreadable(f"nested deeper than the limit of {MAX_NESTING:,} levels")
        outer = self.open[-1]
        classes = attributes.get("class", "").lower().split()
        roles = f"{attributes.get('role', '')} {attributes.get('epub:type', '')}"
        skipped = (
            outer.skipped
            or tag in _SKIPPED_TAGS
            or "hidden" in attributes
            or not _SKIPPED_ROLES.isdisjoint(roles.replace("doc-", "").split())
            or (tag not in ("html", "body") and not _SKIPPED_CLASSES.isdisjoint(classes))
            # Aozora Bunko's pages keep the typist's notes in the text.
            or (tag == "span" and "notes" in classes)
        )
        self.open.append(
            _Open(
                len(self.parts),
                skipped,
                outer.preformatted or tag == "pre",
                outer.main or tag == "main" or "main_text" in classes,
                attributes.get("href", "").partition("#")[2] if tag == "a" else "",
            )
        )
        if tag == "meta" and attributes.get("name", "").lower() in ("author", "dc.creator"):
            self.author = attributes.get("content", "").strip()
        elif tag == "sup":
            self.raised_at = len(self.parts)
        elif tag == "br":
            self._add(_Break(1, forced=True))
        elif tag == "img" and "gaiji" in classes:
            self._add("〓")
        self._edge(tag)

    def end(self, tag: str) -> None:
        self._edge(tag)
        element = self.open.pop()
        first = element.first_part
        if tag == "title":
            self.title = self.title or _SPACE.sub(" ", self._text_from(first)).strip()
            del self.parts[first:]
        elif element.anchor and len(self.parts) - first < 8 and self._is_note_marker(element):
            del self.parts[first:]

    def _text_from(self, first: int) -> str:
        return "".join(part for part, _ in self.parts[first:] if isinstance(part, str))

    def _is_note_marker(self, link: _Open) -> bool:
        text = self._text_from(link.first_part).strip()
        if text.isdecimal():
            # A bare number may as well be part of the sentence: "see chapter 3".
            return self.raised_at >= link.first_part or bool(_NOTE_ANCHOR.search(link.anchor))
        return len(text) < 20 and bool(_NOTE_MARKER.fullmatch(text))

    def data(self, text: str) -> None:
        if not self.open[-1].preformatted:
            self._add(text)
            return
        for number, line in enumerate(text.split("\n")):
            if number:
                self._add(_Break(1, forced=True))
            self._add(line)

    def _edge(self, tag: str) -> None:
        if tag in _PARAGRAPHS or tag in _LINES:
            self._add(_Break(2 if tag in _PARAGRAPHS else 1))
        elif tag in ("td", "th"):
            self._add(" ")

    def _add(self, part: str | _Break) -> None:
        if not self.open[-1].skipped:
            self.parts.append((part, self.open[-1].main))

    def close(self) -> None:
        """lxml requires this of a target."""

    def page(self) -> Page:
        has_main = any(main and isinstance(part, str) and part.strip() for part, main in self.parts)
        text: list[str] = []
        line: list[str] = []
        breaks = 0
        for part, main in [*self.parts, (_Break(1), True)]:
            if has_main and not main:
                continue
            if isinstance(part, str):
                line.append(part)
                continue
            if (shown := _collapsed("".join(line))).strip():
                text += ["\n" * min(breaks, 2), shown]
                breaks = 0
            line = []
            breaks = breaks + 1 if part.forced else max(breaks, part.lines)
        return Page(self.title, "".join(text[1:]), self.author)


def _collapsed(line: str) -> str:
    """White space as a browser shows it. A line break in the source adds none to Japanese."""

    def shown(space: re.Match[str]) -> str:
        start, end = space.span()
        return joint(line[start - 1 : start], line[end : end + 1]) if "\n" in space[0] else " "

    return _SPACE.sub(shown if "\n" in line else " ", line).strip(" ")

"""Following the events of lxml's HTML parser, to collect a page's lines as a browser shows them."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from textalign.formats import omissions
from textalign.formats.books import html_roles
from textalign.formats.books.paragraphs import (
    BASE,
    END,
    READING,
    UNKNOWN_CHARACTER,
    unmarked,
    with_ruby,
)
from textalign.formats.prose.plain import joint
from textalign.formats.reading import Contents
from textalign.formats.xml_events import too_deep

MAX_NESTING = 2000

_LEVELS = {f"h{level}": level for level in range(1, 7)}
_SET_APART = "p blockquote pre hr section article table ul ol dl"
_ON_A_NEW_LINE = (
    "div li tr dt dd figure figcaption caption header footer aside address main center"
    " details summary form fieldset legend nav body"
)
_BREAKS = dict.fromkeys([*_SET_APART.split(), *_LEVELS], 2) | dict.fromkeys(
    _ON_A_NEW_LINE.split(), 1
)
_NOTE_MARKER = re.compile(r"[\[(（［〔]?\s*(?:[*＊※†‡]+|[訳原]?[注註]|note)?\s*\d{0,4}[\])）］〕]?")
_NOTE_ANCHOR = re.compile("fn|ftn|note", re.I)
_SPACE = re.compile(r"[ \t\n\r\f]{2,}|[\t\n\r\f]")
_ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.I)


class HtmlLine(NamedTuple):
    text: str
    breaks: int
    """How many line ends come before it."""
    opens_paragraph: bool
    level: int
    main: bool
    is_link: bool
    """All of its words are links within the site or book."""


class _Open:
    """An element that has begun. All but `tag`, `first` and `link` are handed down."""

    __slots__ = ("first", "kind", "level", "link", "linked", "main", "preformatted", "tag")

    def __init__(self, tag: str, first: int, outer: "_Open | None") -> None:
        self.tag = tag
        self.first = first
        """Where its text begins among the pieces of the line."""
        self.link = ""
        self.kind: str = outer.kind if outer else ""
        """Why its text is left out, if it is."""
        self.level: int = outer.level if outer else 0
        self.linked: bool = outer.linked if outer else False
        self.main: bool = outer.main if outer else False
        self.preformatted: bool = outer.preformatted if outer else False


class LineCollector:
    """A target for lxml's parser, so that no tree is built."""

    def __init__(
        self, contents: Contents, style_sheet: Callable[[str], str], notes: set[str], name: str
    ) -> None:
        """`notes` holds the `file#id` of each note that a marker has led to so far."""
        self.lines: list[HtmlLine] = []
        self.title = self.author = ""
        self._leave_out = contents.leave_out
        self._style_sheet, self._notes, self._name = style_sheet, notes, name
        self._hidden = html_roles.Hidden()
        self._open = [_Open("", 0, None)]
        self._pieces: list[str] = []
        self._aside: list[str] | None = None
        """The text of a title, style sheet, reading or typist's note that is open."""
        self._breaks = 0
        self._opens_paragraph = True
        self._has_plain_words = self._is_aozora = False
        self._raised_at = self._base_at = -1

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) > MAX_NESTING:
            raise too_deep(MAX_NESTING)
        if tag in ("rb", "rt", "rp") and self._open[-1].tag in ("rt", "rp"):
            # HTML lets these end tags be left out, which the parser does not know.
            self._close(self._open[-1])
            self._open[-1] = _Open("", len(self._pieces), self._open[-2])
        # A hidden block inside a sentence does not end the line.
        if tag in _BREAKS and not (attributes and self._hidden.holds(tag, attributes)):
            self._edge(tag)
        element = _Open(tag, len(self._pieces), self._open[-1])
        self._open.append(element)
        kind = html_roles.KIND_OF_TAG.get(tag, "")
        element.kind = kind if kind == html_roles.CODE else element.kind or kind
        if attributes:
            self._read_attributes(element, attributes)
        if tag == "p":
            return
        if element.tag == "style" or (element.tag in ("title", "rt", "notes") and not element.kind):
            self._open_aside(element)
        elif element.kind:
            return
        elif tag == "br":
            self._new_line()
        elif tag == "ruby":
            self._base_at = len(self._pieces)
        elif tag == "sup":
            self._raised_at = len(self._pieces)
        elif tag in ("td", "th"):
            self._pieces.append(" ")
        else:
            element.level = _LEVELS.get(tag, element.level)
            element.main |= tag == "main"
            element.preformatted |= tag == "pre"

    def _open_aside(self, element: _Open) -> None:
        if self._aside is None:
            self._aside = []
        else:
            element.tag = ""

    def _read_attributes(self, element: _Open, attributes: Mapping[str, str]) -> None:
        tag, get = element.tag, attributes.get
        classes = get("class", "").lower().split()
        element.kind = element.kind or html_roles.kind_of(tag, attributes, classes, self._hidden)
        if self._notes and (place := get("id") or get("name")) and not element.kind:
            self._leave_out_if_note(place)
        if "main_text" in classes:
            element.main = self._is_aozora = True
        element.main |= get("role") == "main"
        if tag == "a" and (href := get("href")) and not _ELSEWHERE.match(href):
            element.linked, element.link = True, href
        elif tag == "img":
            alt = get("alt", "").strip()
            if (character := html_roles.pictured_character(alt, classes)) != alt:
                self._leave_out(omissions.DESCRIPTIONS, alt)
            self.data(character)
        elif tag == "span" and "notes" in classes:
            element.tag = "notes"
        elif tag == "link" and get("rel", "").lower() == "stylesheet":
            if get("media", "all") in ("all", "screen"):
                self._hidden.add(self._style_sheet(get("href", "")))
        elif tag == "style" and get("media", "all") not in ("all", "screen"):
            element.tag = "script"
        elif tag == "meta" and get("name", "").lower() in ("author", "dc.creator"):
            self.author = ", ".join(filter(None, [self.author, get("content", "").strip()]))

    def _leave_out_if_note(self, place: str) -> None:
        """A note is the paragraph that begins at the place to which a marker led."""
        if f"{self._name}#{place}" not in self._notes or "".join(self._pieces[:20]).strip():
            return
        for depth, block in enumerate(reversed(self._open[-4:]), 1):
            if block.tag in _BREAKS:
                named = block.tag == "div" and depth == 1 and _NOTE_ANCHOR.search(place)
                if named or block.tag in ("p", "li", "dd", "aside"):
                    for element in self._open[-depth:]:
                        element.kind = omissions.FOOTNOTES
                return

    def end(self, tag: str) -> None:
        element = self._open[-1]
        if tag in _BREAKS:
            self._edge(tag)
        else:
            self._close(element)
        self._open.pop()

    def _close(self, element: _Open) -> None:
        if element.link and not element.kind:
            self._leave_out_if_marker(element)
        elif element.tag in ("title", "style", "rt", "notes") and self._aside is not None:
            text, self._aside = "".join(self._aside), None
            if element.tag == "style":
                self._hidden.add(text)
            elif element.tag == "rt":
                self._add_reading(text)
            elif element.tag == "notes":
                self._add_typists_note(text)
            elif self.title:
                self._leave_out(omissions.PAGE_TITLES, text)
            else:
                self.title = _SPACE.sub(" ", text).strip()

    def _add_reading(self, reading: str) -> None:
        pieces = self._pieces
        first = self._base_at if self._base_at >= 0 else len(pieces)
        if base := "".join(pieces[first:]).strip(" \t\n"):
            pieces[first:] = [with_ruby(base, reading)]
        elif first and pieces[first - 1].endswith(END):
            # Several bases came first, and their readings now come one by one.
            pieces[first - 1 :] = [pieces[first - 1][:-1] + reading.strip() + END]
        else:
            self._leave_out(omissions.RUBY, reading)
        self._base_at = len(pieces)

    def _add_typists_note(self, note: str) -> None:
        """Aozora Bunko's pages keep these in the text. One after ※ describes a character."""
        if not note.lstrip("※").startswith("［＃"):
            self.data(note)
            return
        self._leave_out(omissions.TYPIST_NOTES, note)
        if self._pieces and self._pieces[-1].endswith("※"):
            character = html_roles.described_character(note) or UNKNOWN_CHARACTER
            self._pieces[-1] = self._pieces[-1][:-1] + character

    def _leave_out_if_marker(self, link: _Open) -> None:
        file, _, place = link.link.partition("#")
        if not place or len(self._pieces) - link.first > 8:
            return
        text = "".join(self._pieces[link.first :]).strip()
        certain = self._raised_at >= link.first or bool(_NOTE_ANCHOR.search(place))
        # A bare number may as well be part of the sentence: "see chapter 3".
        if not (certain if text.isdecimal() else len(text) < 20 and _NOTE_MARKER.fullmatch(text)):
            return
        self._leave_out(omissions.NOTE_MARKERS, text)
        del self._pieces[link.first :]
        # A marker that opens a line is a note's way back, and "(1)" may name an equation.
        if text and self._has_plain_words and (certain or text[0] not in "(（"):
            self._notes.add(f"{file.rpartition('/')[2] or self._name}#{place}")

    def data(self, text: str) -> None:
        element = self._open[-1]
        if element.kind and element.tag != "style":
            if element.kind != html_roles.CODE:
                self._leave_out(element.kind, text)
        elif self._aside is not None:
            self._aside.append(text)
        else:
            if element.preformatted:
                *lines, text = text.split("\n")
                for line in lines:
                    self._pieces.append(line)
                    self._has_plain_words = True
                    self._new_line()
            self._pieces.append(text)
            if not (self._has_plain_words or element.linked):
                self._has_plain_words = any(map(str.isalpha, text))

    def _edge(self, tag: str) -> None:
        if self._pieces and not self._open[-1].kind:
            self._end_line()
        if not self._pieces:
            self._breaks = max(self._breaks, _BREAKS[tag])
            self._opens_paragraph = True

    def _new_line(self) -> None:
        self._end_line()
        self._breaks += 1
        # Aozora Bunko ends each paragraph with a `br`.
        self._opens_paragraph |= self._breaks > 1 or self._is_aozora

    def _end_line(self) -> None:
        text = _collapsed("".join(self._pieces))
        if text and not text.isspace():
            element = self._open[-1]
            is_link = not self._has_plain_words and any(map(str.isalpha, unmarked(text)))
            breaks = min(self._breaks, 2) or 1
            self.lines.append(
                HtmlLine(text, breaks, self._opens_paragraph, element.level, element.main, is_link)
            )
            self._breaks, self._opens_paragraph = 0, False
        self._pieces = []
        self._has_plain_words = False
        self._raised_at, self._base_at = -1, min(self._base_at, 0)

    def close(self) -> None:
        self._end_line()


def _collapsed(line: str) -> str:
    """White space as a browser shows it. A line break in the source adds none to Japanese."""

    def shown(space: re.Match[str]) -> str:
        if "\n" not in space[0]:
            return " "
        start, end = space.span()
        before = line[start - 1 : start]
        if before == END:
            before = line[line.rfind(READING, 0, start) - 1]
        return joint(before, line[end : end + 2].lstrip(BASE))

    line = line.strip(" \t\n\r\f")
    if "\n" in line or "  " in line or "\t" in line or "\f" in line:
        return _SPACE.sub(shown, line)
    return line

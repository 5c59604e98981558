"""The text of an HTML page as one reads it, with its headings and ruby."""

import html
import re
from collections.abc import Callable, Iterator
from html.entities import html5
from itertools import groupby
from typing import NamedTuple

from textalign.formats import omissions
from textalign.formats.books.html_lines import HtmlLine, LineCollector
from textalign.formats.books.paragraphs import Paragraph, assembled, unmarked, without_ruby
from textalign.formats.reading import Contents, File, Unreadable, declared_encoding
from textalign.formats.xml_events import ENTITIES
from textalign.model.documents import Draft
from textalign.progress import Progress
from textalign.wording import tr

_CHUNK = 65_536
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.S)
_DOCTYPE_WITH_SUBSET = re.compile(r"<!DOCTYPE[^<>\[]*\[([^\]]*)\]\s*>")
_CONTENTS_TITLE = re.compile(
    r"(?:tableof)?contents\.?|[目もく次じ]{2,3}|目[录錄]|목차|inhalt(?:sverzeichnis)?"
    r"|tabledesmatières|sommaire|[ií]ndice",
    re.I,
)
_LINKS_IN_A_MENU = 3


class WebPage(NamedTuple):
    title: str
    author: str
    paragraphs: list[Paragraph]


class Place(NamedTuple):
    """Where a page stands in a book."""

    name: str
    style_sheet: Callable[[str], str]
    """The style sheet at an address, or "" if the book has none there."""
    notes: set[str]
    """Shared by the book's pages, since a marker and its note are often in different files."""
    has_contents: bool = False
    """The book says that its table of contents is on this page."""


def read_html(file: File) -> Contents:
    contents = Contents("HTML")
    source = file.text(declared_encoding(file.data))
    place = Place(file.name.rpartition("/")[2], lambda _: "", set())
    title, author, paragraphs = read_page(source, place, contents, file.progress)
    built = assembled(paragraphs)
    metadata = {"author": author} if author else {}
    contents.drafts.append(
        Draft(
            title=title or file.title, text=built.text, metadata=metadata, structure=built.structure
        )
    )
    return contents


def read_page(source: str, place: Place, contents: Contents, progress: Progress) -> WebPage:
    """A page's body. What it holds besides is counted in `contents`."""
    from lxml import etree

    collector = LineCollector(contents, place.style_sheet, place.notes, place.name)
    parser = etree.HTMLParser(target=collector, encoding="utf-8", huge_tree=True, no_network=True)
    data = _as_html(source).encode(errors="replace")
    for start in range(0, len(data), _CHUNK):
        progress.check()
        parser.feed(data[start : start + _CHUNK])
    if data:
        parser.close()
    lines = collector.lines
    if any(line.main for line in lines):
        for line in lines:
            if not line.main:
                contents.leave_out(omissions.OUTSIDE_MAIN, unmarked(line.text))
        lines = [line for line in lines if line.main]
    lines = _without_menus(lines, place.has_contents, contents)
    return WebPage(collector.title, collector.author, list(_paragraphs(lines)))


def _as_html(source: str) -> str:
    """Rewrite what XHTML allows and an HTML parser would lose or show as text."""
    if doctype := _DOCTYPE_WITH_SUBSET.search(source[:20_000]):
        if any(f"{name};" not in html5 for name in re.findall(r"<!ENTITY\s+(\S+)", doctype[1])):
            raise Unreadable(tr(ENTITIES))
        source = source[: doctype.start()] + source[doctype.end() :]
    if "<![CDATA[" in source:
        return _CDATA.sub(lambda found: html.escape(found[1], quote=False), source)
    return source


def _without_menus(lines: list[HtmlLine], has_contents: bool, contents: Contents) -> list[HtmlLine]:
    """Leave out runs of lines that are nothing but links, with a title such as "Contents"."""
    kept: list[HtmlLine] = []
    for are_links, group in groupby(lines, lambda line: line.is_link):
        run = list(group)
        if not are_links:
            kept += run
            continue
        titled = bool(kept) and _is_contents_title(kept[-1])
        # A chapter's heading often links back to the table of contents.
        headings = [run.pop()] if run[-1].level and not (run[1:] and run[-2].level) else []
        # Lines of verse can each link to a commentary, but a menu has no punctuation.
        unpunctuated = sum(not line.text.endswith(tuple(".,;!?。、")) for line in run)
        is_menu = unpunctuated >= max(_LINKS_IN_A_MENU, 0.8 * len(run))
        if run and (titled or has_contents or is_menu):
            kind = omissions.CONTENTS if titled or has_contents else omissions.NAVIGATION
            for line in [kept.pop(), *run] if titled else run:
                contents.leave_out(kind, unmarked(line.text))
            run = []
        kept += run + headings
    if has_contents and len(kept) == 1 and _is_contents_title(kept[0]):
        contents.leave_out(omissions.CONTENTS, unmarked(kept.pop().text))
    return kept


def _is_contents_title(line: HtmlLine) -> bool:
    return bool(_CONTENTS_TITLE.fullmatch("".join(without_ruby(line.text).split())))


def _paragraphs(lines: list[HtmlLine]) -> Iterator[Paragraph]:
    first = 0
    for end in range(1, len(lines) + 1):
        if end == len(lines) or lines[end].opens_paragraph:
            text, breaks, _, level, _, _ = lines[first]
            if end > first + 1:
                text = "\n".join(line.text for line in lines[first:end])
            yield Paragraph(text, level, breaks if first else 2)
            first = end

"""Aozora Bunko's text files: a heading, a legend of the notation, the work, and a colophon."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from textalign.formats.prose.aozora_credits import credits_of, provenance_of
from textalign.formats.prose.aozora_notation import has_notes, without_notation
from textalign.formats.prose.paragraphs import draft_of
from textalign.formats.reading import Contents, File
from textalign.wording import translatable

_RULE = r"[-=]{8,}[ 　]*"
_LEGEND = re.compile(
    rf"\n(?:{_RULE}\n+(?=［＃］：|《》：|[【《［\[].{{0,12}}(?:記号|表記)について)|(?=［表記について］\n))"
    rf"(?:(?!{_RULE}\n).*\n){{1,80}}{_RULE}$",
    re.M,
)
_END_NOTE = "［＃本文終わり］"
_COLOPHON = re.compile(
    rf"\n(?:{_END_NOTE}|[ 　]*\n(?:(?:翻訳の)?[底定]本(?:・初出|の親本)?[：:「]|入力者注\n)"
    r"|(?:翻訳の)?底本：|={8,}\n*底本)"
)
_TYPISTS = re.compile(r"\n(?:(?:テキスト)?入力(?:者|・?校正者?)?[：:]|青空文庫.{0,2}ファイル[：:])")
_COLOPHON_LINE = (
    r"[※●]|[ 　]*\d{4}[（年]|[^\s：「]{0,6}(?:本|初出|入力|校正|訳)者?：|青空文庫.{0,2}ファイル"
    r"|この(?:作品|ファイル|翻訳)は|This |皆さんです"
)
_AFTER_COLOPHON = re.compile(rf"(?:\n[ 　]*\n|皆さんです。\n?)\s*+(?!{_COLOPHON_LINE}|\Z)")
_START_OF_WORK = re.compile(r"\S\n\s*\n\s*+(?!底本)\S")
_LONGEST_ODD_COLOPHON = 1500
_MOST_HEADING_LINES = 8
_HEADING = re.compile(rf"(?:.*\S.*\n){{1,{_MOST_HEADING_LINES}}}(?=[ 　]*\n|{_RULE}\n)")
_NAME_APART = re.compile(r"\n(?!第)([一-鿿]{4,5})\n\n")


class _Work(NamedTuple):
    heading: str
    legend: str
    body: str
    colophon: str


def is_aozora(text: str) -> bool:
    """Whether there is real evidence: a legend, a colophon with its typists, or a known note."""
    return _has_frame(text) or has_notes(text)


def _has_frame(text: str) -> bool:
    """Whether this is a whole file, rather than a passage in the notation."""
    if _LEGEND.search(text, 0, 10_000) or _END_NOTE in text:
        return True
    # The same lines can stand under a title, before any work.
    work = _START_OF_WORK.search(text)
    colophon = work and _COLOPHON.search(text, work.end())
    return bool(colophon and _TYPISTS.search(text, colophon.start()))


def read_aozora(file: File, text: str) -> Contents:
    """A document for each work in the file."""
    contents = Contents(translatable("Aozora Bunko text"))
    framed = _has_frame(text) or file.options.notation == "aozora"
    for work in _works(text, file) if framed else [_Work("", "", text, "")]:
        legend = work.legend if framed else None
        heading = without_notation(work.heading, contents, legend=legend)
        lines = [line.strip() for line in heading.text.split("\n") if line.strip()]
        colophon = without_notation(work.colophon, Contents(""), legend=legend).text
        credits = credits_of(lines[1:])
        metadata = credits | provenance_of(colophon) | credits
        body = without_notation(work.body, contents, legend=legend)
        # A book of pictures has no other words than its heading.
        body = body if body.length else heading
        contents.drafts.append(draft_of(file, body, lines[0] if lines else "", metadata))
        contents.leave_out(translatable("legend of the notation"), work.legend)
        contents.leave_out(translatable("colophon"), work.colophon)
        readings = "".join(ruby.reading for ruby in heading.ruby)
        contents.leave_out(translatable("ruby in titles and names"), readings)
    return contents


def _works(text: str, file: File) -> Iterator[_Work]:
    for part in _cut_before_headings(text):
        while part := part.lstrip("\n"):
            file.progress.check()
            legend = _LEGEND.search(part, 0, 10_000)
            # The legend may give the closing note as an example.
            start, end = _colophon(part, legend.end() if legend else 0)
            work, colophon, part = part[:start], part[start:end], part[end:]
            if legend:
                heading, rest = _heading(work[: legend.start()] + "\n\n")
                yield _Work(heading, legend[0], rest + work[legend.end() :], colophon)
            else:
                heading, rest = _heading(work) if colophon else ("", work)
                heading, rest = (heading, rest) if rest.strip() else ("", work)
                yield _Work(heading, "", rest, colophon)


def _cut_before_headings(text: str) -> list[str]:
    """Files that were joined into one, cut where a legend follows a colophon."""
    cuts, position = [0], 0
    for legend in _LEGEND.finditer(text):
        if _COLOPHON.search(text, position, legend.start()):
            between = text[position : legend.start()].rstrip()
            cut = position + len(between)
            for line in between.split("\n")[: -_MOST_HEADING_LINES - 1 : -1]:
                if not line.strip() or re.match(_COLOPHON_LINE, line):
                    break
                cut -= len(line) + 1
            cuts.append(cut)
        position = legend.end()
    return [text[start:end] for start, end in pairwise([*cuts, len(text)])]


def _colophon(text: str, position: int) -> tuple[int, int]:
    """Where the first colophon starts and ends. A line that only begins like one is passed over.

    A true colophon follows the closing note, names its typists, or is short and ends the text.
    """
    while found := _COLOPHON.search(text, position):
        start, position = found.span()
        following = _COLOPHON.search(text, position)
        is_marked = _END_NOTE in found[0]
        limit = following.start() if following and not is_marked else len(text)
        after = _AFTER_COLOPHON.search(text, position)
        if not after:
            is_short = len(text) - start < _LONGEST_ODD_COLOPHON
            if is_marked or is_short or _TYPISTS.search(text, position):
                return start, len(text)
            break
        # The typists can come after an empty line or two, but not after pages of text.
        typists = _TYPISTS.search(
            text, position, max(after.start(), min(limit, after.end() + _LONGEST_ODD_COLOPHON))
        )
        if typists or is_marked:
            after = _AFTER_COLOPHON.search(text, typists.end()) if typists else after
            return start, after.end() if after else len(text)
    return len(text), len(text)


def _heading(text: str) -> tuple[str, str]:
    """The lines of the title and the names, and the text that follows them."""
    top = _HEADING.match(text)
    if not top:
        return "", text
    name = _NAME_APART.match(text, top.end()) if top[0].count("\n") == 1 else None
    end = name.end() if name else top.end()
    return text[:end], text[end:]

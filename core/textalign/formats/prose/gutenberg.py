"""Project Gutenberg's text files: a header, the work between two marker lines, and a licence."""

import re

from textalign.formats.builder import TextBuilder
from textalign.formats.prose.paragraphs import draft_of
from textalign.formats.prose.plain import rejoined
from textalign.formats.reading import Contents, File
from textalign.model.spans import Span
from textalign.model.structure import Heading
from textalign.wording import translatable

_MARKER = (
    r"^\*{{3}} ?{} OF (?:THE|THIS) PROJECT GUTENBERG E-?(?:BOOK|TEXT)([^*]{{0,400}})\*{{3}} *$"
)
_START = re.compile(_MARKER.format("START"), re.M | re.I)
_END = re.compile(_MARKER.format("END"), re.M | re.I)
_FIRST_LINE = re.compile(r"^(?:The )?Project Gutenberg(?:'s| E-?(?:book|text))", re.M | re.I)
_LAST_LINE = re.compile(
    r"^End of (?:the |this )?Project Gutenberg.*(?:\n.+){0,2}\s*\Z", re.M | re.I
)
_PRODUCERS = re.compile(
    r"\s*(?:(?:Produced|Transcribed) by|(?:This )?E-?text (?:was )?(?:prepared|produced) by)"
    r".*(?:\n.+){0,5}\n\n"
)
_FIELD = re.compile(
    r"^(Title|Author|Translator|Editor|Illustrator|Release date|Original publication):"
    r" *(.+(?:\n +(?!Most recently)\S.*)*)",
    re.M | re.I,
)
_ILLUSTRATION = re.compile(r"\[Illustration(?::[^\[\]]{0,1000})?\]")
_ITALICS = re.compile(r"(?<!_)_(?=[^\s_])((?:[^_\n]|\n(?!\n)){1,2000}+)(?<=\S)_(?!_)")
_HEADING = re.compile(
    r"(?<![^\n]\n)^ *((?:(BOOK|PART|VOLUME)|CHAPTER|ACT) (?:\d+|[IVXLC]+)\b.{0,80})$(?!\n.)",
    re.M | re.I,
)


def is_gutenberg(text: str) -> bool:
    """Whether the marker of the start is there, with the header before it or the end's marker."""
    start = _START.search(text, 0, 20_000)
    if not start:
        return False
    header = text[: start.start()].strip()
    return bool(not header or _FIRST_LINE.match(header) or _END.search(text, start.end()))


def read_gutenberg(file: File, text: str) -> Contents:
    """A document for each work in the file."""
    contents = Contents(translatable("Project Gutenberg text"))
    frame = translatable("Project Gutenberg's header and licence")
    if not _START.search(text):
        _add_work(file, text, {}, contents)
        return contents
    position = 0
    while start := _START.search(text, position):
        header = text[position : start.start()]
        following = _START.search(text, start.end())
        limit = following.start() if following else len(text)
        end = _END.search(text, start.end(), limit)
        first, position = start.end(), end.start() if end else limit
        if producers := _PRODUCERS.match(text, first, position):
            first = producers.end()
        if last_line := _LAST_LINE.search(text, max(first, position - 1000), position):
            position = last_line.start()
        contents.leave_out(frame, header + text[start.start() : first])
        fields = {"title": " ".join(start[1].split())} | {
            name.lower().replace(" ", "_"): " ".join(value.split())
            for name, value in _FIELD.findall(header)
        }
        _add_work(file, text[first:position], fields, contents)
    contents.leave_out(frame, text[position:])
    return contents


def _add_work(file: File, text: str, fields: dict[str, str], contents: Contents) -> None:
    contents.leave_out(translatable("illustrations"), "".join(_ILLUSTRATION.findall(text)))
    text = rejoined(file, _ILLUSTRATION.sub("", text).strip("\n").rstrip(), contents)
    built = TextBuilder()
    built.add(_ITALICS.sub(r"\1", text))
    built.headings = [
        Heading(Span(*heading.span(1)), 1 if heading[2] else 2)
        for heading in _HEADING.finditer(built.text)
    ]
    title = fields.pop("title", "")
    contents.drafts.append(draft_of(file, built, title, fields))

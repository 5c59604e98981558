"""Finding the paragraphs of a text that marks them by line breaks alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from textalign.formats.builder import TextBuilder
from textalign.formats.reading import File
from textalign.model.documents import Draft
from textalign.model.spans import Span
from textalign.model.structure import Heading

_BLOCK = re.compile(r"\S.*(?:\n[^\S\n]*+\S.*)*+")
_LINE = re.compile(r"\S(?:.*\S)?")
_LAST_IN_PROSE = frozenset('.!?。．！？"”’»」』）')


def draft_of(
    file: File, built: TextBuilder, title: str = "", metadata: dict[str, Any] | None = None
) -> Draft:
    """The draft of a text file, with its paragraphs. With no title, it takes the file's name."""
    text = built.text
    paragraphs = _paragraphs(text, built.headings, lines_are_sentences=file.options.split == "line")
    structure = replace(built.structure, paragraphs=tuple(paragraphs))
    return Draft(title=title or file.title, text=text, metadata=metadata or {}, structure=structure)


def _paragraphs(
    text: str, headings: Sequence[Heading], *, lines_are_sentences: bool
) -> Iterator[Span]:
    """In prose each line is a paragraph. In verse, an empty line or a heading ends a stanza."""
    edges = {edge for heading in headings for edge in heading.span}
    for block in _BLOCK.finditer(text):
        lines = [Span(*line.span()) for line in _LINE.finditer(text, *block.span())]
        stops = [text[line.end - 1] in _LAST_IN_PROSE for line in lines if line.end not in edges]
        if 2 * sum(stops) > len(stops) and not lines_are_sentences:
            yield from lines
            continue
        start = lines[0].start
        for line, following in zip(lines, [*lines[1:], None], strict=True):
            if not following or line.end in edges or following.start in edges:
                yield Span(start, line.end)
                start = following.start if following else start

"""Turning the paragraphs that a reader found into a text with its structure.

While a paragraph is being put together, its ruby travels inside the string, between Unicode's
interlinear annotation characters. So it stays in place when white space or lines change around it.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from textalign.formats.builder import TextBuilder
from textalign.model.spans import Span
from textalign.model.structure import Heading, Ruby

BASE, READING, END = MARKS = "\ufff9\ufffa\ufffb"
UNKNOWN_CHARACTER = "〓"
"""What Japanese printers set in place of a character that they lack."""

_RUBY = re.compile(f"{BASE}([^{MARKS}]*){READING}([^{MARKS}]*){END}")
_NO_MARKS = str.maketrans("", "", MARKS)


class Paragraph(NamedTuple):
    text: str
    level: int = 0
    """A heading's level, or 0 for other text."""
    breaks: int = 1
    """How many line ends part it from the paragraph before."""


def with_ruby(base: str, reading: str) -> str:
    """`base` with its reading. Ruby that `base` has already is kept, and this reading follows."""
    readings = [found[2] for found in _RUBY.finditer(base)]
    reading = " ".join(("".join(readings) + " " + unmarked(reading)).split())
    if not base or not reading:
        return base + reading
    return f"{BASE}{without_ruby(base)}{READING}{reading}{END}"


def without_ruby(text: str) -> str:
    return _RUBY.sub(r"\1", text) if BASE in text else text


def unmarked(text: str) -> str:
    """The characters of both the bases and the readings, as they are counted when left out."""
    return text.translate(_NO_MARKS) if BASE in text else text


def add_with_ruby(builder: TextBuilder, text: str) -> Span:
    if BASE not in text:
        return builder.add(text)
    start = builder.length
    first, *rest = _RUBY.split(text)
    builder.add(first)
    for base, reading, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        builder.ruby.append(Ruby(builder.add(base), reading))
        builder.add(after)
    return Span(start, builder.length)


def assembled(paragraphs: Iterable[Paragraph]) -> TextBuilder:
    builder = TextBuilder()
    for text, level, breaks in paragraphs:
        if builder.length:
            builder.add("\n" * breaks)
        span = add_with_ruby(builder, text)
        builder.paragraphs.append(span)
        if level:
            builder.headings.append(Heading(span, level))
    return builder

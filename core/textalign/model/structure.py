"""What a file says about its text besides the characters: paragraphs, headings, ruby and times."""

from dataclasses import dataclass
from typing import NamedTuple

from textalign.model.spans import Span


class Heading(NamedTuple):
    span: Span
    level: int
    """1 for the largest division, such as a part; higher for chapters and sections within it."""


class Ruby(NamedTuple):
    """A reading that is printed beside the characters of `span`."""

    span: Span
    reading: str


class Cue(NamedTuple):
    """When the words of a subtitle or a timed lyric are shown, in milliseconds."""

    span: Span
    start: int
    end: int


@dataclass(frozen=True)
class Structure:
    """Each kind is in the order of the text, and is empty if the file marks none."""

    paragraphs: tuple[Span, ...] = ()
    """Paragraphs of prose or stanzas of verse. A heading is a paragraph too."""
    headings: tuple[Heading, ...] = ()
    ruby: tuple[Ruby, ...] = ()
    cues: tuple[Cue, ...] = ()

"""Putting a document's text together piece by piece, with its structure."""

from textalign.model.spans import Span
from textalign.model.structure import Cue, Heading, Ruby, Structure


class TextBuilder:
    """A reader adds text in reading order, and marks the spans that `add` returns."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self.length = 0
        self.paragraphs: list[Span] = []
        self.headings: list[Heading] = []
        self.ruby: list[Ruby] = []
        self.cues: list[Cue] = []

    def add(self, text: str) -> Span:
        """Append text exactly as it is, and return where it stands."""
        self._pieces.append(text)
        self.length += len(text)
        return Span(self.length - len(text), self.length)

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    @property
    def structure(self) -> Structure:
        return Structure(
            tuple(self.paragraphs), tuple(self.headings), tuple(self.ruby), tuple(self.cues)
        )

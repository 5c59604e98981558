"""Spans, by which everything points into a document's text."""

from typing import NamedTuple


class Span(NamedTuple):
    """Characters `start` up to, but not including, `end` of a text."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

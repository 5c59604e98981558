"""Versions of one text, set against each other word by word."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from textalign.model.spans import Span
from textalign.wording import tr

Change = Literal["same", "changed", "added", "dropped"]

LINE_BREAK = "↵"
"""Stands for a line break where a reading is shown on one line."""


class CollationOptions(NamedTuple):
    """What counts as a difference, besides other words."""

    punctuation: bool = False
    """Punctuation, line breaks, and the spaces in Japanese."""
    spelling: bool = True
    """Old and new kana and kanji, katakana and hiragana, width and case."""

    def describe(self) -> str:
        if self.punctuation and self.spelling:
            return tr("Words, spelling, punctuation and line breaks are compared.")
        if self.punctuation:
            return tr("Words, punctuation and line breaks are compared, but not spelling.")
        if self.spelling:
            return tr("Words and spelling are compared, but not punctuation or line breaks.")
        return tr("Words are compared, but not spelling, punctuation or line breaks.")


class Witness(NamedTuple):
    """One version."""

    siglum: str
    """The letter that stands for it."""
    label: str
    text: str
    language: str = "und"


class CollationColumn(NamedTuple):
    """One place in all the witnesses: a stretch in which they agree, or a variant."""

    spans: tuple[Span, ...]
    """From each witness's first word here to its last. Empty if it has none."""
    groups: tuple[int, ...]
    """For each witness, the first witness that has the same reading."""

    @property
    def is_variant(self) -> bool:
        return any(self.groups)

    @property
    def kind(self) -> Change:
        """How the others differ from the first witness. In several ways, it is `changed`."""
        changes = set(map(self.change, self.groups)) - {"same"}
        return "changed" if len(changes) > 1 else changes.pop() if changes else "same"

    def change(self, witness: int) -> Change:
        """How a witness differs from the first."""
        if not self.groups[witness]:
            return "same"
        base, own = self.spans[0], self.spans[witness]
        return (
            "added" if base.start == base.end else "changed" if own.start < own.end else "dropped"
        )


@dataclass(frozen=True)
class Collation:
    """The columns hold all the words of every witness, in order."""

    witnesses: Sequence[Witness]
    columns: Sequence[CollationColumn]
    options: CollationOptions

    @cached_property
    def variants(self) -> list[int]:
        """The numbers of the columns in which the witnesses differ."""
        return [number for number, column in enumerate(self.columns) if column.is_variant]

    def readings(self, column: int) -> list[str]:
        """Each witness's words in a column."""
        spans = self.columns[column].spans
        return [span.of(witness.text) for span, witness in zip(spans, self.witnesses, strict=True)]

    def sigla(self, column: int) -> dict[int, list[str]]:
        """Who has each reading of a column, under the first witness that has it."""
        sigla: dict[int, list[str]] = {}
        for group, witness in zip(self.columns[column].groups, self.witnesses, strict=True):
            sigla.setdefault(group, []).append(witness.siglum)
        return sigla

    def cell(self, column: int, witness: int) -> tuple[str, str, str]:
        """A reading between the text that was not compared. A witness's cells are all its text."""
        text, (start, end) = self.witnesses[witness].text, self.columns[column].spans[witness]
        is_last = column + 1 == len(self.columns)
        following = len(text) if is_last else self.columns[column + 1].spans[witness].start
        return "" if column else text[:start], text[start:end], text[end:following]

    def line(self, column: int) -> int:
        """The line of the first witness in which a column starts, counted from 1."""
        spans = self.columns[column].spans
        at = spans[0].start
        if column and at == spans[0].end:
            # Words that another witness adds at the end of a line belong to that line.
            adding = next(k for k, span in enumerate(spans) if span.start < span.end)
            if "\n" not in self.cell(column - 1, adding)[2]:
                at = min(at, self.columns[column - 1].spans[0].end)
        return bisect_left(self._line_ends, at) + 1

    def record(self, column: int) -> dict[str, object]:
        """A column as it is exported: its line, how it varies, and the reading of each siglum."""
        readings = zip((w.siglum for w in self.witnesses), self.readings(column), strict=True)
        return {"line": self.line(column), "change": self.columns[column].kind, **dict(readings)}

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.witnesses[0].text)]


def siglum(number: int) -> str:
    """A to Z, then AA, AB and so on."""
    return (siglum(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)

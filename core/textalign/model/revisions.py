"""Changes to a document's text, and the verdicts that they reopen."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from textalign.model.verdicts import Judgement, Key

Cause = Literal["edit", "edition", "restore"]


class Edit(NamedTuple):
    """The words `old`, which begin at `start`, become `new`. Either can be empty."""

    start: int
    old: str
    new: str

    @property
    def end(self) -> int:
        return self.start + len(self.old)


class Revision(NamedTuple):
    """What turned one text of a document into the next. The edits are in order, and apart."""

    uid: str
    cause: Cause
    reviewer: str
    edits: Sequence[Edit]


class Reopened(NamedTuple):
    """A verdict that no longer counts, because the words that it was given to have changed."""

    key: Key
    """Where those words now are."""
    judgement: Judgement
    seen: tuple[str, str]
    """The two texts as the reviewer saw them, in the order of the key."""


def apply_edits(text: str, edits: Sequence[Edit]) -> str:
    pieces, done = [], 0
    for edit in edits:
        pieces += [text[done : edit.start], edit.new]
        done = edit.end
    return "".join([*pieces, text[done:]])


def inverse_edits(edits: Sequence[Edit]) -> list[Edit]:
    """The edits that turn the changed text back."""
    inverse, shift = [], 0
    for start, old, new in edits:
        inverse.append(Edit(start + shift, new, old))
        shift += len(new) - len(old)
    return inverse

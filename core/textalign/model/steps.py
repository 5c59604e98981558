"""One undoable step of a review."""

from collections.abc import Sequence
from typing import NamedTuple

from textalign.model.rows import Row
from textalign.model.verdicts import Judgement, Key


class Change(NamedTuple):
    key: Key
    before: Judgement
    after: Judgement


class Step(NamedTuple):
    """At `position`, the rows `removed` give way to those `added`, and verdicts change."""

    action: str
    position: int
    removed: Sequence[Row] = ()
    added: Sequence[Row] = ()
    changes: Sequence[Change] = ()

    def inverse(self) -> "Step":
        changes = [Change(key, after, before) for key, before, after in self.changes]
        return Step(self.action, self.position, self.added, self.removed, changes)

    def apply_to(self, rows: list[Row]) -> None:
        rows[self.position : self.position + len(self.removed)] = self.added

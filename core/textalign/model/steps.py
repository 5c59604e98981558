"""One undoable step of a review."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from textalign.model.rows import Row, locate
from textalign.model.spans import Span
from textalign.model.verdicts import Judgement, Key, Verdict

Action = (
    Verdict
    | Literal["clear", "note", "accept", "decide"]
    | Literal["merge", "split", "move", "gap", "link", "unlink", "group", "realign"]
    | Literal["split_sentence", "join_sentences", "edit_text", "carried_over"]
)
"""What a step did. `carried_over` is a correction that was made on an earlier edition."""


class Change(NamedTuple):
    """What a step does to the verdict and note of one pair."""

    key: Key
    before: Judgement
    after: Judgement
    seen: tuple[str, str] | None = None
    """The pair's two texts when the step was taken. Only set once they have been changed."""


class Rewrite(NamedTuple):
    """A step's change to a document's text. `span` follows the words through later changes."""

    document_id: int
    span: Span
    before: str
    after: str


class Step(NamedTuple):
    """At `position`, the rows `removed` give way to those `added`, and verdicts change."""

    action: Action
    position: int
    removed: Sequence[Row] = ()
    added: Sequence[Row] = ()
    changes: Sequence[Change] = ()
    relinked: Sequence[tuple[Row, Row]] = ()
    """Rows elsewhere that gain or lose a partner, each as it is before and after."""
    rewrite: Rewrite | None = None

    def inverse(self) -> "Step":
        rewrite = self.rewrite
        return self._replace(
            removed=self.added,
            added=self.removed,
            changes=[c._replace(before=c.after, after=c.before) for c in self.changes],
            relinked=[(after, before) for before, after in self.relinked],
            rewrite=rewrite and rewrite._replace(before=rewrite.after, after=rewrite.before),
        )

    def apply_to(self, rows: list[Row]) -> list[int]:
        """Change the rows, and return the indices that the relinked ones have afterwards."""
        rows[self.position : self.position + len(self.removed)] = self.added
        indices = []
        for _, row in self.relinked:
            indices.append(index := locate(rows, row.side, row[row.side][0].start))
            rows[index] = row
        return indices


def corrected(rows: Sequence[Row], steps: Iterable[Step]) -> list[Row]:
    """A reviewer's rows, from the engine's and the reviewer's standing steps."""
    rows = list(rows)
    for step in steps:
        step.apply_to(rows)
    return rows

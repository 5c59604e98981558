"""Verdicts, and the keys that tie each to the text that was judged."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from typing import Literal, NamedTuple, get_args

from textalign.model.rows import Row
from textalign.model.runs import AlignmentRun
from textalign.model.spans import Span

Verdict = Literal["correct", "coarse", "wrong", "unsure"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
ACCEPTED = ("correct", "coarse")

Basis = Literal["read", "bulk", "correction"]
"""Given to the one row, given to many at once, or implied by correcting the row."""

DEFAULT_REVIEWER = "default"
DECISION = "_decision"
"""The name under which disagreements are settled. Its verdict on a pair overrules all others."""

Key = tuple[int, int, int, int, int, int]
"""Two document ids, then their spans. The empty side of a gap is 0 to 0."""


def key_of(a_id: int, a: Span | None, b_id: int, b: Span | None) -> Key:
    """The same whichever document comes first."""
    first, second = a or (0, 0), b or (0, 0)
    if (a_id, first) <= (b_id, second):
        return (a_id, b_id, *first, *second)
    return (b_id, a_id, *second, *first)


def row_keys(run: AlignmentRun, rows: Iterable[Row]) -> list[Key]:
    return [key_of(run.a_id, a, run.b_id, b) for a, b in (row.pairing for row in rows)]


def sides_of(key: Key) -> tuple[tuple[int, Span], tuple[int, Span]]:
    """A key's two documents, each with its span."""
    return (key[0], Span(key[2], key[3])), (key[1], Span(key[4], key[5]))


class Judgement(NamedTuple):
    """What one reviewer has said of one pair. A note can stand without a verdict."""

    verdict: Verdict | None = None
    basis: Basis = "read"
    note: str = ""
    time: str = ""

    @property
    def accepted(self) -> bool:
        return self.verdict in ACCEPTED

    @property
    def inspected(self) -> bool:
        """Whether accuracy figures may count it."""
        return self.verdict is not None and self.basis != "bulk"

    def revised(
        self, verdict: Verdict | None, basis: Basis, note: str | None = None
    ) -> "Judgement":
        note = self.note if note is None else note
        if verdict is None and not note:
            return UNJUDGED
        return Judgement(verdict, basis, note, datetime.now(UTC).isoformat(timespec="seconds"))


UNJUDGED = Judgement()


def consensus(judgements: Collection[Judgement]) -> Judgement | None:
    """What several reviewers say together, or None if they conflict.

    Correct and coarse both accept a pair; together they are coarse.
    """
    verdicts = {judgement.verdict for judgement in judgements} - {None}
    if verdicts == set(ACCEPTED):
        verdicts = {"coarse"}
    if len(verdicts) > 1:
        return None
    verdict = verdicts.pop() if verdicts else None
    bulk = verdict is not None and not any(judgement.inspected for judgement in judgements)
    note = "\n".join(judgement.note for judgement in judgements if judgement.note)
    return Judgement(verdict, "bulk" if bulk else "read", note)

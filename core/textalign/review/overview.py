"""Every row's state in one array, so that a question about a whole book takes microseconds."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from textalign.model.rows import Row
from textalign.model.verdicts import VERDICTS, Judgement, Verdict

Mask = NDArray[np.bool_]

_CODES = {verdict: code for code, verdict in enumerate((None, *VERDICTS))}
_VERDICT, _INSPECTED, _NOTED, _A_COUNT, _B_COUNT, _CONFIDENCE, _MOVED, _REOPENED = range(8)


def _table(
    rows: Sequence[Row], judgements: Sequence[Judgement], reopened: Sequence[bool]
) -> NDArray[np.float32]:
    states = [
        (_CODES[j.verdict], j.inspected, bool(j.note), len(a), len(b), confidence, bool(partner), r)
        for (a, b, _, confidence, partner), j, r in zip(rows, judgements, reopened, strict=True)
    ]
    return np.array(states, dtype=np.float32).reshape(-1, 8).T.copy()


class Overview:
    def __init__(self) -> None:
        self._table = _table([], [], [])

    def splice(
        self,
        start: int,
        count: int,
        rows: Sequence[Row],
        judgements: Sequence[Judgement],
        reopened: Sequence[bool],
    ) -> None:
        """Put these rows in the place of `count` rows."""
        new, stop = _table(rows, judgements, reopened), start + count
        if len(rows) == count:
            self._table[:, start:stop] = new
        else:
            self._table = np.hstack([self._table[:, :start], new, self._table[:, stop:]])

    def _column(self, column: int) -> NDArray[np.float32]:
        return self._table[column, :]

    @property
    def confidence(self) -> NDArray[np.float32]:
        """NaN for a row that has none."""
        return self._column(_CONFIDENCE)

    def having(self, verdict: Verdict | None) -> Mask:
        return np.equal(self._column(_VERDICT), _CODES[verdict])

    def count(self, verdict: Verdict | None) -> int:
        return int(np.count_nonzero(self.having(verdict)))

    def inspected(self) -> Mask:
        return self._column(_INSPECTED) > 0

    def noted(self) -> Mask:
        return self._column(_NOTED) > 0

    def reopened(self) -> Mask:
        """The rows that had a verdict before their words changed, and have none now."""
        return (self._column(_REOPENED) > 0) & self.having(None)

    def moved(self) -> Mask:
        return self._column(_MOVED) > 0

    def gaps(self) -> Mask:
        return (np.minimum(self._column(_A_COUNT), self._column(_B_COUNT)) < 1) & ~self.moved()

    def irregular(self) -> Mask:
        """The rows that are not one sentence beside one sentence."""
        return np.abs(self._column(_A_COUNT) * self._column(_B_COUNT) - 1) > 0

    def least_sure(self, among: Mask) -> int | None:
        """A row without a confidence, such as one just corrected, counts as least sure."""
        confidence = np.where(among, np.fmax(self.confidence, -1), np.float32(2))
        return int(confidence.argmin()) if among.any() else None


KINDS: dict[str, Callable[[Overview], Mask]] = {
    "unreviewed": lambda overview: overview.having(None),
    "reopened": Overview.reopened,
    "wrong": lambda overview: overview.having("wrong"),
    "unsure": lambda overview: overview.having("unsure"),
    "coarse": lambda overview: overview.having("coarse"),
    "correct": lambda overview: overview.having("correct"),
    "bulk": lambda overview: overview.having("correct") & ~overview.inspected(),
    "gap": Overview.gaps,
    "moved": Overview.moved,
    "irregular": Overview.irregular,
    "noted": Overview.noted,
}
"""The kinds of row that one can jump to or filter by."""


def following(among: Mask, index: int) -> int | None:
    """The next row after `index` that the mask holds, going round at the end."""
    if among[index + 1 :].any():
        return index + 1 + int(among[index + 1 :].argmax())
    return int(among.argmax()) if among.any() else None

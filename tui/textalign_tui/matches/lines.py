"""The lines of the Matches screen's list."""

from collections.abc import Sequence
from typing import NamedTuple

from textalign.model.matches import Match, Passage
from textalign.model.spans import Span
from textalign.model.verdicts import Key
from textalign.operations.ranking import passage_key
from textalign.wording import tr, translatable
from textalign_tui.widgets.line_view import fit, fit_apart, fit_right

SCORE_NAMES = {
    "score": translatable("score"),
    "local": translatable("local"),
    "global": translatable("global"),
    "difference": translatable("diff"),
    "significance": translatable("significance"),
}
_WIDE = 100
"""A wider list shows the text of each passage."""
_WIDEST_NAME = 26


class Entry(NamedTuple):
    """Each passage of a match is listed, and judged, by itself."""

    rank: int
    match: Match
    passage: Passage

    @property
    def sides(self) -> tuple[tuple[int, Span], tuple[int, Span]]:
        return (self.match.a_id, self.passage.a_span), (self.match.b_id, self.passage.b_span)

    @property
    def key(self) -> Key:
        return passage_key(self.match, self.passage)


class Columns:
    """How a list of some width is shared out. It shows the score, and the one that it sorts by."""

    def __init__(self, width: int, sort: str) -> None:
        self._scores = ["score", *({sort} - {"score", "significance"})]
        room = width - 7 * len(self._scores) - 22
        self._name = min(room // 4, _WIDEST_NAME) if width > _WIDE else room // 2
        self.text = room - 2 * self._name if width > _WIDE else 0

    def header(self) -> str:
        names = "".join(fit(side, self._name) for side in "AB")
        text = fit(tr("passage"), self.text) if self.text else ""
        scores = "".join(fit_right(tr(SCORE_NAMES[name]), 7) for name in self._scores)
        return f"   # {names}{text}{scores}{fit_right(tr('chance'), 8)}"

    def start(self, entry: Entry, labels: Sequence[str], text: str) -> str:
        """The rank, the two documents and the passage. A pair's further passage has only a +."""
        line = f"{'+':>4} {' ' * 2 * self._name}"
        if entry.passage is entry.match.passages[0]:
            names = "".join(f"{name} " for name in fit_apart(labels, self._name - 1))
            line = f"{entry.rank:>4} {names}"
        return line + (fit(" ".join(text.split()), self.text) if self.text else "")

    def figures(self, entry: Entry) -> str:
        _, match, passage = entry
        values: dict[str, float | None] = {"score": passage.score, "local": passage.local}
        expected, note = passage.expected, ""
        if passage is match.passages[0]:
            values = {
                "score": match.score,
                "local": match.local,
                "global": match.global_score,
                "difference": match.difference,
            }
            expected = match.expected
            note = f"+{match.folded}" if match.folded else tr("copy") * match.copy
        scores = "".join(_figure(values.get(name)) for name in self._scores)
        chance = "" if expected is None else format(expected, ".1g" if expected < 9 else ".0f")
        return fit(f"{scores}{chance:>8} {note}", 7 * len(self._scores) + 15)


def _figure(value: float | None) -> str:
    return " " * 7 if value is None else f"{value:7.{int(abs(value) < 1000)}f}"

"""The lines of the list of families."""

from rich.cells import cell_len

from textalign.model.documents import credit_of
from textalign.model.families import Family, Member
from textalign.operations.findings.families import (
    author_count,
    core_of,
    standing_members,
    text_count,
)
from textalign.operations.findings.scan import ReviewedScan
from textalign.wording import tr, translatable
from textalign_tui.widgets.line_view import fit, fit_right

ORDER_NAMES = {
    "score": translatable("by score"),
    "texts": translatable("by texts"),
    "authors": translatable("by authors"),
    "length": translatable("by length"),
    "date": translatable("by date"),
}
_WIDE, _PREVIEW = 100, 300


def preview(scan: ReviewedScan, member: Member) -> str:
    return " ".join(scan.text_of(member, _PREVIEW).split())


class Columns:
    """How a list of some width is shared out. A wide one names the authors."""

    def __init__(self, width: int) -> None:
        self._counts = [max(cell_len(name), 4) + 1 for name in (tr("texts"), tr("authors"))]
        self._names = width // 5 if width > _WIDE else 0
        self._text = width - 30 - sum(self._counts) - self._names

    def header(self) -> str:
        counts = "".join(map(fit_right, (tr("texts"), tr("authors")), self._counts))
        figures = fit_right(tr("score"), 7) + fit_right(tr("chance"), 8)
        return f"   #{counts}  {fit(tr('passage'), self._text + self._names)}{figures}"

    def parts(self, scan: ReviewedScan, number: int, family: Family) -> tuple[str, str, str]:
        """The counts and the passage, the authors, and the figures."""
        members = standing_members(family, scan.rejected)
        numbers = str(text_count(members)), str(author_count(scan, members) or "")
        counts = "".join(map(fit_right, numbers, self._counts))
        credits = dict.fromkeys(credit_of(scan.listings[id_].metadata) for id_, _ in members)
        text = fit(preview(scan, core_of(family, scan.rejected)), self._text)
        note = fit(tr("copy") * family.copy, 6)
        return (
            f"{number:>4}{counts}  {text}",
            fit(f"  {', '.join(filter(None, credits))}", self._names),
            f"{family.score:7.0f}{family.expected:8.1g} {note}",
        )

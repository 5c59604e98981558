"""What the screens that judge and correct an alignment's rows have in common."""

from textalign.operations.correcting import READING
from textalign.wording import tr
from textalign_tui.alignment.correcting import Correcting
from textalign_tui.alignment.cursor import RowCursor
from textalign_tui.alignment.editing import Editing
from textalign_tui.alignment.routes import KIND_NAMES, ORDER_NAMES, Routes
from textalign_tui.printable import one_line
from textalign_tui.reviewing.cursor import review_figures
from textalign_tui.reviewing.judging import Judging
from textalign_tui.reviewing.searching import Searching
from textalign_tui.shell.page import Page, Part

_READING = ("order", "filter", "search", "export", "words", "scores", "copy", "partner", "jump")
"""The actions in the footer that work on a read-only corpus."""


class RowsPage(Page):
    cursor: RowCursor
    """In the run that the keys act on."""

    def parts_for(self, cursor: RowCursor) -> list[Part]:
        return [part(self, cursor) for part in (Judging, Correcting, Editing, Routes, Searching)]

    def figures(self) -> str:
        """For the title bar: the order of review, and how far it has come."""
        bench, route = self.cursor.review, self.cursor.route
        total = len(bench.rows)
        done = total - bench.overview.count(None)
        if route.is_chosen:
            chosen = route.chosen_tally()
            done, total = chosen.inspected, chosen.total
        mode = tr(ORDER_NAMES[route.order])
        if route.kind:
            mode = tr("{order}, only {kind}", order=mode, kind=tr(KIND_NAMES[route.kind]))
        return f"[{mode}] {review_figures(bench, done, total, bench.overview.count)}"

    def offers(self, action: str) -> bool:
        name, cursor = action.partition("(")[0], self.cursor
        if name in ("help", "back", "app.command_palette"):
            return True
        if not self.cursor.review.rows or (self.corpus.read_only and name not in _READING):
            return False
        row, ranged, selected = cursor.row, cursor.range_start is not None, bool(cursor.selected)
        busy = ranged or selected
        return {
            "judge": not busy,
            "order": not busy and (row.confidence is not None or cursor.route.order != READING),
            "export": not busy,
            "note": not busy,
            "search": not busy,
            "filter": not busy,
            "accept": ranged,
            "merge": not selected,
            "split": not busy and max(len(row.a), len(row.b)) > 1,
            "gap": busy and not (row.is_gap and not ranged),
            "cut": selected,
            "join": selected and max(len(row.a), len(row.b)) > 1,
            "pin": selected or bool(cursor.pinned),
            "edit": not ranged,
            "partner": bool(row.partner),
            "unlink": bool(row.partner),
            "link": row.is_gap and not busy,
            "words": not row.is_gap,
            "jump": name == "jump" and bool(self.cursor.review.overview.reopened().any()),
        }.get(name, True)

    def copied(self) -> str:
        """The selected sentences, or else each row on a line, with a tab between its sides."""
        if selection := self.cursor.selection:
            return selection[1].of(self.cursor.review.documents[selection[0]].text)
        rows = self.cursor.range if self.cursor.review.rows else ()
        return "\n".join("\t".join(map(one_line, self.cursor.texts(index))) for index in rows)

    def action_clear(self) -> None:
        """If a confirmed row has just stopped a correction, it is that row's verdict that goes."""
        if (index := self.cursor.in_the_way) is None:
            Judging(self, self.cursor).action_clear()
        else:
            self.cursor.review.judge(index, None)
            self.cursor.go(self.cursor.index, self.cursor.selected)
            self.say(tr("Cleared the verdict of row {number}.", number=index + 1))

    async def action_escape(self) -> None:
        if self.shell.job or not self.cursor.drop_selections():
            await super().action_escape()

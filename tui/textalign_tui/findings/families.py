"""The Families screen: each passage once, with all the texts that have it."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, NamedTuple, cast

from rich.segment import Segment
from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.model.families import Family, FamilyOrder
from textalign.model.steps import Step
from textalign.operations.findings.families import (
    describe_families,
    list_families,
    standing_members,
    witnesses_in,
)
from textalign.operations.findings.judging import FamilyReview
from textalign.operations.findings.scan import ReviewedScan
from textalign.operations.opening import Corpus
from textalign.operations.ranking import ONLY_KEPT
from textalign.operations.reviewing import finder
from textalign.progress import Progress
from textalign.wording import in_turn, tr, translatable
from textalign_tui.dialogs.form import Field, Values
from textalign_tui.dialogs.saving_lists import ask_save
from textalign_tui.findings.keys import FAMILY_KEYS
from textalign_tui.findings.lines import ORDER_NAMES, Columns
from textalign_tui.findings.members import MemberPane
from textalign_tui.matches.filters import NO_FILTER, ask_filter, view_of
from textalign_tui.reviewing.cursor import review_figures, show_note
from textalign_tui.reviewing.judging import Judging
from textalign_tui.reviewing.searching import Searching
from textalign_tui.shell.page import Page
from textalign_tui.widgets.line_view import Line
from textalign_tui.widgets.lists import VirtualList

MANY_PAIRS = 2000
"""A scan with so many takes long enough to group that a job does it."""


class Subset(NamedTuple):
    """The families that some pairs of texts share, such as those of one cell of a table."""

    name: str
    pairs: Collection[tuple[int, int]]
    filters: Values


class FamilyList(Page):
    """Families to read and judge. It is its own `ReviewCursor`."""

    PARTS: ClassVar = (Judging, Searching)
    KEYS: ClassVar = FAMILY_KEYS
    LEGEND: ClassVar = [
        translatable(
            "A family is one passage with all the texts that have it, oldest first. Underlined"
            " words differ from most members'. chance is how many matches as good as its best the"
            " scan would find by chance alone. copy marks the printings of one text, which come"
            " last. A verdict goes to all the family's passages."
        )
    ]

    def __init__(self, scan: ReviewedScan, subset: Subset | None = None) -> None:
        super().__init__()
        self.scan, self._subset = scan, subset
        self._judging = Judging(self, self)
        self.parts = [self._judging, Searching(self, self)]
        self.filters = (
            NO_FILTER | {"holding": "", "order": "score"} | (subset.filters if subset else {})
        )
        empty = translatable("No families to list. Press f to change the filter, or q to go back.")
        self.list = VirtualList(self._line, header=lambda w: Columns(w).header(), empty=empty)
        self._members = MemberPane(scan)
        self._start_review()

    def _start_review(self) -> None:
        scan = self.scan
        self.review = FamilyReview(scan.corpus, scan.run, scan.reviewer or "", [])
        self._loads = scan.loads

    def body(self) -> ComposeResult:
        yield self.list
        yield self._members

    def on_mount(self) -> None:
        self._arrange({}, self.list.cursor)

    def _arrange(self, changes: Values, cursor: int = 0) -> None:
        self.filters |= changes
        order = cast("FamilyOrder", self.filters["order"])
        families, cut, may_have_more = list_families(self.scan, view_of(self.filters), order)
        if subset := self._subset:
            families = [family for family in families if family.joins(subset.pairs)]
        if self.filters["holding"]:
            holds = finder(self.filters["holding"])
            families = [family for family in families if holds(self._text_of(family))]
        advice = [tr("Press f to list weaker ones.")] * bool(cut)
        if may_have_more:
            advice = [tr(ONLY_KEPT)]
        self.review.show(families)
        self.list.cursor = cursor
        self.list.set_count(len(families))
        if not subset:
            held = sum(len(family.links) for family in families)
            self.say(in_turn(describe_families(len(families), held, self.scan.size()), *advice))

    def _narrow(self, values: Values) -> None:
        if len(self.scan.pairs) < MANY_PAIRS:
            self._arrange(values)
            return
        self.shell.start_job(
            tr("Grouping passages"),
            lambda corpus, _: list_families(self.scan.through(corpus), view_of(values)),
            lambda _: self._arrange(values) if self.is_attached else None,
        )

    def catch_up(self) -> None:
        self.scan.refresh()
        if self._loads != self.scan.loads:
            self._start_review()
            self._arrange({}, self.list.cursor)
        elif self.review.refresh():
            self.go(self.list.cursor)

    def _line(self, index: int, width: int) -> Line:
        parts = ("", "", "")
        with suppress(TextAlignError):  # Another window has deleted the document.
            parts = Columns(width).parts(self.scan, index + 1, self.review.families[index])
        return [
            *map(Segment, parts, (None, self.list.colour("accent"), self.list.colour("dim"))),
            self.list.verdict_sign(self.review.judgement(index)),
        ]

    def show_heading(self) -> None:
        counts = self.review.verdict_counts()
        figures = review_figures(self.review, counts.total(), self.list.count, counts.__getitem__)
        title = [tr("Families"), self._subset.name if self._subset else self.scan.run.name]
        if field := self.filters["different"]:
            title.append(tr("different {field}", field=field))
        title += filter(None, (self.filters["where"], self.filters["holding"]))
        self.heading.show("  ".join(title), f"[{tr(ORDER_NAMES[self.filters['order']])}] {figures}")

    def on_virtual_list_moved(self) -> None:
        self.show_heading()
        self._members.display = bool(self.list.count)
        if self.list.count:
            try:
                self._members.show(self.family, self.family.struck(self.scan.rejected))
            except TextAlignError as error:
                self.say(str(error), error=True)
            show_note(self, self)

    @property
    def index(self) -> int:
        if not self.list.count:
            raise TextAlignError(tr("No family is listed."))
        return self.list.cursor

    @property
    def family(self) -> Family:
        return self.review.families[self.index]

    def go(self, index: int) -> None:
        """Every step of the review ends here."""
        self.scan.refresh_verdicts()
        self.list.go(index)

    def go_to_number(self, number: int) -> None:
        self.go(number - 1)

    def go_to_step(self, step: Step) -> None:
        keys = {change.key for change in step.changes}
        found = (
            k for k, family in enumerate(self.review.families) if not keys.isdisjoint(family.keys)
        )
        self.go(next(found, self.list.cursor))

    def advance(self) -> None:
        self.list.focus()
        self.list.step(1)

    def next_open(self) -> None:
        here = self.index + 1
        for index in (*range(here, self.list.count), *range(here)):
            if not self.review.judgement(index).verdict:
                self.go(index)
                return
        self.say(tr("Every family has a verdict. Press e to export."))

    def _text_of(self, family: Family) -> str:
        return "\n\n".join(
            f"{self.scan.labels[member.id]}\n{self.scan.text_of(member)}"
            for member in standing_members(family, self.scan.rejected)
        )

    def searched_text(self, index: int) -> str:
        return f"{self._text_of(self.review.families[index])}\n{self.review.judgement(index).note}"

    def copied(self) -> str:
        return self._text_of(self.family)

    def offers(self, action: str) -> bool:
        return {"strike": self.focused is self._members, "pane": self.focused is self.list}.get(
            action, True
        )

    def action_pane(self) -> None:
        self.set_focus(
            self.list if self._members.has_focus or not self.list.count else self._members
        )

    def action_strike(self) -> None:
        if self.focused is not self._members:
            raise TextAlignError(tr("Press Tab, and go to the member to strike out."))
        index, place = self.index, self._members.place
        label = self.scan.labels[self.family.members[place].id]
        if self.review.strike(index, place):
            self.say(tr("Struck out {text}. s puts it back.", text=label))
        else:
            self.say(tr("Put back {text}.", text=label))
        self.go(index)

    def action_sort(self) -> None:
        orders = list(ORDER_NAMES)
        self._arrange({"order": orders[(orders.index(self.filters["order"]) + 1) % len(orders)]})

    async def action_filter(self) -> None:
        hint = tr("words of the passage, a title or an author")
        more = [Field("holding", tr("Holding"), self.filters["holding"], hint=hint)]
        await ask_filter(self, self.scan.listings.values(), self.filters, self._narrow, more=more)

    def action_open(self) -> None:
        from textalign_tui.comparing.collation import start_collation

        members = standing_members(self.family, self.scan.rejected)
        start_collation(self, witnesses_in(self.scan, members))

    async def action_export_pairs(self) -> None:
        await self._judging.action_export()

    async def action_export(self) -> None:
        from textalign.operations.findings.saving import FAMILY_FORMATS, save_families

        scan, families = self.scan, self.review.families

        def write(path: Path, _: Values) -> None:
            with Corpus(scan.corpus.path, verify=False) as corpus:
                save_families(scan.through(corpus), families, path, Progress())

        about = tr(".html is a report to read, and .csv, .tsv, .xlsx or .jsonl a table.")
        await ask_save(self, "families.html", FAMILY_FORMATS, write, about=about)

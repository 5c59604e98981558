"""The Matches screen: a scan's ranked pairs, to read and to judge."""

from collections import Counter
from contextlib import suppress
from typing import ClassVar

from rich.segment import Segment
from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.model.steps import Step
from textalign.model.verdicts import Key
from textalign.operations.findings.matches import passage_rows
from textalign.operations.findings.scan import ReviewedScan
from textalign.operations.options import RANKINGS
from textalign.operations.ranking import ONLY_KEPT, MatchList, ScanSize
from textalign.operations.reviewing import Bookmark, Review
from textalign.operations.saving import TABLE_FORMATS, save_records
from textalign.wording import tr, translatable, trn
from textalign_tui.dialogs.form import Values
from textalign_tui.dialogs.saving_lists import ask_save
from textalign_tui.matches.filters import FILTER, NO_FILTER, ask_filter, view_of
from textalign_tui.matches.lines import SCORE_NAMES, Columns, Entry
from textalign_tui.matches.pair_network import OPEN_PAIR, open_pair, pair_network
from textalign_tui.matches.passages import PassagePanes
from textalign_tui.reviewing.cursor import review_figures, show_note
from textalign_tui.reviewing.judging import Judging
from textalign_tui.reviewing.searching import Searching
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.widgets.line_view import Line
from textalign_tui.widgets.lists import VirtualList

_PREVIEW = 300


class MatchesScreen(Page):
    """It is its own `ReviewCursor`."""

    PARTS: ClassVar = (Judging, Searching)
    LEGEND: ClassVar = [
        translatable(
            "score is the evidence that a passage is borrowed, and a pair's counts all its"
            " passages. chance is how many matches this good the scan would find by chance alone."
            " local and global are the two alignments' scores, and diff is local − global. + is a"
            " further passage of the pair above. copy marks near-copies, and +N the matches that"
            " folding has hidden."
        )
    ]

    KEYS: ClassVar = {
        translatable("View"): [
            OPEN_PAIR,
            Shortcut(
                "o",
                "sort",
                translatable("Sort by score, local, global, local − global or significance"),
                translatable("sort"),
            ),
            Shortcut(
                "b",
                "by",
                translatable("List by pair or by passage"),
                translatable("by"),
                minor=True,
            ),
            FILTER,
            Shortcut(
                "g",
                "network",
                translatable("Show the network of the top pairs"),
                translatable("network"),
            ),
            Shortcut("E", "save", translatable("Export the list as it is shown")),
            Shortcut("F", "find", translatable("Find other passages like this one")),
        ]
    }

    def __init__(self, scan: ReviewedScan) -> None:
        super().__init__()
        self.review = Review(scan.corpus, scan.run, scan.reviewer or "", [])
        self.parts = [Judging(self, self), Searching(self, self)]
        self._bookmark = Bookmark(self.review)
        self._scan = scan
        self._run_size = self._scan.size().passages
        self.listings, self._labels = self._scan.listings, self._scan.labels
        self._document = self._scan.document
        self._view = NO_FILTER | {"by": "pair", "sort": "score"}
        self._view |= self._bookmark.place.get("view", {})
        self._listed, self._shown_size = MatchList([]), ScanSize(0, 0)
        self._entries: list[Entry] = []
        self._keys: set[Key] = set()
        empty = translatable("No matches to list. Press f to change the filter, or q to go back.")
        self._list = VirtualList(self._line, header=self._header, empty=empty)
        self._passages = PassagePanes()

    def body(self) -> ComposeResult:
        yield self._list
        yield self._passages

    def on_mount(self) -> None:
        self._arrange({}, self._bookmark.place.get("row", 0))

    def _arrange(self, changes: Values, cursor: int = 0) -> None:
        view = self._view | changes
        self._listed = self._scan.stored.list(view_of(view, by=view["by"], sort=view["sort"]))
        self._view, self._shown_size = view, ScanSize.of(self._listed.matches)
        self._entries = [
            Entry(rank, match, passage)
            for rank, match in enumerate(self._listed.matches, 1)
            for passage in match.passages
        ]
        self.review.keys = [entry.key for entry in self._entries]
        self._keys = set(self.review.keys)
        self._list.cursor = cursor
        self._list.set_count(len(self._entries))
        if self._listed.may_have_more:
            self.say(tr(ONLY_KEPT))
        elif cut := self._listed.cut:
            self.say(
                trn(
                    "{n:,} weaker match that chance could give is cut. Press f to list it.",
                    "{n:,} weaker matches that chance could give are cut. Press f to list them.",
                    cut,
                )
            )

    def _header(self, width: int) -> str:
        return Columns(width, self._view["sort"]).header()

    def _line(self, index: int, width: int) -> Line:
        entry, columns, text = self._entries[index], Columns(width, self._view["sort"]), ""
        id_, span = entry.sides[1]
        if columns.text:
            with suppress(TextAlignError):  # Another window has deleted the document.
                text = self._document(id_).text[span.start : min(span.end, span.start + _PREVIEW)]
        labels = [self._labels[id_] for id_, _ in entry.sides]
        return [
            Segment(columns.start(entry, labels, text)),
            Segment(columns.figures(entry), self._list.colour("dim")),
            self._list.verdict_sign(self.review.judgement(index)),
        ]

    def show_heading(self) -> None:
        judgements = self.review.judgements
        counts = Counter(judgements[key].verdict for key in judgements.keys() & self._keys)
        run, total = self.review.run, len(self._entries)
        order = tr("by {score}", score=tr(SCORE_NAMES[self._view["sort"]]))
        if self._view["by"] == "passage":
            order = tr("passages by {score}", score=tr(SCORE_NAMES[self._view["sort"]]))
        size = tr("pairs: {pairs:,}, passages: {passages:,}", **self._shown_size._asdict())
        if total != self._run_size:
            size = tr("{listed} of {count:,}", listed=size, count=self._run_size)
        judged = counts.total() - counts[None]
        figures = review_figures(self.review, judged, total, counts.__getitem__)
        self.heading.show(f"{tr('Matches')}  {run.name}  {size}", f"[{order}] {figures}")

    def on_virtual_list_moved(self) -> None:
        self.show_heading()
        self._passages.display = bool(self._entries)
        if not self._entries:
            return
        try:
            sides = [(self._document(id_), span) for id_, span in self._entries[self.index].sides]
        except TextAlignError as error:
            self.say(str(error), error=True)
        else:
            self._passages.show([(self._labels[d.id], d.text, span) for d, span in sides])
            show_note(self, self)

    @property
    def index(self) -> int:
        if not self._entries:
            raise TextAlignError(tr("No match is listed."))
        return self._list.cursor

    def go(self, index: int) -> None:
        self._list.go(index)

    def go_to_number(self, number: int) -> None:
        self.go(
            next((i for i, e in enumerate(self._entries) if e.rank >= number), len(self._entries))
        )

    def go_to_step(self, step: Step) -> None:
        """The list may have been sorted otherwise when the step was taken."""
        keys = self.review.keys
        self.go(next((keys.index(c.key) for c in step.changes if c.key in keys), self._list.cursor))

    def advance(self) -> None:
        self._list.step(1)

    def searched_text(self, index: int) -> str:
        sides = [(self._document(id_), span) for id_, span in self._entries[index].sides]
        texts = [f"{document.label}\n{span.of(document.text)}" for document, span in sides]
        return "\n".join([*texts, self.review.judgement(index).note])

    def save_place(self) -> None:
        self._bookmark.save(self._bookmark.place | {"row": self._list.cursor, "view": self._view})

    def catch_up(self) -> None:
        if self.review.refresh():
            self.go(self._list.cursor)

    def next_open(self) -> None:
        here = self.index + 1
        for index in (*range(here, len(self._entries)), *range(here)):
            if not self.review.judgement(index).verdict:
                self.go(index)
                return
        self.say(tr("Every match has a verdict. Press e to export."))

    def copied(self) -> str:
        sides = self._entries[self.index].sides
        return "\n\n".join(span.of(self._document(id_).text) for id_, span in sides)

    def action_by(self) -> None:
        self._arrange({"by": "passage" if self._view["by"] == "pair" else "pair"})

    def action_sort(self) -> None:
        sorts = list[str](RANKINGS)
        self._arrange({"sort": sorts[(sorts.index(self._view["sort"]) + 1) % len(sorts)]})

    async def action_filter(self) -> None:
        await ask_filter(self, self.listings.values(), self._view, self._arrange, can_fold=True)

    def action_open(self) -> None:
        match = self._entries[self.index].match
        open_pair(self, self.review.run, match.a_id, match.b_id)

    async def action_network(self) -> None:
        self._scan.refresh_verdicts()
        await self.app.push_screen(pair_network(self._scan, self._listed.matches, self.shell))

    async def action_save(self) -> None:
        self._scan.refresh_verdicts()
        records, corpus = passage_rows(self._scan, self._listed.matches), self.corpus.path
        await ask_save(
            self, "matches.csv", TABLE_FORMATS, lambda path, _: save_records(records, path, corpus)
        )

    def action_find(self) -> None:
        from textalign_tui.matches.finding import start_find

        id_, span = self._entries[self.index].sides[0]
        start_find(self, span.of(self._document(id_).text), exclude=id_)

"""The Sources screen: each text of a collection, with its best match in the other."""

from contextlib import suppress
from typing import ClassVar

from rich.segment import Segment
from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.model.families import Member
from textalign.model.matches import Match
from textalign.model.spans import Span
from textalign.model.verdicts import Verdict
from textalign.operations.browsing import distinct_labels
from textalign.operations.findings.judging import PairReview
from textalign.operations.findings.scan import ReviewedScan
from textalign.operations.findings.sharing import Source, list_sources, source_records
from textalign.operations.reviewing import finder
from textalign.operations.saving import TABLE_FORMATS, save_records
from textalign.wording import tr, translatable
from textalign_tui.dialogs.form import Field, Values
from textalign_tui.dialogs.saving_lists import ask_save
from textalign_tui.findings.lines import preview
from textalign_tui.matches.filters import ask_filter, view_of
from textalign_tui.matches.pair_network import OPEN_PAIR, open_pair
from textalign_tui.matches.passages import PassagePanes
from textalign_tui.reviewing.judging import JUDGING, MARK_CORRECT, REDO, UNDO
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.widgets.line_view import Line, fit, fit_apart, fit_right
from textalign_tui.widgets.lists import VirtualList

_WIDE = 100


class SourcesScreen(Page):
    KEYS: ClassVar = {
        JUDGING: [
            MARK_CORRECT,
            Shortcut(
                "n",
                "judge('wrong')",
                translatable("Mark wrong, so that the next best source takes its place"),
                translatable("wrong"),
            ),
            Shortcut("x", "judge(None)", translatable("Clear the verdict")),
            UNDO,
            REDO,
        ],
        translatable("View"): [
            OPEN_PAIR,
            Shortcut(
                "o",
                "sort",
                translatable("Sort by text or by score"),
                translatable("sort"),
                minor=True,
            ),
            Shortcut("f", "filter", translatable("Filter the list"), translatable("filter")),
            Shortcut("e", "save", translatable("Export the list"), translatable("export")),
        ],
    }

    def __init__(self, scan: ReviewedScan, filters: Values) -> None:
        super().__init__()
        self._scan, self._filters = scan, filters | {"holding": "", "having": ""}
        self._is_by_score = False
        empty = translatable("No text to list. Press f to change the filter, or q to go back.")
        self._list = VirtualList(self._line, header=self._header, empty=empty)
        self._passages = PassagePanes()
        self._load()

    def body(self) -> ComposeResult:
        yield self._list
        yield self._passages

    def on_mount(self) -> None:
        self._list.set_count(len(self.sources))

    def _load(self) -> None:
        scan, filters = self._scan, self._filters
        self._review = PairReview(scan.corpus, scan.run, scan.reviewer or "", [])
        sources = list_sources(scan, view_of(filters))
        self._labels = distinct_labels(scan.corpus, [text for text, _ in sources]) | scan.labels
        holds = finder(filters["holding"])
        self.sources = [
            source
            for source in sources
            if filters["having"] in ("", "source" if source.match else "none")
            and holds("\n".join(self._names(source)))
        ]
        if self._is_by_score:
            self.sources.sort(key=lambda source: (0, -source.match.score) if source.match else (1,))
        self.sources = self.sources[: view_of(filters).top]

    def catch_up(self) -> None:
        self._scan.refresh()
        self._load()
        self.on_mount()

    def show_heading(self) -> None:
        found = sum(source.match is not None for source in self.sources)
        self.heading.show(
            f"{tr('Sources')}  {self._scan.run.name}",
            tr("with a source: {found:,} of {count:,}", found=found, count=len(self.sources)),
        )

    def _names(self, source: Source) -> list[str]:
        found = self._labels[source.match.b_id] if source.match else tr("none")
        return [self._labels[source.text.id], found]

    @staticmethod
    def _widths(width: int) -> tuple[int, int]:
        """Of each name, and of the passage."""
        name = (width - 18) // (4 if width > _WIDE else 2)
        return name, width - 18 - 2 * name

    def _header(self, width: int) -> str:
        name, text = self._widths(width)
        names = fit(tr("text"), name) + fit(tr("source"), name)
        passage = fit(tr("passage") * (width > _WIDE), text)
        return names + passage + fit_right(tr("score"), 7) + fit_right(tr("chance"), 8)

    def _line(self, index: int, width: int) -> Line:
        (name, room), dim = self._widths(width), self._list.colour("dim")
        match, text = self.sources[index].match, ""
        own, other = fit_apart(self._names(self.sources[index]), name - 1)
        if not match:
            return [Segment(f"{own} "), Segment(other, dim)]
        with suppress(TextAlignError):  # Another window has deleted the document.
            text = preview(self._scan, Member(match.a_id, match.a_span)) if width > _WIDE else ""
        return [
            Segment(f"{own} {other} {fit(text, room)}"),
            Segment(f"{match.score:7.0f}{match.expected:8.1g} ", dim),
            self._list.verdict_sign(self._review.judgement_on(match)),
        ]

    def on_virtual_list_moved(self) -> None:
        self.show_heading()
        sides = [("", "", Span(0, 0))] * 2
        if self.sources:
            text, match = self.sources[self._list.cursor]
            members = [(match.a_id, match.a_span), (match.b_id, match.b_span)] if match else []
            with suppress(TextAlignError):
                for side, (id_, span) in enumerate(members or [(text.id, Span(0, 0))]):
                    sides[side] = self._labels[id_], self._scan.document(id_).text, span
        self._passages.show(sides)

    @property
    def _match(self) -> Match:
        if not self.sources or not (match := self.sources[self._list.cursor].match):
            raise TextAlignError(tr("This text has no source."))
        return match

    def action_judge(self, verdict: Verdict | None) -> None:
        self._review.judge_match(self._match, verdict)
        self._list.cursor += verdict == "correct"
        self.catch_up()

    def action_travel(self, undo: bool) -> None:
        ids = {id_ for change in self._review.travel(undo=undo).changes for id_ in change.key[:2]}
        self.catch_up()
        found = (place for place, source in enumerate(self.sources) if source.text.id in ids)
        self._list.go(next(found, self._list.cursor))

    def action_open(self) -> None:
        open_pair(self, self._scan.run, self._match.a_id, self._match.b_id)

    def action_sort(self) -> None:
        self._is_by_score, self._list.cursor = not self._is_by_score, 0
        self.catch_up()

    async def action_filter(self) -> None:
        def narrow(values: Values) -> None:
            self._filters, self._list.cursor = values, 0
            self.catch_up()

        having = {"": tr("all"), "source": tr("with a source"), "none": tr("without one")}
        more = [
            Field("having", tr("Texts"), self._filters["having"], having),
            Field(
                "holding", tr("Holding"), self._filters["holding"], hint=tr("a title or an author")
            ),
        ]
        await ask_filter(self, self._scan.listings.values(), self._filters, narrow, more=more)

    async def action_save(self) -> None:
        records, corpus = source_records(self._scan, self.sources), self.corpus.path
        await ask_save(
            self, "sources.csv", TABLE_FORMATS, lambda path, _: save_records(records, path, corpus)
        )

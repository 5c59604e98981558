"""The Matches screen: a scan's ranked pairs, to read and to judge."""

from collections import Counter
from functools import lru_cache, partial
from typing import Any, ClassVar, NamedTuple

from rich.segment import Segment
from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.model.matches import Match, Passage
from textalign.model.runs import Run
from textalign.model.spans import Span
from textalign.model.steps import Step
from textalign.model.verdicts import Key, key_of
from textalign.operations.browsing import load_document
from textalign.operations.opening import Corpus
from textalign.operations.options import RANKINGS, conditions
from textalign.operations.ranking import arrange, load_matches, matched_listings
from textalign.operations.reviewing import Bookmark, Review
from textalign.progress import Progress
from textalign.wording import tr, translatable
from textalign_tui.comparing.screen import PairScreen
from textalign_tui.dialogs.form import Field, Form, Values
from textalign_tui.matches.passages import PassagePanes
from textalign_tui.reviewing.cursor import review_figures, show_note
from textalign_tui.reviewing.judging import Judging
from textalign_tui.reviewing.searching import Searching
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.widgets.line_view import Line, fit, fit_right
from textalign_tui.widgets.lists import VirtualList

_WIDE = 100
_SCORE_NAMES = {
    "score": translatable("score"),
    "local": translatable("local"),
    "global": translatable("global"),
    "difference": translatable("diff"),
    "significance": translatable("significance"),
}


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
        return key_of(*self.sides[0], *self.sides[1])


class MatchesScreen(Page):
    """It is its own `ReviewCursor`."""

    PARTS: ClassVar = (Judging, Searching)
    LEGEND: ClassVar = [
        translatable(
            "local and global are the two alignments' scores, and diff is local − global. score is"
            " local, less an allowance for texts that resemble many. chance is how"
            " many pairs this good the scan would find by chance alone. + is a further passage of"
            " the"
            " pair above. copy marks near-copies, and +N the matches that folding has hidden."
        )
    ]

    KEYS: ClassVar = {
        translatable("View"): [
            Shortcut(
                "enter w",
                "open",
                translatable("Open the pair's word alignment"),
                translatable("open"),
            ),
            Shortcut(
                "o",
                "sort",
                translatable("Sort by score, local, global, local − global or significance"),
                translatable("sort"),
            ),
            Shortcut(
                "f", "filter", translatable("Hide or fold near-copies, and filter by metadata")
            ),
            Shortcut(
                "g",
                "network",
                translatable("Draw the network of the top pairs"),
                translatable("network"),
            ),
            Shortcut("F", "find", translatable("Find other passages like this one")),
        ]
    }

    def __init__(self, corpus: Corpus, run: Run, reviewer: str) -> None:
        if not run.finished:
            raise TextAlignError(
                tr("This scan was stopped. Start it again with the same settings to resume.")
            )
        super().__init__()
        self.review = Review(corpus, run, reviewer, [])
        self.parts = [Judging(self, self), Searching(self, self)]
        self._bookmark = Bookmark(self.review)
        self._matches = load_matches(corpus, run.id)
        self.listings = matched_listings(corpus, self._matches)
        self._document = lru_cache(64)(partial(load_document, corpus))
        self._view = {"sort": "score", "copies": "show", "different": "", "where": ""}
        self._view |= self._bookmark.place.get("view", {})
        self.arranged: list[Match] = []
        self._entries: list[Entry] = []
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
        chosen: dict[str, Any] = {"sort": view["sort"], "copies": view["copies"]}
        self.arranged = arrange(
            self._matches,
            {id_: listing.metadata for id_, listing in self.listings.items()},
            where=conditions(view["where"]),
            different=[view["different"]] if view["different"] else [],
            kept=self.review.run.settings["top"],
            **chosen,
        )
        self._view = view
        self._entries = [
            Entry(rank, match, passage)
            for rank, match in enumerate(self.arranged, 1)
            for passage in match.passages
        ]
        self.review.keys = [entry.key for entry in self._entries]
        self._list.cursor = cursor
        self._list.set_count(len(self._entries))

    def _scores(self, width: int) -> list[str]:
        """A narrow screen has room for the score that it is sorted by, but not for all."""
        others = [
            name
            for name in ("local", "global", "difference")
            if width > _WIDE or name == self._view["sort"]
        ]
        return ["score", *others]

    def _room(self, width: int) -> int:
        return (width - 7 * len(self._scores(width)) - 21) // 2

    def _header(self, width: int) -> str:
        names = "".join(fit(side, self._room(width)) for side in "AB")
        scores = "".join(fit_right(tr(_SCORE_NAMES[name]), 7) for name in self._scores(width))
        return f"   # {names}{scores}{fit_right(tr('chance'), 8)}"

    def _line(self, index: int, width: int) -> Line:
        rank, match, passage = self._entries[index]
        room, scores = self._room(width), self._scores(width)
        if passage is match.passages[0]:
            labels = (self.listings[id_].label for id_ in (match.a_id, match.b_id))
            line = f"{rank:>4} " + "".join(f"{fit(label, room - 1)} " for label in labels)
            values = {
                "score": match.score,
                "local": match.local,
                "global": match.global_score,
                "difference": match.difference,
            }
            copies = f"+{match.folded}" if match.folded else tr("copy") * match.copy
            figures = "".join(f"{values[name]:7.1f}" for name in scores)
            figures += f"{match.expected:8.1g} {copies}"
        else:
            line, figures = f"{'+':>4} {' ' * 2 * room}", f"{passage.score:7.1f}"
        return [
            Segment(line),
            Segment(fit(figures, 7 * len(scores) + 14), self._list.colour("dim")),
            self._list.verdict_sign(self.review.judgement(index)),
        ]

    def show_heading(self) -> None:
        counts = Counter(self.review.judgement_of(key).verdict for key in self.review.keys)
        run, total = self.review.run, len(self._entries)
        order = tr("by {score}", score=tr(_SCORE_NAMES[self._view["sort"]]))
        figures = review_figures(self.review, total - counts[None], total, counts.__getitem__)
        self.heading.show(f"{tr('Matches')}  {run.name}  {run.method}", f"[{order}] {figures}")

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
            self._passages.show([(document.label, document.text, span) for document, span in sides])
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
        self._bookmark.save({"row": self._list.cursor, "view": self._view})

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

    def action_sort(self) -> None:
        sorts = list[str](RANKINGS)
        self._arrange({"sort": sorts[(sorts.index(self._view["sort"]) + 1) % len(sorts)]})

    async def action_filter(self) -> None:
        names = sorted({name for listing in self.listings.values() for name in listing.metadata})
        different = self._view["different"]
        copies = {"show": tr("show"), "hide": tr("hide"), "fold": tr("fold")}
        fields = [
            Field("copies", tr("Near-copies"), self._view["copies"], copies),
            Field("different", tr("Different"), different, {"": tr("any")} | {n: n for n in names}),
            Field("where", tr("Where"), self._view["where"], hint=tr("artist=name; book=title")),
        ]
        text = tr("This filters the pairs that the scan kept. A scan with the filter keeps more.")
        await self.shell.ask(Form(tr("Filter"), fields, text=text), self._arrange)

    def action_open(self) -> None:
        self.open_match(self._entries[self.index].match)

    def open_match(self, match: Match) -> None:
        def work(corpus: Corpus, progress: Progress) -> object:
            from textalign.operations.comparing import align_match

            return align_match(corpus, self.review.run, match.a_id, match.b_id, progress)

        a, b = self._document(match.a_id), self._document(match.b_id)
        show = partial(PairScreen, (a.label, b.label), (a.text, b.text))
        self.shell.page.start_opening(tr("Aligning words"), work, show)

    async def action_network(self) -> None:
        from textalign_tui.matches.network import NetworkScreen

        if not self.arranged:
            raise TextAlignError(tr("No match is listed."))
        await self.app.push_screen(NetworkScreen(self.arranged, self.listings, self.open_match))

    def action_find(self) -> None:
        from textalign_tui.matches.finding import start_find

        id_, span = self._entries[self.index].sides[0]
        start_find(self, span.of(self._document(id_).text), exclude=id_)

"""Passages like a typed or selected text, best first."""

import math
from functools import partial
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.model.documents import Document
from textalign.model.matches import Findings, FoundOrder, Match
from textalign.operations.browsing import distinct_labels, listings, load_documents
from textalign.operations.findings.matches import arrange_found, match_row
from textalign.operations.opening import Corpus
from textalign.operations.options import ScanOptions, conditions
from textalign.operations.ranking import cut_search
from textalign.operations.saving import TABLE_FORMATS, save_records
from textalign.progress import Progress
from textalign.wording import tr, translatable, trn
from textalign_tui.comparing.screen import PairScreen
from textalign_tui.dialogs.form import Field, Form, Values, number, prompt
from textalign_tui.dialogs.saving_lists import ask_save
from textalign_tui.matches.passages import PassagePanes
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection
from textalign_tui.widgets.line_view import Line, fit, fit_apart, fit_right
from textalign_tui.widgets.lists import VirtualList

Found = tuple[Findings, dict[int, Document], dict[int, str]]
"""The matches, and their documents and labels by id."""

_ORDERS: dict[FoundOrder, str] = {
    "score": translatable("by score"),
    "date": translatable("by date"),
    "author": translatable("by author"),
    "title": translatable("by title"),
}


class FoundScreen(Page):
    KEYS: ClassVar = {
        translatable("View"): [
            Shortcut(
                "enter w", "open", translatable("Open the word alignment"), translatable("open")
            ),
            Shortcut(
                "o",
                "sort",
                translatable("Sort by score, date, author or title"),
                translatable("sort"),
            ),
            Shortcut(
                "f /",
                "filter",
                translatable("Filter by words, metadata and chance"),
                translatable("filter"),
            ),
            Shortcut(
                "n",
                "drop",
                translatable("Drop a wrong match from the list and its export"),
                translatable("drop"),
            ),
            Shortcut("u ctrl+z", "restore", translatable("Put back the last that was dropped")),
            Shortcut("e", "save", translatable("Export the list"), translatable("export")),
        ]
    }

    def __init__(self, text: str, found: Found) -> None:
        super().__init__()
        self._text, (self._findings, self._documents, self._labels) = text, found
        self._order: FoundOrder = "score"
        self._filters: Values = {"holding": "", "where": "", "max_expected": ""}
        self._dropped: list[Match] = []
        self.matches: list[Match] = []
        self._list = VirtualList(
            self._line, header=self._header, empty=translatable("Nothing is like it.")
        )
        self._passages = PassagePanes()

    def body(self) -> ComposeResult:
        yield self._list
        yield self._passages

    def on_mount(self) -> None:
        self._arrange(self._filters)

    def _arrange(self, filters: Values, cursor: int = 0) -> None:
        found = self._findings.matches
        most = number(filters, "max_expected") if filters["max_expected"] else None
        listed = cut_search(found, ScanOptions.max_expected if most is None else math.inf)
        self.matches = arrange_found(
            (match for match in listed.matches if match not in self._dropped),
            self._documents,
            self._order,
            where=conditions(filters["where"]),
            holding=filters["holding"],
            max_expected=most,
        )
        self._filters, self._list.cursor = filters, cursor
        self._list.set_count(len(self.matches))
        self.show_heading()
        if listed.cut:
            self.say(
                trn(
                    "{n:,} weaker match that chance could give is cut. Press f to list it.",
                    "{n:,} weaker matches that chance could give are cut. Press f to list them.",
                    listed.cut,
                )
            )

    def show_heading(self) -> None:
        count, found = self._list.count, len(self._findings.matches)
        figures = tr("{count:,} found", count=count)
        if count < found:
            figures = tr("{count:,} of {found:,} found", count=count, found=found)
        order = tr(_ORDERS[self._order])
        self.heading.show(tr("Like {text}", text=self._text), f"[{order}] {figures}")

    def _name_width(self, width: int) -> int:
        return min(max(map(cell_len, [tr("document"), *self._labels.values()])), width // 3)

    def _header(self, width: int) -> str:
        return (
            f"{fit_right(tr('score'), 6)}{fit_right(tr('chance'), 8)} "
            + f"{fit(tr('document'), self._name_width(width))} {tr('passage')}"
        )

    def _line(self, index: int, width: int) -> Line:
        match, first = self.matches[index], max(index - 1, 0)
        labels = [self._labels[near.b_id] for near in self.matches[first : index + 2]]
        label = fit_apart(labels, self._name_width(width))[index - first]
        return [
            Segment(f"{match.score:6.1f}{match.expected:8.1g} {label} "),
            Segment(
                fit(" ".join(self._passage(match)[:width].split()), width), self._list.colour("dim")
            ),
        ]

    def _passage(self, match: Match) -> str:
        return match.b_span.of(self._documents[match.b_id].text)

    @property
    def _match(self) -> Match:
        if not self.matches:
            raise TextAlignError(tr("Nothing was found."))
        return self.matches[self._list.cursor]

    def on_virtual_list_moved(self) -> None:
        self._passages.display = bool(self.matches)
        if self.matches:
            match = self._match
            found = self._labels[match.b_id], self._documents[match.b_id].text, match.b_span
            self._passages.show([(tr("Your text"), self._text, match.a_span), found])

    def copied(self) -> str:
        return self._passage(self._match)

    def action_open(self) -> None:
        match = self._match
        document = self._documents[match.b_id]
        names = tr("Your text"), self._labels[document.id]
        show = partial(PairScreen, names, (self._text, document.text))
        self.start_opening(tr("Aligning words"), lambda *_: self._findings.align(match), show)

    def action_sort(self) -> None:
        orders = list(_ORDERS)
        self._order = orders[(orders.index(self._order) + 1) % len(orders)]
        self._arrange(self._filters)

    async def action_filter(self) -> None:
        values, words = self._filters, tr("words of the passage, a title or an author")
        fields = [
            Field("holding", tr("Holding"), values["holding"], hint=words),
            Field("where", tr("Where"), values["where"], hint=tr("artist=name; book=title")),
            Field("max_expected", tr("Most chance"), values["max_expected"]),
        ]
        await self.shell.ask(Form(tr("Filter"), fields), self._arrange)

    def action_drop(self) -> None:
        self._dropped.append(self._match)
        self._arrange(self._filters, self._list.cursor)

    def action_restore(self) -> None:
        if not self._dropped:
            raise TextAlignError(tr("Nothing to undo."))
        match = self._dropped.pop()
        self._arrange(self._filters)
        self._list.go(self.matches.index(match) if match in self.matches else 0)

    async def action_save(self) -> None:
        document, corpus = self._documents.__getitem__, self.corpus.path
        records = [match_row(match, document, self._text) for match in self.matches]
        await ask_save(
            self, "found.csv", TABLE_FORMATS, lambda path, _: save_records(records, path, corpus)
        )


def start_find(page: Page, text: str, exclude: int | None = None) -> None:
    def work(corpus: Corpus, progress: Progress) -> Found:
        from textalign.operations.comparing import find_passages

        findings = find_passages(corpus, text, None, progress, exclude=exclude)
        documents = load_documents(corpus, [m.b_id for m in findings.matches], structure=False)
        labels = distinct_labels(corpus, listings(corpus, [document.id for document in documents]))
        return findings, {document.id: document for document in documents}, labels

    page.start_opening(tr("Finding"), work, partial(FoundScreen, text))


async def ask_find(page: Page, selection: Selection) -> None:
    await page.shell.ask(
        prompt(tr("Find passages like a text"), tr("Text")), partial(start_find, page)
    )

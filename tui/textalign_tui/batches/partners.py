"""The screen that shows a batch's partners before the work starts."""

from typing import ClassVar

from rich.segment import Segment
from textual.app import ComposeResult
from textual.containers import Horizontal

from textalign.errors import TextAlignError
from textalign.model.documents import Listing
from textalign.operations.batches.aligning import Plan, align_batch
from textalign.operations.batches.partners import BASES
from textalign.operations.batches.reviewing import Chapters, chapters_of
from textalign.operations.browsing import edition_marks, find_document, load_documents
from textalign.operations.opening import Corpus
from textalign.progress import Progress
from textalign.wording import tr, translatable
from textalign_tui.batches.chapters import ChaptersScreen
from textalign_tui.dialogs.form import prompt
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.widgets.line_view import Line, fit, fit_apart
from textalign_tui.widgets.lists import VirtualList
from textalign_tui.widgets.text_view import TextView

_BASIS = 22
_OPENING = 1000
_NEEDING_A_LOOK = ("guess", "none", "against_name")


class PartnersScreen(Page):
    DEFAULT_CSS = "PartnersScreen > Horizontal { height: 30%; }"
    KEYS: ClassVar = {
        translatable("Partners"): [
            Shortcut("enter", "start", translatable("Align the pairs"), translatable("align")),
            Shortcut(
                "y", "accept", translatable("Accept the guess as a pair"), translatable("keep")
            ),
            Shortcut(
                "n", "part", translatable("Do not align these two"), translatable("leave out")
            ),
            Shortcut(
                "=",
                "pair",
                translatable("Name this document's partner"),
                translatable("name partner"),
            ),
            Shortcut(
                "space",
                "next_doubt",
                translatable("Go to the next guess, or document without a partner"),
                translatable("next doubt"),
            ),
        ]
    }
    LEGEND: ClassVar = [
        translatable("A guess is aligned only if you accept it. Below are the two texts' openings.")
    ]

    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._marks = edition_marks(plan.documents[0]) | edition_marks(plan.documents[1])
        self._plan, self._entries = plan, plan.entries()
        self._list = VirtualList(self._line, header=self._header)
        self._openings = TextView(classes="pane"), TextView(classes="pane")

    def body(self) -> ComposeResult:
        yield self._list
        yield Horizontal(*self._openings)

    def on_mount(self) -> None:
        self._list.focus()
        self._show(self._plan)

    def _show(self, plan: Plan) -> None:
        self._plan, self._entries = plan, plan.entries()
        self._list.set_count(len(self._entries))
        self.show_heading()
        self.say(plan.summary)

    def show_heading(self) -> None:
        plan = self._plan
        figures = tr(
            "to align: {due:,}, guesses: {guesses:,}, no partner: {alone:,}",
            due=len(plan.due),
            guesses=plan.count("guess"),
            alone=len(plan.unpaired),
        )
        self.heading.show(f"{tr('Partners')}  {' ↔ '.join(plan.collections)}", figures)

    def _title(self, listing: Listing | None) -> str:
        return f"{listing.id} {listing.title}{self._marks.get(listing.id, '')}" if listing else ""

    def _header(self, width: int) -> str:
        return "".join(fit(name, (width - _BASIS) // 2) for name in self._plan.collections)

    def _line(self, index: int, width: int) -> Line:
        near, basis = self._entries[max(index - 1, 0) : index + 2], self._entries[index][2]
        sides = [self._title(a) for a, _, _ in near], [self._title(b) for _, b, _ in near]
        names = (fit_apart(side, (width - _BASIS) // 2 - 1)[min(index, 1)] for side in sides)
        colour = self._list.colour("warn" if basis in _NEEDING_A_LOOK else "dim")
        return [Segment(" ".join(names) + " "), Segment(tr(BASES[basis]), colour)]

    @property
    def _current(self) -> list[Listing]:
        return [listing for listing in self._entries[self._list.cursor][:2] if listing]

    def on_virtual_list_moved(self) -> None:
        for view, listing in zip(self._openings, self._entries[self._list.cursor][:2], strict=True):
            found = load_documents(self.corpus, [listing.id] if listing else [], structure=False)
            view.show(found[0].text[:_OPENING] if found else "")
        self.footer.update()

    def offers(self, action: str) -> bool:
        basis = self._entries[self._list.cursor][2]
        return {"accept": basis == "guess", "part": basis not in ("none", "aligned")}.get(
            action, True
        )

    def action_accept(self) -> None:
        if self._entries[self._list.cursor][2] != "guess":
            raise TextAlignError(tr("This is not a guess. Enter aligns the pairs."))
        self._show(self._plan.pairing(*(listing.id for listing in self._current)))
        self._list.step(1)

    def action_part(self) -> None:
        self._show(self._plan.without(self._current[0].id))

    def action_next_doubt(self) -> None:
        doubts = [k for k, entry in enumerate(self._entries) if entry[2] in _NEEDING_A_LOOK]
        if not doubts:
            raise TextAlignError(tr("Every document has a partner."))
        self._list.go(next((k for k in doubts if k > self._list.cursor), doubts[0]))

    async def action_pair(self) -> None:
        own = self._current[0]

        def pair(name: str) -> None:
            self._show(self._plan.pairing(own.id, find_document(self.corpus, name).id))

        title = tr("The partner of {title}", title=own.title)
        await self.shell.ask(prompt(title, tr("Id or title")), pair)

    def action_start(self) -> None:
        plan, reviewer = self._plan, self.shell.reviewer

        def work(corpus: Corpus, progress: Progress) -> Chapters:
            return chapters_of(corpus, align_batch(corpus, plan, progress), reviewer, progress)

        self.start_opening(tr("Aligning"), work, ChaptersScreen, instead=True)

"""The alignment screen: reading, judging and correcting the rows of a sentence run."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal

from textalign.model.runs import AlignmentRun
from textalign.operations.aligning import UNRELATED
from textalign.operations.browsing import distinct_labels, listings
from textalign.operations.correcting import READING, Workbench
from textalign.operations.opening import Corpus
from textalign.operations.reviewing import Bookmark
from textalign.wording import tr, translatable
from textalign_tui.alignment.correcting import Correcting
from textalign_tui.alignment.cursor import RowCursor
from textalign_tui.alignment.editing import Editing
from textalign_tui.alignment.minimap import Minimap
from textalign_tui.alignment.plot import PlotScreen
from textalign_tui.alignment.routes import KIND_NAMES, ORDER_NAMES, Routes
from textalign_tui.alignment.table import SCORES, RowTable
from textalign_tui.alignment.word_links import WordLinks
from textalign_tui.printable import one_line
from textalign_tui.reviewing.cursor import review_figures, show_note
from textalign_tui.reviewing.judging import Judging
from textalign_tui.reviewing.searching import Searching
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page

_READING = ("order", "filter", "search", "export", "words", "scores", "copy", "partner", "jump")
"""The actions in the footer that work on a read-only corpus."""


class AlignmentScreen(Page):
    PARTS: ClassVar = (Judging, Correcting, Editing, Routes, Searching)
    KEYS: ClassVar = {
        translatable("View"): [
            Shortcut(
                "w enter",
                "words",
                translatable("Open the row's word table"),
                translatable("words"),
                minor=True,
            ),
            Shortcut("P", "plot", translatable("Plot the path of the whole alignment")),
            Shortcut(
                "z",
                "scores",
                translatable("Show all scores, the confidence alone, or none"),
                translatable("scores"),
                minor=True,
            ),
            Shortcut("Z", "rules", translatable("Show or hide the lines between rows")),
        ]
    }
    LEGEND: ClassVar = [
        translatable(
            "n:m counts a row's sentences, sim is their similarity, and sure is the probability"
            " that the row is right."
        ),
        translatable("✓ correct, ~ coarse, ✗ wrong, ? unsure, b accepted in bulk, * has a note."),
        translatable(
            "In the current row, underlined words correspond but are not the same, and bold words"
            " have no"
            " partner."
        ),
        translatable(
            "The strip on the right is the whole book: the fuller it is, the less sure the rows."
        ),
        translatable("⇣ and ⇡ mark moved text, with the words of its partner in grey."),
        translatable(
            "↺ marks a row whose words have changed since it was judged, with the verdict that it"
            " had."
        ),
    ]

    def __init__(self, corpus: Corpus, run: AlignmentRun, reviewer: str) -> None:
        super().__init__()
        self.bench = Workbench(corpus, run, reviewer)
        self.cursor = cursor = RowCursor(self.bench, self.say, self._redraw)
        labels = distinct_labels(corpus, listings(corpus, run.documents))
        self._names = [labels[id_] for id_ in run.documents]
        self.table = RowTable(cursor, self._names, self.shell.settings)
        self._minimap = Minimap(cursor)
        self._links = WordLinks(cursor, self.table)
        self._judging = Judging(self, cursor)
        self.parts = [
            self._judging,
            Correcting(self, cursor),
            Editing(self, cursor),
            Routes(self, cursor),
            Searching(self, cursor),
        ]
        self._bookmark = Bookmark(self.bench)
        cursor.route.resume(self._bookmark.place)

    def body(self) -> ComposeResult:
        yield Horizontal(self.table, self._minimap)

    def on_mount(self) -> None:
        self.table.focus()
        self.cursor.go(self._bookmark.place.get("row", 0))
        if not self.bench.run.summary.get("corresponds", True):
            self.say(tr(UNRELATED), error=True)

    def _redraw(self) -> None:
        if self.bench.rows:
            self._links.follow()
        self.table.follow()
        self._minimap.redraw()
        self.show_heading()
        self.footer.update()
        show_note(self, self.cursor)

    def show_heading(self) -> None:
        bench, route = self.bench, self.cursor.route
        total = len(bench.rows)
        done = total - bench.overview.count(None)
        if route.is_chosen:
            chosen = route.chosen_tally()
            done, total = chosen.inspected, chosen.total
        mode = tr(ORDER_NAMES[route.order])
        if route.kind:
            mode = tr("{order}, only {kind}", order=mode, kind=tr(KIND_NAMES[route.kind]))
        figures = review_figures(bench, done, total, bench.overview.count)
        self.heading.show(f"{bench.run.name}  {bench.run.engine}", f"[{mode}] {figures}")

    def offers(self, action: str) -> bool:
        name, cursor = action.partition("(")[0], self.cursor
        if name in ("help", "back", "app.command_palette"):
            return True
        if not self.bench.rows or (self.corpus.read_only and name not in _READING):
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
            "jump": name == "jump" and bool(self.bench.overview.reopened().any()),
        }.get(name, True)

    def copied(self) -> str:
        """The selected sentences, or else each row on a line, with a tab between its sides."""
        if selection := self.cursor.selection:
            return selection[1].of(self.bench.documents[selection[0]].text)
        rows = self.cursor.range if self.bench.rows else ()
        return "\n".join("\t".join(map(one_line, self.cursor.texts(index))) for index in rows)

    def save_place(self) -> None:
        self._bookmark.save({"row": self.cursor.position, **self.cursor.route.place()})

    def catch_up(self) -> None:
        self.cursor.catch_up()

    def on_row_table_pointed(self, event: RowTable.Pointed) -> None:
        if 0 <= event.index < len(self.bench.rows):
            row, sentence = self.bench.rows[event.index], event.sentence
            self.cursor.go(
                event.index, sentence if sentence and sentence[1] in row[sentence[0]] else None
            )

    def action_move(self, items: int) -> None:
        if self.bench.rows and not (abs(items) == 1 and self.table.scroll_within(items)):
            self.cursor.go(self.cursor.neighbour(items))

    def action_turn(self, direction: int) -> None:
        if not self.table.scroll_within(direction):
            self.action_move(direction * max(self.table.size.height // 4, 2))

    def action_clear(self) -> None:
        """If a confirmed row has just stopped a correction, it is that row's verdict that goes."""
        if (index := self.cursor.in_the_way) is None:
            self._judging.action_clear()
        else:
            self.bench.judge(index, None)
            self.cursor.go(self.cursor.index, self.cursor.selected)
            self.say(tr("Cleared the verdict of row {number}.", number=index + 1))

    async def action_escape(self) -> None:
        if self.shell.job or not self.cursor.drop_selections():
            await super().action_escape()

    def action_scores(self) -> None:
        following = SCORES[(SCORES.index(self.table.scores) + 1) % len(SCORES)]
        self.shell.settings.remember("scores", following)
        self.table.follow()

    def action_rules(self) -> None:
        self.shell.settings.remember("rules", not self.table.ruled)
        self.table.follow()

    def action_words(self) -> None:
        self._links.open_table(self, self._names)

    async def action_plot(self) -> None:
        await self.shell.ask(PlotScreen(self.bench, self.cursor.index), self.cursor.go)

"""The alignment screen: reading, judging and correcting the rows of a sentence run."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.containers import Horizontal

from textalign.model.runs import AlignmentRun
from textalign.operations.aligning import UNRELATED
from textalign.operations.browsing import distinct_labels, listings
from textalign.operations.correcting import Workbench, prepare_realignment
from textalign.operations.opening import Corpus
from textalign.operations.reviewing import Bookmark
from textalign.wording import tr, translatable
from textalign_tui.alignment.correcting import Correcting
from textalign_tui.alignment.cursor import RowCursor
from textalign_tui.alignment.editing import Editing
from textalign_tui.alignment.minimap import Minimap
from textalign_tui.alignment.plot import PlotScreen
from textalign_tui.alignment.routes import Routes
from textalign_tui.alignment.rows_page import RowsPage
from textalign_tui.alignment.table import SCORES, RowTable
from textalign_tui.alignment.word_links import WordLinks
from textalign_tui.reviewing.cursor import show_note
from textalign_tui.reviewing.judging import Judging
from textalign_tui.reviewing.searching import Searching
from textalign_tui.shell.keys import Shortcut
from textalign_tui.widgets.latest_task import LatestTask

_SETTLING = 1.0
"""Seconds after opening in which nothing competes with the first keys."""


class AlignmentScreen(RowsPage):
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
        self._act_on(Workbench(corpus, run, reviewer))
        self.table = RowTable(self.cursor, self._names, self.shell.settings)
        self._minimap = Minimap(self.cursor)
        self._links = WordLinks(self.cursor, self.table)

    def _act_on(self, bench: Workbench) -> None:
        self.bench, self.cursor = bench, self.cursor_for(bench)
        self.parts = self.parts_for(self.cursor)
        labels = distinct_labels(bench.corpus, listings(bench.corpus, bench.run.documents))
        self._names = [labels[id_] for id_ in bench.run.documents]
        self._bookmark = Bookmark(bench)
        self.cursor.route.resume(self._bookmark.place)

    def cursor_for(self, bench: Workbench) -> RowCursor:
        return RowCursor(bench, self.say, self.redraw)

    def change_run(self, bench: Workbench) -> None:
        """Show another run in this one's place. The caller then moves the cursor."""
        self.save_place()
        self._act_on(bench)
        self.table.attach(self.cursor, self._names)
        self._minimap.attach(self.cursor)
        self._links.attach(self.cursor)

    def body(self) -> ComposeResult:
        yield Horizontal(self.table, self._minimap)

    def on_mount(self) -> None:
        self.table.focus()
        self.cursor.go(self.starting_row())
        if not self.bench.run.summary.get("corresponds", True):
            self.say(tr(UNRELATED), error=True)
        self.set_timer(_SETTLING, self._load_engine)

    def _load_engine(self) -> None:
        """While the reviewer reads, so that the first pin answers as soon as later ones."""
        LatestTask(self).run(lambda _: prepare_realignment(self.bench.documents), lambda _: None)

    def starting_row(self) -> int:
        return int(self._bookmark.place.get("row", 0))

    def redraw(self) -> None:
        if self.bench.rows:
            self._links.follow()
        self.table.follow()
        self._minimap.redraw()
        self.show_heading()
        self.footer.update()
        show_note(self, self.cursor)

    def show_heading(self) -> None:
        self.heading.show(f"{self.bench.run.name}  {self.bench.run.engine}", self.figures())

    def save_place(self) -> None:
        place = {"row": self.cursor.position, **self.cursor.route.place()}
        self._bookmark.save(self._bookmark.place | place)

    def catch_up(self) -> None:
        self.cursor.catch_up()

    def on_row_table_pointed(self, event: RowTable.Pointed) -> None:
        if 0 <= event.index < len(self.bench.rows):
            row, sentence = self.bench.rows[event.index], event.sentence
            self.cursor.go(
                event.index, sentence if sentence and sentence[1] in row[sentence[0]] else None
            )

    def action_move(self, items: int) -> None:
        self.table.scroll_lines(items)

    def action_turn(self, direction: int) -> None:
        if not self.table.scroll_within(direction):
            self.action_move(direction * max(self.table.size.height // 4, 2))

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

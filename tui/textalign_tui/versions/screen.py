"""The Versions screen: an original beside its translations, one of which the keys act on."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.operations.opening import Corpus
from textalign.operations.reviewing import Bookmark
from textalign.operations.versions.choosing import Version
from textalign.operations.versions.reviewing import VersionsReview
from textalign.wording import tr, translatable, trn
from textalign_tui.alignment.correcting import Correcting
from textalign_tui.alignment.cursor import RowCursor
from textalign_tui.alignment.editing import Editing
from textalign_tui.alignment.routes import Routes
from textalign_tui.alignment.rows_page import RowsPage
from textalign_tui.alignment.screen import AlignmentScreen
from textalign_tui.dialogs.form import Field, Form, Values
from textalign_tui.printable import one_line
from textalign_tui.reviewing.cursor import show_note
from textalign_tui.reviewing.judging import JUDGING, Judging, say_travelled
from textalign_tui.reviewing.searching import Searching
from textalign_tui.shell.keys import Keymap, Shortcut
from textalign_tui.versions.table import VersionTable
from textalign_tui.widgets.line_view import fraction

_SIDEWAYS = ("left", "right", "tab", "shift+tab")


def _leaving_room(keymap: Keymap) -> dict[str, list[Shortcut]]:
    """Without the keys that move between columns here, and the filter, which would hide some."""
    return {
        task: [
            s._replace(keys=" ".join(key for key in s.keys.split() if key not in _SIDEWAYS))
            for s in shortcuts
            if s.action != "filter"
        ]
        for task, shortcuts in keymap.items()
    }


class _Correcting(Correcting):
    KEYS: ClassVar = _leaving_room(Correcting.KEYS)


class _Routes(Routes):
    KEYS: ClassVar = _leaving_room(Routes.KEYS)


class VersionsScreen(RowsPage):
    PARTS: ClassVar = (Judging, _Correcting, Editing, _Routes, Searching)
    KEYS: ClassVar = {
        JUDGING: [
            Shortcut(
                "O",
                "confirm_row",
                translatable("Mark correct all the row's unjudged pairs on view, and go on"),
                translatable("all correct"),
            )
        ],
        translatable("Versions"): [
            Shortcut(
                "tab right",
                "version(1)",
                translatable("Go to the next version"),
                translatable("version"),
                urgent=True,
            ),
            Shortcut("shift+tab left", "version(-1)", translatable("Go to the previous version")),
            Shortcut("<", "reorder(-1)", translatable("Move this version's column to the left")),
            Shortcut(">", "reorder(1)", translatable("Move this version's column to the right")),
            Shortcut(
                "f",
                "choose",
                translatable("Choose the versions to show"),
                translatable("choose"),
            ),
            Shortcut(
                "z",
                "stack",
                translatable("Show the versions side by side, or one under another"),
                translatable("layout"),
                urgent=True,
            ),
            Shortcut("enter", "open_pair", translatable("Open this version's own alignment")),
        ],
    }
    LEGEND: ClassVar = [
        translatable(
            "The keys act on the pair behind the heavy bar: the texts headed A and B. The numbers"
            " on the left are the rows of that version's own alignment."
        ),
        translatable(
            "Where a row holds several of its pairs, the current pair's part of the original is"
            " underlined."
        ),
        translatable("✓ correct, ~ coarse, ✗ wrong, ? unsure, b accepted in bulk, * has a note."),
        translatable("! marks a doubtful pair. ◂ and ▸ count the versions that are out of view."),
    ]

    def __init__(
        self, corpus: Corpus, versions: Sequence[Version], reviewer: str, run_id: int | None = None
    ) -> None:
        """It opens on the version of `run_id`, or else on its first column."""
        super().__init__()
        if not (versions := [version for version in versions if version.run.size]):
            raise TextAlignError(tr("This run has no rows."))
        self.review = review = VersionsReview(corpus, versions, reviewer)
        self._cursors = [RowCursor(bench, self.say, self._redraw) for bench in review.benches]
        self._parts = [self.parts_for(cursor) for cursor in self._cursors]
        self._bookmarks = [Bookmark(bench) for bench in review.benches]
        self._layout_bookmark = min(
            zip(versions, self._bookmarks, strict=True), key=lambda pair: pair[0].run.id
        )[1]
        # Columns are remembered by name, since a merge renumbers runs. A new version is shown.
        place = self._layout_bookmark.place
        order, hidden = place.get("columns", []), place.get("hidden", [])
        asked = [k for k, version in enumerate(versions) if version.run.id == run_id]
        review.shown = sorted(
            (k for k in review.shown if k in asked or review.names[k] not in hidden),
            key=lambda k: [*order, review.names[k]].index(review.names[k]),
        ) or [0]
        review.update()
        self.table = VersionTable(review, self._cursors)
        self.table.stacked = self.shell.settings.get("stacked", False)
        self._act_on([*asked, *review.shown][0])

    def _act_on(self, version: int) -> None:
        self.table.current = version
        self.cursor, self.parts = self._cursors[version], self._parts[version]

    def _switch_to(self, version: int, index: int) -> None:
        self.cursor.drop_selections()
        self._act_on(version)
        self.cursor.catch_up()
        self.cursor.go(index)

    def body(self) -> ComposeResult:
        yield self.table

    def on_mount(self) -> None:
        self.table.focus()
        self.cursor.go(self._bookmarks[self.table.current].place.get("row", 0))

    def _redraw(self) -> None:
        self.review.update()
        self.table.follow()
        self.show_heading()
        self.footer.update()
        show_note(self, self.cursor)

    def show_heading(self) -> None:
        review, sure = self.review, fraction(self.cursor.row.confidence).strip()
        title = f"{review.pivot.title}  {review.names[self.table.current]}"
        self.heading.show(title, f"{tr('sure')} {sure}  " * bool(sure) + self.figures())

    def copied(self) -> str:
        """The selected sentences, or else the row, with a tab between its texts."""
        if self.cursor.selection:
            return super().copied()
        review, row = self.review, self.table.row
        texts = [" ".join(span.of(review.pivot.text) for span in review.pivot_sentences(row))]
        for k in review.shown:
            pairs, side = review.pairs_in(row, k), review.versions[k].own_side
            texts.append(" ".join(self._cursors[k].texts(index)[side] for index in pairs))
        return "\t".join(map(one_line, texts))

    def save_place(self) -> None:
        review, layout = self.review, self._layout_bookmark
        columns = [review.names[k] for k in review.shown]
        hidden = [name for name in review.names if name not in columns]
        layout.save(layout.place | {"columns": columns, "hidden": hidden})
        for k in review.shown:  # The screen may open again on any of them.
            own = k == self.table.current
            index = self.cursor.position if own else review.nearest_pair(self.table.row, k)
            self._bookmarks[k].save(self._bookmarks[k].place | {"row": index})

    def catch_up(self) -> None:
        self.cursor.catch_up()
        for bench in self.review.benches:
            bench.refresh()
        self._redraw()

    def on_version_table_pointed(self, event: VersionTable.Pointed) -> None:
        self._switch_to(event.version, event.index)

    def action_turn(self, direction: int) -> None:
        if not self.table.scroll_within(direction):
            self.action_move(direction * max(self.table.size.height // 6, 2))

    def action_version(self, by: int) -> None:
        shown = self.review.shown
        version = shown[(shown.index(self.table.current) + by) % len(shown)]
        self._switch_to(version, self.review.nearest_pair(self.table.row, version))

    def action_reorder(self, by: int) -> None:
        shown = self.review.shown
        at = shown.index(self.table.current)
        shown.insert(max(at + by, 0), shown.pop(at))
        self._redraw()

    def action_stack(self) -> None:
        self.table.stacked = not self.table.stacked
        self.shell.settings.remember("stacked", self.table.stacked)
        self._redraw()

    async def action_choose(self) -> None:
        review = self.review
        order = list(dict.fromkeys([*review.shown, *range(len(review.names))]))

        def read(values: Values) -> list[int]:
            if not (chosen := [k for k in order if values[str(k)]]):
                raise TextAlignError(tr("Tick at least one version."))
            return chosen

        def show(chosen: list[int]) -> None:
            if (current := self.table.current) not in chosen:
                review.shown = [*chosen, current]
                review.update()
                self._switch_to(chosen[0], review.nearest_pair(self.table.row, chosen[0]))
            review.shown = chosen
            self._redraw()

        fields = [Field(str(k), review.names[k], k in review.shown) for k in order]
        await self.shell.ask(Form(tr("Versions to show"), fields, read), show)

    def action_confirm_row(self) -> None:
        review, row = self.review, self.table.row
        last = review.pairs_in(row, self.table.current)[-1]
        count = review.confirm_row(row, self.table.on_view())
        self.cursor.go(last)
        self.say(trn("Marked {n:,} pair correct.", "Marked {n:,} pairs correct.", count))
        self.cursor.advance()

    def action_travel(self, undo: bool) -> None:
        review = self.review
        steps = review.trail.travel(run_id := self.cursor.review.run.id, undo=undo)
        step = steps[run_id := run_id if run_id in steps else min(steps)]
        version = [bench.run.id for bench in review.benches].index(run_id)
        if version not in review.shown:
            review.shown.append(version)
        self._act_on(version)
        self.cursor.go_to_step(step)
        say_travelled(self, step, undo=undo)

    async def action_open_pair(self) -> None:
        self.save_place()
        bench = self.cursor.review
        await self.app.push_screen(AlignmentScreen(self.corpus, bench.run, bench.reviewer))

    async def action_export(self) -> None:
        from textalign_tui.exporting.dialog import ask_export_versions

        await ask_export_versions(self, [[self.review.versions[k] for k in self.review.shown]])

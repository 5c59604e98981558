"""The screen that counts who shares with whom."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.content import Content

from textalign.errors import TextAlignError
from textalign.model.documents import Listing
from textalign.model.sharing import MEASURES, Group, Measure, SharingTable, measure_name
from textalign.model.spans import Span
from textalign.operations.drawing import (
    FIGURE_FORMATS,
    Edge,
    HeatMap,
    Network,
    column_node,
    network_of_groups,
    save_figure,
)
from textalign.operations.findings.families import core_of, list_families
from textalign.operations.findings.scan import ReviewedScan
from textalign.operations.findings.sharing import (
    GroupOrder,
    fields_of,
    matrix_records,
    sharing_table,
)
from textalign.operations.ranking import ONLY_KEPT
from textalign.operations.saving import TABLE_FORMATS, format_by_ending, save_records
from textalign.wording import listed, tr, translatable
from textalign_tui.dialogs.form import Field, Form, Values
from textalign_tui.dialogs.saving_lists import ask_figure, ask_save
from textalign_tui.findings.families import FamilyList, Subset
from textalign_tui.findings.grid import Grid
from textalign_tui.findings.lines import preview
from textalign_tui.matches.filters import FILTER, ask_filter, view_of
from textalign_tui.matches.network import NetworkScreen
from textalign_tui.printable import one_line
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import MOVING, Page
from textalign_tui.widgets.line_view import fit
from textalign_tui.widgets.text_view import TextView

_ORDERS: dict[GroupOrder, str] = {
    "auto": translatable("Those that share most come first, but dates are in order."),
    "size": translatable("Those with most text come first."),
    "name": translatable("Names are in order."),
}


class SharingScreen(Page):
    LEGEND: ClassVar = [
        translatable(
            "A cell counts the families that texts of its row share with texts of its column, so a"
            " reprinted borrowing counts once. The diagonal counts the reprints themselves too,"
            " unless the filter hides near-copies. The rate divides the count by the geometric mean"
            " of the two amounts of text. Rejected passages are left out."
        )
    ]

    KEYS: ClassVar = {
        translatable("View"): [
            Shortcut(
                "enter", "open", translatable("Show the cell's passages"), translatable("passages")
            ),
            Shortcut("b", "field", translatable("Count by another field"), translatable("field")),
            Shortcut(
                "r",
                "measure",
                translatable("Show families, their rate for the amount of text, or passages"),
                translatable("rate"),
            ),
            Shortcut(
                "o",
                "sort",
                translatable("Sort by what is shared, the amount of text or the name"),
                translatable("sort"),
                minor=True,
            ),
            FILTER,
            Shortcut(
                "g",
                "network",
                translatable("Show the table as a network"),
                translatable("network"),
                minor=True,
            ),
            Shortcut("e", "export", translatable("Export the table"), translatable("export")),
            Shortcut(
                "d",
                "draw",
                translatable("Draw the table as a heat map, in SVG, PDF or PNG"),
                translatable("figure"),
            ),
        ],
        MOVING: [
            Shortcut("l right", "across(1)", translatable("Move right")),
            Shortcut("h left", "across(-1)", translatable("Move left")),
            Shortcut("space", "next", translatable("Go to the next cell that holds something")),
        ],
    }

    def __init__(self, scan: ReviewedScan, filters: Values) -> None:
        super().__init__()
        self._scan, self._filters = scan, filters
        self._field = fields_of(self._documents)[0]
        self._measure: Measure = "families"
        self._order: GroupOrder = "auto"
        self.table = self._counted()
        self._grid, self._about = Grid(self.table, self._measure), TextView(classes="pane")
        self._grid.go(*min(self.table.cells, default=(0, 0)))

    @property
    def _documents(self) -> list[Listing]:
        return [listing for side in self._scan.scanned for listing in side]

    def _counted(self) -> SharingTable:
        view = view_of(self._filters)
        self._families, _, self._may_have_more = list_families(self._scan, view)
        return sharing_table(self._scan, self._families, self._field, view, self._order)

    def body(self) -> ComposeResult:
        yield self._grid
        yield self._about

    def on_mount(self) -> None:
        self.show_heading()

    def catch_up(self) -> None:
        """The cursor stays on its two names, wherever the new counts put them."""
        self._scan.refresh()
        old, grid, self.table = self.table, self._grid, self._counted()
        grid.row = _place_of(old.rows[grid.row : grid.row + 1], self.table.rows)
        grid.column = _place_of(old.columns[grid.column : grid.column + 1], self.table.columns)
        grid.show(self.table, self._measure)

    def show_heading(self) -> None:
        title = f"{tr('Who shares with whom')}  {self._scan.run.name}"
        self.heading.show(title, measure_name(self._measure))
        if self.table.rows and self.table.columns:
            self._describe_cell()

    def on_grid_moved(self) -> None:
        self.show_heading()

    def _cell_name(self, row: int, column: int) -> str:
        return f"{self.table.rows[row].label} × {self.table.columns[column].label}"

    def _describe_cell(self) -> None:
        place = self._grid.row, self._grid.column
        cell, name = self.table.cell(*place), self._cell_name(*place)
        figures = listed(f"{measure_name(each)}: {cell.shown(each)}" for each in MEASURES)
        self._about.border_title = Content(one_line(name))
        lines, width = [figures], self.app.size.width - 2
        with suppress(TextAlignError):  # Another window has deleted a document.
            for family in islice((f for f in self._families if f.joins(cell.pairs)), 20):
                member = core_of(family, self._scan.rejected)
                lines.append(fit(preview(self._scan, member), width).rstrip())
        self._about.show("\n".join(lines), [(Span(0, len(figures)), "dim")])

    def action_across(self, columns: int) -> None:
        self._grid.go(self._grid.row, self._grid.column + columns)

    def action_next(self) -> None:
        here, places = (self._grid.row, self._grid.column), sorted(self.table.cells)
        if not places:
            raise TextAlignError(tr("Nothing is shared."))
        self._grid.go(*next((place for place in places if place > here), places[0]))

    async def action_open(self) -> None:
        await self._open(self._grid.row, self._grid.column)

    async def _open(self, row: int, column: int) -> None:
        if not (pairs := self.table.cell(row, column).pairs):
            raise TextAlignError(tr("These two share nothing."))
        subset = Subset(self._cell_name(row, column), pairs, self._filters)
        await self.app.push_screen(FamilyList(self._scan, subset))

    async def action_field(self) -> None:
        def count_by(values: Values) -> None:
            self._field = values["group"]
            self.catch_up()

        field = Field("group", tr("Field"), self._field, fields_of(self._documents))
        await self.shell.ask(Form(tr("Count by"), [field]), count_by)

    def action_measure(self) -> None:
        self._measure = MEASURES[(MEASURES.index(self._measure) + 1) % len(MEASURES)]
        self._grid.show(self.table, self._measure)

    def action_sort(self) -> None:
        orders = list(_ORDERS)
        self._order = orders[(orders.index(self._order) + 1) % len(orders)]
        self.catch_up()
        self.say(tr(_ORDERS[self._order]))

    async def action_filter(self) -> None:
        def narrow(values: Values) -> None:
            self._filters = self._filters | values
            self.catch_up()
            if self._may_have_more:
                self.say(tr(ONLY_KEPT))

        await ask_filter(self, self._documents, self._filters, narrow)

    async def action_network(self) -> None:
        def build(top: int) -> Network:
            self.catch_up()
            return network_of_groups(self.table, self._measure, top)

        async def open_edge(edge: Edge) -> None:
            await self._open(edge.a, edge.b - column_node(self.table, 0))

        await self.app.push_screen(NetworkScreen(build, open_edge))

    async def action_draw(self) -> None:
        await ask_figure(self, "sharing.svg", HeatMap(self.table, self._measure))

    async def action_export(self) -> None:
        table, measure, corpus = self.table, self._measure, self.corpus.path

        def write(path: Path, values: Values) -> str | None:
            if format_by_ending(path, formats) in FIGURE_FORMATS:
                return save_figure(HeatMap(table, measure), path, corpus)
            by_cell = values["layout"] == "cells"
            records = table.records(measure) if by_cell else matrix_records(table, measure)
            save_records(records, path, corpus)
            return None

        formats = (*TABLE_FORMATS, *FIGURE_FORMATS)
        layouts = {"table": tr("as shown"), "cells": tr("a row for each cell")}
        await ask_save(
            self, "sharing.csv", formats, write, [Field("layout", tr("Layout"), choices=layouts)]
        )


def _place_of(wanted: Sequence[Group], groups: Sequence[Group]) -> int:
    names = [group.name for group in wanted]
    return next((place for place, group in enumerate(groups) if group.name in names), 0)

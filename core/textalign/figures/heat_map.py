"""Who shares with whom as a heat map, with each cell's figure written in it."""

import numpy as np
from matplotlib.colors import LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from textalign.figures.rendering import FONT_SIZE, label_text
from textalign.model.sharing import Measure, SharingTable, measure_name
from textalign.wording import tr

MOST_GROUPS = 30
"""A table with more rows or columns is drawn with those of its greatest cells."""
_CELL = 0.38
_WIDE_RANGE = 20
"""If the greatest figure is this many times the least, the colours follow the logarithm."""


def draw_heat_map(figure: Figure, table: SharingTable, measure: Measure) -> None:
    rows, columns = _drawn(table)
    values = np.array([[table.cell(r, c).value(measure) for c in columns] for r in rows])
    row_labels = [label_text(table.rows[row].label) for row in rows]
    column_labels = [label_text(table.columns[column].label) for column in columns]
    lines = max(label.count("\n") + 1 for label in row_labels + column_labels)
    digits = max(len(cell.shown(measure)) for cell in table.cells.values())
    side = max(_CELL, 0.19 * lines, 0.08 * digits)
    width, height = side * len(columns), side * len(rows)
    figure.set_size_inches(width, height)
    axes = figure.add_axes((0, 0, 1, 1))

    least, most = values[values > 0].min(), values.max()
    is_wide = most > _WIDE_RANGE * least
    # The scale starts below the least figure, so that it still differs from an empty cell.
    norm = LogNorm(least / 2, most) if is_wide else Normalize(0, most)
    mesh = axes.pcolormesh(
        np.ma.masked_equal(values, 0), cmap="Blues", norm=norm, edgecolors="0.85", linewidth=0.5
    )
    axes.hlines(range(len(rows)), 0, len(columns), "0.85", linewidth=0.5)
    axes.vlines(range(len(columns)), 0, len(rows), "0.85", linewidth=0.5)
    for y, x in np.argwhere(values):
        shown = table.cell(rows[y], columns[x]).shown(measure)
        colour = "white" if norm(values[y, x]) > 0.6 else "black"
        axes.text(
            x + 0.5, y + 0.5, shown, color=colour, size=FONT_SIZE - 1, ha="center", va="center"
        )
    axes.set(xlim=(0, len(columns)), ylim=(len(rows), 0))
    axes.set_yticks(np.arange(len(rows)) + 0.5, row_labels)
    axes.xaxis.tick_top()
    turned = {"rotation": 50, "rotation_mode": "anchor", "ha": "left", "va": "center"}
    axes.set_xticks(np.arange(len(columns)) + 0.5, column_labels, minor=False, **turned)
    axes.tick_params(length=0, pad=6)
    if table.sides:
        axes.set_ylabel(label_text(table.sides[0]))
        axes.set_title(label_text(table.sides[1]), size=FONT_SIZE)
    caption = f"{label_text(table.field)} × {label_text(table.field)}"
    if (len(rows), len(columns)) != (len(table.rows), len(table.columns)):
        caption += "\n" + tr(
            "The {rows} of {all_rows:,} rows and {columns} of {all_columns:,} columns"
            " that share most",
            rows=len(rows),
            all_rows=len(table.rows),
            columns=len(columns),
            all_columns=len(table.columns),
        )
    axes.set_xlabel(caption, linespacing=1.5)

    bar = figure.add_axes((1 + 0.2 / width, 0, 0.14 / width, min(1, 2.5 / height)))
    ticks = LogLocator(subs=(1, 3)) if is_wide else MaxNLocator(4, integer=measure != "rate")
    figure.colorbar(mesh, bar, ticks=ticks, format="{x:g}", label=measure_name(measure))
    bar.yaxis.set_minor_locator(NullLocator())


def _drawn(table: SharingTable) -> tuple[list[int], list[int]]:
    """The rows and the columns, in the table's order."""
    rows, columns = (
        set(range(len(groups))) if len(groups) <= MOST_GROUPS else set()
        for groups in (table.rows, table.columns)
    )
    columns = columns if table.sides else rows
    for row, column in table.ranked():
        more = {row} if table.sides else {row, column}
        if len(rows | more) <= MOST_GROUPS and len(columns | {column}) <= MOST_GROUPS:
            rows |= more
            columns.add(column)
    return sorted(rows), sorted(columns)

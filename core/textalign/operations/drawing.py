"""Figures for a paper. The plotting library is imported only when one is written."""

import mimetypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from textalign.errors import TextAlignError
from textalign.figures.network import (
    Edge,
    Network,
    column_node,
    network_of_groups,
    network_of_matches,
)
from textalign.formats.atomic import replacing
from textalign.model.sharing import Measure, SharingTable
from textalign.model.word_alignment import WordAlignment
from textalign.operations.saving import format_by_ending
from textalign.wording import tr

if TYPE_CHECKING:
    from matplotlib.figure import Figure

__all__ = [
    "FIGURE_FORMATS",
    "LINKS",
    "Drawing",
    "Edge",
    "HabitsFigure",
    "HeatMap",
    "Network",
    "PathFigure",
    "column_node",
    "figure_file",
    "network_of_groups",
    "network_of_matches",
    "save_figure",
    "table_figure",
]

FIGURE_FORMATS = ("svg", "pdf", "png")
LINKS = 50
"""How many links a network has unless more are asked for, as in the first paper."""


class PathFigure(NamedTuple):
    alignment: WordAlignment
    a_label: str
    b_label: str


class HeatMap(NamedTuple):
    table: SharingTable
    measure: Measure


class HabitsFigure(NamedTuple):
    """For each translator, the figures of each stretch of the book."""

    names: list[str]
    shares: list[dict[str, list[float]]]
    lengths: list[list[float]]


Drawing = HabitsFigure | PathFigure | HeatMap | Network


def table_figure(
    table: SharingTable, measure: Measure, *, as_network: bool, links: int | None = None
) -> Drawing:
    if as_network:
        return network_of_groups(table, measure, links or LINKS)
    return HeatMap(table, measure)


def save_figure(drawing: Drawing, path: Path, protect: Path | None = None) -> str:
    """Write the file, and return what the user should be told about it, if anything."""
    with figure_file(path, protect) as write:
        return write(drawing)


@contextmanager
def figure_file(path: Path, protect: Path | None) -> Iterator[Callable[[Drawing], str]]:
    """As `save_figure`, but a file that cannot be written is refused before there is a drawing.

    A name whose ending is that of no picture gets SVG.
    """
    kind = mimetypes.guess_type(path.name)[0] or ""
    is_picture = kind.startswith("image/") or kind.endswith(("/pdf", "/postscript"))
    try:
        format_ = format_by_ending(path, FIGURE_FORMATS) if is_picture else "svg"
    except TextAlignError as error:
        raise TextAlignError(str(error), option="figure") from error

    def write(drawing: Drawing) -> str:
        from textalign.figures.rendering import render

        data, missing = render(lambda figure: _draw(figure, drawing), format_)
        file.write(data)
        return missing and tr(
            "No font has {characters}. Install Noto Sans CJK and draw again.",
            characters=missing[:20],
        )

    with replacing(path, protect=protect) as file:
        yield write


def _draw(figure: "Figure", drawing: Drawing) -> None:
    from textalign.figures.habits_plot import draw_habits
    from textalign.figures.heat_map import draw_heat_map
    from textalign.figures.network_plot import draw_network
    from textalign.figures.path_plot import draw_paths

    if isinstance(drawing, PathFigure):
        draw_paths(figure, *drawing)
    elif isinstance(drawing, HabitsFigure):
        draw_habits(figure, *drawing)
    elif isinstance(drawing, HeatMap) and drawing.table.cells:
        draw_heat_map(figure, *drawing)
    elif isinstance(drawing, Network) and drawing.edges:
        draw_network(figure, drawing)
    else:
        figure.set_size_inches(3, 1)
        figure.text(0.5, 0.5, tr("Nothing is shared."), ha="center")

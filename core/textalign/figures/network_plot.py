"""Drawing a network.

Each connected part has its nodes on an oval, each on a line of its own with its name outside. So
no name can cover another, and no edge runs through a name or a node.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from textalign.figures.network import Edge, Network
from textalign.figures.rendering import COLOURS, FONT_SIZE, label_text, text_size
from textalign.wording import tr

# Lengths are in inches.
_PAGE, _MARGIN, _BESIDE = 6.6, 0.25, 0.11
_ONE_SIDED = 3
"""A part with no more nodes has all its names on the right."""
_NUMBERED = 24
"""A part with no more edges has the weight written on each."""
_GAPS = (2, 0.12), (3, 0.3), (8, 0.6), (20, 0.3), (math.inf, 0.1)
"""Between the names of a part with up to so many nodes. A small one needs room for its weights."""
_GREY = "0.45"


class _Part(NamedTuple):
    width: float
    height: float
    places: dict[int, tuple[float, float, int]]
    """Across, down, and the side of the name: -1 for left and 1 for right."""


def draw_network(figure: Figure, network: Network) -> None:
    """Colours are clusters, diamonds are much linked, and dashed edges join near-copies."""
    labels = {id_: label_text(node.label) for id_, node in network.nodes.items()}
    sizes = {id_: text_size(figure, label) for id_, label in labels.items()}
    places, width, height = _packed([_oval(ids, sizes) for ids in network.parts])
    figure.set_size_inches(width, height)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()

    heaviest = max(edge.weight for edge in network.edges)
    part_of = {id_: number for number, ids in enumerate(network.parts) for id_ in ids}
    by_part: dict[int, list[Edge]] = {}
    for edge in network.edges:
        by_part.setdefault(part_of[edge.a], []).append(edge)
    written: list[tuple[float, float]] = []
    for edges in by_part.values():
        for edge in edges:
            (x0, y0, _), (x1, y1, _) = places[edge.a], places[edge.b]
            pen = _pen(edge.weight / heaviest, edge.copy)
            pen.set_data([x0, x1], [y0, y1])
            axes.add_line(pen)
            if len(edges) <= _NUMBERED:
                _write_weight(axes, edge, (x0, y0), (x1, y1), written, beside=len(edges) == 1)
    for id_, (x, y, side) in places.items():
        node = network.nodes[id_]
        colour = COLOURS[node.cluster % len(COLOURS)]
        axes.plot(x, y, "D" if node.hub else "o", color=colour, markersize=7, clip_on=False)
        alignment = "left" if side > 0 else "right"
        axes.text(x + side * _BESIDE, y, labels[id_], ha=alignment, va="center")
    _legend(axes, network, heaviest)


def _oval(ids: Sequence[int], sizes: Mapping[int, tuple[float, float]]) -> _Part:
    count = len(ids) if len(ids) <= _ONE_SIDED else math.ceil(len(ids) / 2)
    tallest = max(sizes[id_][1] for id_ in ids)
    pitch = tallest + next(gap for most, gap in _GAPS if len(ids) <= most)
    across = 0.0 if len(ids) == 2 else max(0.55, min(count * pitch / 2, 2.2))
    points = {}
    for side, column in (1, ids[:count]), (-1, ids[: count - 1 : -1]):
        for row, id_ in enumerate(column):
            down = (row + 0.5) / len(column) * 2 - 1
            bulge = math.sqrt(1 - down**2) if len(ids) > _ONE_SIDED else 1 - abs(down) * 1.5
            points[id_] = side * across * bulge, (down + 1) * count * pitch / 2, side
    edges = [x + side * (_BESIDE + sizes[id_][0]) for id_, (x, _, side) in points.items()]
    left = min(*edges, -0.35)
    places = {id_: (x - left, y, side) for id_, (x, y, side) in points.items()}
    return _Part(max(edges) - left, count * pitch, places)


def _packed(parts: Sequence[_Part]) -> tuple[dict[int, tuple[float, float, int]], float, float]:
    """The parts in rows of even columns: every node's place, and the width and height of all."""
    area = sum((part.width + _MARGIN) * (part.height + _MARGIN) for part in parts)
    page = max(_PAGE, math.sqrt(area), *(part.width for part in parts))
    widths = sorted(part.width for part in parts)
    column = page / max(1, page // (widths[len(widths) * 3 // 4] + _MARGIN / 2))
    places: dict[int, tuple[float, float, int]] = {}
    left = top = bottom = right = 0.0
    for part in parts:
        if left and left + part.width > page + _MARGIN:
            left, top = 0.0, bottom + _MARGIN / 2
        places |= {id_: (left + x, top + y, side) for id_, (x, y, side) in part.places.items()}
        right, bottom = max(right, left + part.width), max(bottom, top + part.height)
        left += math.ceil((part.width + _MARGIN / 2) / column) * column
    return places, right, bottom


def _pen(share: float, dashed: bool = False, label: str = "") -> Line2D:
    width = 0.5 + 3.5 * max(share, 0)
    pen = Line2D([], [], linewidth=width, color=_GREY, label=label, zorder=1)
    if dashed:
        pen.set_dashes((2.5 / width, 1.5 / width))
    return pen


def _write_weight(
    axes: Axes,
    edge: Edge,
    start: tuple[float, float],
    end: tuple[float, float],
    written: list[tuple[float, float]],
    *,
    beside: bool,
) -> None:
    """On the edge, as near its middle as the figures already `written` allow."""
    for share in (0.5, 0.38, 0.62, 0.27, 0.73, 0.18, 0.82):
        x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
        if all(abs(x - u) > 0.24 or abs(y - v) > 0.13 for u, v in written[-_NUMBERED:]):
            break
    written.append((x, y))
    axes.text(
        x - 0.07 * beside,
        y,
        edge.shown,
        size=FONT_SIZE - 2,
        ha="right" if beside else "center",
        va="center",
        bbox=None if beside else {"color": "white", "pad": 0.5},
    )


def _legend(axes: Axes, network: Network, heaviest: float) -> None:
    ranked = sorted(network.edges, key=lambda edge: edge.weight)
    samples = {edge.shown: edge for edge in (ranked[0], ranked[len(ranked) // 2], ranked[-1])}
    handles = [_pen(edge.weight / heaviest, label=shown) for shown, edge in samples.items()]
    if any(edge.copy for edge in ranked):
        handles.append(_pen(0.3, True, tr("near-copies")))
    if network.hubs:
        handles.append(Line2D([], [], marker="D", ls="", color=_GREY, label=tr("much linked")))
    axes.legend(
        handles=handles,
        title=network.weight_name,
        alignment="left",
        loc="upper left",
        bbox_to_anchor=(0, 0),
        ncols=len(handles),
        frameon=False,
    )

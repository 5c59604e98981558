"""The first paper's figures as SVG: a pair's paths through its matrix, and the network."""

import unicodedata
from collections.abc import Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from textalign.figures.network import Network
from textalign.model.word_alignment import WordAlignment, WordPath

# Okabe and Ito's colours, which people with any common colour blindness can tell apart.
_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]
_SIDE, _MARGIN, _CELLS = 560, 70, 112


def path_svg(alignment: WordAlignment, a_label: str, b_label: str) -> bytes:
    """A runs down and B across. Darker cells are more alike."""
    svg = _canvas(_SIDE + 2 * _MARGIN, _SIDE + 2 * _MARGIN, f"{a_label} and {b_label}")
    rows, columns = (max(1, count) for count in alignment.shape)
    grid = alignment.grid(_CELLS, _CELLS)
    darkest = max((value for row in grid for value in row), default=0) or 1
    cells = _add(svg, "g", shape_rendering="crispEdges")
    for i, row in enumerate(grid):
        height, width = _SIDE / len(grid), _SIDE / len(row)
        for j, value in enumerate(row):
            if (shade := 0.6 * value / darkest) >= 0.02:
                x, y = _MARGIN + j * width, _MARGIN + i * height
                _add(cells, "rect", x=x, y=y, width=width, height=height, opacity=shade)
    _add(svg, "rect", x=_MARGIN, y=_MARGIN, width=_SIDE, height=_SIDE, fill="none", stroke="black")

    def points(path: WordPath) -> str:
        cells = [*path.cells[:: len(path.cells) // 2000 + 1], *path.cells[-1:]]
        # The first comes twice, so that a path of one cell shows as a dot.
        shares = [((j + 0.5) / columns, (i + 0.5) / rows) for i, j in cells[:1] + cells]
        return " ".join(f"{_MARGIN + _SIDE * x:.1f},{_MARGIN + _SIDE * y:.1f}" for x, y in shares)

    kinds = [
        (f"local {alignment.score:.2f}", alignment.passages, _COLOURS[1], 4, "none"),
        (f"global {alignment.overall.score:.2f}", [alignment.overall], _COLOURS[0], 1.5, "6 4"),
    ]
    for place, (legend, paths, colour, thickness, dashes) in enumerate(kinds):
        pen = _add(
            svg,
            "g",
            fill="none",
            stroke=colour,
            stroke_width=thickness,
            stroke_dasharray=dashes,
            stroke_linecap="round",
        )
        for path in paths:
            _add(pen, "polyline", points=points(path))
        x, y = _MARGIN + 200 * place, _SIDE + 1.5 * _MARGIN
        _add(pen, "line", x1=x, x2=x + 36, y1=y, y2=y)
        _add(svg, "text", legend, x=x + 44, y=y + 5)

    middle, edge = _MARGIN + _SIDE / 2, _MARGIN - 20
    _add(
        svg,
        "text",
        f"{_short(b_label, 32)}: {columns} words",
        x=middle,
        y=edge,
        text_anchor="middle",
    )
    turn = f"translate({edge} {middle}) rotate(-90)"
    _add(svg, "text", f"{_short(a_label, 32)}: {rows} words", transform=turn, text_anchor="middle")
    return _serialise(svg)


def network_svg(network: Network, labels: Mapping[int, str]) -> bytes:
    """Colours are clusters, bold names are much linked, and dashed edges join near-copies."""
    side = max(500, round(130 * len(network.nodes) ** 0.5))
    svg = _canvas(side + 2 * _MARGIN, side + 2 * _MARGIN, f"The top {len(network.edges)} pairs")
    at = {n.id: (_MARGIN + n.x * side, _MARGIN + n.y * side) for n in network.nodes.values()}
    for match in network.edges:
        (x1, y1), (x2, y2) = at[match.a_id], at[match.b_id]
        dashes = "4 3" if match.copy else "none"
        line = _add(svg, "line", x1=x1, y1=y1, x2=x2, y2=y2, stroke="#777", stroke_dasharray=dashes)
        _add(line, "title", f"{labels[match.a_id]} ↔ {labels[match.b_id]}: {match.score:.2f}")
    for node in network.nodes.values():
        (x, y), radius = at[node.id], 3 + 2.5 * node.degree**0.5
        colour = _COLOURS[node.cluster % len(_COLOURS)]
        group = _add(svg, "g", font_size=11, font_weight="bold" if node.hub else "normal")
        _add(group, "title", f"{labels[node.id]}: cluster {node.cluster + 1}, {node.degree} links")
        _add(group, "circle", cx=x, cy=y, r=radius, fill=colour)
        _add(
            group, "text", _short(labels[node.id], 12), x=x, y=y + radius + 12, text_anchor="middle"
        )
    return _serialise(svg)


def _canvas(width: int, height: int, title: str) -> Element:
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}")
    svg.attrib |= {"width": str(width), "font-family": "sans-serif", "font-size": "14"}
    _add(svg, "title", title)
    _add(svg, "rect", width=width, height=height, fill="white")
    return svg


def _add(parent: Element, tag: str, text: str = "", **attributes: str | float) -> Element:
    element = ElementTree.SubElement(parent, tag)
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), value if isinstance(value, str) else f"{value:.5g}")
    # XML cannot hold most control characters, even escaped.
    element.text = "".join(
        " " if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in text
    )
    return element


def _short(label: str, most: int) -> str:
    return label if len(label) <= most else f"{label[: most - 1]}…"


def _serialise(svg: Element) -> bytes:
    return ElementTree.tostring(svg, encoding="unicode").encode()

"""How each translator works, from the start of the book to its end."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from textalign.figures.rendering import COLOURS, label_text
from textalign.wording import tr

_HATCHES = ("", "////", "....", "xxxx", "\\\\\\\\", "||||")
"""They tell the shares apart in black and white."""


def draw_habits(
    figure: Figure,
    names: Sequence[str],
    shares: Sequence[Mapping[str, Sequence[float]]],
    lengths: Sequence[Sequence[float]],
) -> None:
    """For each translator, the shares piled up in each stretch of the book, and the length."""
    figure.set_size_inches(9, 1.3 * len(names) + 0.9)
    figure.set_layout_engine("constrained")
    panels = figure.subplots(
        len(names), 2, sharex=True, sharey="col", squeeze=False, width_ratios=(2, 1)
    )
    for (left, right), name, own, ratios in zip(panels, names, shares, lengths, strict=True):
        edges, floor = np.linspace(0, 1, len(ratios) + 1), np.zeros(len(ratios))
        for (label, values), colour, hatch in zip(own.items(), COLOURS, _HATCHES, strict=True):
            style = {"facecolor": colour, "hatch": hatch, "edgecolor": "white", "linewidth": 0}
            left.stairs(floor + values, edges, baseline=floor, fill=True, label=label, **style)
            floor = floor + values
        right.stairs(ratios, edges, baseline=None, color="black")
        left.set_title(label_text(name, 40), loc="left")
        left.set(xlim=(0, 1), ylim=(0, 1), ylabel=tr("rows"))
        right.set_ylabel(tr("length"))
        for axis in (left.xaxis, left.yaxis):
            axis.set_major_formatter("{x:.0%}")
    for axes in panels[-1]:
        axes.set_xlabel(tr("place in the book"))
    handles, labels = panels[0, 0].get_legend_handles_labels()
    handles, labels = [Patch(facecolor="white", edgecolor="black"), *handles], [tr("1:1"), *labels]
    figure.legend(handles, labels, loc="outside lower center", ncols=len(labels), frameon=False)

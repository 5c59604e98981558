"""The first paper's figure of a pair: its paths through the matrix of similarities."""

from matplotlib.figure import Figure

from textalign.figures.rendering import COLOURS, label_text
from textalign.model.word_alignment import WordAlignment, WordPath
from textalign.wording import tr, trn

_CELLS, _POINTS = 200, 2000


def draw_paths(figure: Figure, alignment: WordAlignment, a_label: str, b_label: str) -> None:
    """A runs down and B across. Darker cells are more alike."""
    figure.set_size_inches(6, 6)
    axes = figure.add_subplot()
    rows, columns = (max(1, count) for count in alignment.shape)
    grid = alignment.grid(_CELLS, _CELLS) or [[0]]
    darkest = max(map(max, grid)) or 1
    # The scale stops short of black, so that the paths stand out.
    axes.imshow(
        grid,
        cmap="Greys",
        vmin=0,
        vmax=darkest / 0.6,
        extent=(0.5, columns + 0.5, rows + 0.5, 0.5),
        aspect="auto",
        interpolation="none",
    )
    local = tr("local {score:.2f}", score=alignment.score)
    for number, path in enumerate(alignment.passages):
        marker = "o" if len(path.cells) == 1 else ""
        label = None if number else local
        axes.plot(*_points(path), color=COLOURS[1], linewidth=3, marker=marker, label=label)
    overall = tr("global {score:.2f}", score=alignment.overall.score)
    axes.plot(*_points(alignment.overall), "--", color=COLOURS[0], linewidth=1.2, label=overall)
    axes.set(xlim=(0.5, columns + 0.5), ylim=(rows + 0.5, 0.5))
    for axis, label, count in (axes.yaxis, a_label, rows), (axes.xaxis, b_label, columns):
        words = trn("{n:,} word", "{n:,} words", count)
        axis.set_label_text(f"{label_text(label, 34)}\n{words}", linespacing=1.5)
        axis.set_major_formatter("{x:,.0f}")
    axes.locator_params(integer=True, nbins=6)
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.01), ncols=2, frameon=False)


def _points(path: WordPath) -> tuple[list[int], list[int]]:
    cells = [*path.cells[:: len(path.cells) // _POINTS + 1], *path.cells[-1:]]
    return [j + 1 for _, j in cells], [i + 1 for i, _ in cells]

"""Draw docs/screenshot.svg: the example's tale under review."""

import asyncio
from collections.abc import Iterator
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.cells import cell_len
from rich.color import Color
from rich.style import Style
from textual.strip import Strip

from textalign.store.corpus import Corpus
from textalign_tui.alignment.screen import AlignmentScreen
from textalign_tui.example import copy_example
from textalign_tui.library.screen import LibraryScreen
from textalign_tui.shell.app import TextAlignApp

COLUMNS, LINES = 104, 18
CELL, LINE = 8, 19


async def screen_lines(corpus: Corpus) -> list[Strip]:
    app = TextAlignApp(corpus, LibraryScreen)
    async with app.run_test(size=(COLUMNS, LINES)) as pilot:
        await pilot.press("enter", *"y" * 12, "j", "y", "y")
        while not (
            isinstance(app.screen, AlignmentScreen) and any(app.screen.table.cells.word_marks)
        ):
            await pilot.pause(0.1)
        await pilot.pause()
        return app.screen._compositor.render_strips()


def colour(of: Color | None) -> str:
    return (of or Color.default()).get_truecolor().hex


def shapes(y: int, line: Strip) -> Iterator[str]:
    """Each character is placed by itself: Textual's own export misplaces the wide ones."""
    x = 0
    for text, style, _ in line:
        style, width = style or Style(), cell_len(text) * CELL
        yield f'<path d="M{x} {y}h{width}v{LINE}h-{width}z" fill="{colour(style.bgcolor)}"/>'
        yield f'<g fill="{colour(style.color)}" font-weight="{700 if style.bold else 400}">'
        if style.underline:
            yield f'<path d="M{x} {y + LINE - 2}h{width}v1h-{width}z"/>'
        for character in text:
            if character.strip():
                yield f'<text x="{x}" y="{y + 14}">{escape(character)}</text>'
            x += cell_len(character) * CELL
        yield "</g>"


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        copy_example(path := Path(folder, "example.db"))
        with Corpus(path) as example:
            lines = asyncio.run(screen_lines(example))
    drawn = "\n".join("".join(shapes(n * LINE, line)) for n, line in enumerate(lines))
    (Path(__file__).parents[1] / "docs/screenshot.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {COLUMNS * CELL} {LINES * LINE}"'
        f' font-family="monospace" font-size="14" shape-rendering="crispEdges">\n{drawn}\n</svg>\n',
        "utf-8",
    )

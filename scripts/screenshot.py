"""Draw the manual's pictures from the example: `python scripts/screenshot.py [NAME]`."""

import asyncio
import csv
import sys
from collections.abc import Iterator, Sequence
from contextlib import chdir
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rich.cells import cell_len
from rich.color import Color
from rich.style import Style
from textual.pilot import Pilot
from textual.strip import Strip

from textalign.store.corpus import Corpus
from textalign.store.documents import load_documents
from textalign.wording import set_language
from textalign_tui.example import copy_example
from textalign_tui.library.screen import LibraryScreen
from textalign_tui.shell.app import TextAlignApp

ROOT = Path(__file__).parents[1]
CELL, LINE = 8, 17
FONTS = "Menlo, Consolas, DejaVu Sans Mono, monospace"


class Picture(NamedTuple):
    keys: str
    """What is pressed from the first screen on, with spaces between the keys."""
    lines: int = 16
    language: str = "en"
    columns: int = 100
    first_line: int = 0
    """The Import screen's title is left out, since it names a temporary folder."""


_REVIEW = "enter" + " y" * 12 + " j y y"
PICTURES = {
    "screenshot": Picture(_REVIEW, 18, columns=104),
    "pictures/review.ja": Picture(_REVIEW, 18, "ja", 104),
    "pictures/families": Picture("j enter o", 22),
    "pictures/pairs": Picture("j enter p j j j j", 20),
    "pictures/versions": Picture("tab j space space space a down right enter O O y", 18),
    "pictures/concordance": Picture("tab end K 峠 の 茶 屋 enter", 19),
    "pictures/collation": Picture("tab end k k k k k space space space v", 16),
    "pictures/editing": Picture("enter y y y h i", 16),
    "pictures/export": Picture("enter y y y e", 23),
    "pictures/import-text": Picture("i j", 15, first_line=1),
    "pictures/import-book": Picture("i j j", 15, first_line=1),
    "pictures/import-table": Picture("i", 15, first_line=1),
}
"""By their paths in docs, without the ending."""


async def press(pilot: Pilot[None], keys: Sequence[str]) -> None:
    """Wait after each key for the jobs and previews that it starts."""
    for key in keys:
        await pilot.press(key)
        while any(worker.description in ("job", "latest") for worker in pilot.app.workers):
            await pilot.pause(0.1)
    await pilot.pause()


async def screen_lines(corpus: Corpus, picture: Picture) -> list[Strip]:
    set_language(picture.language)
    app = TextAlignApp(corpus, LibraryScreen)
    async with app.run_test(size=(picture.columns, picture.lines)) as pilot:
        await press(pilot, picture.keys.split())
        return app.screen._compositor.render_strips()[picture.first_line :]


def colour(of: Color | None) -> str:
    return (of or Color.default()).get_truecolor().hex


def shapes(y: int, line: Strip) -> Iterator[str]:
    """Each character is placed by itself: Textual's own export misplaces the wide ones."""
    x = 0
    for text, style, _ in line.simplify():
        style, width = style or Style(), cell_len(text) * CELL
        ink, paper = (style.bgcolor, style.color) if style.reverse else (style.color, style.bgcolor)
        yield f'<path d="M{x} {y}h{width}v{LINE}h-{width}z" fill="{colour(paper)}"/>'
        yield f'<g fill="{colour(ink)}" font-weight="{700 if style.bold else 400}">'
        for is_ruled, below in ((style.underline, LINE - 2), (style.strike, LINE // 2)):
            if is_ruled:
                yield f'<path d="M{x} {y + below}h{width}v1h-{width}z"/>'
        for character in text:
            if character.strip():
                yield f'<text x="{x}" y="{y + 13}">{escape(character)}</text>'
            x += cell_len(character) * CELL
        yield "</g>"


def svg(lines: Sequence[Strip]) -> str:
    width, height = lines[0].cell_length * CELL, len(lines) * LINE
    drawn = "\n".join("".join(shapes(n * LINE, line)) for n, line in enumerate(lines))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" xml:lang="ja"'
        f' font-family="{FONTS}" font-size="13.5" shape-rendering="crispEdges">\n{drawn}\n</svg>\n'
    )


def write_files_to_import(example: Corpus) -> None:
    """The example's texts as a table, a file from Aozora Bunko and a web page."""
    original, translation, _, *songs = load_documents(example, range(1, 8))
    with Path("lyrics.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(song.title, song.metadata["artist"], song.text) for song in songs]
        csv.writer(file).writerows([("曲名", "歌手", "歌詞"), *rows])
    ruby = translation.text.replace("老婆", "老婆《ろうば》")
    aozora = (
        f"{translation.title}\n作例A訳\n\n［＃３字下げ］{ruby}\n\n底本：「作例集」\n入力：作例A\n"
    )
    Path("second.txt").write_text(aozora, "cp932")
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in original.text.splitlines())
    page = f"<title>{original.title}</title><nav>Home, Tales, About</nav>{paragraphs}"
    Path("tale.html").write_text(page, "utf-8")


def draw(name: str) -> None:
    with TemporaryDirectory() as folder, chdir(folder):
        copy_example(path := Path("corpus.db"))
        with Corpus(path) as example:
            write_files_to_import(example)
            lines = asyncio.run(screen_lines(example, PICTURES[name]))
    (ROOT / f"docs/{name}.svg").write_text(svg(lines), "utf-8")


if __name__ == "__main__":
    for name in sys.argv[1:] or PICTURES:
        draw(name)

"""How soon the app draws and answers keys: `python benchmarks/responsiveness.py DATA [LIBRARY]`.

The real program runs on a pseudo-terminal. A key's time ends when the rows have been drawn again.
Given a LIBRARY, such as a corpus of all of Aozora Bunko, it sets a copy beside the example.
Otherwise it sets a long run beside a short one, also while a scan runs.
"""

import shutil
import sys
from itertools import starmap
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from inputs import command, import_bibles, import_songs
from terminal import PROGRAM, Terminal

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self):
        yield Static("ready")
Empty().run()
"""
KEYS = {"Moving": "jkj", "Judging": "yuy", "Editing": "ms"}
ROUNDS = 20
"""The kinds of key take turns, so that each meets every stage of the scan."""


def first_screen(name: str, corpus: Path) -> str:
    """A row of the table. The footer is the last line to be drawn."""
    starts = [
        ([sys.executable, "-c", EMPTY_APP], "en", "ready"),
        ([*PROGRAM, str(corpus)], "en", "help"),
        ([*PROGRAM, str(corpus)], "ja", "ヘルプ"),
    ]
    times: list[list[float]] = [[] for _ in starts]
    for _ in range(21):
        for taken, (words, language, last) in zip(times, starts, strict=True):
            with Terminal(words, TEXTALIGN_LANG=language) as terminal:
                taken.append(terminal.wait_for(last) * 1000)
    empty, *ours = map(median, times)
    cells = " | ".join(f"{time:.0f} ms, {time / empty:.2f}×" for time in ours)
    return f"| {name} | {empty:.0f} ms | {cells} |"


def browsing_and_judging(name: str, corpus: Path) -> str:
    """A row of the table: moving among the documents, and in the newest run."""
    with Terminal([*PROGRAM, corpus]) as terminal:
        terminal.wait_for("rows judged")
        cells = []
        for start, keys, drawn in (("\tjjjjj", "j", "Document "), ("\t\r", "jyuy", "sure")):
            terminal.press(start, until=drawn)
            terminal.read(3)
            times = []
            for key in keys * ROUNDS:
                times.append(terminal.press(key, until=drawn))
                terminal.read(0.1)
            cells.append(f"{median(times) * 1000:.1f} ms")
    return f"| {name} | {' | '.join(cells)} |"


def with_a_library(data: Path, library: Path, folder: Path) -> None:
    corpora = {"The example": folder / "example.db", "The library": folder / "library.db"}
    command("example", corpora["The example"])
    shutil.copy(library, corpora["The library"])
    for corpus in corpora.values():
        import_bibles(corpus, data, 100, ("web", "asv"))
        command("align", corpus, "web100", "asv100")
    print("| First screen | Empty Textual app | English | Japanese |\n|---|--:|--:|--:|")
    print(*starmap(first_screen, corpora.items()), sep="\n")
    print("\n| Median key | Among the documents | In a review |\n|---|--:|--:|")
    print(*starmap(browsing_and_judging, corpora.items()), sep="\n", end="\n\n")


def key_times(corpus: Path, *, below: int, scanning: bool = False) -> dict[str, list[float]]:
    """`below` is the run's place in the Library's list."""
    copy = Path(shutil.copy(corpus, corpus.with_name(f"copy{below}{scanning}.db")))
    with Terminal([*PROGRAM, copy]) as terminal:
        terminal.wait_for("songs (20,000)")
        if scanning:
            terminal.press("\ts\r\t", until="Esc cancels")
        terminal.press("j" * below + "\r", until="[in order]")
        terminal.read(5)
        times: dict[str, list[float]] = {name: [] for name in KEYS}
        for name, keys in [*KEYS.items()] * ROUNDS:
            for key in keys:
                times[name].append(terminal.press(key, until="sure"))
                terminal.read(0.2)
        if scanning:
            terminal.press("", until="Esc cancels")
    return times


def main(data: Path, corpus: Path) -> None:
    import_songs(corpus, data, 20_000)
    for count in (100, 31_000):
        import_bibles(corpus, data, count, ("web", "asv"))
        command("align", corpus, f"web{count}", f"asv{count}")
    small, large = key_times(corpus, below=1), key_times(corpus, below=0)
    busy = key_times(corpus, below=0, scanning=True)
    print("| Keys | 100 rows | 31,000 rows | Ratio | 95% during a scan | Ratio to 100 rows |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in KEYS:
        few, many = median(small[name]), median(large[name])
        slow = quantiles(busy[name], n=20, method="inclusive")[-1]
        print(
            f"| {name} | {few * 1000:.1f} ms | {many * 1000:.1f} ms | {many / few:.2f}"
            f" | {slow * 1000:.1f} ms | {slow / few:.2f} |"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        if len(sys.argv) > 2:
            with_a_library(Path(sys.argv[1]), Path(sys.argv[2]), Path(folder))
        else:
            main(Path(sys.argv[1]), Path(folder, "corpus.db"))

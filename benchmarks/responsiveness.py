"""How soon the app draws and answers keys: `python benchmarks/responsiveness.py DATA_FOLDER`.

The real program runs on a pseudo-terminal. A key's time ends when the rows have been drawn again.
"""

import shutil
import sys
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


def first_screen(corpus: Path) -> tuple[float, float]:
    ours, empty = [], []
    for _ in range(11):
        with Terminal([*PROGRAM, corpus]) as terminal:
            ours.append(terminal.wait_for("songs (20,000)"))
        with Terminal([sys.executable, "-c", EMPTY_APP]) as terminal:
            empty.append(terminal.wait_for("ready"))
    return median(ours), median(empty)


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
    ours, empty = first_screen(corpus)
    print("| First screen, 20,000 documents | Empty Textual app | Ratio |\n|--:|--:|--:|")
    print(f"| {ours * 1000:.0f} ms | {empty * 1000:.0f} ms | {ours / empty:.2f} |\n")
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
        main(Path(sys.argv[1]), Path(folder, "corpus.db"))

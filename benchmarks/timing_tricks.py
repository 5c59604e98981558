"""What each of the app's timing tricks is worth: `python benchmarks/timing_tricks.py DATA_FOLDER`.

The cursor is moved through a run of 31,000 rows for as long as a job runs, once with all the
tricks and once without each. A key's time ends when the rows have been drawn again.
"""

import shutil
import sys
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from inputs import command, import_bibles, import_songs
from terminal import Terminal

WITHOUT = {
    "nothing": "pass",
    "switch interval": "sys.setswitchinterval = lambda _: None",
    "collector threshold": "gc.set_threshold = lambda *_: None",
    "sleeps": "jobs.sleep = lambda _: None",
    "nice": "os.nice = lambda _: 0",
}
WITHOUT["all of them"] = "; ".join(WITHOUT.values())
_SCAN = "\t\x1b[Fs\r\t"
JOBS = {"Scan": _SCAN, "Align": "\tja\r\t", "First scan": _SCAN}
"""The keys that start each job from the Library, and go back to the runs.

The first scan after installing compiles its kernels, which is all Python code.
"""
MOST_KEYS = 100


def key_times(corpus: Path, job: str, change: str) -> list[float]:
    program = f"import gc, os, sys; from textalign_tui.shell import jobs; {change}\n"
    program += "from textalign_tui.cli import main; main()"
    with TemporaryDirectory() as folder:
        copy = shutil.copy(corpus, folder)
        environment = {"NUMBA_CACHE_DIR": folder} if job == "First scan" else {}
        with Terminal([sys.executable, "-c", program, copy], **environment) as terminal:
            terminal.wait_for("doubtful")
            terminal.press("\r", until="[in order]")
            terminal.read(2)
            terminal.press("q", until="Library")
            terminal.press(JOBS[job], until="Esc cancels")
            terminal.press("\x1b[F\r", until="[in order]")
            times = []
            for key in cycle("jk"):
                times.append(terminal.press(key, until="sure"))
                terminal.read(0.05)
                if b"Finished" in terminal.shown or len(times) == MOST_KEYS:
                    break
    return times


def main(data: Path, corpus: Path) -> None:
    import_bibles(corpus, data, 31_000, ("web", "asv"))
    import_songs(corpus, data, 5000)
    command("align", corpus, 1, 2)
    command("scan", shutil.copy(corpus, corpus.with_name("warm.db")), "--collection", "songs")
    print(f"| Milliseconds: median, 95%, worst | {' | '.join(JOBS)} |\n|---{'|--:' * len(JOBS)}|")
    for name, change in WITHOUT.items():
        cells = []
        for job in JOBS:
            times = key_times(corpus, job, change)
            figures = median(times), quantiles(times, n=20, method="inclusive")[-1], max(times)
            cells.append(", ".join(f"{figure * 1000:.0f}" for figure in figures))
        print(f"| Without {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch, "corpus.db"))

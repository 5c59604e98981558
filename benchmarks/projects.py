"""Time editing, revising and merging on a judged book, at one size and ten times it.

python benchmarks/projects.py DATA_FOLDER
"""

import random
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from inputs import command, import_bibles, verses
from textalign.model.runs import AlignmentRun
from textalign.review.workbench import Workbench
from textalign.store.corpus import Corpus
from textalign.store.runs import load_run_of


def _seconds(act: Callable[[], object]) -> float:
    started = time.perf_counter()
    act()
    return time.perf_counter() - started


def _judge_all(path: Path, reviewer: str) -> None:
    with Corpus(path) as corpus:
        bench = Workbench(corpus, load_run_of(corpus, 1, AlignmentRun), reviewer)
        bench.accept(range(len(bench.rows)))


def _edition(lines: list[str]) -> str:
    """The verses with 100 scattered changes: a third each reworded, dropped and added."""
    for number, index in enumerate(random.Random(0).sample(range(len(lines)), 100)):
        changed = [f"{lines[index]} Selah.", "", f"{lines[index]}\nA gloss, number {number}."]
        lines[index] = changed[number % 3]
    return "\n".join(filter(None, lines))


def measure(data: Path, folder: Path, count: int) -> dict[str, float]:
    path, other, edition = folder / f"{count}.db", folder / "other.db", folder / "edition.txt"
    import_bibles(path, data, count, ("web", "asv"))
    command("align", path, 1, 2)
    shutil.copy(path, other)
    _judge_all(path, "default")
    _judge_all(other, "colleague")
    edition.write_text(_edition(verses(data, "web", count)), "utf-8")
    times = {
        "`merge`, with a verdict on every row": _seconds(lambda: command("merge", path, other))
    }
    times["`revise`, with 100 changes"] = _seconds(
        lambda: command("revise", path, 1, edition, "--yes")
    )
    with Corpus(path) as corpus:
        bench = Workbench(corpus, load_run_of(corpus, 1, AlignmentRun), "default")
        times["Editing one sentence"] = _seconds(
            lambda: bench.edit_text(0, 0, bench.rows[0].a[0], "At first.")
        )
        print(f"{count:,} verses: {bench.overview.reopened().sum()} rows reopened", file=sys.stderr)
    return times


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        small, large = (measure(Path(sys.argv[1]), Path(temporary), n) for n in (3100, 31000))
    print("| Seconds | 3,100 verses a side | 31,000 |\n|---|--:|--:|")
    for name in small:
        print(f"| {name} | {small[name]:.2f} | {large[name]:.2f} |")

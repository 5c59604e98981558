"""Batches: how well partners are found by content, and whether 500 pairs are as smooth as 5.

    python benchmarks/batches.py DATA_FOLDER [partners|times]

The chapters are a Bible's. For the times, the real program runs on a pseudo-terminal.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from inputs import chapters, command, import_chapters
from metering import row
from terminal import PROGRAM, Terminal
from textalign.operations.batches.partners import CLEAR_LEAD, leads
from textalign.progress import Progress
from textalign.sentences.likeness import likeness_of
from textalign.similarity.models import DEFAULT_MODEL

LEADS = (1, 1.25, 1.5, CLEAR_LEAD, 2)


class Trial(NamedTuple):
    bibles: tuple[str, str]
    tags: tuple[str, str]
    book_size: int = 500
    """The chapters are divided into books of this many, and each book is a batch."""
    chapters: int = 500
    first_book: str = "Gen"


ACROSS = "web", "bungo"
TRIALS = {
    "English, two versions": Trial(("web", "asv"), ("en", "en")),
    "Japanese, Gospels and Acts": Trial(("bungo", "raguet"), ("ja", "ja"), 117, 117, "Matt"),
    "English and Japanese, by the dictionary": Trial(ACROSS, ("en", "ja")),
    "The same, in books of five chapters": Trial(ACROSS, ("en", "ja"), 5),
    # The English is passed off as a language that the dictionary lacks.
    "English and Japanese, by LaBSE": Trial(ACROSS, ("de", "ja")),
}


def partners(data: Path) -> None:
    """Names are withheld, and each side lacks a random tenth of a book's chapters, or one."""
    row("Chapters", "True pairs", *(f"Lead of {lead}" for lead in LEADS))
    row(*["---"] * (len(LEADS) + 2))
    for name, (bibles, tags, size, count, first_book) in TRIALS.items():
        random, wanted = Random(0), 0
        sides = [[*chapters(data, bible, count, first_book).items()] for bible in bibles]
        found: list[tuple[float, bool]] = []
        for start in range(0, count, size):
            a, b = (random.sample(side[start : start + size], size * 9 // 10) for side in sides)
            texts = [[text for _, text in side] for side in (a, b)]
            led = leads(likeness_of(texts, tags, DEFAULT_MODEL, Progress()))
            found += [(lead, a[i][0] == b[j][0]) for (i, j), lead in led.items()]
            wanted += len(dict(a).keys() & dict(b))
        taken = ([right for lead, right in found if lead >= least] for least in LEADS)
        row(name, wanted, *(f"{sum(own)}, {own.count(False)}" for own in taken))


def timed(*arguments: object) -> float:
    start = perf_counter()
    command(*arguments)
    return perf_counter() - start


def times_of(data: Path, count: int, folder: Path) -> dict[str, float]:
    corpus, names = folder / "batch.db", ("web", "asv")
    import_chapters(corpus, data, count)
    times = {"Find the partners": timed("align", corpus, "--collections", *names, "--dry-run")}
    times["Find them and align"] = timed("align", corpus, "--collections", *names)
    exporting = "--batch", "web", "--verdict", "all", "-o", folder / "batch.tsv"
    times["Export"] = timed("export", corpus, *exporting)
    with Terminal([*PROGRAM, corpus]) as terminal:
        times["First screen"] = terminal.wait_for("web ↔ asv")
        terminal.read(2)
        times["List the chapters"] = terminal.press("\r", until="least")
        terminal.press("o", until="[least sure first]")
        terminal.read(5)
        keys = []
        for _ in range(40):
            keys.append(terminal.press("y", until="sure"))
            terminal.read(0.2)
        times["Judge a row and go to the next least sure, median"] = median(keys)
    return times


def times(data: Path, counts: Sequence[int] = (5, 500)) -> None:
    columns = []
    # The first round compiles the kernels, and is not shown.
    for count in (counts[0], *counts):
        with TemporaryDirectory() as folder:
            columns.append(times_of(data, count, Path(folder)))
    row("Seconds", *(f"{count} pairs" for count in counts))
    row(*["---"] * (len(counts) + 1))
    for name in columns[0]:
        row(name, *(f"{column[name]:.3g}" for column in columns[1:]))


if __name__ == "__main__":
    parts = {"partners": partners, "times": times}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", nargs="?", choices=parts)
    options = parser.parse_args()
    for part in [options.part] if options.part else parts:
        parts[part](options.data)
        print()

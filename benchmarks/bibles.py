"""The default sentence aligner on Bibles: whole, shuffled, and with verses left out.

    python benchmarks/bibles.py DATA_FOLDER [TRIAL ...]

The verse labels are withheld. Verses with equal labels are taken to be the same, which is wrong
for a few dozen. The peak memory is that of the process so far, so give a trial a run of its own to
measure it. `whole-neural` is run only when it is named.
"""

import argparse
import resource
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from random import Random
from typing import NamedTuple

from accuracy import Result, calibration, table_line
from aligner_data import Verse, read_bible, verse_work
from inputs import gigabytes
from textalign.similarity.models import DEFAULT_MODEL

Verses = dict[Verse, str]


def as_it_is(verses: Verses) -> Verses:
    return verses


def shuffled(verses: Verses) -> Verses:
    chapters = list(dict.fromkeys(verse[:2] for verse in verses))
    Random(0).shuffle(chapters)
    place = {chapter: k for k, chapter in enumerate(chapters)}
    return {verse: verses[verse] for verse in sorted(verses, key=lambda verse: place[verse[:2]])}


def thinned(verses: Verses) -> Verses:
    random = Random(0)
    return {verse: text for verse, text in verses.items() if random.random() > 1 / 3}


class Trial(NamedTuple):
    bibles: tuple[str, str]
    change: Callable[[Verses], Verses] = as_it_is
    """What is done to the second."""
    books: Mapping[str, int] = {}
    """Only this many chapters of each of these. The whole if there are none."""
    model: str | None = None


ENGLISH, ACROSS = ("web", "asv"), ("web", "bungo")
TRIALS = {
    "whole": Trial(ENGLISH),
    "shuffled": Trial(ENGLISH, shuffled),
    "shuffled-20": Trial(ENGLISH, shuffled, {"Gen": 20}),
    "dropped": Trial(ENGLISH, thinned),
    "japanese": Trial(("bungo", "raguet")),
    "ruth": Trial(ACROSS, books={"Ruth": 4}),
    "esther": Trial(ACROSS, books={"Esth": 10}),
    "shuffled-across": Trial(ACROSS, shuffled, {"Gen": 20}, DEFAULT_MODEL),
    "dropped-across": Trial(ACROSS, thinned, {"Gen": 20}, DEFAULT_MODEL),
    "whole-across": Trial(ACROSS),
    "whole-neural": Trial(ACROSS, model=DEFAULT_MODEL),
}


def run(data: Path, name: str) -> Result:
    bibles, change, books, model = TRIALS[name]
    a, b = (
        {
            v: t
            for v, t in read_bible(data, n).items()
            if not books or int(v[1]) <= books.get(v[0], 0)
        }
        for n in bibles
    )
    work = verse_work(name, bibles, [a, change(b)])
    start = time.perf_counter(), time.process_time()
    result = Result.aligned(work, model)
    seconds = time.perf_counter() - start[0], time.process_time() - start[1]
    table_line(
        name,
        "neural" if model else "lexical",
        f"{sum(map(len, work.texts)):,}",
        f"{result.counts.strict.recall:.2%}",
        *calibration([result]),
        *(f"{value:.1f}" for value in seconds),
        f"{gigabytes(resource.getrusage(resource.RUSAGE_SELF)):.2f} GB",
    )
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=", ".join(TRIALS))
    options = parser.parse_args()
    header = "Trial", "Method", "Verses", "Paired exactly", "Right at 0.95 or more"
    table_line(*header, "Of those, gaps", "Seconds", "CPU seconds", "Peak memory")
    table_line(*["---"] * 9)
    # Compiling the kernels is left out.
    Result.aligned(verse_work("", ENGLISH, [{("1",): "Amen."}] * 2), None)
    for name in options.trials or list(TRIALS)[:-1]:
        run(options.data, name)


if __name__ == "__main__":
    main()

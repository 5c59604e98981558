"""How quickly a large corpus answers: find in an open program, and a scan of 20 new lyrics.

    python benchmarks/finding.py DATA_FOLDER [--library aozora.db]

The 20,000 lyrics are the real ones, and others made by shuffling the lines of all of them.
A library is copied first. Its tokens come from the user's cache, and go there if they are not.
"""

import argparse
import random
import shutil
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from inputs import songs
from metering import metered, row
from terminal import PROGRAM
from textalign.model.documents import Draft
from textalign.operations.comparing import find_passages
from textalign.operations.tokenising import open_library
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.documents import add_documents, collections, document_ids
from textalign.words.options import ScanOptions

QUERIES = [
    "雪",
    "あの山越えて",
    "月の光に濡れながら",
    "アメニモマケズ",
    "国破れて山河あり、城春にして草木深し",
    "ねんねのお守はどこへ行った、あの山越えて里へ行った、里の土産に何もろた",
]


def many_lyrics(real: list[str], count: int) -> list[str]:
    lines, choose = [line for text in real for line in text.splitlines()], random.Random(0)
    lengths = (choose.choice(real).count("\n") + 1 for _ in range(count - len(real)))
    return real + ["\n".join(choose.choices(lines, k=length)) for length in lengths]


def add(corpus: Corpus, texts: list[str], collection: str) -> None:
    drafts = [Draft(title=str(k), text=text, language="ja") for k, text in enumerate(texts)]
    add_documents(corpus, drafts, collection)


def timed(work: Callable[[], object]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu


def measure(name: str, path: Path, new: list[str]) -> None:
    with Corpus(path) as corpus:
        open_library(corpus, document_ids(corpus), Progress())
        find_passages(corpus, "月")
        times = [timed(partial(find_passages, corpus, query)) for query in QUERIES]
        for what, pick in ("median", median), ("slowest", max):
            row(name, f"find, {what}", *(f"{pick(t):.3f} s" for t in zip(*times, strict=True)))
        [old] = collections(corpus)
        add(corpus, new, "new")
    row(name, "find, as a command", *metered([*PROGRAM, "find", path, QUERIES[1]]).cells())
    command = [*PROGRAM, "scan", path, "--collection", "new", "--against", old]
    row(name, f"scan of {len(new)} new lyrics", *metered(command).cells())


def agreement(path: Path, texts: list[str]) -> None:
    """How many of the ten best documents for a line the quick search has among its own twenty."""
    lines = [line for text in texts for line in text.splitlines() if len(line) >= 8]
    found = total = 0
    with Corpus(path, create=True) as corpus:
        add(corpus, texts, "lyrics")
        for line in random.Random(0).sample(lines, 15):
            full = find_passages(corpus, line, ScanOptions(search="all", top=10)).matches
            quick = find_passages(corpus, line, ScanOptions(top=20)).matches
            found += len({match.b_id for match in full} & {match.b_id for match in quick})
            total += len(full)
    print(f"\nThe quick search lists {found} of the {total} best documents of the full one.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--library", type=Path, help="a corpus with one collection")
    arguments = parser.parse_args()
    real = [song["text"] for song in songs(arguments.data, 1849)]
    new = real[::93]
    row("Corpus", "Job", "Wall", "CPU", "Peak memory")
    row(*["---"] * 5)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lyrics.db")
        if arguments.library:
            shutil.copy(arguments.library, path)
            measure(arguments.library.stem, path, new)
            return
        with Corpus(path, create=True) as corpus:
            add(corpus, many_lyrics(real, 20_000), "lyrics")
        measure("20,000 lyrics", path, new)
        agreement(Path(folder, "real.db"), real)


if __name__ == "__main__":
    main()

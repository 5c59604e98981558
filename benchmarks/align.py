"""The default sentence aligner's speed beside Bertalign's, and on the whole Bible.

    python benchmarks/align.py DATA_FOLDER [--bertalign PYTHON]

PYTHON is the interpreter of an environment with `pip install bertalign`, which needs Python 3.12.
Both get LaBSE, one Text+Berg article, the same threads and an empty cache. Loading the model and
compiling kernels are left out on both sides.
"""

import argparse
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from inputs import gigabytes, verse_table
from textalign.progress import Progress
from textalign.sentences.crf.aligner import SentenceAlignment, align_sentences
from textalign.similarity.models import DEFAULT_MODEL

ARTICLE = "gold/textberg-test/test2"


class Timing(NamedTuple):
    sentences: int
    seconds: float
    cpu_seconds: float

    @property
    def rate(self) -> float:
        return self.sentences / self.seconds


def timed(
    a: Sequence[str], b: Sequence[str], languages: tuple[str, str], model: str | None = None
) -> tuple[Timing, SentenceAlignment]:
    start = time.perf_counter(), time.process_time()
    found = align_sentences(a, b, model=model, languages=languages, progress=Progress())
    seconds = time.perf_counter() - start[0], time.process_time() - start[1]
    return Timing(len(a) + len(b), *seconds), found


def bible(data: Path, names: tuple[str, str], language: str, share: float) -> tuple[Timing, str]:
    """Aligns the first `share` of two verse tables. Equal numbers are taken for the same verse."""
    a, b = (verse_table(data, name) for name in names)
    at_a, at_b = (list(side)[: round(share * len(side))] for side in (a, b))
    timing, found = timed([a[k] for k in at_a], [b[k] for k in at_b], (language, language))
    matched = sum(len(i) == len(j) == 1 and at_a[i[0]] == at_b[j[0]] for i, j, _, _ in found.beads)
    peak = gigabytes(resource.getrusage(resource.RUSAGE_SELF))
    return timing, f"{matched / len({*at_a} & {*at_b}):.2%} matched; peak so far {peak:.2f} GB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--bertalign", metavar="PYTHON", help="without it, no ratios")
    options = parser.parse_args()
    paths = [options.data / ARTICLE / name for name in ("a.txt", "b.txt")]
    a, b = (path.read_text("utf-8").splitlines() for path in paths)

    print("| Job | Sentences | Seconds | CPU seconds | A second | Times Bertalign's | Notes |")
    print("|---" * 7 + "|")
    peer = None

    def show(job: str, timing: Timing, notes: str = "") -> None:
        ratio = f"{timing.rate / peer.rate:,.1f}" if peer else ""
        seconds = f"{timing.seconds:.1f} | {timing.cpu_seconds:.1f} | {timing.rate:,.1f}"
        print(f"| {job} | {timing.sentences:,} | {seconds} | {ratio} | {notes} |", flush=True)

    if options.bertalign:
        timer = Path(__file__).with_name("bertalign_timer.py")
        command = [options.bertalign, "-P", timer, DEFAULT_MODEL, *paths]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        peer = Timing(len(a) + len(b), *map(float, output.split()[-2:]))
        show("Bertalign, one article", peer)

    timed(a[:20], b[:20], ("de", "fr"))
    for share in (0.25, 0.5, 1):
        show(
            f"lexical, {share:.0%} of WEB and ASV",
            *bible(options.data, ("web", "asv"), "en", share),
        )
    show("lexical, 文語訳 and ラゲ訳", *bible(options.data, ("bungo", "raguet"), "ja", 1))

    with tempfile.TemporaryDirectory() as cache:
        os.environ["TEXTALIGN_CACHE"] = cache
        timed(["Es schneit."], ["Il neige."], ("de", "fr"), DEFAULT_MODEL)
        show("neural, the same article", timed(a, b, ("de", "fr"), DEFAULT_MODEL)[0])
        show("neural, again with its cache", timed(a, b, ("de", "fr"), DEFAULT_MODEL)[0])


if __name__ == "__main__":
    main()

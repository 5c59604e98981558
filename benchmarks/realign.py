"""How soon a pin or a re-alignment answers in a reopened run.

    python benchmarks/realign.py DATA_FOLDER

It aligns two pairs of whole translations by the default method. A new process then opens each run
as the app does, and re-aligns at several places. Times are seconds, with CPU seconds in brackets.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from inputs import command
from textalign.model.runs import AlignmentRun
from textalign.operations.correcting import (
    Pin,
    plan_realignment,
    prepare_realignment,
    realignment_model,
)
from textalign.progress import Progress
from textalign.review.workbench import Workbench
from textalign.store.corpus import Corpus
from textalign.store.runs import load_run_of

PAIRS = [("dog-of-flanders", "english", "araki"), ("snow-queen", "kusuyama", "yazaki")]


def timed(job: Callable[[], object]) -> str:
    start = time.perf_counter(), time.process_time()
    job()
    return f"{time.perf_counter() - start[0]:.2f} ({time.process_time() - start[1]:.2f})"


def reopen(path: Path) -> None:
    with Corpus(path) as corpus:
        bench = Workbench(corpus, load_run_of(corpus, 1, AlignmentRun), "")
        model, rows = realignment_model(bench, None), bench.rows
        places = [
            k for k in range(len(rows) - 2) if all(r.a and r.b for r in (rows[k], rows[k + 1]))
        ]
        first, second, third = (places[len(places) * n // 4] for n in (1, 2, 3))
        pin = Pin(rows[third].a[0], rows[third + 1].b[0])
        plans = [plan_realignment(bench, *x) for x in ([first], [second], [third, pin])]
        cells = [timed(partial(prepare_realignment, bench.documents))]
        cells += [timed(partial(plan.compute, model, Progress())) for plan in plans]
        loaded = "loaded" if "torch" in sys.modules else "not loaded"
        print(f"| {path.stem} | {bench.run.method} | {' | '.join(cells)} | {loaded} |")


def main(data: Path) -> None:
    print("| Run | Method | Loading, in the background | First `r` | Next `r` | A pin | Model |")
    print("|---" * 7 + "|")
    with TemporaryDirectory() as folder:
        for work, *names in PAIRS:
            path = Path(folder, f"{work}.db")
            files = [data / "translations" / work / f"{name}.txt" for name in names]
            command("import", path, *files)
            command("align", path, *names)
            sys.stdout.flush()
            subprocess.run([sys.executable, __file__, path], check=True)


if __name__ == "__main__":
    given = Path(sys.argv[1])
    (main if given.is_dir() else reopen)(given)

"""Kill a process at a random moment of its work, and count what the corpus has lost.

    python benchmarks/kills.py [KILLS]

The process opens a format 1 corpus, which migrates it, and then judges, edits, revises and merges.
It reports each action when that has returned, which is when the app would show it. Afterwards the
corpus must be exactly as if those actions had been done, and perhaps the next one, but no part.
"""

import os
import random
import shutil
import signal
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from textalign.model.documents import Draft
from textalign.model.runs import AlignmentRun
from textalign.operations.merging import merge_corpus
from textalign.operations.revising import plan_edition, take_edition
from textalign.progress import Progress
from textalign.review.workbench import Workbench
from textalign.store.corpus import Corpus
from textalign.store.runs import load_run_of

FORMAT_1 = Path(__file__).parents[1] / "tests/store/format_1.sqlite"
ACTIONS = ["migrating", *["judging"] * 5, "editing", "revising", "merging"]
_UNSTABLE = {"uid", "time", "created", "applied_at", "verdicts"}
"""Columns that hold a random id or the time, and so differ when the work is done again."""


def _bench(corpus: Corpus, reviewer: str) -> Workbench:
    return Workbench(corpus, load_run_of(corpus, 1, AlignmentRun), reviewer)


def _work(path: Path, colleague: Path) -> Iterator[Corpus]:
    """Do each of the `ACTIONS`, and yield after it."""
    with Corpus(path) as corpus:
        yield corpus
        bench = _bench(corpus, "default")
        for index in range(ACTIONS.count("judging")):
            bench.judge(25 + index, "coarse")
            yield corpus
        bench.edit_text(26, 0, bench.rows[26].a[0], "書き直した文である。")
        yield corpus
        edition = Draft(title="", text="前書きである。\n" + bench.documents[0].text)
        plan = plan_edition(corpus, bench.documents[0], edition, None, Progress())
        assert plan
        take_edition(corpus, plan)
        yield corpus
        merge_corpus(corpus, colleague, Progress())
        yield corpus


def _state(corpus: Corpus) -> list[object]:
    tables = corpus.read("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY 1")
    return [
        sorted(
            repr([value for name, value in record.items() if name not in _UNSTABLE])
            for record in corpus.records(f"SELECT * FROM {table}")
        )
        for (table,) in tables
    ]


def _killed_run(path: Path, colleague: Path, action: int, delay: float) -> int:
    """Kill the work `delay` seconds into one action. Returns how many actions had returned."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(writing, b".")
            for _ in _work(path, colleague):
                os.write(writing, b".")
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb", buffering=0) as reports:
        heard = sum(len(reports.read(1) or b"") for _ in range(action + 1))
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        return heard + len(reports.read() or b"") - 1


def kill(folder: Path, kills: int) -> tuple[Counter[str], Counter[str]]:
    """By the action that was under way: the kills, and those after which the corpus was wrong."""
    colleague = Path(shutil.copy(FORMAT_1, folder / "colleague.db"))
    with Corpus(colleague) as corpus:
        bench = _bench(corpus, "colleague")
        bench.accept(range(len(bench.rows)))
        bench.edit_text(30, 1, bench.rows[30].b[0], "別の人が直した文です。")
    for name in ("warming.db", "whole.db"):
        states, seconds, started = [], [], time.perf_counter()
        for corpus in _work(Path(shutil.copy(FORMAT_1, folder / name)), colleague):
            seconds.append(time.perf_counter() - started)
            states.append(_state(corpus))
            started = time.perf_counter()
    chance, during, lost = random.Random(0), Counter[str](), Counter[str]()
    for number in range(kills):
        path = Path(shutil.copy(FORMAT_1, folder / f"{number}.db"))
        action = ACTIONS.index(chance.choice(sorted(set(ACTIONS))))
        length = sum(s for s, name in zip(seconds, ACTIONS, strict=True) if name == ACTIONS[action])
        done = _killed_run(path, colleague, action, chance.uniform(0, length))
        name = ACTIONS[done] if done < len(ACTIONS) else "finished"
        with Corpus(path) as corpus:
            whole = corpus.read("PRAGMA integrity_check") == [("ok",)]
            during[name] += 1
            lost[name] += not (whole and _state(corpus) in states[max(done - 1, 0) : done + 1])
        path.unlink()
    return during, lost


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        during, lost = kill(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 1000)
    print("| Killed while | Kills | Lost anything, or kept half an action |\n|---|--:|--:|")
    for name, count in during.items():
        print(f"| {name} | {count} | {lost[name]} |")

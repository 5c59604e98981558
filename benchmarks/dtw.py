"""DTW with merging against the procedure as printed, and on a whole book.

python benchmarks/dtw.py DATA_FOLDER [--distance NAME]... [--model NAME]
"""

import argparse
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from textalign.arrays import Doubles
from textalign.formats.bitext.beads import Numbers, parse_beads
from textalign.formats.readers import read_file
from textalign.formats.reading import File, ImportOptions
from textalign.progress import Progress
from textalign.review.reference import count_matches, pool
from textalign.sentences.dtw.distances import Distance, make_distance
from textalign.sentences.dtw.merge import dtw_merge
from textalign.sentences.dtw.warping import (
    TIE,
    accumulate,
    empty_sums,
    first_lowest,
    warping_path,
)
from textalign.text.normalise import normalise
from textalign.text.split import sentences_of

OPENING = 170
Group = tuple[int, ...]
Aligner = Callable[[list[str], list[str], Distance[Any]], list[Numbers]]


def fast(a: list[str], b: list[str], distance: Distance[Any]) -> list[Numbers]:
    return [(tuple(bead.a), tuple(bead.b)) for bead in dtw_merge(a, b, distance, Progress())]


def literal(a: list[str], b: list[str], distance: Distance[Any]) -> list[Numbers]:
    """A whole DTW for every candidate, by the product's own compiled kernel.

    Each distance is computed once, and a candidate's table is one gather from those known.
    """
    sides: list[list[Group]] = [[(i,) for i in range(len(text))] for text in (a, b)]
    numbers: list[dict[Group, int]] = [{}, {}]
    known = np.zeros((4 * len(a), 4 * len(b)))

    @cache
    def measure(side: int, group: Group) -> Any:
        return distance.measure(["".join(normalise((a, b)[side][i]) for i in group)])[0]

    def number(side: int, group: Group) -> int:
        if group not in numbers[side]:
            new = numbers[side][group] = len(numbers[side])
            if others := [measure(1 - side, other) for other in numbers[1 - side]]:
                row = distance.between([measure(side, group)], others)[0]
                (known, known.T)[side][new, : len(others)] = row
        return numbers[side][group]

    def joined(side: int, i: int) -> Group:
        return sides[side][i] + sides[side][i + 1]

    while True:
        rows, columns = ([number(side, group) for group in sides[side]] for side in (0, 1))
        cost = known[np.ix_(rows, columns)]
        candidates = [(side, i) for side in (0, 1) for i in range(len(sides[side]) - 1)]
        values = []
        for side, i in candidates:
            new, changed = number(side, joined(side, i)), np.delete(cost, i + 1, axis=side)
            if side == 0:
                changed[i] = known[new, columns]
            else:
                changed[:, i] = known[rows, new]
            values.append(dtw(changed)[-1, -1])
        sums = dtw(cost)
        if min(values, default=np.inf) >= sums[-1, -1] - TIE:
            return [(sides[0][i], sides[1][j]) for i, j in warping_path(sums)]
        side, i = candidates[first_lowest(np.array(values))]
        sides[side][i : i + 2] = [joined(side, i)]


def dtw(cost: Doubles) -> Doubles:
    sums = empty_sums(*cost.shape)
    accumulate(cost, sums, 0, 0)
    return sums


def timed(
    align: Aligner, a: list[str], b: list[str], distance: Distance[Any]
) -> tuple[list[Numbers], float]:
    start = time.process_time()
    return align(a, b, distance), time.process_time() - start


def book(path: Path) -> list[str]:
    [draft] = read_file(File(path.name, path.read_bytes(), ImportOptions(), Progress())).drafts
    return [span.of(draft.text) for span in sentences_of(draft, "paper")]


def lines(path: Path) -> list[str]:
    return path.read_text("utf-8").splitlines()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--distance", action="append", help="length and jaccard if not given")
    parser.add_argument("--model")
    options = parser.parse_args()
    works = sorted((options.data / "gold/ja-ja").iterdir())
    opening = [lines(options.data / f"gold/ja-ja/kokyo/{side}.txt")[:OPENING] for side in "ab"]
    a, b = map(book, sorted((options.data / "translations/snow-queen").glob("*.txt")))

    def fresh(name: str) -> Distance[Any]:
        return make_distance(
            name, model=options.model, vectors=None, language="ja", progress=Progress()
        )

    for align in (fast, literal):  # Compiling is not timed.
        align(opening[0][:20], opening[1][:20], fresh("jaccard"))
    print(
        f"| Distance | Strict F1, ja-ja | {OPENING} a side (CPU s) | As printed (CPU s) | Ratio "
        f"| Same pairs | snow-queen, {len(a)} and {len(b)} (CPU s) | Pairs |\n" + "|---" * 8 + "|"
    )
    for name in options.distance or ("length", "jaccard"):
        counts = pool(
            count_matches(
                fast(lines(work / "a.txt"), lines(work / "b.txt"), fresh(name)),
                parse_beads((work / "gold.txt").read_text(), work.name),
            )
            for work in works
        )
        # Both find the model's work done, so that the ratio is that of the searches.
        distance = fresh(name)
        fast(opening[0], opening[1], distance)
        ours, our_time = timed(fast, opening[0], opening[1], distance)
        theirs, their_time = timed(literal, opening[0], opening[1], distance)
        whole, whole_time = timed(fast, a, b, fresh(name))
        print(
            f"| {name} | {counts.strict.f1:.3f} | {our_time:.3f} | {their_time:.2f} "
            f"| {their_time / our_time:.0f}× | {'yes' if ours == theirs else 'NO'} "
            f"| {whole_time:.1f} | {len(whole)} |",
            flush=True,
        )


if __name__ == "__main__":
    main()

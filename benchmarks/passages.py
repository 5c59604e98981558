"""How well a scan finds quotations and planted passages, and whether its expected counts hold.

    python benchmarks/passages.py DATA_FOLDER AOZORA_CARDS_FOLDER

DATA_FOLDER holds bible/, gold/, planted/, quotations/, songs/ and translations/.
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from metering import row
from passage_sets import (
    PAIRS,
    TextSet,
    borrowed_lines,
    few,
    given_planted,
    later_sentences,
    made_planted,
    other_unrelated,
    quotations,
)
from textalign.model.matches import Match
from textalign.words.arranging import By, View, arrange
from textalign.words.options import ScanOptions

BEST = 300
COUNTS = 1, 3, 10, 30, 100
SMALL_CORPORA = {2: 60, 6: 20, 20: 10}
"""For each number of texts, how many corpora are drawn."""


def scanned(texts: TextSet) -> list[Match]:
    return texts.scan(ScanOptions(top=BEST)).run(range(len(texts.texts))).matches


def found(texts: TextSet, by: By, *tops: int) -> list[int]:
    """How many of the known passages the best so many matches hit."""
    ranked = arrange(scanned(texts), view=View(by=by))
    hits = [texts.judge(m.a_id, m.b_id, m.a_span, m.b_span) for m in ranked]
    return [len(set().union(*hits[:top])) for top in tops]


def by_chance(texts: TextSet) -> list[str]:
    matches = [match for match in scanned(texts) if not match.copy]
    views = [arrange(matches, view=view) for view in (View(by="passage"), View(by="pair"))]
    return [" / ".join(str(sum(m.expected <= n for m in v)) for v in views) for n in COUNTS]


def listed_in_small(texts: TextSet, count: int, draws: int) -> str:
    matches = (match for seed in range(draws) for match in scanned(few(texts, seed, count)))
    return f"{sum(match.expected <= 1 for match in matches) / draws:.1f}"


def table(*names: object) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("aozora", type=Path)
    arguments = parser.parse_args()
    data: Path = arguments.data

    table("Quotations", "In the best 100 passages", f"In the best {BEST}")
    for bible in "bungo", "web":
        row(bible, *found(quotations(data, bible, bible), "passage", 100, BEST))

    table("Planted pairs", f"In the top {PAIRS}")
    row("planted", *found(given_planted(data), "pair", PAIRS))
    makers: dict[str, Callable[[int], TextSet]] = {
        "later sentences, as prose": partial(made_planted, data, later_sentences(data)),
        "later sentences, as verse": partial(
            made_planted, data, later_sentences(data), as_verse=True
        ),
        "borrowed lines": partial(borrowed_lines, data),
    }
    for name, make in makers.items():
        row(name, ", ".join(str(*found(make(s), "pair", PAIRS)) for s in (101, 102, 103)))

    sets = list(other_unrelated(data, arguments.aozora))
    table("Unrelated books", *(f"Passages / pairs with expected ≤ {n}" for n in COUNTS))
    for name, texts in sets:
        row(name, *by_chance(texts))

    table("Mean number of pairs listed", *(f"{count} texts" for count in SMALL_CORPORA))
    for name, texts in sets[0], sets[3]:
        row(name, *(listed_in_small(texts, *size) for size in SMALL_CORPORA.items()))


if __name__ == "__main__":
    main()

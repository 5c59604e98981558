"""How well a scan finds quotations and planted passages, and whether its expected counts hold.

    python benchmarks/passages.py DATA_FOLDER [--aozora CARDS_FOLDER]

DATA_FOLDER holds bible/, gold/, planted/, quotations/, songs/ and translations/. With Aozora
Bunko's files, chance is also checked on books that nothing was fitted on.
"""

import argparse
from pathlib import Path

from passage_sets import (
    PAIRS,
    TextSet,
    aozora_pieces,
    given_planted,
    made_planted,
    quotations,
    unrelated,
)
from textalign.model.matches import Match
from textalign.words.arranging import By, View, arrange
from textalign.words.options import ScanOptions

BEST = 300
COUNTS = 1, 3, 10, 30, 100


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


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*names: object) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--aozora", type=Path)
    arguments = parser.parse_args()
    data: Path = arguments.data

    table("Quotations", "In the best 100 passages", f"In the best {BEST}")
    for bible in "bungo", "web":
        row(bible, *found(quotations(data, bible, bible), "passage", 100, BEST))

    table("Planted pairs", f"In the top {PAIRS}")
    row("planted", *found(given_planted(data), "pair", PAIRS))
    for name, as_verse in ("made as prose", False), ("made as verse", True):
        draws = (made_planted(data, seed, as_verse=as_verse) for seed in (101, 102, 103))
        row(name, ", ".join(str(*found(draw, "pair", PAIRS)) for draw in draws))

    table("Unrelated books", *(f"Passages / pairs with expected ≤ {n}" for n in COUNTS))
    for name, texts in unrelated(data):
        row(name, *by_chance(texts))
    for seed, shape in enumerate([(400, 500, 500), (40, 3000, 1000)] if arguments.aozora else []):
        name = f"Aozora Bunko, {shape[0]} authors, {shape[2]} characters"
        row(name, *by_chance(aozora_pieces(arguments.aozora, seed, *shape)))


if __name__ == "__main__":
    main()

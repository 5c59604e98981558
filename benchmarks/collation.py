"""Collation beside CollateX, on poems that were reprinted and on two English Bibles.

`python benchmarks/collation.py DATA_FOLDER PYTHON [--whole]`, where PYTHON is an interpreter with
`collatex` and `levenshtein`. Both tools align the same tokens. A *link* is two equal tokens of two
witnesses in one column; no table can have more than the longest common subsequences.
`--whole` also times two whole Bibles, without CollateX.
"""

import json
import subprocess
import sys
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from time import process_time

from rapidfuzz import fuzz, process
from rapidfuzz.distance import LCSseq
from scipy.sparse.csgraph import connected_components

from inputs import songs, verses
from textalign.model.collation import CollationOptions, Witness, siglum
from textalign.progress import Progress
from textalign.words.collation.collating import collate
from textalign.words.collation.profile import align_witnesses
from textalign.words.collation.tokens import read_witnesses

Link = tuple[int, int, int, int]


def reprints(data: Path) -> list[list[str]]:
    """Sets of one poet's lyrics that have 70% of their characters in common."""
    by_poet: dict[str, list[str]] = {}
    for song in songs(data, 1849):
        by_poet.setdefault(song["artist"], []).append(song["text"])
    found = []
    for texts in by_poet.values():
        count, labels = connected_components(
            process.cdist(texts, texts, scorer=fuzz.ratio, score_cutoff=70)
        )
        found += [[t for t, k in zip(texts, labels, strict=True) if k == n] for n in range(count)]
    return [texts for texts in found if len(texts) > 1]


def links(rows: Sequence[Sequence[int]], words: Sequence[Sequence[str]]) -> set[Link]:
    return {
        (a, b, i, j)
        for a, b in combinations(range(len(rows)), 2)
        for i, j in zip(rows[a], rows[b], strict=True)
        if min(i, j) >= 0 and words[a][i] == words[b][j]
    }


def witnesses_of(texts: Sequence[str], language: str) -> list[Witness]:
    return [Witness(siglum(k), "", text, language) for k, text in enumerate(texts)]


def compare(name: str, sets: Sequence[Sequence[str]], language: str, python: str) -> None:
    options, progress = CollationOptions(), Progress()
    all_witnesses = [witnesses_of(texts, language) for texts in sets]
    tokens = [read_witnesses(witnesses, options, progress) for witnesses in all_witnesses]
    start = process_time()
    for witnesses in all_witnesses:
        collate(witnesses, options, progress)
    seconds = process_time() - start

    words = [[witness.keys for witness in witnesses] for witnesses in tokens]
    peer = [python, str(Path(__file__).with_name("collatex_peer.py"))]
    printed = subprocess.check_output(peer, input=json.dumps(words), text=True)
    times, tables = zip(*map(json.loads, printed.splitlines()), strict=True)
    theirs = list(map(links, tables, words))
    ours = list(map(links, (align_witnesses(t, progress).T.tolist() for t in tokens), words))
    pairs = list(zip(ours, theirs, strict=True))
    figures = [
        len(sets),
        sum(len(own) for texts in words for own in texts),
        sum(a == b for a, b in pairs),
        sum(len(a & b) for a, b in pairs),
        sum(map(len, ours)),
        sum(map(len, theirs)),
        sum(LCSseq.similarity(a, b) for texts in words for a, b in combinations(texts, 2)),
    ]
    cells = [name, *(f"{figure:,}" for figure in figures), f"{seconds:.3f}", f"{sum(times):.2f}"]
    print(f"| {' | '.join(cells)} | {sum(times) / seconds:.1f} |", flush=True)


def main() -> None:
    data, python = Path(sys.argv[1]), sys.argv[2]
    print(
        "| Texts | Sets | Words | Same table | Links in both | Ours | CollateX | At most"
        " | Our s | CollateX s | Ratio |\n|---|" + "--:|" * 10
    )
    poems = reprints(data)
    compare("Poems in two printings", [p for p in poems if len(p) == 2], "ja", python)
    compare("Poems in three or more", [p for p in poems if len(p) > 2], "ja", python)
    for count in (10, 31):
        bibles = ["\n".join(verses(data, name, count)) for name in ("web", "asv")]
        compare(f"Genesis, {count} verses", [bibles], "en", python)
    if "--whole" in sys.argv:
        bibles = ["\n".join(verses(data, name, 10**6)) for name in ("web", "asv")]
        start = process_time()
        whole = collate(witnesses_of(bibles, "en"), CollationOptions(), Progress())
        print(f"Two Bibles: {len(whole.variants):,} variants in {process_time() - start:.1f} s")


if __name__ == "__main__":
    main()

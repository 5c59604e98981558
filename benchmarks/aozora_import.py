"""Imports Aozora Bunko in one command, and counts the notation and doubtful credits that remain.

    python benchmarks/aozora_import.py CARDS CORPUS [EXAMPLES]

CARDS is the library's `cards` folder, or any folder in it. CORPUS is made, and the import timed,
unless it exists. The first EXAMPLES documents of each count are shown, to be read.
"""

import re
import resource
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

from textalign.store.corpus import Corpus
from textalign.store.documents import document_ids, listings, load_documents

# These also catch an author's own brackets and bars, so they are an upper bound.
NOTATION = {
    "A note": "［＃",
    "A described character": "※［",
    "Kana in 《》 after a kanji": "[一-鿿々]《[ぁ-ヺー]*》",
    "A bar between letters": r"\w｜\w",
    "A repeat mark's stand-in": "／[″゛°゜]?＼",
    "An accent in 〔〕": "〔[^〔〕\n]*[aeiou][`^~_]|〔[^〔〕\n]*[aeou][':][a-z]",
    "A legend or colophon": "記号について】|表記について］|\n(?:入力|校正)：|作成ファイル：",
    "A private-use character": "[\ue000-\uf8ff\ufdd0-\ufdef]",
}
NO_NAME = re.compile("(?:[訳譯編]|訳註|校訂|編纂|やく)$")


def timed_import(cards: Path, corpus: Path) -> None:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "textalign_tui", "import", corpus, cards], check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"{time.perf_counter() - start:.0f} s, {used.ru_utime + used.ru_stime:.0f} CPU s,"
        f" {used.ru_maxrss // 1000} MB in the largest process,"
        f" a corpus of {corpus.stat().st_size // 10**6} MB"
    )


def main(cards: str, path: str, examples: str = "0") -> None:
    if not Path(path).exists():
        timed_import(Path(cards), Path(path))
    found: dict[str, list[str]] = defaultdict(list, {name: [] for name in NOTATION})
    with Corpus(Path(path)) as corpus:
        everything = listings(corpus, document_ids(corpus))
        for listing in everything:
            [document] = load_documents(corpus, [listing.id], structure=False)
            for name, pattern in NOTATION.items():
                if match := re.search(pattern, document.text):
                    around = document.text[max(0, match.start() - 15) : match.end() + 15]
                    found[name].append(f"{listing.source}: {around!r}")
            author = listing.metadata.get("author", "")
            for name, holds in {
                "No author": not author,
                "An author with another role": NO_NAME.search(author),
                "A translator": "translator" in listing.metadata,
                "No edition": "edition" not in listing.metadata,
                "A character that Unicode lacks": "〓" in document.text,
            }.items():
                found[name] += [f"{listing.source}: {listing.label}"] * bool(holds)
    files = sum(1 for _ in Path(cards).rglob("*.txt"))
    print(f"{files:,} files, {len(everything):,} documents. Documents with:")
    for name, cases in found.items():
        print(f"| {name} | {len(cases):,} |", *cases[: int(examples)], sep="\n    ")


if __name__ == "__main__":
    main(*sys.argv[1:])

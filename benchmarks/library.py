"""A library against itself: the time, the memory, and the works found in two spellings.

    textalign-tui import aozora.db aozorabunko_text/cards
    python benchmarks/library.py aozora.db --every 100 10 1

Each run scans a copy of every so many works, with an empty token cache. A work is found if a pair
of its editions is beyond chance.
"""

import argparse
import os
import re
import tempfile
import zlib
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from metering import Cost, metered, row
from terminal import PROGRAM
from textalign.cache import cache_folder
from textalign.model.documents import Document, Listing
from textalign.store.corpus import Corpus
from textalign.store.documents import add_documents, document_ids, listings, load_documents
from textalign.store.scans import load_matches
from textalign.text.kana import fold_kana
from textalign.text.normalise import fold_name

_OLD_SPELLINGS = [re.compile(old) for old in ("ゐ|やう|[あだか]つた", "[來氣體國學實點對會樣當]")]


def work_of(document: Document | Listing) -> str:
    """The same for all the editions of a work, whatever the spelling of their titles."""
    fields = [document.metadata.get(name, "") for name in ("author", "translator", "subtitle")]
    return fold_kana(fold_name(" ".join([document.title, *fields])))


def sample(library: Path, every: int) -> list[Document]:
    with Corpus(library) as corpus:
        works = listings(corpus, document_ids(corpus))
        ids = [work.id for work in works if zlib.crc32(work_of(work).encode()) % every == 0]
        return load_documents(corpus, ids, structure=False)


def store(documents: list[Document], path: Path) -> list[int]:
    with Corpus(path, create=True) as corpus:
        return add_documents(corpus, documents)


def with_empty_cache(corpus: Path) -> dict[str, str]:
    """An environment with no tokens cached. Compiled kernels stay, as after a user's first scan."""
    kernels = os.environ.get("NUMBA_CACHE_DIR") or str(cache_folder("kernels"))
    return os.environ | {"TEXTALIGN_CACHE": f"{corpus}.cache", "NUMBA_CACHE_DIR": kernels}


def scan_afresh(path: Path) -> Cost:
    return metered([*PROGRAM, "scan", path, "--search", "index"], with_empty_cache(path))


def in_two_spellings(documents: dict[int, Document]) -> list[list[tuple[int, int]]]:
    """For each such work, its pairs of editions: one name, like lengths, and unlike spellings."""

    def spelling(id_: int) -> list[bool]:
        text = documents[id_].text
        return [len(old.findall(text)) > len(text) / 1000 for old in _OLD_SPELLINGS]

    def are_editions(a: int, b: int) -> bool:
        shorter, longer = sorted(len(documents[id_].text) for id_ in (a, b))
        return shorter >= 0.8 * longer and spelling(a) != spelling(b)

    works = defaultdict(list)
    for id_, document in documents.items():
        works[work_of(document)].append(id_)
    found = (
        [pair for pair in combinations(ids, 2) if are_editions(*pair)] for ids in works.values()
    )
    return [pairs for pairs in found if pairs]


def measure(library: Path, every: int, folder: Path) -> None:
    texts, path = sample(library, every), folder / f"every-{every}.db"
    documents = dict(zip(store(texts, path), texts, strict=True))
    cost = scan_afresh(path)
    with Corpus(path) as corpus:
        found = {(m.a_id, m.b_id) for m in load_matches(corpus, 1) if m.expected <= 1}
    works = in_two_spellings(documents)
    missed = [pairs[0] for pairs in works if found.isdisjoint(pairs)]
    characters = sum(len(document.text) for document in texts)
    share = f"{len(works) - len(missed)} of {len(works)}"
    row(f"1/{every}", f"{len(texts):,}", f"{characters:,}", *cost.cells(), share)
    for a, b in missed:
        print("Missed:", a, b, documents[a].label)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="a corpus, which is only read")
    parser.add_argument("--every", type=int, nargs="+", default=[100, 10])
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the scanned corpora")
    arguments = parser.parse_args()
    row("Share", "Documents", "Characters", "Wall", "CPU", "Peak memory", "In two spellings, found")
    row(*["---"] * 7)
    with tempfile.TemporaryDirectory() as folder:
        for every in arguments.every:
            measure(arguments.library, every, arguments.keep or Path(folder))


if __name__ == "__main__":
    main()

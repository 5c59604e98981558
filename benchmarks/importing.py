"""Time importing, splitting and exporting: `python benchmarks/importing.py DATA_FOLDER`."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from textalign.documents import Document
from textalign.formats.pairs import Pair, Side
from textalign.formats.writers import write_pairs
from textalign.operations.importing import ImportOptions, read_sources, store_sources
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.documents import load_documents
from textalign.text.split import split_sentences


@contextmanager
def timed(job: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    print(f"| {job} | {time.perf_counter() - wall:.2f} | {time.process_time() - cpu:.2f} |")


def imported(job: str, corpus: Corpus, *paths: Path, as_document: bool = False) -> list[Document]:
    options = ImportOptions(as_document=as_document)
    with timed(f"Import {job}"):
        sources = read_sources(paths, options, Progress())
        summary = store_sources(corpus, sources, options, Progress())
    return load_documents(corpus, summary.document_ids)


def measure(data: Path, scratch: Path, corpus: Corpus) -> None:
    imported("the translations", corpus, data / "translations")
    songs = imported("1,849 lyrics", corpus, data / "songs/lyrics-1849.jsonl")
    lines = (json.dumps({"title": song.title, "text": song.text}) for song in cycle(songs))
    (many := scratch / "many.jsonl").write_text("\n".join(islice(lines, 20_000)))
    imported("20,000 lyrics, JSON Lines", corpus, many)
    (folder := scratch / "files").mkdir()
    for number, song in enumerate(islice(cycle(songs), 20_000)):
        (folder / f"{number}.txt").write_text(song.text, "utf-8")
    imported("20,000 lyrics, a file each", corpus, folder)

    tables = data / "bible/bungo.tsv", data / "bible/web.tsv"
    a, b = imported("two Bibles", corpus, *tables, as_document=True)
    for bible in (a, b):
        with timed(f"Split a Bible ({bible.language})"):
            split_sentences(bible.text, "sentence", bible.language)
    pairs = [
        Pair(a=Side(a, i.span), b=Side(b, j.span), run=1, method="verses", scores={})
        for i, j in zip(a.units, b.units, strict=False)
    ]
    for format in ("tsv", "jsonl", "tmx", "xlsx"):
        with timed(f"Export {len(pairs):,} pairs, {format}"):
            written = write_pairs(pairs, format, scratch / f"pairs.{format}")
        imported(f"{len(pairs):,} pairs, {format}", corpus, *written)


if __name__ == "__main__":
    print("| Job | Seconds | CPU seconds |\n|---|--:|--:|")
    with TemporaryDirectory() as name, Corpus(Path(name, "corpus.db"), create=True) as corpus:
        measure(Path(sys.argv[1]), Path(name), corpus)

"""CPU seconds to read 10,000 verses as each kind of table or memory, and word vectors.

    python benchmarks/tables.py DATA

To compare with another version, run it again with that version first on PYTHONPATH.
"""

import csv
import gc
import io
import json
import os
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from time import process_time
from xml.sax.saxutils import escape

from xlsxwriter import Workbook

from textalign.formats.readers import ENDINGS, read_file
from textalign.formats.reading import File, ImportOptions
from textalign.progress import Progress
from textalign.similarity.word_files import read_vectors

VERSES = 10_000


def verses(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text("utf-8").splitlines()[1 : VERSES + 1]]


def as_csv(rows: list[list[str]]) -> bytes:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode()


def as_xlsx(rows: list[list[str]]) -> bytes:
    with Workbook(packed := io.BytesIO(), {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return packed.getvalue()


def files(data: Path) -> Iterator[tuple[str, bytes]]:
    english, japanese = verses(data / "bible/web.tsv"), verses(data / "bible/bungo.tsv")
    table = [["title", "chapter", "verse", "text"], *japanese]
    pairs = [[a[3], b[3]] for a, b in zip(english, japanese, strict=True)]
    yield "rows.csv", as_csv(table)
    yield "pairs.csv", as_csv([["en", "ja"], *pairs])
    yield "rows.xlsx", as_xlsx(table)
    yield "lyrics.jsonl", (data / "songs/lyrics-1849.jsonl").read_bytes()
    records = [dict(zip(table[0], row, strict=True)) for row in japanese]
    yield "rows.json", json.dumps(records, ensure_ascii=False).encode()
    texts = [list(map(escape, pair)) for pair in pairs]
    unit = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="ja"><seg>{}</seg></tuv></tu>'
    body = "".join(unit.format(*pair) for pair in texts)
    yield "pairs.tmx", f'<tmx><header srclang="en"/><body>{body}</body></tmx>'.encode()
    unit = "<trans-unit><source>{}</source><target>{}</target></trans-unit>"
    body = "".join(unit.format(*pair) for pair in texts)
    yield "pairs.xlf", f"<xliff><file><body>{body}</body></file></xliff>".encode()


def show(name: str, work: Callable[[], object], repeats: int = 5) -> None:
    times = []
    for _ in range(repeats):
        start = process_time()
        work()
        times.append(process_time() - start)
    print(f"{name:14}{min(times):.3f}")


def main(data: Path) -> None:
    gc.set_threshold(*gc.get_threshold()[:2], 200)  # As the command line does.
    for name, content in files(data):
        if Path(name).suffix in ENDINGS:
            show(name, partial(read_file, File(name, content, ImportOptions(), Progress())))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TEXTALIGN_CACHE"] = folder
        numbers = random.Random(0)
        row = " ".join(f"{numbers.gauss(0, 1):.4f}" for _ in range(300))
        path = Path(folder) / "vectors.txt"
        path.write_text("".join(f"w{number} {row}\n" for number in range(10_000)))
        show(path.name, partial(read_vectors, path, ["w1"], Progress()), repeats=1)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""CPU seconds to read books, lyrics and subtitles, beside an ordinary library for each format.

    python benchmarks/books_speed.py DATA [--ours]

The libraries (python-docx, pdfminer.six, Beautiful Soup, pysubs2) must be installed. They give
raw text only. To time another version of the readers, put it first on PYTHONPATH and add --ours.
"""

import io
import sys
import time
import zipfile
from collections.abc import Callable
from functools import partial
from html import escape
from importlib import import_module
from pathlib import Path

from inputs import printed, verses
from packing import docx, epub
from textalign.errors import TextAlignError
from textalign.formats.readers import read_file
from textalign.formats.reading import File, ImportOptions
from textalign.progress import Progress


def files(lines: list[str]) -> dict[str, bytes]:
    page = "<html><body>" + "".join(f"<p>{escape(line)}</p>" for line in lines) + "</body></html>"

    def clock(second: int) -> str:
        return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02}"

    cues = [(clock(k), clock(k + 1), line) for k, line in enumerate(lines)]
    bare = [(start, end, line.replace("。", "")) for start, end, line in cues]
    made: dict[str, str | bytes] = {
        "a.html": page,
        "a.epub": epub("", **{"book/a.xhtml": page}),
        "a.docx": docx("".join(f"<w:p><w:r><w:t>{escape(x)}</w:t></w:r></w:p>" for x in lines)),
        "a.pdf": printed(lines),
        "a.lrc": "".join(f"[{k // 60:02}:{k % 60:02}.00]{x}\n" for k, x in enumerate(lines)),
        "a.srt": "".join(f"1\n{a},000 --> {b},000\n{x}\n\n" for a, b, x in cues),
        "no-stops.srt": "".join(f"1\n{a},000 --> {b},000\n{x}\n\n" for a, b, x in bare),
        "a.vtt": "WEBVTT\n\n" + "".join(f"{a}.000 --> {b}.000\n{x}\n\n" for a, b, x in cues),
        "a.ass": "[Script Info]\n[V4+ Styles]\n[Events]\n"
        + "".join(f"Dialogue: 0,{a}.00,{b}.00,A,,0,0,0,,{x}\n" for a, b, x in cues),
    }
    return {name: data.encode() if isinstance(data, str) else data for name, data in made.items()}


def by_library(name: str, data: bytes) -> object:
    if name.endswith(".docx"):
        return [p.text for p in import_module("docx").Document(io.BytesIO(data)).paragraphs]
    if name.endswith(".pdf"):
        return import_module("pdfminer.high_level").extract_text(io.BytesIO(data))
    if name.endswith(".epub"):
        data = zipfile.ZipFile(io.BytesIO(data)).read("book/a.xhtml")
    if name.endswith((".html", ".epub")):
        return import_module("bs4").BeautifulSoup(data, "lxml").get_text()
    if name.endswith(".lrc"):
        raise TextAlignError("no library")
    return [cue.plaintext for cue in import_module("pysubs2").SSAFile.from_string(data.decode())]


def ours(name: str, data: bytes) -> object:
    return read_file(File(name, data, ImportOptions(language="ja"), Progress()))


def least_time(work: Callable[[], object]) -> str:
    times: list[float] = []
    while len(times) < 5 and sum(times) < 1.5:
        start = time.process_time()
        try:
            work()
        except TextAlignError:
            return "-"
        times.append(time.process_time() - start)
    return f"{min(times):.4f}"


def main() -> None:
    readers = [ours] if "--ours" in sys.argv else [ours, by_library]
    for count in (100, 10_000):
        lines = verses(Path(sys.argv[1]), "raguet", count)
        for name, data in files(lines).items():
            times = (least_time(partial(reader, name, data)) for reader in readers)
            print(len(lines), name, *times, sep="\t")


if __name__ == "__main__":
    main()

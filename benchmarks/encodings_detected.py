"""How often each way of detecting an encoding misreads real text, long and short.

    python benchmarks/encodings_detected.py DATA AOZORA [LOCALES]

AOZORA is Aozora Bunko's `cards` folder. LOCALES, such as /usr/share/locale, gives Korean, Russian
and traditional Chinese from programs' message catalogues. The libraries that the product
does not use are measured if they are installed: charset-normalizer and chardetng-py.
"""

import gettext
import importlib
import importlib.util
import json
import random
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import chardet

from textalign.errors import TextAlignError
from textalign.formats.reading import DETECTED, decode

SAMPLES = 200
Detector = Callable[[bytes], str]


def detectors() -> Iterator[tuple[str, Detector]]:
    yield "ours", lambda data: decode(data)[0]
    yield "chardet", lambda data: data.decode(chardet.detect(data)["encoding"] or "ascii")
    if importlib.util.find_spec("charset_normalizer"):
        guess = importlib.import_module("charset_normalizer").from_bytes
        yield "normalizer", lambda data: str(guess(data, cp_isolation=list(DETECTED)).best())
    if importlib.util.find_spec("chardetng_py"):
        detect = importlib.import_module("chardetng_py").detect
        # It names encodings as browsers do, which read each as Windows' larger form.
        larger = {"Shift_JIS": "cp932", "EUC-KR": "cp949", "GBK": "gb18030", "Big5": "cp950"}

        def with_hint(tld: bytes | None) -> Detector:
            return lambda data: data.decode(
                larger.get(name := detect(data, allow_utf8=True, tld=tld), name)
            )

        yield "chardetng", with_hint(None)
        yield "chardetng jp", with_hint(b"jp")


def lines_of(paths: Iterator[Path]) -> list[str]:
    return [line for path in sorted(paths) for line in path.read_text("utf-8").splitlines()]


def messages(folder: Path) -> list[str]:
    found: list[str] = []
    for path in sorted(folder.rglob("*.mo")):
        with path.open("rb") as file, suppress(OSError, ValueError, IndexError):
            found += vars(gettext.GNUTranslations(file))["_catalog"].values()
    return [line for line in found if "%" not in line and len(line.encode()) > 1.5 * len(line) > 15]


def sets(data: Path, aozora: Path, locales: Path | None) -> Iterator[tuple[str, str, list[str]]]:
    """A name, an encoding and texts to write in it."""
    rng = random.Random(1)
    songs = (data / "songs/lyrics-1849.jsonl").read_text("utf-8").splitlines()
    lyrics = [json.loads(line)["text"] for line in songs]
    works = rng.sample(sorted(aozora.rglob("*.txt")), SAMPLES)
    yield "Aozora files", "cp932", [path.read_bytes().decode("cp932", "ignore") for path in works]
    verses = [line for lyric in lyrics for line in lyric.split("\n") if line.strip()]
    for encoding in ("cp932", "euc-jp", "utf-8"):
        yield "Lyrics", encoding, lyrics
        yield "Lyrics, 1 line", encoding, rng.sample(verses, 5 * SAMPLES)
    others = [
        ("German, French", "cp1252", lines_of((data / "gold/textberg-dev").rglob("[ab].txt"))),
        ("Chinese", "gb18030", lines_of((data / "gold/mac-dev").rglob("a.txt"))),
    ]
    if locales:
        named = {"ko": "euc-kr", "zh_TW": "big5", "ru": "cp1251"}
        others += [(tag, encoding, messages(locales / tag)) for tag, encoding in named.items()]
    for name, encoding, lines in others:
        lines = [line for line in lines if not line.isascii()]
        for n in (10, 1):
            texts = ["\n".join(rng.sample(lines, n)) for _ in range(SAMPLES)]
            yield f"{name}, {n} line{'s' * (n > 1)}", encoding, texts


def outcome(detector: Detector, data: bytes, encoding: str) -> str:
    try:
        return "right" if (text := detector(data)) == data.decode(encoding) else _fault(text)
    except (UnicodeError, LookupError, TextAlignError):
        return "refused"


def _fault(text: str) -> str:
    return "refused" if text == "None" else "misread"


def main(data: str, aozora: str, locales: str = "") -> None:
    ways = dict(detectors())
    seconds = dict.fromkeys(ways, 0.0)
    print("| Misread + refused | Encoding | Files |", " | ".join(ways), "|")
    for name, encoding, texts in sets(Path(data), Path(aozora), Path(locales) if locales else None):
        files = [text.encode(encoding, "ignore") for text in texts]
        cells = []
        for way, detector in ways.items():
            start = time.process_time()
            results = [outcome(detector, file, encoding) for file in files]
            seconds[way] += time.process_time() - start
            cells.append(f"{results.count('misread')} + {results.count('refused')}")
        print(f"| {name} | {encoding} | {len(files):,} |", " | ".join(cells), "|", flush=True)
    print("| CPU seconds | | |", " | ".join(f"{s:.1f}" for s in seconds.values()), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Times Bertalign on folders that hold a.txt and b.txt, for benchmarks/align.py.

It runs in a process of its own, with Bertalign's checkout on its path, and prints the seconds, the
CPU seconds and the rows as JSON.
"""

import json
import sys
import time
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import Mock


def rows_of(bertalign: Any, a: str, b: str) -> list[list[list[int]]]:
    aligner = bertalign.Bertalign(a, b, is_split=True)
    aligner.align_sents()
    return [[[*map(int, side)] for side in row] for row in aligner.result]


if __name__ == "__main__":
    # Bertalign asks a web service for the language, which split texts need only for a message.
    sys.modules["googletrans"] = service = Mock()
    service.Translator().detect().lang = "de"
    sys.modules["sentence_splitter"] = Mock()
    bertalign = import_module("bertalign")
    pairs = [
        [Path(folder, f"{side}.txt").read_text("utf-8") for side in "ab"] for folder in sys.argv[1:]
    ]
    # As for our own engine, compiling and loading are left out.
    rows_of(bertalign, *("\n".join(text.splitlines()[:5]) for text in pairs[0]))
    start = time.perf_counter(), time.process_time()
    rows = [rows_of(bertalign, *pair) for pair in pairs]
    print(json.dumps([time.perf_counter() - start[0], time.process_time() - start[1], rows]))

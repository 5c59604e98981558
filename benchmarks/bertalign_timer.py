"""Times Bertalign on folders that hold a.txt and b.txt. benchmarks/align.py runs this with the
Python of Bertalign's own environment, so nothing here may import textalign."""

import sys
import time
from importlib import import_module
from pathlib import Path

if __name__ == "__main__":
    bertalign = import_module("bertalign")
    model, *folders = sys.argv[1:]
    pairs = [
        [Path(folder, f"{side}.txt").read_text("utf-8") for side in "ab"] for folder in folders
    ]
    encoder = bertalign.Encoder(model)
    # As for our own engine, compiling and loading are left out.
    opening = ("\n".join(text.splitlines()[:5]) for text in pairs[0])
    bertalign.Bertalign(*opening, is_split=True, model=encoder).align_sents()
    start = time.perf_counter(), time.process_time()
    for a, b in pairs:
        bertalign.Bertalign(a, b, is_split=True, model=encoder).align_sents()
    print(time.perf_counter() - start[0], time.process_time() - start[1])

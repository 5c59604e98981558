"""The default sentence aligner's speed beside Bertalign's, on Text+Berg's test articles.

    python benchmarks/align.py DATA_FOLDER [--bertalign CHECKOUT] [--articles test2 test3 ...]

CHECKOUT is a clone of bfsujason/bertalign, which needs faiss-cpu installed or on PYTHONPATH.
Both get LaBSE, the same articles, the same threads and an empty cache. Loading the model and
compiling kernels are left out on both sides. Bertalign computes in float32, so where the CPU has
bfloat16 the aligner is timed both with and without it.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from accuracy import Result, table_line
from aligner_data import QUIET, read_set
from textalign.review.reference import count_matches, pool
from textalign.sentences.crf.aligner import align_sentences
from textalign.similarity import networks
from textalign.similarity.models import DEFAULT_MODEL, release_model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--bertalign", metavar="CHECKOUT", help="without it, no ratios")
    parser.add_argument("--articles", nargs="+", help="all seven if none is named")
    options = parser.parse_args()
    every = read_set(options.data, "textberg-test", ("de", "fr"))
    works = [work for work in every if work.name in (options.articles or [work.name])]

    table_line("Job", "Sentences", "Seconds", "CPU seconds", "Times Bertalign's rate", "Strict F1")
    table_line(*["---"] * 6)
    sentences, peer = sum(len(text) for work in works for text in work.texts), None

    def show(job: str, seconds: float, cpu_seconds: float, f1: str = "") -> None:
        ratio = f"{peer / seconds:,.1f}" if peer else ""
        table_line(job, f"{sentences:,}", f"{seconds:.1f}", f"{cpu_seconds:.1f}", ratio, f1)

    def timed(job: str) -> None:
        start = time.perf_counter(), time.process_time()
        results = [Result.aligned(work, DEFAULT_MODEL) for work in works]
        seconds = time.perf_counter() - start[0], time.process_time() - start[1]
        show(job, *seconds, f"{pool(result.counts for result in results).strict.f1:.3f}")

    if options.bertalign:
        folders = [options.data / "gold" / work.set / work.name for work in works]
        timer = Path(__file__).with_name("bertalign_timer.py")
        path = os.pathsep.join(filter(None, [options.bertalign, os.environ.get("PYTHONPATH")]))
        output = subprocess.check_output(
            [sys.executable, "-P", timer, *folders], env=os.environ | {"PYTHONPATH": path}
        )
        peer, cpu_seconds, rows = json.loads(output.splitlines()[-1])
        counts = pool(map(count_matches, rows, (work.reference for work in works)))
        show("Bertalign", peer, cpu_seconds, f"{counts.strict.f1:.3f}")

    for halved in {False, networks.has_bfloat16()}:
        with tempfile.TemporaryDirectory() as cache:
            os.environ["TEXTALIGN_CACHE"] = cache
            release_model()
            with patch.object(networks, "has_bfloat16", return_value=halved):
                toy = ["Es schneit."], ["Il neige."]
                align_sentences(*toy, model=DEFAULT_MODEL, languages=("de", "fr"), progress=QUIET)
            timed(f"neural, {'bfloat16' if halved else 'float32'}")
            if not halved:
                timed("neural, again with its cache")


if __name__ == "__main__":
    main()

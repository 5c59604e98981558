"""The speed of an all-pairs scan, beside Biopython's PairwiseAligner on the same similarities.

    python benchmarks/scan.py DATA_FOLDER [--keep FOLDER]

DATA_FOLDER holds songs/. Most of the time goes into encoding the words, which --keep saves.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import combinations_with_replacement
from pathlib import Path

import numpy as np
from Bio.Align import PairwiseAligner, substitution_matrices

from textalign.arrays import Floats, Int32s
from textalign.operations.word_inputs import CorpusVectors, read_words
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.documents import document_ids
from textalign.words.options import ScanOptions
from textalign.words.pairwise.aligner import WordAligner
from textalign.words.pairwise.paths import Matrix
from textalign.words.pipeline import prepare
from textalign.words.scan.all_pairs import blocks
from textalign.words.scan.bounds import ByteScores, PackedTexts
from textalign.words.scoring.schemes import Cosine, Scoring

SAMPLE_CELLS = 1.5e9
"""Biopython is timed on random pairs with about this many cells, and scaled to all by cells."""


class Given(Cosine):
    """A tile's similarities, worked out before the clock starts, as Biopython's are."""

    def __init__(self, scoring: Scoring, table: Floats) -> None:
        self.gaps, self._table = scoring.gaps, table

    def table(self, rows: Int32s, columns: Int32s, room: Floats | None = None) -> Floats:
        return self._table


def command(*arguments: object) -> float:
    started = time.perf_counter()
    program = Path(sys.executable).with_name("textalign-tui")
    subprocess.run([program, *map(str, arguments)], check=True, capture_output=True)
    return time.perf_counter() - started


def paper_aligner(path: Path) -> WordAligner:
    options, progress = ScanOptions(method="paper"), Progress()
    with Corpus(path) as corpus:
        texts = read_words(corpus, document_ids(corpus), progress, as_written=True)
        return prepare(texts, options, progress, CorpusVectors(corpus))


def biopython_seconds(aligner: WordAligner, cells: int) -> float:
    """With its word-by-word matrix built, and the texts as integer arrays: its quickest way."""
    every = np.arange(max(terms.max() for terms in aligner.terms) + 1, dtype=np.int32)
    values = substitution_matrices.Array(tuple(map(str, every)), dims=2)
    for rows in np.array_split(every, 16):
        np.asarray(values)[rows] = aligner.scoring.table(rows, every)
    open_, extend = aligner.scoring.gaps
    peer = PairwiseAligner(mode="local", open_gap_score=-open_, extend_gap_score=-extend)
    peer.substitution_matrix = values

    pairs = np.stack(np.triu_indices(len(aligner.terms), 1), axis=1)
    pairs = np.random.default_rng(0).permutation(pairs)[: int(len(pairs) * SAMPLE_CELLS / cells)]
    sample = [(aligner.terms[a], aligner.terms[b]) for a, b in pairs]
    started = time.perf_counter()
    scores = [peer.score(a, b) for a, b in sample]
    seconds = time.perf_counter() - started

    ours = [Matrix(aligner.scoring, a, b, Progress()).score(local=True) for a, b in sample[:200]]
    np.testing.assert_allclose(ours, scores[:200], atol=1e-4)
    return seconds * cells / sum(len(a) * len(b) for a, b in sample)


def local_pass_seconds(aligner: WordAligner) -> float:
    """The scan's own tiles, on one core: grouping, rounding, padding, profiles and the kernel."""
    seconds = 0.0
    for a, b in combinations_with_replacement(blocks(aligner.terms, range(len(aligner.terms))), 2):
        started = time.perf_counter()
        rows = PackedTexts.of([aligner.terms[number] for number in a])
        columns = rows if a is b else PackedTexts.of([aligner.terms[number] for number in b])
        seconds += time.perf_counter() - started
        given = Given(aligner.scoring, aligner.scoring.table(columns.distinct, rows.distinct))
        started = time.perf_counter()
        ByteScores(given, rows, columns).scores([True], 1, Progress())
        seconds += time.perf_counter() - started
    return seconds


def measure(source: Path, path: Path) -> None:
    if not path.exists():
        command("import", path, source)
    command("scan", path, "--method", "paper")  # Encodes the words, and compiles.
    aligner = paper_aligner(path)
    lengths = np.array([len(terms) for terms in aligner.terms])
    cells = int(lengths.sum() ** 2 - (lengths**2).sum()) // 2
    peer = biopython_seconds(aligner, cells)
    jobs: list[Callable[[], float]] = [
        partial(local_pass_seconds, aligner),
        partial(command, "scan", path),
        partial(command, "scan", path, "--method", "paper"),
    ]
    ours, default, paper = (min(job(), job()) for job in jobs)
    figures = f"{peer:.1f} | {ours:.2f} | {peer / ours:.0f} | {default:.1f} | {paper:.1f}"
    print(f"| `{source.stem}` | {figures} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--keep", type=Path, help="a folder for the corpora and their vectors")
    arguments = parser.parse_args()
    print("| Texts | Biopython | Local pass | Ratio | Whole `scan` | With `--method paper` |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in "lyrics-371", "lyrics-1849":
            corpus = Path(arguments.keep or scratch) / f"{name}.db"
            measure(arguments.data / "songs" / f"{name}.jsonl", corpus)


if __name__ == "__main__":
    main()

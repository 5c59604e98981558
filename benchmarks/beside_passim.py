"""The scan beside passim 2.0.1 (github.com/dasmiq/passim): recall on quotations, and speed.

    python benchmarks/beside_passim.py PASSIM PYTHON --data DATA_FOLDER
    python benchmarks/beside_passim.py PASSIM PYTHON --library aozora.db --every 25

PASSIM is its source folder, and PYTHON that of an environment with its requirements and pyarrow.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import library
from metering import Cost, metered, row
from passage_sets import quotations
from textalign.model.spans import Span
from textalign.threads import cores
from textalign.words.options import ScanOptions

BEST = 300
JAPANESE = [
    "--floating-ngrams -n 5 -m 1 -a 12 -u 10 -g 40",
    "--floating-ngrams -n 6 -m 2 -a 10 -u 20",
    "--floating-ngrams -n 4 -m 2 -a 8 -u 10 -g 40",
]
ENGLISH = ["-n 12 -m 2 -a 20 -u 20 -g 60", "-n 10 -m 2 -a 20 -u 10 -g 60"]
"""The settings that are tried. The best of them counts, and the last Japanese one is timed."""
QUICK_SETTINGS = "--floating-ngrams -n 25"
"""Its defaults, but for text without spaces. They find only long verbatim passages."""

_READ_EXTENTS = """
import json, sys, pyarrow.parquet
columns = "number begin end number2 begin2 end2".split()
print(json.dumps(pyarrow.parquet.read_table(sys.argv[1], columns=columns).to_pylist()))
"""


class Passim:
    def __init__(self, source: Path, python: Path) -> None:
        self._script, self._python = source / "passim/seriatim.py", python

    def run(
        self, texts: Sequence[str], settings: str, first_side: int | None = None
    ) -> tuple[Cost, list[dict[str, Any]]]:
        """Its extents among the texts, or of the first so many against the rest."""
        spark = (
            f"--master local[{cores()}] --driver-memory 6g --conf spark.ui.enabled=false"
            " --conf spark.driver.host=127.0.0.1 --conf spark.driver.bindAddress=127.0.0.1"
        )
        environment = os.environ | {
            "PYSPARK_SUBMIT_ARGS": f"{spark} pyspark-shell",
            "PYSPARK_PYTHON": str(self._python),
            "SPARK_LOCAL_IP": "127.0.0.1",
            "PYTHONPATH": "",
        }
        pairs = "number < number2"
        if first_side is not None:
            pairs = f"number < {first_side} AND number2 >= {first_side}"
        with tempfile.TemporaryDirectory() as name:
            source, output = Path(name, "in.json"), Path(name, "out")
            records = ({"id": str(k), "number": k, "text": text} for k, text in enumerate(texts))
            lines = (json.dumps(record, ensure_ascii=False) for record in records)
            source.write_text("\n".join(lines), "utf-8")
            options = "--all-pairs", "--to-extents", "-f", pairs, "--fields", "number"
            command = self._python, self._script, *options, *settings.split(), source, output
            cost = metered(command, environment)
            reading = self._python, "-c", _READ_EXTENTS, output / "tmp/extents.parquet"
            return cost, json.loads(subprocess.check_output(reading))


def recall(passim: Passim, data: Path) -> None:
    """The quotations in the best 300 passages. passim gives no score, so its longest come first."""
    row("Bible", "Program", "Passages", "Quotations, of 141")
    row(*["---"] * 4)
    for bible, tried in ("bungo", JAPANESE), ("web", ENGLISH):
        texts = quotations(data, bible, bible)
        matches = texts.scan(ScanOptions(top=BEST)).run(range(len(texts.texts))).matches
        ours = sorted((one for m in matches for one in m.by_passage()), key=lambda one: -one.score)
        lists = {"textalign": [(m.a_id, m.b_id, m.a_span, m.b_span) for m in ours]}
        for settings in tried:
            _, extents = passim.run(texts.texts, settings, len(texts.pairing.a))
            lists[f"passim `{settings}`"] = [
                (
                    e["number"],
                    e["number2"],
                    Span(e["begin"], e["end"]),
                    Span(e["begin2"], e["end2"]),
                )
                for e in sorted(extents, key=lambda extent: extent["begin"] - extent["end"])
            ]
        for name, passages in lists.items():
            found = {number for passage in passages[:BEST] for number in texts.judge(*passage)}
            row(bible, name, min(len(passages), BEST), len(found))


def speed(passim: Passim, corpus: Path, every: int) -> None:
    documents = library.sample(corpus, every)
    texts = [document.text for document in documents]
    print(f"{len(texts):,} documents, {sum(map(len, texts)):,} characters\n")
    row("Program", "Wall", "CPU", "Peak memory")
    row(*["---"] * 4)
    with tempfile.TemporaryDirectory() as folder:
        library.store(documents, Path(folder, "sample.db"))
        row("textalign", *library.scan_afresh(Path(folder, "sample.db")).cells())
    row("passim, start-up alone", *passim.run([texts[0][:300]] * 2, QUICK_SETTINGS)[0].cells())
    for settings in JAPANESE[-1], QUICK_SETTINGS:
        row(f"passim `{settings}`", *passim.run(texts, settings)[0].cells())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("passim", type=Path)
    parser.add_argument("python", type=Path)
    parser.add_argument("--data", type=Path, help="measure recall on the quotations")
    parser.add_argument("--library", type=Path, help="measure speed on a sample of this corpus")
    parser.add_argument("--every", type=int, default=25)
    arguments = parser.parse_args()
    passim = Passim(arguments.passim, arguments.python)
    if arguments.data:
        recall(passim, arguments.data)
    if arguments.library:
        speed(passim, arguments.library, arguments.every)


if __name__ == "__main__":
    main()

"""Time and memory to scan 20,000 lyrics: `python benchmarks/archive.py DATA_FOLDER`.

They are the folder's lyrics over and over. The scan is the paper's, with no vectors stored.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from inputs import gigabytes, import_songs
from terminal import PROGRAM


def main(data: Path, corpus: Path) -> None:
    import_songs(corpus, data, 20_000)
    started, command = perf_counter(), [*PROGRAM, "scan", str(corpus), "--method", "paper"]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"{command} failed.")
    print(f"{perf_counter() - started:.0f} seconds, {gigabytes(usage):.2f} GB")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder, "corpus.db"))

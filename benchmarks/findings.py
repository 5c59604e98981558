"""Time and memory of a large scan's findings: `python benchmarks/findings.py DATA_FOLDER`.

It scans 20,000 lyrics first. Given a corpus in place of the folder, it uses a copy of that, whose
newest run must be a scan.
"""

import shutil
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from inputs import command, import_songs
from metering import metered, row
from terminal import PROGRAM, Terminal
from textalign.operations.findings.scan import ReviewedScan
from textalign.operations.ranking import View
from textalign.store.corpus import Corpus
from textalign.store.runs import all_runs


def describe(path: Path) -> int:
    with Corpus(path, verify=False) as corpus:
        scan = ReviewedScan(corpus, all_runs(corpus)[-1])
        families, _ = scan.families(View())
        size, sizes = scan.size(), [len(family.members) for family in families]
        print(
            f"{size.passages:,} passages in {size.pairs:,} pairs make {len(families):,} families."
            f" {sum(family.copy for family in families):,} are reprints."
            f" The largest has {max(sizes):,} members.\n"
        )
    return scan.run.id


def commands(path: Path, run: int) -> None:
    print("| Command | Time | Processor | Memory |\n|---|--:|--:|--:|")
    for options in (
        "--by pair",
        "--by family",
        "--by family -o families.csv",
        "--by family --top 1000 -o families.html",
        "--group author -o table.csv",
        "--group author --figure table.pdf",
    ):
        words = [path.parent / word if "." in word else word for word in options.split()]
        row(f"`{options}`", *metered([*PROGRAM, "scan", path, "--run", run, *words]).cells())


def keys(path: Path) -> None:
    print("\n| In the app | Time |\n|---|--:|")
    with Terminal([*PROGRAM, path]) as terminal:
        terminal.wait_for("%")
        row("Open the families", f"{terminal.press(chr(13), until='[by score]'):.2f} s")
        terminal.read(2)
        judged = [terminal.press("y", until=f"{count}✓") for count in range(1, 10)]
        row("Judge a family (median)", f"{median(judged):.3f} s")
        for name, pressed, until in (
            ("Sort by texts", "o", "[by texts]"),
            ("Count who shares with whom", "w", "Who shares"),
            ("Go back and list the pairs", "qp", "Matches"),
        ):
            terminal.read(1)
            row(name, f"{terminal.press(pressed, until=until):.2f} s")


def main(source: Path, path: Path) -> None:
    if source.is_dir():
        import_songs(path, source, 20_000)
        command("scan", path)
    else:
        shutil.copy(source, path)
    commands(path, describe(path))
    keys(path)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder, "corpus.db"))

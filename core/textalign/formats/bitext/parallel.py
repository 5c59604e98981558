"""Two text files in which lines of the same number are a pair."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from textalign.formats.bitext.pairs import Pair


def parallel_paths(destination: Path) -> list[Path]:
    """`pairs.txt` stands for `pairs.a.txt` and `pairs.b.txt`."""
    stem, ending = destination.stem, destination.suffix
    return [destination.parent / f"{stem}.{side}{ending}" for side in "ab"]


def write_parallel(pairs: Sequence[Pair], a_file: BinaryIO, b_file: BinaryIO) -> None:
    for pair in pairs:
        for side, file in ((pair.a, a_file), (pair.b, b_file)):
            # `splitlines` knows every character that some program takes for the end of a line.
            lines = (line.strip() for line in side.text.splitlines())
            file.write(f"{' '.join(filter(None, lines))}\n".encode())

"""Two text files in which lines of the same number are a pair."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO


def parallel_paths(destination: Path) -> list[Path]:
    """`pairs.txt` stands for `pairs.a.txt` and `pairs.b.txt`."""
    stem, ending = destination.stem, destination.suffix
    return [destination.parent / f"{stem}.{side}{ending}" for side in "ab"]


def write_lines(texts: Iterable[str], file: BinaryIO) -> None:
    """A line for each text, whatever line breaks it holds."""
    for text in texts:
        # `splitlines` knows every character that some program takes for the end of a line.
        lines = (line.strip() for line in text.splitlines())
        file.write(f"{' '.join(filter(None, lines))}\n".encode())

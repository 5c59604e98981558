"""What a front end needs to know about files before it imports or exports them."""

from collections.abc import Sequence
from pathlib import Path

from textalign.formats.bitext.parallel import parallel_paths
from textalign.formats.readers import ENDINGS
from textalign.formats.reading import ImportOptions, decode, unix_lines
from textalign.formats.writers import format_for

__all__ = ["ENDINGS", "ImportOptions", "format_for", "paths_written", "text_of"]


def paths_written(destination: Path, format_: str | None) -> Sequence[Path]:
    """The files that an export to `destination` makes: parallel text makes one for each side."""
    return parallel_paths(destination) if format_ == "parallel" else [destination]


def text_of(content: bytes) -> str:
    """Bytes from outside, such as standard input, decoded as an imported file would be."""
    return unix_lines(decode(content)[0])

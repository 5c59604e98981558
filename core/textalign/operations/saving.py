"""Writing any list that a screen or command shows, in the format that a file's ending names."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from textalign.errors import TextAlignError
from textalign.formats.writers import TABLE_FORMATS, write_table
from textalign.wording import tr

__all__ = ["TABLE_FORMATS", "format_by_ending", "save_records"]


def format_by_ending(path: Path, formats: Sequence[str] = TABLE_FORMATS) -> str:
    if (ending := path.suffix.lower().removeprefix(".")) not in formats:
        raise TextAlignError(
            tr(
                "{path}: its ending names no format. Use one of {endings}.",
                path=path,
                endings=", ".join(f".{name}" for name in formats),
            ),
            option="output",
        )
    return ending


def save_records(records: Iterable[dict[str, Any]], path: Path, protect: Path | None) -> None:
    """`protect` is the corpus, which is never replaced."""
    format_ = format_by_ending(path)
    if not (listed := list(records)):
        raise TextAlignError(tr("There is nothing to write."))
    write_table(listed, format_, path, protect)

"""Checking and converting the arguments that the library's functions share."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from textalign.errors import TextAlignError
from textalign.wording import tr

File = str | PathLike[str]


def optional_path(file: File | None) -> Path | None:
    return None if file is None else Path(file)


def list_of_strings(texts: Sequence[str]) -> list[str]:
    listed = list(texts)
    if isinstance(texts, str) or not all(isinstance(text, str) for text in listed):
        raise TextAlignError(tr("Give a list of strings."))
    return listed

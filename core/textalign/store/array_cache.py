"""Dataclasses of arrays in the user's cache. Any of the files may be deleted at any time."""

import os
import uuid
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from textalign.cache import cache_folder

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")


def cached_arrays(folder: str, name: str, kind: type[T], make: Callable[[], T]) -> T:
    """What `make` gives, read from a file if one was kept. A damaged file is made again."""
    try:
        path = cache_folder(folder) / f"{name}.npz"
    except OSError:
        return make()
    names = [field.name for field in fields(kind)]
    unreadable = OSError, ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile
    with suppress(*unreadable), path.open("rb") as file, np.load(file) as arrays:
        found = kind(*(arrays[name] for name in names))
        with suppress(OSError):
            os.utime(path)
        return found
    made = make()
    unfinished = path.with_name(f"{uuid.uuid4().hex}.part")
    with suppress(OSError):
        try:
            with unfinished.open("wb") as output:
                np.savez(output, **{name: getattr(made, name) for name in names})
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    return made

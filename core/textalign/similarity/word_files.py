"""Looking up words in a file of word vectors, through an index in the cache."""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textalign.cache import cache_folder
from textalign.errors import TextAlignError
from textalign.progress import Progress
from textalign.similarity.vector_formats import load_vectors
from textalign.text.normalise import normalise
from textalign.wording import tr

Vector = NDArray[np.float16]


def fingerprint(path: Path) -> str:
    """Changes when the file does, without reading gigabytes."""
    if not path.is_file():
        raise TextAlignError(tr("{path}: no such file of word vectors.", path=path))
    stat = path.stat()
    facts = os.fsencode(path.resolve()) + f" {stat.st_size} {stat.st_mtime_ns}".encode()
    return hashlib.sha256(facts).hexdigest()[:16]


def read_vectors(path: Path, keys: Sequence[str], progress: Progress) -> list[Vector | None]:
    """Each key's vector. The file is read once; later calls map an index in the cache."""
    stem = cache_folder("word-vectors") / fingerprint(path)
    index_path, vectors_path = stem.with_suffix(".index"), stem.with_suffix(".vectors")
    if not (index_path.exists() and vectors_path.exists()):
        progress.report(tr("Reading {name} (slow only the first time)", name=path.name))
        known, loaded = load_vectors(path, stem.parent, progress)
        _save(vectors_path, loaded.astype(np.float16))
        _save(index_path, _index(known))
    with suppress(OSError):  # The cache evicts what was touched longest ago. It may be read-only.
        os.utime(index_path)
        os.utime(vectors_path)
    hashes, rows = np.load(index_path, mmap_mode="r")
    vectors = np.load(vectors_path, mmap_mode="r")
    wanted = _hashes(keys)
    places = np.searchsorted(hashes, wanted).clip(max=len(hashes) - 1)
    return [
        np.array(vectors[rows[place]]) if found else None
        for place, found in zip(places, hashes[places] == wanted, strict=True)
    ]


def _hashes(keys: Iterable[str]) -> NDArray[np.int64]:
    digests = (
        hashlib.blake2b(key.encode(errors="replace"), digest_size=8).digest() for key in keys
    )
    return np.frombuffer(b"".join(digests), np.int64)


def _index(keys: list[str]) -> NDArray[np.int64]:
    """Sorted hashes over their rows. A key also answers to its NFKC form, if no other has that."""
    variants = {row: normal for row, key in enumerate(keys) if (normal := normalise(key)) != key}
    rows = np.array([*range(len(keys)), *variants])
    hashes, first = np.unique(_hashes([*keys, *variants.values()]), return_index=True)
    return np.stack([hashes, rows[first]])


def _save(path: Path, array: NDArray[Any]) -> None:
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            np.save(whole := Path(folder) / "whole.npy", array)
            whole.replace(path)
    except OSError as error:
        raise TextAlignError(
            tr("{path}: the vectors cannot be cached: {cause}.", path=path.parent, cause=error)
        ) from error

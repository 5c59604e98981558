"""Files of word vectors: word2vec, GloVe, fastText and gensim's own."""

import hashlib
import os
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textalign.cache import cache_folder
from textalign.errors import TextAlignError
from textalign.progress import Progress
from textalign.text.normalise import normalise

Vector = NDArray[np.float16]

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_PICKLE_MAGIC = b"\x80"


def fingerprint(path: Path) -> str:
    """Changes when the file does, without reading gigabytes."""
    if not path.is_file():
        raise TextAlignError(f"{path}: no such file of word vectors.")
    stat = path.stat()
    facts = os.fsencode(path.resolve()) + f" {stat.st_size} {stat.st_mtime_ns}".encode()
    return hashlib.sha256(facts).hexdigest()[:16]


def read_vectors(path: Path, keys: Sequence[str], progress: Progress) -> list[Vector | None]:
    """Each key's vector. gensim reads the file once; later calls map an index in the cache."""
    stem = cache_folder("word-vectors") / fingerprint(path)
    index_path, vectors_path = stem.with_suffix(".index"), stem.with_suffix(".vectors")
    if not (index_path.exists() and vectors_path.exists()):
        progress.report(f"Reading {path.name} (slow only the first time)")
        loaded = _load(path)
        _save(vectors_path, loaded.vectors.astype(np.float16))
        _save(index_path, _index([str(key) for key in loaded.index_to_key]))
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
        raise TextAlignError(f"{path.parent}: the vectors cannot be cached: {error}.") from error


def _load(path: Path) -> Any:
    from gensim import utils
    from gensim.models import KeyedVectors, fasttext

    name = str(path.resolve())  # Absolute, so that gensim cannot take it for a web address.
    try:
        with utils.open(name, "rb") as file:
            first, second = file.readline(1 << 16), file.readline(1 << 16)
        if first.startswith(_FASTTEXT_MAGIC):
            loaded = fasttext.load_facebook_vectors(name)
        elif first.startswith(_PICKLE_MAGIC):
            model = utils.SaveLoad.load(name)
            loaded = getattr(model, "wv", model)
        else:
            header = len(first.split()) == 2
            binary = header and not _is_text_row(second, int(first.split()[1]))
            loaded = KeyedVectors.load_word2vec_format(
                name,
                binary=binary,
                no_header=not header,
                encoding="utf-8-sig",
                unicode_errors="replace",
            )
        largest = max(loaded.vectors.max(), -loaded.vectors.min())
    except OSError as error:
        raise TextAlignError(f"{path}: {error.strerror or error}.") from error
    except Exception as error:  # A damaged file raises whatever its parser raises.
        raise TextAlignError(
            f"{path}: not a whole word2vec, GloVe, fastText or gensim file."
        ) from error
    if not largest <= np.finfo(np.float16).max:
        raise TextAlignError(f"{path}: some vectors hold numbers that are undefined or huge.")
    return loaded


def _is_text_row(line: bytes, dimensions: int) -> bool:
    try:
        return len([float(number) for number in line.split()[1:]]) == dimensions
    except ValueError:
        return False

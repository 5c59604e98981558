"""Encoded sentences on disk, one file each. Any of them may be deleted or damaged at any time."""

import hashlib
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from textalign.cache import cache_folder

Tokens = NDArray[np.float16]
"""A sentence's token vectors, one a row."""

CACHE_BYTES = 4 << 30


class EncodingCache:
    """The entries of one model, which `fingerprint` tells from any other."""

    def __init__(self, fingerprint: bytes) -> None:
        self._folder = cache_folder("encodings")
        self._fingerprint = fingerprint

    def _path(self, sentence: str) -> Path:
        key = hashlib.sha256(self._fingerprint + sentence.encode(errors="surrogatepass"))
        return self._folder / f"{key.hexdigest()[:32]}.npy"

    def get(self, sentence: str) -> Tokens | None:
        path = self._path(sentence)
        try:
            # A file that another process is still writing, or that was cut short, raises.
            tokens: Tokens = np.load(path, allow_pickle=False)
            path.touch()
        except (OSError, ValueError, EOFError):
            return None
        return tokens

    def put(self, sentence: str, tokens: Tokens) -> None:
        with suppress(OSError):  # A full disk costs time later, but not this result.
            np.save(self._path(sentence), tokens, allow_pickle=False)

    def trim(self) -> None:
        """Delete what was used longest ago, of any model, down to `CACHE_BYTES`."""
        with suppress(FileNotFoundError):  # Another process is trimming too.
            entries = [(path.stat(), path) for path in self._folder.glob("*.npy")]
            size = 0
            for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
                size += status.st_size
                if size > CACHE_BYTES:
                    path.unlink()

"""Many tokenised texts packed in one buffer, which can be used straight from a mapped file."""

import json
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from mmap import mmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textalign.arrays import Int32s, Ints, UInt8s
from textalign.text.tokens import Word
from textalign.words.index.keys import word_keys
from textalign.words.texts import TokenisedTexts

LAYOUT = 1
"""The version of what a volume holds. Volumes of other versions are ignored."""

_LONG_STEP = 255
_ALIGNMENT = 8


class DamagedVolume(ValueError):
    """The buffer is not what `pack` wrote."""


def pack(names: Sequence[str], texts: TokenisedTexts) -> bytes:
    """A volume of the texts: a checksum, the size of a JSON header, the header, and the arrays."""
    tokens = list(texts.tokens)
    # A span is kept as two steps of a byte each: from the last word's end, and to its own.
    steps = np.concatenate([np.diff(text.spans.ravel(), prepend=np.int32(0)) for text in tokens])
    long_places = np.flatnonzero((steps < 0) | (steps >= _LONG_STEP))
    words = np.concatenate([text.words for text in tokens]).astype(np.int32)
    entries = [_entry(word) for word in texts.vocabulary]
    arrays: dict[str, NDArray[Any]] = {
        "ends": np.cumsum([0, *(len(text.words) for text in tokens)], dtype=np.int64),
        "words": words,
        "marks": np.concatenate([text.marks for text in tokens]),
        "steps": steps.astype(np.uint8),
        "long_places": long_places.astype(np.int64),
        "long_steps": steps[long_places].astype(np.int32),
        "entries": np.frombuffer(b"".join(entries), np.uint8),
        "entry_ends": np.cumsum([0, *map(len, entries)], dtype=np.int64),
        "keys": word_keys(texts.vocabulary).ravel(),
        "counts": np.bincount(words, minlength=len(entries)).astype(np.int32),
    }
    shapes = {name: (array.dtype.str, len(array)) for name, array in arrays.items()}
    header = json.dumps({"names": list(names), "arrays": shapes}).encode()
    parts = [len(header).to_bytes(8, "little"), header, *(a.tobytes() for a in arrays.values())]
    body = b"".join(part.ljust(_aligned(len(part)), b"\0") for part in parts)
    return _checksum(body) + body


class Volume:
    """Texts laid end to end, with a vocabulary of their own. `names` tells which they are."""

    def __init__(self, buffer: bytes | mmap) -> None:
        self.buffer = buffer
        arrays: dict[str, NDArray[Any]] = {}
        try:
            size = int.from_bytes(buffer[8:16], "little")
            header, offset = json.loads(buffer[16 : 16 + size]), 16 + _aligned(size)
            for name, (kind, length) in header["arrays"].items():
                arrays[name] = np.frombuffer(buffer, kind, length, offset)
                offset += _aligned(arrays[name].nbytes)
            self.names: list[str] = header["names"]
            self.ends: Ints = arrays["ends"]
            """Text k has the words `ends[k]` up to `ends[k + 1]`."""
            self.words: Int32s = arrays["words"]
            self.marks: UInt8s = arrays["marks"]
            self.keys: Int32s = arrays["keys"].reshape(-1, 3)
            """The `word_keys` of the vocabulary."""
            self.counts: Int32s = arrays["counts"]
            """How often each word of the vocabulary occurs."""
            self._steps = arrays["steps"], arrays["long_places"].data, arrays["long_steps"].data
            self._entries, self._entry_ends = arrays["entries"].data, arrays["entry_ends"]
        except (ValueError, LookupError, TypeError, OverflowError) as error:
            raise DamagedVolume from error
        self._checked = False

    def check(self) -> None:
        """Read the whole buffer, once, and raise `DamagedVolume` if any of it has changed."""
        if not self._checked:
            body = memoryview(self.buffer)[8:]
            if len(body) % _ALIGNMENT or _checksum(body) != self.buffer[:8]:
                raise DamagedVolume
            self._checked = True

    def entries(self, words: Int32s) -> list[bytes]:
        """For each word, what `word_of` reads. Equal words of two volumes have equal entries."""
        starts, ends = self._entry_ends[words].tolist(), self._entry_ends[words + 1].tolist()
        return [bytes(self._entries[start:end]) for start, end in zip(starts, ends, strict=True)]

    def spans(self, first: int, start: int, end: int) -> Int32s:
        """The spans of the words `start` up to `end`, of the text that begins at word `first`."""
        short, places, long = self._steps
        steps = short[2 * start : 2 * end].astype(np.int32)
        before = int(short[2 * first : 2 * start].sum(dtype=np.uint32)) if start > first else 0
        for k in range(bisect_left(places, 2 * first), bisect_left(places, 2 * end)):
            if places[k] < 2 * start:
                before += long[k] - int(short[places[k]])
            else:
                steps[places[k] - 2 * start] = long[k]
        steps[:1] += before
        return steps.cumsum(out=steps).reshape(-1, 2)


@lru_cache(maxsize=1 << 16)
def word_of(entry: bytes) -> Word:
    surface, lemma, reading, grammatical, features = entry.decode().split("\t")
    return Word(surface, lemma, reading, bool(grammatical), features)


def _entry(word: Word) -> bytes:
    fields = word.surface, word.lemma, word.reading, "#" * word.grammatical, word.features
    return "\t".join(fields).encode()


def _aligned(size: int) -> int:
    return -(-size // _ALIGNMENT) * _ALIGNMENT


def _checksum(body: bytes | memoryview) -> bytes:
    """A plain sum, which keeps pace with memory. It is a guard against accidents only."""
    return int(np.frombuffer(body, "<u8").sum()).to_bytes(8, "little")

"""One number for each run of words, by which equal runs are found."""

import numpy as np

from textalign.arrays import Int32s, Ints

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def run_hashes(words: Int32s, length: int) -> Ints:
    """A 64-bit hash of the `length` words from each place on. Two runs all but never share one."""
    hashes = np.zeros(max(0, len(words) - length + 1), np.uint64)
    for offset in range(length):
        hashes ^= hashes >> np.uint64(29)
        hashes += words[offset : offset + len(hashes)].astype(np.uint64)
        hashes *= _MULTIPLIER
    return hashes.view(np.int64)

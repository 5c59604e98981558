"""The compiled loops that index seeds and chain their hits. `seeds.py` explains the terms.

They share a file because numba's cache notices changes to the defining file only.
"""

import numpy as np

from textalign.arrays import Floats, Int32s, Ints, Mask
from textalign.compiled import kernel

# An entry of the index is 27 bits of the seed's hash, its first word's place, and its width.
_WIDTH_BITS, _CHECK_SHIFT = 4, 36
_PLACE_MASK = (1 << 32) - 1

REACH = 12
"""A chain takes in a hit that is within this many words of its last, in both texts."""
LONGEST = 120
"""A chain ends at this many words, and the next takes over."""
SKIP_COST = 0.6
"""For each word that a chain passes over."""
LEAST_SCORE = 6
"""A weaker chain is not worth extending, however few there are."""
SHARED_PARTNERS, SHARED_CAP = 3, 30
"""A seed over the cap, by this factor at most, still hits its next few partners."""

_SLOTS, _CELL_BITS, _AHEAD = 1 << 16, 4, 16
_BEST, _A_FIRST, _A_LAST, _B_FIRST, _B_LAST, _SCORE, _A_SEEN, _B_SEEN = range(8)


@kernel(inline="always")
def _seed(keys: Int32s, place: int, width: int, kind: int) -> int:
    """The hash of two words' keys in either order, or -1 if they make no seed.

    The bits of `kind` pick one of each word's keys. Width 0 is a word alone.
    """
    x, y = keys[place, kind >> 1], keys[place + width, kind & 1]
    if x < 0 or y < 0 or (x == y) != (width == 0):
        return -1
    mixed: int = ((np.int64(min(x, y)) << 32) + max(x, y) + 1) * 0x1E3779B97F4A7C15
    mixed = (mixed ^ (mixed >> 32)) * 0x56E8FEB86659FD93
    return (mixed ^ ((mixed >> 32) & _PLACE_MASK)) & ((1 << 63) - 1)


@kernel()
def visit_seeds(
    keys: Int32s, texts: Ints, widths: tuple[int, int], wanted: Mask, ends: Ints, entries: Ints
) -> None:
    """One pass over the seeds of some texts, which are rows of a start and an end.

    With no `ends`, it marks the seeds as wanted. With no `entries`, it counts the wanted seeds of
    each bucket in `ends`. Otherwise it puts each at its bucket's end, which it moves on.
    """
    wanted_mask, bucket_mask = len(wanted) - 1, len(ends) - 1
    for start, end in texts:
        for place in range(start, end):
            for width in range(widths[0], min(widths[1] + 1, end - place)):
                for kind in range(keys.shape[1] * keys.shape[1]):
                    seed = _seed(keys, place, width, kind)
                    if seed < 0:
                        continue
                    if not len(ends):
                        wanted[(seed >> 16) & wanted_mask] = True
                    elif wanted[(seed >> 16) & wanted_mask]:
                        bucket = seed & bucket_mask
                        if len(entries):
                            check = seed >> _CHECK_SHIFT << _CHECK_SHIFT
                            entries[ends[bucket]] = check + (place << _WIDTH_BITS) + width
                        ends[bucket] += 1


@kernel()
def sort_buckets(ends: Ints, entries: Ints) -> None:
    """Sort the entries between each two neighbours of `ends`."""
    for bucket in range(len(ends) - 1):
        start, end = ends[bucket], ends[bucket + 1]
        if end - start > 48:
            entries[start:end].sort()
            continue
        for k in range(start + 1, end):
            entry, place = entries[k], k
            while place > start and entries[place - 1] > entry:
                entries[place] = entries[place - 1]
                place -= 1
            entries[place] = entry


@kernel(inline="always")
def _bisect(entries: Ints, low: int, high: int, entry: int) -> int:
    """The first place from `low` up to `high` whose entry is above this one."""
    while low < high:
        middle = (low + high) >> 1
        if entries[middle] <= entry:
            low = middle + 1
        else:
            high = middle
    return low


@kernel(inline="always")
def _occurrences(ends: Ints, entries: Ints, seed: int, first: int) -> tuple[int, int, int]:
    """How often a seed occurs, and the range of its entries from the place `first` on."""
    bucket = seed & (len(ends) - 2)
    check = seed >> _CHECK_SHIFT << _CHECK_SHIFT
    low = _bisect(entries, ends[bucket], ends[bucket + 1], check - 1)
    high = _bisect(entries, low, ends[bucket + 1], check + ((1 << _CHECK_SHIFT) - 1))
    return high - low, _bisect(entries, low, high, check + (first << _WIDTH_BITS) - 1), high


@kernel()
def tally_frequencies(
    keys: Int32s, places: Ints, widths: tuple[int, int], ends: Ints, entries: Ints, tally: Ints
) -> None:
    """Count the seeds that begin at some places by their frequency, up to the last of `tally`."""
    for place in places:
        for width in range(widths[0], min(widths[1] + 1, len(keys) - place)):
            for kind in range(keys.shape[1] * keys.shape[1]):
                seed = _seed(keys, place, width, kind)
                if seed >= 0:
                    tally[min(_occurrences(ends, entries, seed, 0)[0], len(tally) - 1)] += 1


@kernel()
def chain_hits(
    keys: Int32s,
    weights: Floats,
    text_ends: Ints,
    labels: Ints,
    texts: Ints,
    later_only: bool,
    widths: tuple[int, int],
    ends: Ints,
    entries: Ints,
    cap: int,
    wanted: int,
) -> Ints:
    """Look up the seeds of some texts, and join the hits that lie close together in both texts.

    Returns the `wanted` best chains and some more, as rows of a score in sixteenths and the first
    and last places in A and in B. Hits come in the order of A, so a chain that is still growing is
    found by its place in B alone. The chains live in a ring, which a finished one leaves.
    """
    chains = np.zeros((_SLOTS, 8), np.int64)
    chains[:, _A_LAST] = -2 * REACH
    slots = np.zeros(_SLOTS + 1, np.int32)  # The last takes junk.
    found = [chains[0, 0]][:0]
    tally = np.zeros(16 * 256, np.int64)
    newest, least, columns = 0, 16 * LEAST_SCORE, keys.shape[1]
    for text in texts:
        end = text_ends[text + 1]
        for a in range(text_ends[text], end):
            if a % _AHEAD == 0:
                slots[_SLOTS] += _fetch(keys, a, end, widths, ends, entries)
            for width in range(widths[0], min(widths[1] + 1, end - a)):
                for kind in range(columns * columns):
                    seed = _seed(keys, a, width, kind)
                    if seed < 0:
                        continue
                    count, low, high = _occurrences(ends, entries, seed, end if later_only else 0)
                    if count > cap * SHARED_CAP:
                        continue
                    left = count if count <= cap else SHARED_PARTNERS
                    first = weights[keys[a, kind >> 1]]
                    second = weights[keys[a + width, kind & 1]]
                    for k in range(low, high):
                        b = (entries[k] >> _WIDTH_BITS) & _PLACE_MASK
                        if labels.shape[1] and _same_label(labels, text, text_ends, b):
                            continue
                        n = slots[(b >> _CELL_BITS) & (_SLOTS - 1)]
                        if not _reaches(chains, n, a, b):
                            n = newest = (newest + 1) & (_SLOTS - 1)
                            if chains[n, _BEST] >= least:
                                least = _collect(chains[n], least, wanted, tally, found)
                            _begin(chains, n, a, b)
                        b_end = b + (entries[k] & ((1 << _WIDTH_BITS) - 1))
                        _add_hit(chains, n, a, a + width, b, b_end, first, second)
                        slots[((chains[n, _B_LAST] - 5) >> _CELL_BITS) & (_SLOTS - 1)] = n
                        slots[((chains[n, _B_LAST] + 11) >> _CELL_BITS) & (_SLOTS - 1)] = n
                        left -= 1
                        if not left:
                            break
    for n in range(_SLOTS):
        if chains[n, _BEST] >= least:
            least = _collect(chains[n], least, wanted, tally, found)
    return np.array(found).reshape(-1, 5)


@kernel()
def _fetch(
    keys: Int32s, start: int, end: int, widths: tuple[int, int], ends: Ints, entries: Ints
) -> int:
    """Read the next few places' buckets, so that the waits for memory overlap. The sum is junk."""
    junk = 0
    for place in range(start, min(start + _AHEAD, end)):
        for width in range(widths[0], min(widths[1] + 1, end - place)):
            for kind in range(keys.shape[1] * keys.shape[1]):
                bucket = _seed(keys, place, width, kind) & (len(ends) - 2)
                junk += entries[ends[bucket] - 1] + entries[ends[bucket + 1] - 1]
    return junk


@kernel(inline="always")
def _reaches(chains: Ints, n: int, a: int, b: int) -> bool:
    near: bool = (a - chains[n, _A_LAST] <= REACH) & (abs(b - chains[n, _B_LAST]) <= REACH)
    short: bool = a - chains[n, _A_FIRST] < LONGEST
    return near & short


@kernel(inline="always")
def _begin(chains: Ints, n: int, a: int, b: int) -> None:
    chains[n, _A_FIRST], chains[n, _A_LAST] = a, a - 1
    chains[n, _B_FIRST], chains[n, _B_LAST] = b, b - 1
    chains[n, _BEST] = chains[n, _SCORE] = chains[n, _A_SEEN] = chains[n, _B_SEEN] = 0


@kernel(inline="always")
def _add_hit(
    chains: Ints, n: int, a: int, a_end: int, b: int, b_end: int, first: float, second: float
) -> None:
    """A chain gains the weights of A's two words, if they are new to it, less the words skipped."""
    a_step, b_step = max(0, a_end - chains[n, _A_LAST]), max(0, b_end - chains[n, _B_LAST])
    a_last, b_last = chains[n, _A_LAST] + a_step, chains[n, _B_LAST] + b_step
    # Bit k says that the word k places before the last is in a hit.
    a_seen, b_seen = chains[n, _A_SEEN] << a_step, chains[n, _B_SEEN] << b_step
    a_one, a_two = 1 << (a_last - a), 1 << (a_last - a_end)
    b_one, b_two = 1 << (b_last - b), 1 << (b_last - b_end)
    first_new, second_new = (a_seen & a_one) == 0, ((a_seen | a_one) & a_two) == 0
    a_new = int(first_new) + int(second_new)
    b_new = int((b_seen & b_one) == 0) + int(((b_seen | b_one) & b_two) == 0)
    gain = first_new * first + second_new * second
    if b_new < a_new:
        gain *= b_new / 2
    gain += SKIP_COST * (min(a_new, b_new) - max(a_step, b_step))
    chains[n, _SCORE] = max(0, chains[n, _SCORE] + int(16 * gain))
    chains[n, _BEST] = max(chains[n, _BEST], chains[n, _SCORE])
    chains[n, _A_LAST], chains[n, _B_LAST] = a_last, b_last
    chains[n, _B_FIRST] = min(chains[n, _B_FIRST], b)
    chains[n, _A_SEEN], chains[n, _B_SEEN] = a_seen | a_one | a_two, b_seen | b_one | b_two


@kernel()
def _collect(chain: Ints, least: int, wanted: int, tally: Ints, found: list[int]) -> int:
    """Add a chain to `found`, and return the least score that can still be among the `wanted`.

    `tally[score]` counts the chains with each score, and `tally[0]` all those from `least` up.
    """
    found.extend(chain[:5])
    tally[min(chain[_BEST], len(tally) - 1)] += 1
    tally[0] += 1
    while tally[0] - tally[least] >= wanted:
        tally[0] -= tally[least]
        least += 1
    return least


@kernel()
def _same_label(labels: Ints, text: int, text_ends: Ints, place: int) -> bool:
    other = _bisect(text_ends, 0, len(text_ends), place) - 1
    for field in range(labels.shape[1]):
        if labels[text, field] >= 0 and labels[text, field] == labels[other, field]:
            return True
    return False

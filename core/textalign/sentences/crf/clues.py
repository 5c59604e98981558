"""Evidence from labels, subtitle times and headings, in log-odds.

No reference alignment has these, so their weights are set by hand. Each is used only as far as it
agrees with the texts themselves.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from textalign.arrays import Doubles, Floats, Ints
from textalign.sentences.crf.bitext import Bitext
from textalign.sentences.crf.lattice import two_sided
from textalign.sentences.outline import Placement
from textalign.text.normalise import fold

_LABEL = 5.0
"""For or against a row. Words that clearly match outweigh it, where verses are numbered apart."""
_HEADING = 3.0
_TIME_SPREAD = 0.5
"""Seconds by which two subtitles of the same words usually differ."""
_FRAME_RATES = (1, 25 / 24, 24 / 25, 25 / 23.976, 23.976 / 25, 24 / 23.976, 23.976 / 24)
_ENOUGH_ANCHORS = 10


def number_labels(outlines: Sequence[Sequence[Placement]], anchors: Ints) -> list[Ints]:
    """For each text, a number for each sentence's labels, equal where they are. 0 is for none.

    A column counts if both texts have it with mostly the same values, also at the anchors. So a
    column of book names in two languages is left out, and so is one of mere row numbers.
    """
    names = [
        list(dict.fromkeys(name for place in side for name in place.labels)) for side in outlines
    ]
    shared = [(name, name) for name in names[0] if name in names[1]]
    columns = []
    for pair in shared or (zip(*names, strict=True) if len(names[0]) == len(names[1]) else ()):
        a, b = (
            [_plain(place.labels.get(name, "")) for place in side]
            for side, name in zip(outlines, pair, strict=True)
        )
        values = {*a} - {""}, {*b} - {""}
        overlap = len(values[0] & values[1]) >= max(1, min(map(len, values)) / 2)
        agreeing = sum(a[i] == b[j] for i, j in anchors.tolist())
        if overlap and (len(anchors) < _ENOUGH_ANCHORS or agreeing > len(anchors) / 2):
            columns.append((a, b))
    if not columns:
        return [np.zeros(len(side), np.int64) for side in outlines]
    numbers = defaultdict(count(1).__next__, {("",) * len(columns): 0})
    return [
        np.array([numbers[key] for key in zip(*side, strict=True)], np.int64)
        for side in zip(*columns, strict=True)
    ]


def _plain(label: str) -> str:
    label = fold(label).strip()
    return label.lstrip("0") or label


def same_labels(bitext: Bitext) -> Ints:
    """The pairs of sentences that alone have their label."""
    a, b = (text.facts["label"].tolist() for text in bitext.texts)
    counts, place = Counter(a + b), {label: j for j, label in enumerate(b) if label}
    pairs = [
        (i, place[label]) for i, label in enumerate(a) if label in place and counts[label] == 2
    ]
    return np.array(pairs, np.int64).reshape(-1, 2)


def synchronise(bitext: Bitext, anchors: Ints) -> Ints:
    """Put B's times on A's clock, and return the pairs of sentences that start together.

    Subtitles for two releases differ by a delay and a frame rate. If none of these makes the
    starts agree better than chance, or the anchors disagree, the times are dropped.
    """
    a, b = (text.facts["shown"] for text in bitext.texts)
    timed_a, timed_b = (np.flatnonzero(np.isfinite(side[:, 0])) for side in (a, b))
    if not (len(timed_a) and len(timed_b)):
        return np.zeros((0, 2), np.int64)
    timed_b = timed_b[np.argsort(b[timed_b, 0], kind="stable")]
    known = anchors[np.isfinite(a[anchors[:, 0], 0] + b[anchors[:, 1], 0])]
    if len(known) >= _ENOUGH_ANCHORS:
        # A running median also follows the jumps where a broadcast had breaks.
        known = known[np.argsort(b[known[:, 1], 0], kind="stable")]
        delays = a[known[:, 0], 0] - b[known[:, 1], 0]
        steady = np.median(sliding_window_view(np.pad(delays, 4, "reflect"), 9), axis=1)
        b += np.interp(b[:, 0], b[known[:, 1], 0], steady)[:, None]
    else:
        rate, delay = _clock(a[timed_a, 0], b[timed_b, 0])
        b[:] = b * rate + delay
    starts = b[timed_b, 0]
    nearest = timed_b[np.searchsorted((starts[1:] + starts[:-1]) / 2, a[timed_a, 0])]
    together = np.abs(a[timed_a, 0] - b[nearest, 0]) < _TIME_SPREAD
    chance = min(1, 2 * _TIME_SPREAD * len(starts) / (np.ptp(starts) + 1))
    if together.sum() < min(len(timed_a), len(timed_b)) * (1 + 2 * chance) / 3:
        b[:] = np.nan
        together[:] = False
    return np.column_stack([timed_a[together], nearest[together]])


def _clock(a: Doubles, b: Doubles) -> tuple[float, float]:
    """The rate and the delay at which most of B's starts meet one of A's, by cross-correlation."""
    sample = a[:: len(a) // 200 + 1]
    best = 0.0, 1.0, 0.0
    for rate in _FRAME_RATES:
        delays = np.sort(np.subtract.outer(sample, b * rate).ravel())
        close = np.searchsorted(delays, delays + _TIME_SPREAD) - np.arange(len(delays))
        # A change of rate must gain something, and of equal delays the smallest is taken.
        merit = close - (rate != 1) - 1e-3 * np.log1p(np.abs(delays))
        k = int(merit.argmax())
        best = max(best, (merit[k], rate, np.median(delays[k : k + close[k]])))
    return best[1], best[2]


class Clues:
    """The log-odds that a bitext's labels, times and headings give each edge."""

    def __init__(self, bitext: Bitext) -> None:
        self._a, self._b = a, b = bitext.a.facts, bitext.b.facts
        self._has_labels = a["label"].any() and b["label"].any()
        self._has_times = all(np.isfinite(side["shown"]).any() for side in (a, b))
        self._has_headings = a["heading"].any() or b["heading"].any()
        self._both_have_headings = a["heading"].any() and b["heading"].any()

    def __call__(self, edges: Ints) -> Floats:
        odds = np.zeros(len(edges), np.float32)
        if not (self._has_labels or self._has_times or self._has_headings):
            return odds
        is_row = two_sided(edges)
        i0, i1, j0, j1 = edges[is_row, :4].T
        total = np.zeros(len(i0))
        # A row is judged by its two ends: its first sentences, and its last.
        for end, (i, j) in enumerate([(i0, j0), (i1 - 1, j1 - 1)]):
            if self._has_labels:
                a, b = self._a["label"][i], self._b["label"][j]
                total += np.where(a == b, _LABEL / 2, -_LABEL) * (a * b > 0)
            if self._has_times:
                apart = np.abs(self._a["shown"][i, end] - self._b["shown"][j, end])
                total += np.nan_to_num(np.log(0.03 + 4 / (1 + (apart / _TIME_SPREAD) ** 2)))
        if self._has_headings:
            a, b = (side["heading"] > 0 for side in (self._a, self._b))
            total -= _HEADING * (1 * (a[i0] != a[i1 - 1]) + (b[j0] != b[j1 - 1]))
            if self._both_have_headings:
                total += _HEADING * (1 * (a[i0] & b[j0]) - (a[i0] != b[j0]) / 2)
        odds[is_row] = total
        return odds

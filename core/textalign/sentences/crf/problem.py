"""From two texts to what their alignment is decided on: a band, and the evidence inside it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textalign.progress import Progress
from textalign.sentences.crf.band import Band, Doubles, Ints, band_around, chain_anchors, join_bands
from textalign.sentences.crf.features import Surface
from textalign.sentences.crf.lexical import lexical_candidates, lexical_evidence
from textalign.sentences.crf.matches import Evidence
from textalign.sentences.crf.neural import neural_candidates, neural_evidence, token_vectors
from textalign.sentences.crf.punctuation import count_clauses, cut_marks
from textalign.sentences.crf.units import LEXICAL_KINDS, lexical_units
from textalign.text.language import UNKNOWN, detect_language, primary
from textalign.text.normalise import normalise

Stretch = tuple[range, range]
Pin = tuple[int, int] | None


class Setting(NamedTuple):
    """Each has weights of its own: that no word is shared says little across languages."""

    neural: bool
    one_language: bool

    @property
    def name(self) -> str:
        languages = "one language" if self.one_language else "two languages"
        return f"{'neural' if self.neural else 'lexical'}, {languages}"


class Problem(NamedTuple):
    """The stretches to be aligned, laid end to end and numbered from 0."""

    setting: Setting
    band: Band
    surfaces: tuple[Surface, Surface]
    evidence: dict[str, Evidence]
    """By kind, the strongest first."""
    pin: Pin


def pose(
    texts: Sequence[Sequence[str]],
    stretches: Sequence[Stretch],
    *,
    context: Sequence[Stretch] = (),
    model: str | None = None,
    languages: Sequence[str] = (UNKNOWN, UNKNOWN),
    pin: Pin = None,
    progress: Progress,
) -> Problem:
    """`context` are rows that only count in the statistics. `pin` is in the problem's numbers."""
    read = [
        [normalise(text[n]).strip() for part in (*stretches, *context) for n in part[side]]
        for side, text in enumerate(texts)
    ]
    n, m = (sum(len(stretch[side]) for stretch in stretches) for side in (0, 1))
    free = read[0][:n], read[1][:m]
    tags = [
        primary(detect_language(" ".join(text)) if tag == UNKNOWN else tag)
        for text, tag in zip(read, languages, strict=True)
    ]
    # A text too short to tell is taken to be in the other's language, if the script allows.
    one_language = tags[0] == tags[1] or (UNKNOWN in tags and not {"ja", "zh"} & set(tags))
    units = lexical_units(read, tags, progress)
    numbers = np.split(np.arange(len(read[0]) + len(read[1])), [len(read[0])])
    free_numbers = numbers[0][:n], numbers[1][:m]

    if model is None:
        candidates = lexical_candidates([units[0].take(side) for side in free_numbers])
    else:
        vectors = token_vectors(free, model, progress)
        candidates = neural_candidates(vectors, progress)
    anchors = chain_anchors(*candidates)
    a, b = _surfaces(read, (n, m), anchors, 1.3 if one_language else 2.0)
    if pin:
        before, after = (anchors < pin).all(axis=1), (anchors > pin).all(axis=1)
        anchors = np.concatenate([anchors[before], [pin], anchors[after]])
    band = _band(stretches, anchors, a.length, b.length)

    evidence = {} if model is None else {"vectors": neural_evidence(vectors, band, progress)}
    for kind, both in zip(progress.track("Comparing words", LEXICAL_KINDS), units, strict=True):
        sides, wider = ([both.take(side) for side in part] for part in (free_numbers, numbers))
        evidence[kind] = lexical_evidence(sides, wider, band)
    return Problem(Setting(model is not None, one_language), band, (a, b), evidence, pin)


def _surfaces(
    texts: Sequence[Sequence[str]], free: tuple[int, int], anchors: Ints, most: float
) -> list[Surface]:
    """`free` counts the sentences before the context; `most` bounds a guessed ratio of lengths."""
    lengths, clauses = (
        _in_proportion(
            [np.cumsum([0.0, *map(measure, text)]) for text in texts], free, anchors, most
        )
        for measure in (_bytes, count_clauses)
    )
    unit = (lengths[0][-1] + lengths[1][-1]) / sum(map(len, texts))
    return [
        Surface(lengths[k][: size + 1] / unit, clauses[k][: size + 1], cut_marks(texts[k][:size]))
        for k, size in enumerate(free)
    ]


def _bytes(sentence: str) -> int:
    """In UTF-8 most languages need about as many, whatever their script."""
    return len(sentence.encode(errors="replace")) + 1


def _in_proportion(
    totals: Sequence[Doubles], free: tuple[int, int], anchors: Ints, most: float
) -> list[Doubles]:
    """Running totals, scaled so that what corresponds has about the same on both sides."""
    a, b = totals
    if len(anchors) > 12:
        # Between anchors, since a preface or a missing chapter would falsify the whole.
        at_a, at_b = a[anchors[:, 0]], b[anchors[:, 1]]
        ratio = np.median((at_a[8:] - at_a[:-8]) / (at_b[8:] - at_b[:-8]))
    elif len(a) - free[0] > 12:
        ratio = (a[-1] - a[free[0]]) / (b[-1] - b[free[1]])
    else:
        ratio = np.clip(a[-1] / b[-1], 1 / most, most)
    return [a / np.sqrt(ratio), b * np.sqrt(ratio)]


def _band(stretches: Sequence[Stretch], anchors: Ints, a: Doubles, b: Doubles) -> Band:
    bands = []
    i = j = 0
    for n, m in (map(len, stretch) for stretch in stretches):
        inside = anchors[slice(*np.searchsorted(anchors[:, 0], [i, i + n]))] - (i, j)
        inside = inside[(inside[:, 1] >= 0) & (inside[:, 1] < m)]
        bands.append(band_around(inside, a[i : i + n + 1], b[j : j + m + 1]))
        i, j = i + n, j + m
    return join_bands(bands)

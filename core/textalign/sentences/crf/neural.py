"""Evidence from a model's token vectors, stronger the more their cosine exceeds chance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from textalign.arrays import Halves
from textalign.compiled import kernel
from textalign.progress import Progress
from textalign.sentences.crf.band import Band, Floats, Ints, tie_breaker
from textalign.sentences.crf.matches import STEPS, Evidence, Matches, no_matches
from textalign.similarity.encoder import Encoder

_SHARPNESS = 10.0
"""Strength for each unit of cosine."""
_TRIES = 32
"""Chance is the best cosine among this many tokens from anywhere in the other text."""
_USUAL_CHANCE = 0.15
"""What stands in for it where the other text is too short to measure it."""
_SAMPLE = 8192
_TILE = 512


class Vectors(NamedTuple):
    tokens: Halves
    """Of unit length."""
    starts: Ints


def token_vectors(texts: Sequence[Sequence[str]], model: str, progress: Progress) -> list[Vectors]:
    """Centred on each text's mean and partly whitened.

    That takes out what the language, the style and the model put into every vector alike.
    """
    encoded = map(Encoder(model, progress).contextual, texts)
    sides = [Vectors(text.table, text.starts) for text in encoded]
    samples = [_sample(side.tokens, _SAMPLE) for side in sides]
    # A few tokens say little about the mean and less about the covariance: both are shrunk.
    means = [sample.sum(axis=0) / (len(sample) + 4) for sample in samples]
    centred = np.concatenate([sample - mean for sample, mean in zip(samples, means, strict=True)])
    variances, axes = np.linalg.eigh(centred.T @ centred)
    ridge = variances.mean() * (1 + 4000 / (len(centred) + 1)) + 1e-6
    whitening = axes / np.sqrt(variances + ridge)
    for side, mean in zip(sides, means, strict=True):
        for start in progress.track("Preparing vectors", range(0, len(side.tokens), _SAMPLE)):
            part = side.tokens[start : start + _SAMPLE]
            part[:] = _unit((part - mean) @ whitening)
    return sides


def _sample(tokens: Halves, size: int) -> Floats:
    return tokens[np.random.default_rng(0).permutation(len(tokens))[:size]].astype(np.float32)


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + np.float32(1e-9))
    return unit


def neural_candidates(texts: Sequence[Vectors], progress: Progress) -> tuple[Ints, Floats]:
    """Each sentence of A with the sentence of B whose mean vector is nearest, and the cosine."""
    a, b = (
        _unit(np.array([s.sum(axis=0, dtype=np.float32) for s in np.split(tokens, starts[1:-1])]))
        for tokens, starts in texts
    )
    at_a, at_b = np.arange(len(a))[:, None] / len(a), np.arange(len(b)) / len(b)
    nearest = np.zeros(len(a), np.int64)
    for start in progress.track("Finding anchors", range(0, len(a), _TILE)):
        tile = slice(start, start + _TILE)
        nearest[tile] = (a[tile] @ b.T * tie_breaker(at_a[tile], at_b)).argmax(axis=1)
    return np.stack([np.arange(len(a)), nearest], axis=1), (a * b[nearest]).sum(axis=1)


def neural_evidence(texts: Sequence[Vectors], band: Band, progress: Progress) -> Evidence:
    a, b = texts
    in_b = no_matches(band, a.starts, _ceiling(a.tokens, b.tokens, progress))
    in_a = no_matches(band.transposed(), b.starts, _ceiling(b.tokens, a.tokens, progress))
    of_a, of_b = (np.repeat(np.arange(len(x.starts) - 1), np.diff(x.starts)) for x in texts)
    for top in progress.track("Comparing vectors", range(0, len(of_a), _TILE)):
        rows, sentences = a.tokens[top : top + _TILE].astype(np.float32), of_a[top : top + _TILE]
        start, stop = b.starts[in_b.first[sentences[0]]], b.starts[in_b.stop[sentences].max()]
        for left in range(start, stop, _TILE):
            cosines = rows @ b.tokens[left : min(left + _TILE, stop)].astype(np.float32).T
            _keep_best(cosines, top, left, of_a, of_b, in_b, in_a.starts)
            _keep_best(cosines.T.copy(), left, top, of_b, of_a, in_a, in_b.starts)
            progress.check()
    return in_b, in_a


def _ceiling(own: Halves, other: Halves, progress: Progress) -> Floats:
    """The strength of a cosine of 1: least for tokens, such as commas, that are like many."""
    groups = min(len(other) // _TRIES, _TRIES)
    sample = _sample(other, groups * _TRIES)
    total = np.zeros(len(own), np.float32)
    for start in progress.track("Preparing vectors", range(0, len(own), _SAMPLE)):
        part = own[start : start + _SAMPLE].astype(np.float32)
        cosines = (part @ sample.T).reshape(len(part), groups, _TRIES)
        total[start : start + _SAMPLE] = cosines.max(axis=2).sum(axis=1)
    # In a short text the sample holds the token's true partner, which is not chance.
    trust = len(other) / (len(other) + 500)
    chance = trust * total / max(groups, 1) + (1 - trust * bool(groups)) * _USUAL_CHANCE
    return np.asarray(_SHARPNESS * (1 - chance) + np.log(_TRIES), np.float32)


@kernel()
def _keep_best(
    cosines: Floats, top: int, left: int, own: Ints, other: Ints, out: Matches, starts: Ints
) -> None:
    """Takes in a tile of cosines. `own` and `other` give each token's sentence."""
    right = left + cosines.shape[1]
    for token in range(top, top + len(cosines)):
        i = own[token]
        for j in range(max(out.first[i], other[left]), min(out.stop[i], other[right - 1] + 1)):
            start, stop = max(starts[j], left), min(starts[j + 1], right)
            if start == stop:
                continue
            best = start + np.argmax(cosines[token - top, start - left : stop - left])
            shortfall = _SHARPNESS * (1 - cosines[token - top, best - left])
            strength = min(255.0, STEPS * (out.ceiling[token] - shortfall) + 0.5)
            at = out.origin[i] + j * (out.starts[i + 1] - out.starts[i]) + token
            if strength >= out.strength[at] + 1:
                out.strength[at], out.position[at] = strength, best - starts[j]

"""Evidence from a model's token vectors, stronger the more their cosine exceeds chance."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from textalign.arrays import Floats, Halves, Ints
from textalign.compiled import kernel
from textalign.progress import Progress
from textalign.sentences.crf.band import Band
from textalign.sentences.crf.matches import STEPS, Evidence, TokenMatches, no_matches
from textalign.sentences.crf.units import ragged_take
from textalign.similarity.encoder import TokenVectors
from textalign.wording import tr

_SHARPNESS = 10.0
"""Strength for each unit of cosine."""
_TRIES = 32
"""Chance is the best cosine among this many tokens from anywhere in the other text."""
_GROUPS = 16
"""How many times that is drawn."""
_USUAL_CHANCE = 0.15
"""The cosine taken for chance where the other text is too short to measure it."""
_SAMPLE = 4096
_TILE = 256


class WhitenedVectors(NamedTuple):
    """A text's token vectors, ready to be compared with the other text's."""

    table: Halves | Floats
    """Of unit length."""
    ceiling: Floats
    """For each line of the table, the strength of a cosine of 1."""
    rows: Ints
    """For each token, its line of the table."""
    starts: Ints

    def take(self, sentences: Ints) -> "WhitenedVectors":
        """These sentences, in this order."""
        tokens, starts = ragged_take(self.starts, sentences)
        return self._replace(rows=self.rows[tokens], starts=starts)

    def of(self, start: int, stop: int) -> Floats:
        return self.table[self.rows[start:stop]].astype(np.float32, copy=False)

    def sentence_vectors(self) -> Floats:
        """Each sentence's mean direction. Tokens that are like many others count less."""
        sums = []
        for first in range(0, len(self.starts) - 1, _TILE):
            starts = self.starts[first : first + _TILE + 1]
            weights = self.ceiling[self.rows[starts[0] : starts[-1]]] - np.float32(np.log(_TRIES))
            adding = sparse.csr_array(
                (weights**2, np.arange(len(weights)), starts - starts[0]),
                (len(starts) - 1, len(weights)),
            )
            sums.append(_unit(adding @ self.of(starts[0], starts[-1])))
        return np.concatenate(sums)


def whitened(texts: Sequence[TokenVectors], progress: Progress) -> list[WhitenedVectors]:
    """Centred on each text's mean and partly whitened.

    That takes out what the language, the style and the model put into every vector alike.
    """
    drawn = [np.random.default_rng(0).permutation(text.rows)[:_SAMPLE] for text in texts]
    samples = [t.table[rows].astype(np.float32) for t, rows in zip(texts, drawn, strict=True)]
    # A few tokens say little about the mean and less about the covariance: both are shrunk.
    means = [sample.sum(axis=0) / (len(sample) + 4) for sample in samples]
    centred = np.concatenate([sample - mean for sample, mean in zip(samples, means, strict=True)])
    scatter = centred.T @ centred
    ridge = scatter.diagonal().mean() * (1 + 4000 / (len(centred) + 1)) + 1e-6
    whitening = _inverse_root(scatter + ridge * np.eye(len(scatter), dtype=np.float32))
    tables = []
    for text, mean in zip(texts, means, strict=True):
        # Half precision keeps a book's vectors small, but is slow to convert at each use.
        table = np.empty(text.table.shape, np.float16 if len(text.table) > 50_000 else np.float32)
        for start in progress.track(tr("Preparing vectors"), range(0, len(table), _SAMPLE)):
            part = slice(start, start + _SAMPLE)
            table[part] = _unit((text.table[part] - mean) @ whitening)
        tables.append(table)
    return [
        WhitenedVectors(
            tables[k], _ceiling(tables[k], tables[1 - k], drawn[1 - k], progress), rows, starts
        )
        for k, (_, rows, starts) in enumerate(texts)
    ]


def _inverse_root(scatter: Floats) -> Floats:
    """A matrix W with W Wᵀ = scatter⁻¹. Cosines are the same for any, and Cholesky's is quick."""
    from scipy.linalg import lapack

    return np.asarray(lapack.strtri(lapack.spotrf(scatter)[0])[0])


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + np.float32(1e-9))
    return unit


def _ceiling(
    own: Halves | Floats, other: Halves | Floats, drawn: Ints, progress: Progress
) -> Floats:
    """The strength of a cosine of 1: least for tokens, such as commas, that are like many."""
    groups = min(len(drawn) // _TRIES, _GROUPS)
    sample = other[drawn[: groups * _TRIES]].astype(np.float32)
    total = np.zeros(len(own), np.float32)
    for start in progress.track(tr("Preparing vectors"), range(0, len(own), _SAMPLE)):
        part = own[start : start + _SAMPLE].astype(np.float32, copy=False)
        cosines = (sample @ part.T).reshape(groups, _TRIES, len(part))
        total[start : start + _SAMPLE] = cosines.max(axis=1).sum(axis=0)
    # In a short text the sample holds the token's true partner, which is not chance.
    trust = len(drawn) / (len(drawn) + 500)
    chance = trust * total / max(groups, 1) + (1 - trust * bool(groups)) * _USUAL_CHANCE
    return np.asarray(_SHARPNESS * (1 - chance) + np.log(_TRIES), np.float32)


def neural_evidence(texts: Sequence[WhitenedVectors], band: Band, progress: Progress) -> Evidence:
    a, b = texts
    in_b = no_matches(band, a.starts, a.ceiling[a.rows])
    in_a = no_matches(band.transposed(), b.starts, b.ceiling[b.rows])
    of_a, of_b = (np.repeat(np.arange(len(x.starts) - 1), np.diff(x.starts)) for x in texts)
    for top in progress.track(tr("Comparing vectors"), range(0, len(of_a), _TILE)):
        rows, sentences = a.of(top, top + _TILE), of_a[top : top + _TILE]
        start, stop = b.starts[in_b.first[sentences[0]]], b.starts[in_b.stop[sentences].max()]
        for left in range(start, stop, 4 * _TILE):
            cosines = rows @ b.of(left, min(left + 4 * _TILE, stop)).T
            _keep_best(cosines, top, left, of_a, of_b, in_b, in_a.starts)
            _keep_best(cosines.T.copy(), left, top, of_b, of_a, in_a, in_b.starts)
            progress.check()
    return in_b, in_a


@kernel()
def _keep_best(
    cosines: Floats, top: int, left: int, own: Ints, other: Ints, out: TokenMatches, starts: Ints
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

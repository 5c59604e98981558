"""For each sentence, the sentences of the other text that are most like it, wherever they are."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from textalign.arrays import Doubles, Floats, Int32s, Ints
from textalign.compiled import kernel
from textalign.progress import Progress
from textalign.sentences.crf.bitext import Bitext
from textalign.sentences.crf.units import NO_KEY, Units
from textalign.wording import tr

_PAIRS = 400
"""The search uses the rarest keys, until they propose this many pairs for each sentence."""
_TILE = 256


class Candidates(NamedTuple):
    pairs: Ints
    """Lines of a sentence of A and a sentence of B."""
    likeness: Floats


class Profiles(NamedTuple):
    """Each sentence as a vector of weighted keys and, with a model, as a dense vector too."""

    keys: Sequence[sparse.csr_array]
    dense: Sequence[Floats] = ()

    @classmethod
    def of(cls, bitext: Bitext) -> "Profiles":
        keys = _weighted_keys([text.units[0] for text in bitext.texts])
        return cls(keys, [text.vectors.sentence_vectors() for text in bitext.texts if text.vectors])

    def swapped(self) -> "Profiles":
        return Profiles(self.keys[::-1], self.dense[::-1])

    def likeness(self, a: Ints, b: Ints) -> Floats:
        """The sum of the cosines, for every pair of these sentences."""
        cosines: Floats = (self.keys[0][a] @ self.keys[1][b].T).toarray()
        return cosines + self.dense[0][a] @ self.dense[1][b].T if self.dense else cosines

    def of_pairs(self, a: Ints, b: Ints) -> Floats:
        """The same, for each of `a` with the sentence at the same place in `b`."""
        cosines: Floats = (self.keys[0][a] * self.keys[1][b]).sum(axis=1)
        return cosines + np.vecdot(self.dense[0][a], self.dense[1][b]) if self.dense else cosines

    def nearest(self, a: Ints, b: Ints, most: int, progress: Progress) -> Candidates:
        """For each of the sentences `a` in turn, the `most` likest of `b`, the best first."""
        rows, columns = self.keys[0][a], self.keys[1][b].T.tocsr()
        # A key proposes every pair of sentences that hold it. A budget keeps that linear.
        cost = np.bincount(rows.indices, minlength=rows.shape[1]) * np.diff(columns.indptr)
        by_cost = np.argsort(cost, kind="stable")
        rare = by_cost[np.cumsum(cost[by_cost]) <= _PAIRS * (len(a) + len(b))]
        rows, columns = rows[:, rare], columns[rare]
        dense = self.dense[1][b] if self.dense else None
        found, likeness = np.zeros((len(a), most), np.int64), np.zeros((len(a), most), np.float32)
        at_a, at_b = a / self.keys[0].shape[0], b / self.keys[1].shape[0]
        for start in progress.track(tr("Finding anchors"), range(0, len(a), _TILE)):
            tile = slice(start, start + _TILE)
            shared = rows[tile] @ columns
            cosines = np.zeros((0, 0), np.float32)
            if dense is not None:
                cosines = self.dense[0][a[tile]] @ dense.T
            listed = shared.indptr.astype(np.int32), shared.indices.astype(np.int32), shared.data
            _keep_likest(*listed, cosines, at_a[tile], at_b, found[tile], likeness[tile])
        kept = likeness > 0
        return Candidates(np.column_stack([a[kept.nonzero()[0]], b[found[kept]]]), likeness[kept])


def _weighted_keys(texts: Sequence[Units]) -> list[sparse.csr_array]:
    """Sentences by keys: the root of the inverse document frequency, at about unit length."""
    size = max(text.keys.max(initial=0) for text in texts) + 1
    held = []
    for keys, starts in texts:
        entries = np.ones(keys.size, bool), keys.flatten(), starts * keys.shape[1]
        held.append(sparse.csr_array(entries, (len(starts) - 1, size)))
        held[-1].sum_duplicates()
    counts = [np.bincount(side.indices, minlength=size) for side in held]
    share = np.maximum(*(c / (side.shape[0] + 30) for c, side in zip(counts, held, strict=True)))
    weight = np.sqrt(-np.log(share.clip(1e-9)), dtype=np.float32)
    weight[NO_KEY] = 0
    weighted = []
    for side in held:
        side.data = weight[side.indices]
        side.eliminate_zeros()
        scale = ((side * side).sum(axis=1) + 10) ** -0.5
        side.data *= np.repeat(scale, np.diff(side.indptr))
        weighted.append(side)
    return weighted


@kernel()
def _keep_likest(
    starts: Int32s,
    columns: Int32s,
    values: Floats,
    dense: Floats,
    at_a: Doubles,
    at_b: Doubles,
    found: Ints,
    likeness: Floats,
) -> None:
    """The largest of each row of a sparse matrix, or of its sum with a dense one if that is given.

    Of equal sentences, the one that is about as far through its text comes first.
    """
    for i in range(len(found)):
        if len(dense):
            for k in range(starts[i], starts[i + 1]):
                dense[i, columns[k]] += values[k]
        for k in range(dense.shape[1] if len(dense) else starts[i + 1] - starts[i]):
            j = k if len(dense) else columns[starts[i] + k]
            value = dense[i, k] if len(dense) else values[starts[i] + k]
            if value <= likeness[i, -1]:
                continue
            value *= np.float32(1 - 0.01 * abs(at_a[i] - at_b[j]))
            rank = found.shape[1]
            while rank and value > likeness[i, rank - 1]:
                rank -= 1
                if rank + 1 < found.shape[1]:
                    found[i, rank + 1], likeness[i, rank + 1] = found[i, rank], likeness[i, rank]
                found[i, rank], likeness[i, rank] = j, value

"""A passage beside the other matches of the same words.

Neither measure marks a passage down for being in many texts: equally good matches of its words
count for nothing.
"""

import numpy as np

from textalign.arrays import Doubles, Ints, Mask
from textalign.compiled import kernel
from textalign.words.pairwise.passages import Passages

RIVAL_FEATURES = ("outdone", "both_outdone", "crowded", "near1", "near2")
MOST_OUTDONE = 8.0


def rival_features(passages: Passages, scores: Doubles, in_copies: Mask) -> Doubles:
    texts = passages.pairs.T.ravel() << 32
    starts, ends = (texts + passages.boxes[:, side::2].T.ravel() for side in (0, 1))
    order = np.argsort(starts, kind="stable")
    found = np.empty((len(order), 4))
    both = np.tile(np.where(in_copies, -np.inf, scores), 2)
    found[order] = _overlaps(starts[order], ends[order], both[order], np.tile(scores, 2)[order])
    best, crowd, n1, n2 = found.reshape(2, -1, 4).transpose(2, 0, 1)
    outdone = (best - scores).clip(0, MOST_OUTDONE)
    return np.column_stack(
        [
            outdone.max(axis=0),
            outdone.min(axis=0),
            np.log1p(crowd).mean(axis=0),
            n1.mean(axis=0),
            np.log1p(n2).mean(axis=0),
        ]
    )


@kernel()
def _overlaps(starts: Ints, ends: Ints, scores: Doubles, own: Doubles) -> Doubles:
    found = np.zeros((len(starts), 4))
    for k in range(len(starts)):
        for other in range(k + 1, np.searchsorted(starts, ends[k])):
            for x, y in ((k, other), (other, k)):
                found[x, 0] = max(found[x, 0], scores[y])
                if scores[y] < 22:
                    found[x, 1] += np.exp(0.3 * (scores[y] - 15))
                    found[x, 2] = max(found[x, 2], scores[y] - 12)
                    found[x, 3] += scores[y] > 12
    return found

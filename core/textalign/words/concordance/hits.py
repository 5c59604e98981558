"""Places in texts, held in arrays so that a million of them can be sorted and counted."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from textalign.arrays import Ints
from textalign.errors import TextAlignError
from textalign.model.concordance import Occurrence
from textalign.model.spans import Span
from textalign.wording import tr

MOST_HITS = 2_000_000


@dataclass(frozen=True)
class Hits:
    """Hit k is the characters `starts[k]` up to `ends[k]` of `texts[homes[k]]`."""

    texts: Sequence[str]
    homes: Ints
    starts: Ints
    ends: Ints

    def __len__(self) -> int:
        return len(self.homes)

    def only(self, chosen: Ints) -> "Hits":
        """The hits of these numbers, in this order."""
        return Hits(self.texts, self.homes[chosen], self.starts[chosen], self.ends[chosen])

    def excerpts(self, before: int = 0, after: int = 0) -> list[str]:
        """Each hit's characters, with so many more on either side."""
        starts, ends = (self.starts - before).clip(min=0).tolist(), (self.ends + after).tolist()
        texts = self.texts
        return [texts[k][i:j] for k, i, j in zip(self.homes.tolist(), starts, ends, strict=True)]

    def occurrence(self, hit: int, text_id: int, context: int) -> Occurrence:
        text, start, end = self.texts[self.homes[hit]], int(self.starts[hit]), int(self.ends[hit])
        left, right = text[max(0, start - context) : start], text[end : end + context]
        return Occurrence(text_id, Span(start, end), left, text[start:end], right)


def hits_in_joined(texts: Sequence[str], spans: Ints) -> Hits:
    """Hits from spans of the texts laid end to end, with one character between each two."""
    firsts = joined_starts(texts)
    homes = np.searchsorted(firsts, spans[:, 0], "right") - 1
    hits = Hits(texts, homes, spans[:, 0] - firsts[homes], spans[:, 1] - firsts[homes])
    return hits.only(np.flatnonzero(spans[:, 1] < firsts[homes + 1]))


def joined_starts(texts: Sequence[str]) -> Ints:
    """Where each text starts in `"\\0".join(texts)`, and where one more would."""
    return np.concatenate([[0], np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1)])


def concatenated(parts: Sequence[Hits]) -> Hits:
    """The hits in several lists of texts, as hits in one list."""
    firsts = np.cumsum([0, *(len(part.texts) for part in parts)])
    return Hits(
        [text for part in parts for text in part.texts],
        np.concatenate([part.homes + first for part, first in zip(parts, firsts, strict=False)]),
        np.concatenate([part.starts for part in parts]),
        np.concatenate([part.ends for part in parts]),
    )


def require_few(count: int) -> None:
    if count > MOST_HITS:
        raise TextAlignError(
            tr("There are more than {n:,} hits. Search for less, or in fewer texts.", n=MOST_HITS)
        )


def ranges(starts: Ints, ends: Ints) -> Ints:
    """All the numbers from each start up to its end, one range after another."""
    lengths = ends - starts
    numbers: Ints = np.arange(lengths.sum()) + (ends - lengths.cumsum()).repeat(lengths)
    return numbers

"""The paper's four distances between two texts."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from textalign.arrays import Doubles
from textalign.errors import TextAlignError
from textalign.progress import Progress
from textalign.sentences.options import DISTANCES
from textalign.similarity.models import DEFAULT_MODEL, load_model
from textalign.similarity.word_vectors import Vectors, VectorSource, fetch
from textalign.text.tokens import Word, tokenise
from textalign.wording import tr

M = TypeVar("M")
TextVector = NDArray[np.floating[Any]]
"""Of a whole text, in the precision that its source gives."""


class Distance(ABC, Generic[M]):
    """A symmetric distance in two steps, so that a text is measured once for all its pairs."""

    name: str

    @property
    def settings(self) -> dict[str, Any]:
        """What a run should record. Read it afterwards: some of it counts what was measured."""
        return {"distance": self.name}

    def prepare(self, sentences: Sequence[str]) -> None:
        """See all the sentences of both texts, before any is measured."""

    @abstractmethod
    def measure(self, texts: Sequence[str]) -> list[M]:
        """What the distance needs to know of each normalised text."""

    @abstractmethod
    def between(self, rows: Sequence[M], columns: Sequence[M]) -> Doubles:
        """The distance of every pair."""

    def similarity(self, a: M, b: M) -> float | None:
        """From 0 to 1, to show beside a pair. It plays no part in the search."""
        return None


class Length(Distance[int]):
    """The difference in the number of characters."""

    name = "length"

    def measure(self, texts: Sequence[str]) -> list[int]:
        return [len(text) for text in texts]

    def between(self, rows: Sequence[int], columns: Sequence[int]) -> Doubles:
        return np.abs(np.subtract.outer(rows, columns), dtype=np.float64)


class Jaccard(Distance[int]):
    """One less the Jaccard index of the sets of characters, each held as the bits of a number."""

    name = "jaccard"

    def __init__(self) -> None:
        self._bits: dict[str, int] = {}

    def measure(self, texts: Sequence[str]) -> list[int]:
        bits = self._bits
        for character in set().union(*texts).difference(bits):
            bits[character] = 1 << len(bits)
        return [sum(map(bits.__getitem__, set(text))) for text in texts]

    def between(self, rows: Sequence[int], columns: Sequence[int]) -> Doubles:
        shared = np.array([[(a & b).bit_count() for b in columns] for a in rows], dtype=np.float64)
        sizes = (list(map(int.bit_count, sets)) for sets in (rows, columns))
        union = np.add.outer(*sizes) - shared
        return 1.0 - np.divide(shared, union, out=np.ones_like(shared), where=union > 0)

    def similarity(self, a: int, b: int) -> float:
        return (a & b).bit_count() / (a | b).bit_count() if a | b else 1.0


class Euclidean(Distance[TextVector]):
    """The straight line between two texts' vectors."""

    def between(self, rows: Sequence[TextVector], columns: Sequence[TextVector]) -> Doubles:
        from scipy.spatial.distance import cdist

        # Not by a matrix product, whose rounding would break the ties between repeated sentences.
        return np.asarray(cdist(rows, columns))

    def similarity(self, a: TextVector, b: TextVector) -> float:
        norms = np.linalg.norm(a) * np.linalg.norm(b)
        return float(np.clip(a @ b / norms, 0.0, 1.0)) if norms else 0.0


class MeanWordVector(Euclidean):
    """Of the means of word vectors, as a file or a model gives them."""

    name = "wordvec"

    def __init__(self, origin: Path | str, language: str, progress: Progress) -> None:
        self._origin, self._language, self._progress = origin, language, progress
        if isinstance(origin, str):
            load_model(origin, progress)  # Now, so that a missing model is refused at once.
        self._vectors = Vectors(VectorSource.of(origin))
        self._coverage = 0.0

    @property
    def settings(self) -> dict[str, Any]:
        return super().settings | {"vectors": self._vectors.source.name, "coverage": self._coverage}

    def prepare(self, sentences: Sequence[str]) -> None:
        words = [
            w
            for text in self._progress.track(tr("Tokenising"), sentences)
            for w in self._words(text)
        ]
        found = self._look_up(words, self._progress)
        if not found:
            raise TextAlignError(
                tr("{source} has a vector for no word of these texts.", source=self._origin)
            )
        self._coverage = len(found) / len(words)
        self._of_no_words = np.zeros(len(found[0]))

    def measure(self, texts: Sequence[str]) -> list[TextVector]:
        # A join can make a new word at the seam. Looking it up is not worth a report.
        quiet = Progress(lambda *_: self._progress.check())
        return [
            np.mean(self._look_up(self._words(text), quiet) or [self._of_no_words], 0, np.float64)
            for text in texts
        ]

    def _words(self, text: str) -> list[Word]:
        return [word for _, _, word in tokenise(text, self._language, as_written=True)]

    def _look_up(self, words: list[Word], progress: Progress) -> list[TextVector]:
        """The vectors of those words that have one."""
        known = self._vectors.known
        if new := [key for key in self._vectors.source.all_keys(words) if key not in known]:
            for batch in fetch(self._origin, new, progress):
                known.update(batch)
        return [vector for vector in map(self._vectors.vector, words) if vector is not None]


class SentenceBert(Euclidean):
    """Of vectors as a sentence-transformers model gives them."""

    name = "sbert"

    def __init__(self, model: str, progress: Progress) -> None:
        self._name, self._progress = model, progress
        self._model = load_model(model, progress)
        self._vectors: dict[str, TextVector] = {}
        self._cut = 0

    @property
    def settings(self) -> dict[str, Any]:
        return super().settings | {"model": self._name, "texts_cut_at_model_limit": self._cut}

    def measure(self, texts: Sequence[str]) -> list[TextVector]:
        new = [text for text in dict.fromkeys(texts) if text not in self._vectors]
        # One at a time would be slower, and many long texts at once too slow to cancel.
        new.sort(key=len)
        for first in range(0, len(new), 4):
            self._progress.check()
            batch = new[first : first + 4]
            vectors = self._model.encode(batch, show_progress_bar=False)
            self._vectors.update(zip(batch, vectors, strict=True))
            if (limit := self._model.max_seq_length) < np.inf:  # A static model has no limit.
                tokens = self._model.tokenizer(batch, verbose=False)["input_ids"]
                self._cut += sum(len(ids) > limit for ids in tokens)
        return [self._vectors[text] for text in texts]


def make_distance(
    name: str, *, model: str | None, vectors: Path | None, language: str, progress: Progress
) -> Distance[Any]:
    """The distance of this name, with its model or word vectors loaded if it needs any."""
    match name:
        case "length":
            return Length()
        case "jaccard":
            return Jaccard()
        case "wordvec":
            return MeanWordVector(vectors or model or DEFAULT_MODEL, language, progress)
        case "sbert":
            return SentenceBert(model or DEFAULT_MODEL, progress)
    raise TextAlignError(
        tr("{value} is not one of {names}.", value=name, names=", ".join(DISTANCES)),
        option="distance",
    )

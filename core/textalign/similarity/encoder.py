"""A vector for every token of a sentence, from the cache or else from a model."""

import json
from collections.abc import Callable, Iterable, Sequence
from io import BytesIO
from itertools import chain
from typing import NamedTuple

import numpy as np

from textalign.arrays import Halves, Ints, Mask
from textalign.progress import Progress
from textalign.similarity.encoding_cache import EncodingCache
from textalign.similarity.model_files import fingerprint
from textalign.similarity.models import find_model, load_network
from textalign.similarity.networks import DEPTH, LONGEST_WINDOW, StaticModel, Transformer
from textalign.wording import tr

_CONTEXTUAL = f"depth {DEPTH} {LONGEST_WINDOW}"
_BATCH = 2048
"""Sentences or tokens that are looked up in the model at a time."""
_SAVED_BYTES = 32 << 20
"""Results are written to the cache whenever this much has been computed."""


class TokenVectors(NamedTuple):
    """Sentence k's vectors are `table[rows[starts[k] : starts[k + 1]]]`, each of unit length."""

    table: Halves
    rows: Ints
    starts: Ints


class Encoder:
    """Loads its model only when the cache lacks something."""

    def __init__(self, name: str, progress: Progress) -> None:
        self._name, self._progress = name, progress
        self._fingerprint = fingerprint(find_model(name, progress))
        self._loaded: Transformer | StaticModel | None = None

    def static(self, sentences: Sequence[str]) -> TokenVectors:
        """The vectors that enter the model's first layer. They cost almost nothing."""

        def split(batch: Sequence[str]) -> Iterable[bytes]:
            return (json.dumps(tokens).encode() for tokens in self._network().split(batch))

        def embed(batch: Sequence[str]) -> Iterable[bytes]:
            return (vector.tobytes() for vector in self._network().embed(batch))

        found = self._cached("tokens", sentences, self._in_batches(split))
        tokens = [json.loads(found[sentence]) for sentence in sentences]
        # One more token gives the table its width, even if no sentence has any.
        numbers = {token: k for k, token in enumerate(dict.fromkeys(chain(["."], *tokens)))}
        vectors = self._cached("static", list(numbers), self._in_batches(embed))
        table = np.frombuffer(b"".join(vectors[token] for token in numbers), np.float16)
        return TokenVectors(
            table.reshape(len(numbers), -1),
            np.fromiter(map(numbers.__getitem__, chain.from_iterable(tokens)), np.int64),
            np.cumsum([0, *map(len, tokens)]),
        )

    def contextual(self, sentences: Sequence[str]) -> TokenVectors:
        """The vectors at half the model's depth. Each distinct sentence is run once."""

        def encode(missing: Sequence[str]) -> Iterable[tuple[str, bytes]]:
            for sentence, vectors in self._network().encode(missing, self._progress):
                np.save(file := BytesIO(), vectors)
                yield sentence, file.getvalue()

        found = self._cached(_CONTEXTUAL, sentences, encode)
        arrays = {text: np.load(BytesIO(found.pop(text))) for text in list(found)}
        starts = np.cumsum([0, *(len(arrays[sentence]) for sentence in sentences)])
        table = np.concatenate([arrays[sentence] for sentence in sentences])
        return TokenVectors(table, np.arange(len(table)), starts)

    def at_hand(self, sentences: Sequence[str]) -> Mask:
        """The sentences whose contextual vectors need no wait for the model to load."""
        if self._loaded:
            return np.ones(len(sentences), bool)
        found = EncodingCache(f"{self._fingerprint} {_CONTEXTUAL}").get(sentences)
        return np.array([sentence in found for sentence in sentences], bool)

    def _network(self) -> Transformer | StaticModel:
        self._loaded = self._loaded or load_network(self._name, self._progress)
        return self._loaded

    def _in_batches(
        self, compute: Callable[[Sequence[str]], Iterable[bytes]]
    ) -> Callable[[Sequence[str]], Iterable[tuple[str, bytes]]]:
        def batched(texts: Sequence[str]) -> Iterable[tuple[str, bytes]]:
            starts = range(0, len(texts), _BATCH)
            for start in self._progress.track(tr("Looking up tokens"), starts):
                batch = texts[start : start + _BATCH]
                yield from zip(batch, compute(batch), strict=True)

        return batched

    def _cached(
        self,
        kind: str,
        texts: Sequence[str],
        compute: Callable[[Sequence[str]], Iterable[tuple[str, bytes]]],
    ) -> dict[str, bytes]:
        """Each text's result. What was computed before a cancellation is kept."""
        cache = EncodingCache(f"{self._fingerprint} {kind}")
        distinct = dict.fromkeys(texts)
        found = cache.get(self._progress.track(tr("Looking for encoded sentences"), distinct))
        if missing := [text for text in distinct if text not in found]:
            unsaved, size = {}, 0
            try:
                for text, value in compute(missing):
                    found[text] = unsaved[text] = value
                    if (size := size + len(value)) > _SAVED_BYTES:
                        cache.put(unsaved)
                        unsaved, size = {}, 0
            finally:
                cache.put(unsaved)
        return found

"""Word vectors, cached in the corpus as float16 so that reopening it needs no model or file."""

from collections.abc import Mapping, Sequence

import numpy as np

from textalign.similarity.word_files import Vector
from textalign.store.corpus import Corpus, to_json


def load_vectors(corpus: Corpus, source: str, keys: Sequence[str]) -> dict[str, Vector | None]:
    """Those of the keys that were looked up before. None if the source had no vector."""
    found = corpus.read(
        "SELECT word, vector FROM word_vectors"
        " WHERE source = ? AND word IN (SELECT value FROM json_each(?))",
        [source, to_json(list(keys))],
    )
    return {key: None if data is None else np.frombuffer(data, "<f2") for key, data in found}


def save_vectors(corpus: Corpus, source: str, vectors: Mapping[str, Vector | None]) -> None:
    with corpus.writing() as db:
        db.executemany(
            "INSERT OR IGNORE INTO word_vectors VALUES (?, ?, ?)",
            (
                (source, key, None if vector is None else vector.astype("<f2").tobytes())
                for key, vector in vectors.items()
            ),
        )

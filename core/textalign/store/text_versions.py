"""What identifies the documents' texts to data that is derived from them."""

from collections.abc import Sequence
from typing import NamedTuple

from textalign.store.corpus import AMONG, Corpus, to_json


class TextVersion(NamedTuple):
    id: int
    digest: str
    language: str
    characters: int


def text_versions(corpus: Corpus, ids: Sequence[int]) -> dict[int, TextVersion]:
    """By id, for those of the documents that still exist."""
    query = f"SELECT id, digest, language, characters FROM documents WHERE id {AMONG}"
    return {row[0]: TextVersion(*row) for row in corpus.read(query, [to_json(list(ids))])}


def plain_texts(corpus: Corpus, ids: Sequence[int]) -> dict[int, tuple[str, str]]:
    """By id, the digest and the text, without the units and structure of a whole document."""
    query = f"SELECT id, digest, text FROM documents WHERE id {AMONG}"
    return {id_: (digest, text) for id_, digest, text in corpus.read(query, [to_json(list(ids))])}


def documents_state(corpus: Corpus, *, metadata: bool) -> str | None:
    """A string that changes with any document's text, language, collection or, if asked, fields."""
    row = "id || substr(digest, 1, 16) || language || ' ' || collection" + " || metadata" * metadata
    [(state,)] = corpus.read(f"SELECT group_concat({row}, char(10)) FROM documents")
    return None if state is None else str(state)

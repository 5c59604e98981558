"""Reading many documents at once for a search, and telling whether they have changed since."""

import hashlib
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from textalign.model.documents import Listing
from textalign.store.corpus import AMONG, Corpus, to_json

Choice = str | Sequence[int] | None
"""A collection's name, some documents' ids, or None for all documents."""


class Labels(NamedTuple):
    """The labelled units of a document, such as its verses, in order."""

    starts: Sequence[int]
    labels: Sequence[dict[str, str]]


class Searched(NamedTuple):
    """Documents in order of id, with the digests of their texts."""

    listings: list[Listing]
    digests: list[str]
    labels: dict[int, Labels]
    """By id, for the documents that have any."""


def _where(choice: Choice) -> tuple[str, list[str]]:
    if choice is None:
        return "TRUE", []
    if isinstance(choice, str):
        return "collection = ?", [choice]
    return f"id {AMONG}", [to_json(list(choice))]


def documents_stamp(corpus: Corpus, choice: Choice) -> str:
    """A digest that changes with any of the documents' texts, titles and fields."""
    where, parameters = _where(choice)
    [(facts,)] = corpus.read(
        "SELECT CAST(group_concat(id || uid || digest || collection || char(9) || title || char(9)"
        f" || language || metadata) AS BLOB) FROM documents WHERE {where}",
        parameters,
    )
    return hashlib.sha256(facts or b"").hexdigest()


def searched_documents(corpus: Corpus, choice: Choice) -> Searched:
    where, parameters = _where(choice)
    rows = corpus.read(
        "SELECT id, collection, title, language, characters, metadata, digest FROM documents"
        f" WHERE {where} ORDER BY id",
        parameters,
    )
    metadata = _parsed(corpus, (row[5] for row in rows))
    listings = [
        Listing(id_, collection, title, language, characters, fields)
        for (id_, collection, title, language, characters, *_), fields in zip(
            rows, metadata, strict=True
        )
    ]
    units = corpus.read(
        "SELECT document_id, start, labels FROM units WHERE document_id IN"
        f" (SELECT id FROM documents WHERE {where}) ORDER BY document_id, start",
        parameters,
    )
    labels = {}
    for id_, its_units in groupby(units, itemgetter(0)):
        _, starts, stored = zip(*its_units, strict=True)
        labels[id_] = Labels(starts, _parsed(corpus, stored))
    return Searched(listings, [row[6] for row in rows], labels)


def _parsed(corpus: Corpus, stored: Iterable[str]) -> list[dict[str, Any]]:
    """One parse of all the JSON is several times quicker than one for each value."""
    return list(corpus.parse(f"[{','.join(stored)}]"))


def texts_of(corpus: Corpus, ids: Sequence[int]) -> list[str]:
    """In order of id."""
    where, parameters = _where(ids)
    query = f"SELECT text FROM documents WHERE {where} ORDER BY id"
    return [text for (text,) in corpus.read(query, parameters)]

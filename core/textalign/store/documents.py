"""Storing and finding documents."""

import json
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple

from textalign.errors import TextAlignError
from textalign.model.documents import Document, Draft, Unit, label_of
from textalign.model.spans import Span
from textalign.store.corpus import Corpus
from textalign.text.normalise import fold

DEFAULT_COLLECTION = "default"

_AMONG = "id IN (SELECT value FROM json_each(?))"


class Listing(NamedTuple):
    """A document without its text."""

    id: int
    collection: str
    title: str
    language: str
    characters: int
    metadata: dict[str, Any]

    @property
    def label(self) -> str:
        return label_of(self.title, self.metadata)


def to_json(value: Any) -> str:
    """JSON that a person who queries the corpus can read."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def add_documents(
    corpus: Corpus,
    drafts: Iterable[Draft],
    collection: str = DEFAULT_COLLECTION,
    source: str = "",
    source_digest: str | None = None,
) -> list[int]:
    """Store drafts that came from the file named `source`, and return their ids."""
    ids = []
    with corpus.writing() as db:
        for draft in drafts:
            [(new,)] = db.execute(
                "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                (
                    collection,
                    draft.title,
                    draft.language,
                    draft.split,
                    to_json(draft.metadata),
                    source,
                    source_digest,
                    len(draft.text),
                    draft.text,
                ),
            )
            db.executemany(
                "INSERT INTO units VALUES (?, ?, ?, ?)",
                ((new, *unit.span, to_json(unit.labels)) for unit in draft.units),
            )
            ids.append(new)
    return ids


def ids_from_source(corpus: Corpus, source_digest: str) -> list[int]:
    found = corpus.read("SELECT id FROM documents WHERE source_digest = ?", [source_digest])
    return [id_ for (id_,) in found]


def collections(corpus: Corpus) -> dict[str, int]:
    """Each collection's name and number of documents, oldest first."""
    return dict(
        corpus.read("SELECT collection, count(*) FROM documents GROUP BY 1 ORDER BY min(id)")
    )


def document_ids(corpus: Corpus, collection: str | None = None, query: str = "") -> list[int]:
    """The documents of a collection, or of all, whose title, metadata or text holds `query`."""
    conditions, parameters = ["TRUE"], []
    if collection is not None:
        if collection not in (known := collections(corpus)):
            names = ", ".join(known) or "none"
            raise TextAlignError(f"No collection is named {collection}. The corpus has: {names}.")
        conditions.append("collection = ?")
        parameters.append(collection)
    if query:
        corpus.connection.create_function("fold", 1, fold, deterministic=True)
        conditions.append(
            "instr(fold(title || char(10) || text || char(10) ||"
            " coalesce((SELECT group_concat(value, char(10)) FROM json_each(metadata)), '')), ?)"
        )
        parameters.append(fold(query))
    found = corpus.read(f"SELECT id FROM documents WHERE {' AND '.join(conditions)}", parameters)
    return sorted(id_ for (id_,) in found)


def listings(corpus: Corpus, ids: Sequence[int]) -> list[Listing]:
    """Those of the documents that still exist, in order of id."""
    found = corpus.read(
        "SELECT id, collection, title, language, characters, metadata FROM documents"
        f" WHERE {_AMONG} ORDER BY id",
        [to_json(list(ids))],
    )
    return [Listing._make((*row, corpus.parse(metadata))) for *row, metadata in found]


def load_documents(corpus: Corpus, ids: Sequence[int]) -> list[Document]:
    """Those of the documents that still exist, in order of id."""
    wanted = [to_json(list(ids))]
    units: dict[int, list[Unit]] = {}
    for id_, start, end, labels in corpus.read(
        f"SELECT * FROM units WHERE document_{_AMONG} ORDER BY document_id, start", wanted
    ):
        units.setdefault(id_, []).append(Unit(Span(start, end), corpus.parse(labels)))
    return [
        Document(
            id=id_,
            collection=collection,
            title=title,
            language=language,
            split=split,
            metadata=corpus.parse(metadata),
            text=text,
            units=tuple(units.get(id_, ())),
        )
        for id_, collection, title, language, split, metadata, text in corpus.read(
            "SELECT id, collection, title, language, split, metadata, text FROM documents"
            f" WHERE {_AMONG} ORDER BY id",
            wanted,
        )
    ]


def load_document(corpus: Corpus, id_: int) -> Document:
    if found := load_documents(corpus, [id_]):
        return found[0]
    raise TextAlignError(f"{corpus.path} has no document {id_}.")


def ids_titled(corpus: Corpus, title: str) -> list[int]:
    return [id_ for (id_,) in corpus.read("SELECT id FROM documents WHERE title = ?", [title])]


def find_document(corpus: Corpus, name: str) -> Document:
    """The document with this id or, failing that, this title, or from a file of this name."""
    if name.isdecimal() and len(name) < 19 and (found := load_documents(corpus, [int(name)])):
        return found[0]
    named = ids_titled(corpus, name) or [
        id_
        for id_, title in corpus.read("SELECT id, title FROM documents")
        if fold(title) == fold(name)
    ]
    named = named or _ids_from_file(corpus, name)
    if not named:
        raise TextAlignError(f"{corpus.path} has no document with the id, title or file {name}.")
    if len(named) > 1:
        candidates = listings(corpus, named)
        choices = ", ".join(f"{listing.id} {listing.label}" for listing in candidates)
        raise TextAlignError(f"Several documents are named {name}. Give an id: {choices}.")
    return load_document(corpus, named[0])


def _ids_from_file(corpus: Corpus, name: str) -> list[int]:
    """Those that were the only document in a file of this name, with or without its ending."""
    alone = "SELECT id, source FROM documents GROUP BY source, source_digest HAVING count(*) = 1"
    wanted = fold(PurePath(name).name)
    return [
        id_
        for id_, source in corpus.read(alone)
        if source and wanted in (fold(source), fold(PurePath(source).stem))
    ]


def update_document(corpus: Corpus, listing: Listing) -> None:
    """Store a new collection, title, language and metadata."""
    with corpus.writing() as db:
        db.execute(
            "UPDATE documents SET collection = ?, title = ?, language = ?, metadata = ?"
            " WHERE id = ?",
            [
                listing.collection,
                listing.title,
                listing.language,
                to_json(listing.metadata),
                listing.id,
            ],
        )


def delete_documents(corpus: Corpus, ids: Sequence[int]) -> None:
    """Delete documents with their runs, matches and verdicts."""
    with corpus.writing() as db:
        db.execute(f"DELETE FROM documents WHERE {_AMONG}", [to_json(list(ids))])

"""Storing and finding documents."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Any

from textalign.errors import TextAlignError
from textalign.model.documents import Document, Draft, Listing
from textalign.model.structure import Structure
from textalign.store.corpus import AMONG, Corpus, new_uid, to_json
from textalign.store.structure import add_structure, load_structures, load_units
from textalign.text.normalise import fold
from textalign.wording import tr

DEFAULT_COLLECTION = "default"


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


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
            record = {
                "uid": new_uid(),
                "collection": collection,
                "title": draft.title,
                "language": draft.language,
                "split": draft.split,
                "metadata": to_json(draft.metadata),
                "source": source,
                "source_digest": source_digest,
                "digest": digest_of(draft.text),
                "characters": len(draft.text),
                "text": draft.text,
            }
            corpus.insert(f"documents ({', '.join(record)})", [list(record.values())])
            [(new,)] = db.execute("SELECT last_insert_rowid()")
            add_structure(corpus, new, draft.units, draft.structure)
            ids.append(new)
    return ids


def collections(corpus: Corpus) -> dict[str, int]:
    """Each collection's name and number of documents, oldest first."""
    return dict(
        corpus.read("SELECT collection, count(*) FROM documents GROUP BY 1 ORDER BY min(id)")
    )


def document_ids(corpus: Corpus, collection: str | None = None) -> list[int]:
    """The documents of a collection, or of all."""
    if collection is None:
        return sorted(id_ for (id_,) in corpus.read("SELECT id FROM documents"))
    # One row of JSON is read in a third of the time of a row for each document.
    query = "SELECT json_group_array(id) FROM documents WHERE collection = ?"
    if not (found := corpus.parse(corpus.read(query, [collection])[0][0])):
        raise TextAlignError(
            tr(
                "No collection is named {name}. The corpus has: {names}.",
                name=collection,
                names=", ".join(collections(corpus)) or tr("none"),
            )
        )
    return sorted(found)


def _records(corpus: Corpus, columns: str, ids: Sequence[int]) -> list[dict[str, Any]]:
    records = corpus.records(
        f"SELECT id, collection, title, language, metadata, {columns} FROM documents"
        f" WHERE id {AMONG} ORDER BY id",
        [to_json(list(ids))],
    )
    return [record | {"metadata": corpus.parse(record["metadata"])} for record in records]


def listings(corpus: Corpus, ids: Sequence[int]) -> list[Listing]:
    """Those of the documents that still exist, in order of id."""
    return [Listing(**record) for record in _records(corpus, "characters, source", ids)]


def text_digests(corpus: Corpus, ids: Sequence[int]) -> dict[int, str]:
    """For each document, a digest of its present text, by which derived data can be keyed."""
    query = f"SELECT id, digest FROM documents WHERE id {AMONG} ORDER BY id"
    return dict(corpus.read(query, [to_json(list(ids))]))


def load_documents(corpus: Corpus, ids: Sequence[int], *, structure: bool = True) -> list[Document]:
    """Those of the documents that still exist, in order of id.

    A library's ruby outweighs its text, so work on many documents should leave `structure` out.
    """
    with corpus.reading():
        units = load_units(corpus, ids)
        structures = load_structures(corpus, ids) if structure else {}
        records = _records(corpus, "split, revision, text", ids)
    return [
        Document(
            **record,
            units=tuple(units[record["id"]]),
            structure=structures.get(record["id"], Structure()),
        )
        for record in records
    ]


def load_document(corpus: Corpus, id_: int) -> Document:
    if found := load_documents(corpus, [id_]):
        return found[0]
    raise TextAlignError(tr("{path} has no document {id}.", path=corpus.path, id=id_))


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
        raise TextAlignError(
            tr(
                "{path} has no document with the id, title or file {name}.",
                path=corpus.path,
                name=name,
            )
        )
    if len(named) > 1:
        choices = ", ".join(
            f"{listing.id} {listing.label}" + f" [{listing.source}]" * bool(listing.source)
            for listing in listings(corpus, named)
        )
        raise TextAlignError(
            tr(
                "Several documents are named {name}. Give an id: {choices}.",
                name=name,
                choices=choices,
            )
        )
    return load_document(corpus, named[0])


def _ids_from_file(corpus: Corpus, name: str) -> list[int]:
    """Those that were the only document in a file of this name, with or without its ending.

    Of several, those are taken whose paths agree with the name in the most folders.
    """
    wanted = PurePath(fold(name).replace("\\", "/")).parts[::-1]
    by_depth: dict[int, list[int]] = {}
    for id_, source in corpus.read(
        "SELECT id, source FROM documents WHERE source != ''"
        " GROUP BY source, source_digest HAVING count(*) = 1"
    ):
        path = PurePath(fold(source).replace("\\", "/"))
        if wanted[:1] in ((path.name,), (path.stem,)):
            folders = list(zip(wanted[1:], path.parts[-2::-1], strict=False))
            depth = next((i for i, (x, y) in enumerate(folders) if x != y), len(folders))
            by_depth.setdefault(depth, []).append(id_)
    return by_depth[max(by_depth)] if by_depth else []


def update_document(corpus: Corpus, listing: Listing) -> None:
    """Store a new collection, title, language and metadata."""
    columns = {name: getattr(listing, name) for name in ("collection", "title", "language")}
    columns["metadata"] = to_json(listing.metadata)
    with corpus.writing():
        corpus.db.table("documents").update(listing.id, columns)


def delete_documents(corpus: Corpus, ids: Sequence[int]) -> None:
    """Delete documents with their runs, matches and verdicts."""
    with corpus.writing():
        corpus.db.table("documents").delete_where(f"id {AMONG}", [to_json(list(ids))])

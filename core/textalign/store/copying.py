"""Copying documents and runs from one corpus into another, where they get other ids."""

import hashlib
from collections.abc import Mapping
from typing import Any

from textalign.store.corpus import Corpus, to_json

_REVIEW_TABLES = ("reviews", "steps")
"""These depend on a run too, but are merged reviewer by reviewer."""


def uids(corpus: Corpus, table: str) -> dict[int, str]:
    """The unique id of each of the `documents` or the `runs`."""
    return dict(corpus.read(f"SELECT id, uid FROM {table} ORDER BY id"))


def _copy_row(source: Corpus, target: Corpus, table: str, id_: int, changes: dict[str, Any]) -> int:
    [record] = source.records(f"SELECT * FROM {table} WHERE id = ?", [id_])
    return int(str(target.db.table(table).insert(record | changes | {"id": None}).last_pk))


def _copy_dependants(
    source: Corpus, target: Corpus, table: str, owner: str, ids: Mapping[str, Mapping[int, int]]
) -> None:
    """Copy the rows whose column `owner` has the one id in `ids[owner]`, renumbering by `ids`."""
    columns = [name for (name,) in target.read("SELECT name FROM pragma_table_info(?)", [table])]
    rows = source.read(f"SELECT {', '.join(columns)} FROM {table} WHERE {owner} = ?", [*ids[owner]])
    target.insert(
        f"{table} ({', '.join(columns)})",
        (
            [
                ids[name][value] if name in ids else value
                for name, value in zip(columns, row, strict=True)
            ]
            for row in rows
        ),
    )


def copy_document(source: Corpus, target: Corpus, id_: int) -> int:
    """Copy a document with its revisions and structure, and return its new id."""
    new = _copy_row(source, target, "documents", id_, {})
    for table in ("revisions", "units", "structure"):
        _copy_dependants(source, target, table, "document_id", {"document_id": {id_: new}})
    return new


def copy_run(source: Corpus, target: Corpus, id_: int, documents: Mapping[int, int]) -> int:
    """Copy a run as its engine gave it. `documents` gives the new id of each document."""
    [(a_id, b_id)] = source.read("SELECT a_id, b_id FROM runs WHERE id = ?", [id_])
    sides = {"a_id": documents.get(a_id), "b_id": documents.get(b_id)}
    new = _copy_row(source, target, "runs", id_, sides)
    ids = dict.fromkeys(["a_id", "b_id", "document_id", "partner_id"], documents)
    # In order of name, `matches` comes before the `passages` that refer to it.
    for (table,) in target.read(
        "SELECT tables.name FROM sqlite_master tables, pragma_table_info(tables.name) columns"
        " WHERE tables.type = 'table' AND columns.name = 'run_id' ORDER BY 1"
    ):
        if table not in _REVIEW_TABLES:
            _copy_dependants(source, target, table, "run_id", ids | {"run_id": {id_: new}})
    return new


def copy_word_vectors(source: Corpus, target: Corpus) -> None:
    """A stored scan needs its words' vectors to show a pair again."""
    with target.writing() as db:
        db.executemany(
            "INSERT OR IGNORE INTO word_vectors (source, word, vector) VALUES (?, ?, ?)",
            source.connection.execute("SELECT source, word, vector FROM word_vectors"),
        )


def results_digest(corpus: Corpus, run_id: int, documents: Mapping[int, int]) -> str:
    """Equal for two runs that pair the same text. `documents` renumbers this corpus's ids."""
    rows = [
        corpus.read(query, [run_id])
        for query in (
            "SELECT side, start, end FROM sentences WHERE run_id = ? ORDER BY side, number",
            "SELECT a_count, b_count FROM rows WHERE run_id = ? ORDER BY position",
            "SELECT a_position, b_position FROM links WHERE run_id = ? ORDER BY 1",
        )
    ]
    passages = sorted(
        sorted([(documents[a_id], a_start, a_end), (documents[b_id], b_start, b_end)])
        for a_id, b_id, a_start, a_end, b_start, b_end in corpus.read(
            "SELECT a_id, b_id, p.a_start, p.a_end, p.b_start, p.b_end"
            " FROM matches JOIN passages p USING (run_id, position) WHERE run_id = ?",
            [run_id],
        )
    )
    return hashlib.sha256(to_json([rows, passages]).encode()).hexdigest()

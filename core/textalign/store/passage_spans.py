"""Moving the spans of stored passages when a text is changed."""

from collections.abc import Callable

from textalign.model.spans import Span
from textalign.store.corpus import Corpus

_OF_MATCH = "run_id = matches.run_id AND position = matches.position"


def move_passages(corpus: Corpus, document_id: int, follow: Callable[[Span], Span]) -> None:
    """A passage whose words are all gone is deleted, and so is a match that has no other."""
    with corpus.writing() as db:
        for side in "ab":
            found = corpus.read(
                f"SELECT run_id, position, number, passages.{side}_start, passages.{side}_end"
                f" FROM matches JOIN passages USING (run_id, position) WHERE matches.{side}_id = ?",
                [document_id],
            )
            moved = [(*follow(Span(start, end)), *place) for *place, start, end in found]
            where = "WHERE run_id = ? AND position = ? AND number = ?"
            db.executemany(f"UPDATE passages SET {side}_start = ?, {side}_end = ? {where}", moved)
            gone = [place for start, end, *place in moved if start == end]
            db.executemany(f"DELETE FROM passages {where}", gone)
        db.execute(
            "DELETE FROM matches WHERE (a_id = ?1 OR b_id = ?1)"
            f" AND NOT EXISTS (SELECT 1 FROM passages WHERE {_OF_MATCH})",
            [document_id],
        )
        db.execute(
            "UPDATE matches SET (a_start, a_end, b_start, b_end) ="
            " (SELECT a_start, a_end, b_start, b_end FROM passages"
            f" WHERE {_OF_MATCH} ORDER BY number LIMIT 1) WHERE a_id = ?1 OR b_id = ?1",
            [document_id],
        )

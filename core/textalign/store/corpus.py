"""Opening a corpus file, and the transactions in which it is read and written."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from sqlite_utils import Database

from textalign.errors import TextAlignError
from textalign.store.schema import APPLICATION_ID, migrations

PATIENCE = 600.0
"""Seconds to wait for another job's commit: far longer than the largest import holds the lock."""


class Busy(TextAlignError):
    """Another job holds the write lock. Nothing was written, and trying again is safe."""


class Corpus:
    """One connection to a corpus file. It belongs to the thread that opened it."""

    def __init__(self, path: Path, *, create: bool = False, patience: float = PATIENCE) -> None:
        self.path = path
        if path.is_dir():
            raise TextAlignError(f"{path}: a folder, not a corpus file.")
        if not path.exists() and not create:
            raise TextAlignError(f"{path}: no such corpus. The import command creates one.")
        if not path.absolute().parent.is_dir():
            raise TextAlignError(f"{path}: its folder does not exist.")
        self.read_only = path.exists() and not (
            os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)
        )
        with self.explained():
            self.db = Database(
                sqlite3.connect(self._uri(), uri=True, timeout=PATIENCE), execute_plugins=False
            )
            try:
                self._prepare(create)
            except BaseException:
                self.db.close()
                raise
            self.db.execute(f"PRAGMA busy_timeout = {round(patience * 1000)}")

    def _uri(self) -> str:
        uri = self.path.absolute().as_uri()
        if not self.read_only:
            return uri
        # Without `immutable`, even reading needs to create the log's index beside the file.
        has_log = Path(f"{self.path.resolve()}-wal").exists()
        return f"{uri}?mode=ro" if has_log else f"{uri}?immutable=1"

    def _prepare(self, create: bool) -> None:
        """Refuse a file that is not ours before anything is written to it."""
        self.db.execute("PRAGMA trusted_schema = OFF")
        [(application, tables)] = self.read(
            "SELECT application_id, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id"
        )
        if application != APPLICATION_ID and (tables or application):
            raise TextAlignError(f"{self.path}: another program's SQLite file, not a corpus.")
        if not tables and not create:
            raise TextAlignError(f"{self.path}: an empty file, not a corpus.")
        known = {step.name for step in migrations.pending(Database(memory=True))}
        if any(step.name not in known for step in migrations.applied(self.db)):
            raise TextAlignError(f"{self.path}: made by a newer release. Upgrade textalign-tui.")
        self.db.execute("PRAGMA foreign_keys = ON")
        self.db.execute("PRAGMA synchronous = FULL")
        if migrations.pending(self.db):
            with self.writing():
                migrations.apply(self.db)
        if not self.read_only:
            self.db.enable_wal()

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn SQLite's failures that are not our mistakes into refusals that name the file."""
        try:
            yield
        except sqlite3.DatabaseError as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_BUSY:
                    raise Busy(f"{self.path}: another job is still writing to it.") from error
                case sqlite3.SQLITE_NOTADB:
                    cause = "not a corpus file"
                case sqlite3.SQLITE_CORRUPT:
                    cause = "the corpus is damaged; restore it from a copy"
                case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                    cause = f"{error}; this change was not saved"
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                    cause = str(error)
                case sqlite3.SQLITE_ERROR if str(error).startswith("no such"):
                    cause = f"the corpus is damaged ({error})"
                case _ if "FOREIGN KEY" in str(error):
                    cause = "a document or run that this needs has been deleted"
                case _:
                    raise
            raise TextAlignError(f"{self.path}: {cause}.") from error

    def read(self, sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        with self.explained():
            return self.db.execute(sql, parameters).fetchall()

    def require_writable(self) -> None:
        """Long jobs call this first, so as not to compute what cannot be kept."""
        if self.read_only:
            raise TextAlignError(f"{self.path}: read-only. Work on a copy to change it.")

    @contextmanager
    def writing(self) -> Iterator[Database]:
        """All or nothing. Nested calls join the outer transaction."""
        self.require_writable()
        if self.db.conn.in_transaction:
            yield self.db
            return
        with self.explained():
            # A deferred transaction fails at once if another commits between its read and write.
            self.db.execute("BEGIN IMMEDIATE")
            try:
                yield self.db
                self.db.commit()
            except BaseException:
                self.db.rollback()
                raise

    @property
    def outside_changes(self) -> int:
        """A number that changes whenever another connection commits."""
        return int(self.read("PRAGMA data_version")[0][0])

    def checkpoint(self) -> None:
        """Move the log into the file, so that a copy of the file alone has the latest work."""
        if not self.read_only:
            # On a full disk the work stays safe in the log.
            with suppress(sqlite3.DatabaseError):
                self.db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def close(self) -> None:
        self.checkpoint()
        self.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

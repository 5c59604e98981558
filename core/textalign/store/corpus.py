"""Opening a corpus file, and the transactions in which it is read and written."""

import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from textalign.errors import TextAlignError

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"TxAl")
FORMAT_VERSION = 1
"""The number of migrations in `schema`."""

PATIENCE = 600.0
"""Seconds to wait for another job's commit: far longer than the largest import holds the lock."""

_DAMAGED = "the corpus is damaged; restore it from a copy"


class Busy(TextAlignError):
    """Another job holds the write lock. Nothing was written, and trying again is safe."""


class Corpus:
    """One connection to a corpus file. It belongs to the thread that opened it."""

    def __init__(
        self, path: Path, *, create: bool = False, verify: bool = True, patience: float = PATIENCE
    ) -> None:
        """`verify` reads the whole file for damage. A program's second connection need not."""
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
            self.connection = sqlite3.connect(self._uri(), uri=True, timeout=PATIENCE)
            try:
                self._prepare(create, verify)
            except BaseException:
                self.connection.close()
                raise
            self.read(f"PRAGMA busy_timeout = {round(patience * 1000)}")

    @cached_property
    def db(self) -> "Database":
        """Made on first use: sqlite-utils imports numpy and pandas, and reading needs neither."""
        from sqlite_utils import Database

        return Database(self.connection, execute_plugins=False)

    def _uri(self) -> str:
        uri = self.path.absolute().as_uri()
        if not self.read_only:
            return uri
        # Without `immutable`, even reading needs to create the log's index beside the file.
        has_log = Path(f"{self.path.resolve()}-wal").exists()
        return f"{uri}?mode=ro" if has_log else f"{uri}?immutable=1"

    def _prepare(self, create: bool, verify: bool) -> None:
        """Refuse a file that is not ours before anything is written to it."""
        self.read("PRAGMA trusted_schema = OFF")
        [(application, version, tables)] = self.read(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if application != APPLICATION_ID and (tables or application or version):
            raise TextAlignError(f"{self.path}: another program's SQLite file, not a corpus.")
        if not tables and not create:
            raise TextAlignError(f"{self.path}: an empty file, not a corpus.")
        if version > FORMAT_VERSION:
            raise TextAlignError(f"{self.path}: made by a newer release. Upgrade textalign-tui.")
        if verify and self.read("PRAGMA quick_check(1)") != [("ok",)]:
            raise TextAlignError(f"{self.path}: {_DAMAGED}.")
        self.read("PRAGMA foreign_keys = ON")
        self.read("PRAGMA synchronous = FULL")
        if version < FORMAT_VERSION:
            from textalign.store.schema import migrations

            with self.writing() as db:
                migrations.apply(self.db)
                db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        if not self.read_only:
            self.read("PRAGMA journal_mode = WAL")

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
                    cause = _DAMAGED
                case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                    cause = f"{error}; this change was not saved"
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                    cause = str(error)
                case _ if str(error).startswith(("no such", "Could not decode")):
                    cause = _DAMAGED
                case _ if "FOREIGN KEY" in str(error):
                    cause = "a document or run that this needs has been deleted"
                case _:
                    raise
            raise TextAlignError(f"{self.path}: {cause}.") from error

    def parse(self, stored: str) -> Any:
        """The value of a JSON column, in which SQLite cannot see damage."""
        try:
            return json.loads(stored)
        except (TypeError, ValueError) as error:
            raise TextAlignError(f"{self.path}: {_DAMAGED}.") from error

    def read(self, sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        with self.explained():
            return self.connection.execute(sql, parameters).fetchall()

    def require_writable(self) -> None:
        """Long jobs call this first, so as not to compute what cannot be kept."""
        if self.read_only:
            raise TextAlignError(f"{self.path}: read-only. Work on a copy to change it.")

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. Nested calls join the outer transaction."""
        self.require_writable()
        if self.connection.in_transaction:
            yield self.connection
            return
        with self.explained(), self.connection:
            # A deferred transaction fails at once if another commits between its read and write.
            self.connection.execute("BEGIN IMMEDIATE")
            yield self.connection

    @property
    def outside_changes(self) -> int:
        """A number that changes whenever another connection commits."""
        return int(self.read("PRAGMA data_version")[0][0])

    def checkpoint(self) -> None:
        """Move the log into the file, so that a copy of the file alone has the latest work."""
        if not self.read_only:
            # On a full disk the work stays safe in the log.
            with suppress(sqlite3.DatabaseError):
                self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def close(self) -> None:
        self.checkpoint()
        self.connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

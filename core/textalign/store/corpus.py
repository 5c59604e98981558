"""Opening a corpus file, and the transactions in which it is read and written."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import quote

from textalign.errors import TextAlignError
from textalign.wording import tr, translatable

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID = int.from_bytes(b"TxAl")
FORMAT_VERSION = 2
"""The number of migrations in `schema`."""

PATIENCE = 600.0
"""Seconds to wait for another job's commit: far longer than the largest import holds the lock."""

_VERIFIED_ON_OPENING = 32_000_000
"""Bytes. Reading a larger file through would make every command slow to start."""

AMONG = "IN (SELECT value FROM json_each(?))"
"""Tests a column against a list of any length, which is passed as one JSON parameter."""

_DAMAGED = translatable("{path}: the corpus is damaged; restore it from a copy.")


def to_json(value: Any) -> str:
    """JSON that a person who queries the corpus can read."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def new_uid() -> str:
    """An id that no other corpus has, by which copies of a corpus recognise what they share."""
    return os.urandom(16).hex()


def file_uri(path: PurePath) -> str:
    """The URI of an absolute path. SQLite refuses a host, so a UNC server stays in the path."""
    posix = path.as_posix()
    return f"file://{'/' * (posix[0] != '/')}{quote(os.fsencode(posix), safe='/:')}"


class Busy(TextAlignError):
    """Another job holds the write lock. Nothing was written, and trying again is safe."""


class Corpus:
    """One connection to a corpus file. It belongs to the thread that opened it."""

    def __init__(
        self,
        path: Path,
        *,
        create: bool = False,
        verify: bool = True,
        patience: float = PATIENCE,
        private_copy: bool = False,
    ) -> None:
        """`verify` looks a small file over for damage. A program's second connection need not.

        With `private_copy` the file is only read, and changes last until the corpus is closed.
        """
        self.path = path
        self.is_verified = False
        if path.is_dir():
            raise TextAlignError(tr("{path}: a folder, not a corpus file.", path=path))
        if not path.exists() and not create:
            raise TextAlignError(
                tr("{path}: no such corpus. Importing a file creates one.", path=path)
            )
        if not path.absolute().parent.is_dir():
            raise TextAlignError(tr("{path}: its folder does not exist.", path=path))
        self.read_only = private_copy or (
            path.exists()
            and not (os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK))
        )
        with self.explained():
            self.connection = sqlite3.connect(self._uri(), uri=True, timeout=PATIENCE)
            try:
                self._prepare(create, verify, private_copy)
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
        uri = file_uri(self.path.absolute())
        if not self.read_only:
            return uri
        # Without `immutable`, even reading needs to create the log's index beside the file.
        has_log = Path(f"{self.path.resolve()}-wal").exists()
        return f"{uri}?mode=ro" if has_log else f"{uri}?immutable=1"

    def _prepare(self, create: bool, verify: bool, private_copy: bool) -> None:
        """Refuse a file that is not ours before anything is written to it."""
        self.read("PRAGMA trusted_schema = OFF")
        [(application, version, tables)] = self.read(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if application != APPLICATION_ID and (tables or application or version):
            raise TextAlignError(
                tr("{path}: another program's SQLite file, not a corpus.", path=self.path)
            )
        if not tables and not create:
            raise TextAlignError(tr("{path}: an empty file, not a corpus.", path=self.path))
        if version > FORMAT_VERSION:
            raise TextAlignError(
                tr("{path}: made by a newer release. Upgrade textalign-tui.", path=self.path)
            )
        is_small = self.path.stat().st_size <= _VERIFIED_ON_OPENING
        if verify and (is_small or private_copy or version < FORMAT_VERSION):
            self.verify()
        self.read("PRAGMA synchronous = FULL")
        if private_copy or (self.read_only and version < FORMAT_VERSION):
            self._work_on_a_copy()
        if version < FORMAT_VERSION:
            self._migrate()
        self.read("PRAGMA foreign_keys = ON")
        if not self.read_only:
            self.read("PRAGMA journal_mode = WAL")
        self.read_only &= not private_copy

    def verify(self) -> None:
        """Read the whole file through, and refuse it if it is damaged."""
        if self.read("PRAGMA quick_check(1)") != [("ok",)]:
            raise TextAlignError(tr(_DAMAGED, path=self.path))
        self.is_verified = True

    def _work_on_a_copy(self) -> None:
        """Connect to a private copy of the file, which SQLite deletes when it is closed."""
        with closing(self.connection) as original:
            self.connection = sqlite3.connect("")
            original.backup(self.connection)
        self.read("PRAGMA trusted_schema = OFF")

    def _migrate(self) -> None:
        """Bring the tables up to date in one transaction, so that a kill leaves the old ones."""
        from textalign.store.schema import migrations

        with self._transaction("IMMEDIATE"):
            migrations.apply(self.db)
            self.read(f"PRAGMA application_id = {APPLICATION_ID}")
            self.read(f"PRAGMA user_version = {FORMAT_VERSION}")

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn SQLite's failures that are not our mistakes into refusals that name the file."""
        try:
            yield
        except sqlite3.DatabaseError as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_BUSY:
                    message = tr("{path}: another job is still writing to it.", path=self.path)
                    raise Busy(message) from error
                case sqlite3.SQLITE_NOTADB:
                    message = translatable("{path}: not a corpus file.")
                case sqlite3.SQLITE_CORRUPT:
                    message = _DAMAGED
                case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                    message = translatable("{path}: {cause}; this change was not saved.")
                case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                    message = translatable("{path}: {cause}.")
                case _ if str(error).startswith(("no such", "Could not decode", "malformed JSON")):
                    message = _DAMAGED
                case _ if "FOREIGN KEY" in str(error):
                    message = translatable(
                        "{path}: a document or run that this needs has been deleted."
                    )
                case _:
                    raise
            raise TextAlignError(tr(message, path=self.path, cause=error)) from error

    def parse(self, stored: str) -> Any:
        """The value of a JSON column, in which SQLite cannot see damage."""
        try:
            return json.loads(stored)
        except (TypeError, ValueError) as error:
            raise TextAlignError(tr(_DAMAGED, path=self.path)) from error

    def read(self, sql: str, parameters: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        with self.explained():
            return self.connection.execute(sql, parameters).fetchall()

    def records(self, sql: str, parameters: Sequence[Any] = ()) -> list[dict[str, Any]]:
        """As `read`, with each row's values under the names of their columns."""
        with self.explained():
            cursor = self.connection.execute(sql, parameters)
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor]

    def insert(self, into: str, rows: Iterable[Sequence[Any]], *, replace: bool = False) -> None:
        """Add rows to a table, given as `name (column, …)`.

        This is for bulk writes and for those that answer a key, where sqlite-utils is too slow.
        """
        values = ", ".join("?" * (into.count(",") + 1))
        with self.writing() as db:
            db.executemany(
                f"{'REPLACE' if replace else 'INSERT'} INTO {into} VALUES ({values})", rows
            )

    def require_writable(self) -> None:
        """Long jobs call this first, so as not to compute what cannot be kept."""
        if self.read_only:
            raise TextAlignError(
                tr("{path}: read-only. Work on a copy to change it.", path=self.path)
            )

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing. Nested calls join the outer transaction."""
        self.require_writable()
        # A deferred transaction fails at once if another commits between its read and write.
        with self._transaction("IMMEDIATE"):
            yield self.connection

    def reading(self) -> AbstractContextManager[None]:
        """Makes several reads see the same state, whatever another job commits meanwhile."""
        return self._transaction("DEFERRED")

    @contextmanager
    def _transaction(self, mode: str) -> Iterator[None]:
        if self.connection.in_transaction:
            yield
            return
        with self.explained(), self.connection:
            self.connection.execute(f"BEGIN {mode}")
            yield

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

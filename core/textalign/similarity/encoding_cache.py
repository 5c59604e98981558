"""What a model has computed, kept on disk. The file may be deleted or damaged at any time."""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress

from textalign.cache import cache_folder, cache_limit


class EncodingCache:
    """Bytes by text. `namespace` names the model and the kind of result."""

    def __init__(self, namespace: str) -> None:
        self._path = cache_folder("encodings") / "encodings.db"
        self._namespace = namespace

    def get(self, texts: Iterable[str]) -> dict[str, bytes]:
        """The entries of those texts that have one."""
        found = {}
        with self._forgiving(), closing(self._connect()) as database:
            database.execute("BEGIN")
            for text in texts:
                query = "SELECT value FROM entries WHERE key = ?"
                if row := database.execute(query, [self._key(text)]).fetchone():
                    found[text] = row[0]
        with suppress(OSError):
            os.utime(self._path)
        return found

    def put(self, entries: Mapping[str, bytes]) -> None:
        """Add entries, and drop the oldest, of any model, beyond half the cache's limit."""
        with self._forgiving(), closing(self._connect()) as database, database:
            database.executemany(
                "INSERT OR REPLACE INTO entries VALUES (?, ?)",
                ((self._key(text), value) for text, value in entries.items()),
            )
            (size,) = database.execute(
                "SELECT (page_count - freelist_count) * page_size"
                " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            ).fetchone()
            if size > (limit := cache_limit() // 2):
                oldest = database.execute("SELECT rowid, length(value) FROM entries ORDER BY rowid")
                while size > limit and (entry := oldest.fetchone()):
                    last, size = entry[0], size - entry[1]
                database.execute("DELETE FROM entries WHERE rowid <= ?", [last])

    def _key(self, text: str) -> bytes:
        named = f"{self._namespace}\0{text}".encode(errors="surrogatepass")
        return hashlib.blake2b(named, digest_size=16).digest()

    def _connect(self) -> sqlite3.Connection:
        database = sqlite3.connect(self._path)
        database.execute("CREATE TABLE IF NOT EXISTS entries (key BLOB UNIQUE, value BLOB)")
        return database

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        """A cache that fails costs time, never the result."""
        try:
            yield
        except sqlite3.OperationalError:
            pass  # The disk is full or read-only, or another process is writing.
        except sqlite3.DatabaseError:
            with suppress(OSError):
                self._path.unlink()  # The file is damaged.

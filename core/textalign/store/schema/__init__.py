"""The migrations that make a corpus's tables, one for each version of the format.

A released step is never edited or renamed: add another, and raise `corpus.FORMAT_VERSION`.
"""

from sqlite_utils import Database, Migrations

from textalign.store.schema import format_1, format_2

migrations = Migrations("textalign")


@migrations()
def create_tables(db: Database) -> None:
    db.executescript(format_1.TABLES)


@migrations()
def upgrade_to_format_2(db: Database) -> None:
    format_2.upgrade(db)

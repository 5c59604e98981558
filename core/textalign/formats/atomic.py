"""Writing files that appear whole or not at all, and never in place of a corpus."""

import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from textalign.errors import TextAlignError, system_cause
from textalign.wording import tr

_SQLITE_HEADER = b"SQLite format 3\0"
_SQLITE_COMPANIONS = ("-wal", "-shm", "-journal")


@contextmanager
def replacing(path: Path, *, protect: Path | None = None) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` if the block ends without an error.

    The corpus `protect` and its log are never replaced, nor is any other SQLite file.
    """
    with replacing_all([path], protect=protect) as [file]:
        yield file


@contextmanager
def replacing_all(
    paths: Sequence[Path], *, protect: Path | None = None
) -> Iterator[list[BinaryIO]]:
    """As `replacing`, for files that belong together: none appears until all are written."""
    moves: dict[Path, Path] = {}
    try:
        with ExitStack() as stack:
            files: list[BinaryIO] = []
            for path in paths:
                if path.exists() and not path.is_file():
                    raise TextAlignError(
                        tr("{path}: not a file. Give the name of a file to write.", path=path)
                    )
                # Through a symbolic link, the file is replaced and the link stays.
                target = Path(os.path.realpath(path))
                if _is_database(target, protect):
                    raise TextAlignError(
                        tr("{path}: a corpus or database, which is never replaced.", path=path)
                    )
                if target.exists() and not os.access(target, os.W_OK):
                    raise TextAlignError(tr("{path}: read-only.", path=path))
                partial = target.with_name(f".{secrets.token_hex(8)}.partial")
                files.append(stack.enter_context(partial.open("xb")))
                moves[partial] = target
                if target.exists():
                    shutil.copymode(target, partial)
            yield files
            for file in files:
                file.flush()
                os.fsync(file.fileno())
        for partial, target in moves.items():
            partial.replace(target)
    except OSError as error:
        names = ", ".join(map(str, paths))
        raise TextAlignError(
            tr("{path}: cannot be written ({cause}).", path=names, cause=system_cause(error))
        ) from error
    finally:
        for partial in moves:
            partial.unlink(missing_ok=True)


def _is_database(target: Path, protect: Path | None) -> bool:
    # Checked before any file is opened: closing the corpus file would drop SQLite's locks on it.
    if protect:
        for ending in ("", *_SQLITE_COMPANIONS):
            kept = Path(f"{protect.resolve()}{ending}")
            if kept == target or (kept.exists() and target.exists() and kept.samefile(target)):
                return True
    for ending in ("", *_SQLITE_COMPANIONS):
        database = Path(str(target).removesuffix(ending))
        if database.is_file():
            with database.open("rb") as file:
                if file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER:
                    return True
    return False

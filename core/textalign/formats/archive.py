"""Zip files, which xlsx, DOCX and EPUB are too, unpacked within the limits."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from textalign.formats.reading import MAX_UNPACKED_BYTES, Unreadable

MAX_MEMBERS = 100_000

_OLE_HEADER = bytes.fromhex("d0cf11e0a1b11ae1")


@contextmanager
def open_archive(data: bytes, kind: str) -> Iterator[ZipFile]:
    """The archive, with any damage found while reading it turned into a refusal."""
    if data.startswith(_OLE_HEADER):
        raise Unreadable(f"locked with a password, or in Office's old format. Save it as {kind}")
    # Counted before the list is parsed, which takes far more memory than the file.
    if data.count(b"PK\1\2") > MAX_MEMBERS:
        raise Unreadable(f"more than the limit of {MAX_MEMBERS:,} files in one archive")
    try:
        with _Archive(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // 1_000_000
                raise Unreadable(f"unpacks to more than the limit of {limit} MB")
            if any(member.flag_bits & 1 for member in members):
                raise Unreadable("locked with a password")
            # zipfile unpacks the other methods without any bound on the size.
            if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
                raise Unreadable("compressed by an unusual method. Zip it again with Deflate")
            yield archive
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError) as error:
        raise Unreadable(f"damaged, or not {kind}") from error


class _Archive(ZipFile):
    def read(self, name: object, pwd: bytes | None = None) -> bytes:
        """A member, unpacked no further than the size that it declares."""
        member = self.getinfo(str(name))
        with self.open(member) as file:
            return file.read(member.file_size + 1)

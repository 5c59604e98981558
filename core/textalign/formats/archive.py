"""Zip files, which xlsx, DOCX and EPUB are too, unpacked within the limits."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from textalign.formats.reading import MAX_UNPACKED_BYTES, Unreadable
from textalign.wording import tr

MAX_MEMBERS = 100_000

_OLE_HEADER = bytes.fromhex("d0cf11e0a1b11ae1")


@contextmanager
def open_archive(data: bytes, kind: str) -> Iterator[ZipFile]:
    """The archive, with any damage found while reading it turned into a refusal.

    `kind` is what the file should have been, such as "a zip file", in the user's language.
    """
    if data.startswith(_OLE_HEADER):
        raise Unreadable(
            tr("locked with a password, or in Office's old format. Save it as {kind}", kind=kind)
        )
    # Counted before the list is parsed, which takes far more memory than the file.
    if data.count(b"PK\1\2") > MAX_MEMBERS:
        raise Unreadable(tr("more than the limit of {n:,} files in one archive", n=MAX_MEMBERS))
    try:
        with _Archive(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // 1_000_000
                raise Unreadable(tr("unpacks to more than the limit of {n} MB", n=limit))
            if any(member.flag_bits & 1 for member in members):
                raise Unreadable(tr("locked with a password"))
            # zipfile unpacks the other methods without any bound on the size.
            if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
                raise Unreadable(tr("compressed by an unusual method. Zip it again with Deflate"))
            yield archive
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError) as error:
        raise Unreadable(tr("damaged, or not {kind}", kind=kind)) from error


class _Archive(ZipFile):
    def read(self, name: object, pwd: bytes | None = None) -> bytes:
        """A member, unpacked no further than the size that it declares."""
        member = name if isinstance(name, ZipInfo) else self.getinfo(str(name))
        with self.open(member) as file:
            return file.read(member.file_size + 1)

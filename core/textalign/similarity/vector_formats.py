"""Reading whole files of word vectors: word2vec, GloVe, fastText and gensim's own."""

import bz2
import gzip
import io
import lzma
import re
import shutil
import tempfile
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice, takewhile
from pathlib import Path
from typing import IO
from zipfile import ZipFile

import numpy as np

from textalign.arrays import Floats
from textalign.errors import TextAlignError, system_cause
from textalign.progress import Progress
from textalign.wording import about_file, tr

_FASTTEXT_MAGIC = (793712314).to_bytes(4, "little")
_PICKLE_MAGIC = b"\x80"
_HEADER = re.compile(rb"\s*(\d+)\s+(\d+)\s*")
_NUMBER = re.compile(rb"[+-]?(\d+\.?\d*|\.\d+|nan|inf)(e[+-]?\d+)?", re.I)
_SAMPLE_BYTES = 1 << 17
_BATCH = 1000


def load_vectors(path: Path, scratch: Path, progress: Progress) -> tuple[list[str], Floats]:
    """The keys and their vectors. The form is told by the content, whatever the file's name."""
    try:
        with _opened(path) as file:
            start = file.read(_SAMPLE_BYTES)
        with _opened(path) as file:
            if not (start.startswith((_FASTTEXT_MAGIC, _PICKLE_MAGIC)) or _is_binary(start)):
                keys, vectors = _read_text(file, progress)
            elif isinstance(file, io.BufferedReader) or start.startswith(_PICKLE_MAGIC):
                keys, vectors = _read_with_gensim(path, start)
            else:
                # gensim reads fastText's matrix straight from the disk, past any decompression.
                with tempfile.TemporaryDirectory(dir=scratch) as folder:
                    with (unpacked := Path(folder) / "vectors").open("wb") as copy:
                        shutil.copyfileobj(file, copy)
                    keys, vectors = _read_with_gensim(unpacked, start)
        largest = max(vectors.max(), -vectors.min())
    except TextAlignError:
        raise
    except OSError as error:
        raise TextAlignError(about_file(path, system_cause(error))) from error
    except Exception as error:  # A damaged file raises whatever its parser raises.
        raise TextAlignError(
            tr("{path}: not a whole word2vec, GloVe, fastText or gensim file.", path=path)
        ) from error
    if not largest <= np.finfo(np.float16).max:
        raise TextAlignError(
            tr("{path}: some vectors hold numbers that are undefined or huge.", path=path)
        )
    return keys, vectors


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes] | io.BufferedIOBase]:
    """The file's bytes, unpacked if it is compressed or is a zip of one file."""
    with path.open("rb") as file:
        start = file.peek(10)
        if start.startswith(b"PK\3\4"):
            archive = ZipFile(file)
            names = [m.filename for m in archive.infolist() if not m.is_dir()]
            if len(names := [name for name in names if not name.startswith("__MACOSX")]) != 1:
                raise TextAlignError(
                    tr("{path}: a zip of several files. Unpack it, and name one.", path=path)
                )
            yield archive.open(names[0])
        elif start.startswith(b"\x1f\x8b"):
            yield gzip.GzipFile(fileobj=file)
        elif start.startswith(b"BZh") and start[4:10] == b"1AY&SY":
            yield bz2.BZ2File(file)
        elif start.startswith(b"\xfd7zXZ"):
            with lzma.open(file) as unpacked:
                yield unpacked
        else:
            yield file


def _is_binary(start: bytes) -> bool:
    """Whether a file opens with word2vec's header, and goes on with something other than text."""
    first, _, rest = start.partition(b"\n")
    header = _HEADER.fullmatch(first)
    return bool(header and _numbers_in(rest.lstrip().partition(b"\n")[0]) < int(header[2]))


def _numbers_in(line: bytes) -> int:
    """How many numbers end a line, after at least one field that is the key."""
    fields = line.split()[not line[:1].isspace() :]
    return sum(1 for _ in takewhile(_NUMBER.fullmatch, reversed(fields)))


def _read_with_gensim(path: Path, start: bytes) -> tuple[list[str], Floats]:
    from gensim import utils
    from gensim.models import KeyedVectors, fasttext

    name = str(path.resolve())  # Absolute, so that gensim cannot take it for a web address.
    if start.startswith(_FASTTEXT_MAGIC):
        loaded = fasttext.load_facebook_vectors(name)
    elif start.startswith(_PICKLE_MAGIC):
        model = utils.SaveLoad.load(name)
        loaded = getattr(model, "wv", model)
    else:
        loaded = KeyedVectors.load_word2vec_format(name, binary=True, unicode_errors="replace")
    return [str(key) for key in loaded.index_to_key], loaded.vectors


def _read_text(file: Iterable[bytes], progress: Progress) -> tuple[list[str], Floats]:
    """A key and its numbers on each line. Unlike gensim, this lets a key hold spaces."""
    lines = filter(bytes.strip, chain.from_iterable(map(bytes.splitlines, file)))
    head = list(islice(lines, _BATCH))
    head[0] = head[0].removeprefix(BOM_UTF8)
    if header := _HEADER.fullmatch(head[0]):
        del head[0]
        dimensions = int(header[2])
    else:
        # A key such as "route 66" ends in a number, so no single line can be trusted.
        [(dimensions, _)] = Counter(map(_numbers_in, head[:50])).most_common(1)
    keys, batches = [], []
    while batch := head or list(islice(lines, _BATCH)):
        progress.check()
        head = []
        rows = [line.rsplit(None, dimensions) for line in batch]
        # A key that is white space itself leaves a row with nothing but its numbers.
        rows = [
            [b" ", *row] if len(row) == dimensions and line[:1].isspace() else row
            for line, row in zip(batch, rows, strict=True)
        ]
        keys += [row[0].decode(errors="replace") for row in rows]
        numbers = np.array([row[1:] for row in rows], np.float32)
        batches.append(numbers.reshape(len(rows), dimensions))
    if header and len(keys) < int(header[1]):
        raise EOFError
    return keys, np.concatenate(batches)

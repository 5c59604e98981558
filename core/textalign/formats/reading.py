"""What every reader takes and gives, and the limits that they share."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import NamedTuple
from unicodedata import normalize

from textalign.errors import TextAlignError
from textalign.model.documents import Draft, Split
from textalign.model.rows import Bead
from textalign.progress import Progress

MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 10_000_000

_ENCODINGS = ["utf_8", "cp932", "euc_jp", "iso2022_jp", "utf_16", "cp1252"]


class Unreadable(TextAlignError):
    """A reader's refusal. It gives only the cause; whoever opened the file adds the name."""


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    """What the user says about the files. Whatever is None is worked out from each file."""

    collection: str | None = None
    split: Split | None = None
    language: str | None = None
    encoding: str | None = None
    as_document: bool = False
    """A table is one document whose sentences are its rows."""
    text_column: str | None = None
    """Like the other columns, a name, or a number from 1."""
    title_column: str | None = None
    artist_column: str | None = None
    pair_columns: tuple[str, str] | None = None
    """The two columns of a table of pairs, or the two languages to take from a TMX file."""


class Aligned(NamedTuple):
    """An alignment made elsewhere, between two drafts, which are given by their positions."""

    a: int
    b: int
    beads: list[Bead]


@dataclass
class Contents:
    """What a reader found in one file."""

    format: str
    drafts: list[Draft] = field(default_factory=list)
    alignments: list[Aligned] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was assumed about the file, for the summary."""
    left_out: Counter[str] = field(default_factory=Counter)
    """For each kind of text that is in no document, how many characters of it the file has."""

    def leave_out(self, kind: str, text: str) -> None:
        """Count text that is not kept. `kind` is a `translatable` noun, such as "footnotes"."""
        if size := sum(map(len, text.split())):
            self.left_out[kind] += size

    def extend(self, other: "Contents") -> None:
        first = len(self.drafts)
        self.alignments += [
            Aligned(first + a, first + b, beads) for a, b, beads in other.alignments
        ]
        self.drafts += other.drafts
        self.notes += other.notes
        self.left_out += other.left_out


@dataclass
class File:
    """A file on disk or in an archive, as a reader sees it."""

    name: str
    data: bytes
    options: ImportOptions
    progress: Progress
    encoding: str | None = None
    """Known once `text` has been called."""

    @property
    def title(self) -> str:
        # macOS takes the voicing marks off kana in file names.
        return normalize("NFC", PurePath(self.name).stem.encode(errors="replace").decode())

    def text(self) -> str:
        """The bytes as text, with every line ending as LF."""
        text, self.encoding = decode(self.data, self.options.encoding)
        if "\0" in text:
            raise Unreadable("binary, or UTF-16 with no byte order mark (--encoding utf-16-le)")
        return unix_lines(text.lstrip("\ufeff").removesuffix("\x1a"))


Reader = Callable[[File], Contents]


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """Text, and the name of its encoding."""
    if encoding:
        try:
            return data.decode(encoding), encoding
        except UnicodeError as error:
            raise Unreadable(f"not {encoding} text. Check --encoding") from error
    from charset_normalizer import from_bytes

    # Lyrics, full of symbols and repeats, can look too messy for the default threshold.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=0.5)
    # They come best first, but bytes beyond ASCII are hardly ever valid UTF-8 by accident.
    best = max(
        matches, key=lambda m: m.encoding == "utf_8" and m.multi_byte_usage > 0, default=None
    )
    if best is None:
        raise Unreadable("binary, damaged, or in an unusual encoding, which --encoding can name")
    return str(best), best.encoding.replace("_", "-")


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")

"""What every reader takes and gives, and the limits that they share."""

import codecs
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import NamedTuple
from unicodedata import normalize

from textalign.errors import TextAlignError
from textalign.model.documents import Draft, Split
from textalign.model.notation import Notation
from textalign.model.rows import Bead
from textalign.model.verdicts import Judgement
from textalign.progress import Progress
from textalign.wording import about_file, tr

MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 10_000_000

DETECTED = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp932", "shift_jis_2004", "euc_jis_2004", "iso2022_jp_2", "iso2022_jp_ext"),
    *("euc_kr", "cp949", "gb18030", "big5hkscs", "cp1252"),
)
"""The encodings that detection chooses among. docs/figures/import.md says how they were chosen."""

_LEAST_CONFIDENCE = 0.005
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LONG_ASCII_OPENING = re.compile(rb"\A[\t\n\r -~]+(?=[\t\n\r -~]{200})")
_DECLARATION = re.compile(
    rb"""<!--.*?(?:-->|\Z)|(?:<\?xml\s[^<>]*?encoding|<meta\s[^<>]*?charset)\s*=\s*["']?\s*([-\w.:]+)""",
    re.I | re.S,
)
# What a declared name stands for in practice, as the WHATWG Encoding Standard has it. Only bytes
# that are like ASCII can show a declaration, so one of UTF-16 with no byte order mark is untrue.
_DECLARED_AS = {
    "cp932": "shift_jis shift-jis sjis x-sjis windows-31j",
    "euc_jis_2004": "euc-jp x-euc-jp",
    "iso2022_jp_ext": "iso-2022-jp",
    "cp949": "euc-kr ks_c_5601-1987",
    "gb18030": "gb2312 gbk x-gbk",
    "big5hkscs": "big5",
    "cp1252": "iso-8859-1 latin1 us-ascii ascii",
    "utf-8": "utf-16 utf-16le utf-16be unicode",
}


class Unreadable(TextAlignError):
    """A reader's refusal. It gives only the cause; whoever opened the file adds the name."""


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    """What the user says about the files. Whatever is None is worked out from each file."""

    collection: str | None = None
    split: Split | None = None
    language: str | None = None
    encoding: str | None = None
    notation: Notation | None = None
    """The markup in a text file. With "none", every character of it is text."""
    skip_bad: bool = False
    """Go on without the files that cannot be read."""
    as_document: bool = False
    """A table is one document whose sentences are its rows."""
    text_column: str | None = None
    """Like the other columns, a name, or a number from 1."""
    title_column: str | None = None
    artist_column: str | None = None
    pair_columns: tuple[str, str] | None = None
    """The two columns of a table of pairs, or the two languages to take from a TMX file."""


@dataclass(frozen=True)
class ImportedAlignment:
    """An alignment made elsewhere, between two drafts, which are given by their positions."""

    a: int
    b: int
    beads: list[Bead]
    """They share no sentence, but may cross."""
    moved: frozenset[int] = field(default=frozenset(), repr=False)
    """The positions of the beads that the file marks as moved text."""
    judgements: dict[int, Judgement] = field(default_factory=dict, repr=False)
    """Verdicts and notes, by the position of their bead."""
    reviewer: str | None = field(default=None, repr=False)


class Refusal(NamedTuple):
    """A file that cannot be read, and why."""

    name: str
    cause: str
    option: str | None = None
    """The setting that would help."""

    def __str__(self) -> str:
        return about_file(self.name, self.cause)


@dataclass
class Contents:
    """What a reader found in one file."""

    format: str
    """Its name in English, which is translated when it is shown."""
    drafts: list[Draft] = field(default_factory=list)
    alignments: list[ImportedAlignment] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was assumed about the file, for the summary."""
    left_out: Counter[str] = field(default_factory=Counter)
    """For each kind of text that is in no document, how many characters of it the file has."""
    refusals: list[Refusal] = field(default_factory=list)
    """The files in an archive that cannot be read."""

    def leave_out(self, kind: str, text: str) -> None:
        """Count text that is not kept. `kind` is a `translatable` noun, such as "footnotes"."""
        if size := sum(map(len, text.split())):
            self.left_out[kind] += size

    def extend(self, other: "Contents") -> None:
        first = len(self.drafts)
        self.alignments += [
            replace(each, a=first + each.a, b=first + each.b) for each in other.alignments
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

    def text(self, declared: str | None = None) -> str:
        """The bytes as text, with every line ending as LF. `declared` is as for `decode`."""
        text, self.encoding = decode(self.data, self.options.encoding, declared)
        if "\0" in text:
            raise Unreadable(tr("binary, or text in another encoding"), option="encoding")
        return unix_lines(text.lstrip("\ufeff").removesuffix("\x1a"))


Reader = Callable[[File], Contents]


def decode(
    data: bytes, encoding: str | None = None, declared: str | None = None
) -> tuple[str, str]:
    """Text, and the name of its encoding.

    The user's `encoding` comes first, then a byte order mark, then the name that the file has
    `declared`. With none of those, the encoding is detected.
    """
    if encoding:
        refusal = tr("not {encoding} text", encoding=encoding)
    elif declared and not data.startswith(_BYTE_ORDER_MARKS) and (encoding := _codec(declared)):
        refusal = tr("not {encoding} text, although it says so", encoding=declared)
    else:
        encoding = _detect(data)
        refusal = tr("binary, damaged, or in an encoding that must be named")
    if not encoding:
        raise Unreadable(refusal, option="encoding")
    try:
        return data.decode(encoding), encoding.replace("_", "-")
    except UnicodeError as error:
        raise Unreadable(refusal, option="encoding") from error


def declared_encoding(data: bytes) -> str | None:
    """The name in an XML declaration or an HTML `meta` element, if the bytes open with one."""
    names = (match[1] for match in _DECLARATION.finditer(data[:8192]) if match[1])
    return next(names, b"").decode() or None


def is_encoding(name: str) -> bool:
    """Whether Python can read text in an encoding of this name."""
    try:
        "".encode(name)
    except (LookupError, ValueError):
        return False
    return True


def _codec(declared: str) -> str | None:
    name = declared.strip().lower()
    name = next((codec for codec, names in _DECLARED_AS.items() if name in names.split()), name)
    return name if is_encoding(name) else None


def _detect(data: bytes) -> str | None:
    """The encoding that chardet finds. None if the file is binary, or the guess is a toss-up."""
    import chardet

    guess = chardet.detect(
        # chardet weighs only the first kilobytes, and a long opening in ASCII tells it nothing.
        # Shift_JIS-2004 gives other kanji for some of CP932's bytes. Given a tilde, chardet names
        # CP932 wherever that is valid. There are two so that UTF-16 keeps its even length.
        _LONG_ASCII_OPENING.sub(b"", data).removesuffix(b"\n\x1a") + b"~~",
        max_bytes=len(data) + 1,
        include_encodings=DETECTED,
        compat_names=False,
        no_match_encoding="cp932",
    )
    return guess["encoding"] if guess["confidence"] >= _LEAST_CONFIDENCE else None


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")

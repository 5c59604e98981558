"""One file, read and ready to store."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from textalign.errors import TextAlignError, system_cause
from textalign.formats.readers import BEADS, read_file
from textalign.formats.reading import (
    MAX_FILE_BYTES,
    Contents,
    File,
    ImportedAlignment,
    ImportOptions,
    Refusal,
    Unreadable,
)
from textalign.model.documents import Draft
from textalign.operations.imported_runs import ImportedRun, prepare_run, read_beads
from textalign.progress import Progress
from textalign.wording import tr


class Location(NamedTuple):
    path: Path
    name: str
    """What the corpus keeps of the path."""


@dataclass(frozen=True)
class Source:
    """A file that has been read. A beads file and its two texts are one source."""

    path: Path
    name: str
    contents: Contents
    encoding: str | None
    """None for a format that settles its own, such as xlsx."""
    runs: list[ImportedRun]
    digests: tuple[str, str]
    """Of the path with the texts, and of the path with the bytes and the options.

    Either shows that a file is known: the first after it has been saved again in another
    encoding, and the second after a change in how such files are read. A copy at another path is
    a reprint, and differs in both.
    """

    @property
    def drafts(self) -> list[Draft]:
        return self.contents.drafts


def read_source(
    location: Location, options: ImportOptions, progress: Progress
) -> tuple[Source | None, list[Refusal]]:
    """What can be read of a file, and what cannot: the file itself, or files inside it."""
    path, name = location
    try:
        file = File(path.name, _bytes_of(path), options, progress)
        found = read_file(file)
    except OSError as error:
        return None, [unopened(error, path)]
    except Unreadable as error:
        return None, [Refusal(str(path), str(error), error.option)]
    refusals = [each._replace(name=f"{path}: {each.name}") for each in found.refusals]
    if not found.drafts:
        return None, refusals
    reading = replace(options, collection=None, language=None, skip_bad=False)
    chosen = {key: value for key, value in vars(reading).items() if value}
    of_bytes = hashlib.sha256(os.fsencode(path.resolve()) + repr(chosen).encode(errors="replace"))
    of_bytes.update(file.data)
    digests = digest_of_texts(path, found.drafts, found.alignments), of_bytes.hexdigest()
    runs = [prepare_run(found.drafts, aligned) for aligned in found.alignments]
    return Source(path, name, found, file.encoding, runs, digests), refusals


def unopened(error: OSError, path: Path | str) -> Refusal:
    return Refusal(str(path), tr("cannot be read ({reason})", reason=system_cause(error)))


def digest_of_texts(
    path: Path, drafts: Sequence[Draft], alignments: list[ImportedAlignment]
) -> str:
    digest = hashlib.sha256(os.fsencode(path.resolve()))
    for draft in drafts:
        digest.update(f"\0{draft.title}\0{draft.text}".encode())
    digest.update(repr(alignments).encode())
    for aligned in alignments:
        digest.update("".join(map(repr, aligned.judgements.items())).encode())
    return digest.hexdigest()


def _bytes_of(path: Path) -> bytes:
    if (size := path.stat().st_size) <= MAX_FILE_BYTES:
        with path.open("rb") as file:
            # A pipe has no size until it has been read.
            data = file.read() if size else file.read(MAX_FILE_BYTES + 1)
        if len(data) <= MAX_FILE_BYTES:
            return data
    raise Unreadable(tr("larger than the limit of {n} MB", n=MAX_FILE_BYTES // 1_000_000))


def with_beads(sources: Iterable[Source], options: ImportOptions, progress: Progress) -> Source:
    """A beads file and the two texts whose lines it numbers, A before B, as one source."""
    beads = next(source for source in sources if source.contents.format == BEADS)
    first = list(islice(sources, 4))
    texts = [source for source in first if source.contents.format != BEADS]
    if len(first) != 3 or [len(source.drafts) for source in texts] != [1, 1]:
        message = tr("{path}: a beads file. Import it with just its two texts.", path=beads.path)
        raise TextAlignError(message)
    if not options.split:
        texts = [_by_line(source, options, progress) for source in texts]
    contents = Contents(BEADS)
    for source in texts:
        contents.extend(source.contents)
    paths = [source.path for source in texts]
    aligned, notes = read_beads(beads.path, beads.drafts[0].text, paths, contents.drafts)
    contents.alignments, contents.notes = [aligned], contents.notes + notes
    of_bytes = "".join(source.digests[1] for source in [beads, *texts])
    return replace(
        beads,
        contents=contents,
        encoding=", ".join(dict.fromkeys(s.encoding for s in texts if s.encoding)) or None,
        runs=[prepare_run(contents.drafts, aligned)],
        digests=(
            digest_of_texts(beads.path, contents.drafts, [aligned]),
            hashlib.sha256(of_bytes.encode()).hexdigest(),
        ),
    )


def _by_line(source: Source, options: ImportOptions, progress: Progress) -> Source:
    location = Location(source.path, source.name)
    again, refusals = read_source(location, replace(options, split="line"), progress)
    if not again:
        raise TextAlignError(str(refusals[0]), option=refusals[0].option)
    return again

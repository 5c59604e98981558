"""Importing files: reading them all first, then storing them in one transaction."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from textalign.errors import TextAlignError
from textalign.formats.readers import BEADS, ENDINGS, read_file, readable_among
from textalign.formats.reading import MAX_FILE_BYTES, Aligned, File, ImportOptions, Unreadable
from textalign.model.documents import Draft, label_of
from textalign.operations.imported_runs import prepare_run, read_beads, store_run
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.documents import DEFAULT_COLLECTION, add_documents, ids_from_source
from textalign.text.language import language_tag
from textalign.wording import counted

__all__ = ["ENDINGS", "ImportOptions", "Source", "Summary", "read_sources", "store_sources"]


@dataclass(frozen=True)
class Source:
    """A file that has been read. A beads file and its two texts are one source."""

    path: Path
    format: str
    encoding: str | None
    """None for a format that settles its own, such as xlsx."""
    drafts: list[Draft]
    alignments: list[Aligned]
    notes: list[str]
    """What was left out or assumed."""

    @property
    def digest(self) -> str:
        """Equal for the same file read the same way. A copy elsewhere is a reprint, and differs."""
        digest = hashlib.sha256(os.fsencode(self.path.resolve()))
        for draft in self.drafts:
            digest.update(f"\0{draft.title}\0{draft.text}".encode())
        digest.update(repr(self.alignments).encode())
        for aligned in self.alignments:
            digest.update("".join(map(repr, aligned.judgements.items())).encode())
        return digest.hexdigest()


@dataclass
class Summary:
    document_ids: list[int] = field(default_factory=list)
    run_ids: list[int] = field(default_factory=list)
    skipped: list[Path] = field(default_factory=list)
    """The files that the corpus already had."""
    lines: list[str] = field(default_factory=list)
    """What happened to each file, and last of all the total."""


def read_sources(paths: Sequence[Path], options: ImportOptions, progress: Progress) -> list[Source]:
    """Read files and folders, touching no corpus. One bad file stops them all."""
    options = _checked(options)
    files: list[tuple[Path, list[str]]] = []
    for path in paths:
        # Path.is_dir raises for a path that may not be read; `_read` explains that.
        found, notes = _files_in(path, progress) if os.path.isdir(path) else ([path], [])  # noqa: PTH112
        files += [(file, notes if file == found[-1] else []) for file in found]
    sources = [_read(*file, options, progress) for file in progress.track("Reading", files)]
    if not any(source.format == BEADS for source in sources):
        return sources
    return [_with_beads(sources, options, progress)]


def _checked(options: ImportOptions) -> ImportOptions:
    if options.encoding:
        try:
            "".encode(options.encoding)
        except (LookupError, ValueError) as error:
            raise TextAlignError(
                f"--encoding {options.encoding}: not an encoding such as utf-8, cp932 or euc-jp."
            ) from error
    if options.as_document and options.pair_columns:
        raise TextAlignError("--as-document and --pair-columns cannot both be given.")
    if not options.language:
        return options
    if tag := language_tag(options.language):
        return replace(options, language=tag)
    raise TextAlignError(
        f"--lang {options.language}: not a language tag such as ja, en or zh-Hant."
    )


def _files_in(folder: Path, progress: Progress) -> tuple[list[Path], list[str]]:
    def refuse(error: OSError) -> None:
        raise TextAlignError(f"{error.filename}: cannot be read ({error.strerror}).") from error

    names = []
    for parent, folders, files in os.walk(folder, onerror=refuse):
        progress.check()
        folders[:] = [name for name in folders if not name.startswith(".")]
        names += [str(Path(parent, name).relative_to(folder)) for name in files]
    readable, notes = readable_among(names, ENDINGS)
    if not readable:
        endings = " ".join(sorted(ENDINGS))
        raise TextAlignError(f"{folder}: the folder has no file with a known ending: {endings}")
    return [folder / name for name in readable], [f"from its folder, {note}" for note in notes]


def _read(path: Path, notes: list[str], options: ImportOptions, progress: Progress) -> Source:
    try:
        file = File(path.name, _bytes_of(path), options, progress)
        found = read_file(file)
    except OSError as error:
        raise TextAlignError(f"{path}: cannot be read ({error.strerror}).") from error
    except Unreadable as error:
        raise TextAlignError(f"{path}: {error}.") from error
    notes = found.notes + notes
    return Source(path, found.format, file.encoding, found.drafts, found.alignments, notes)


def _bytes_of(path: Path) -> bytes:
    if (size := path.stat().st_size) <= MAX_FILE_BYTES:
        with path.open("rb") as file:
            # A pipe has no size until it has been read.
            data = file.read() if size else file.read(MAX_FILE_BYTES + 1)
        if len(data) <= MAX_FILE_BYTES:
            return data
    raise Unreadable(f"larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB")


def _with_beads(sources: list[Source], options: ImportOptions, progress: Progress) -> Source:
    """A beads file and the two texts whose lines it numbers, A before B."""
    beads = next(source for source in sources if source.format == BEADS)
    others = [source for source in sources if source.format != BEADS]
    if len(sources) != 3 or [len(source.drafts) for source in others] != [1, 1]:
        raise TextAlignError(f"{beads.path}: a beads file. Import it with just its two texts.")
    if not options.split:
        by_line = replace(options, split="line")
        others = [_read(source.path, [], by_line, progress) for source in others]
    drafts = [source.drafts[0] for source in others]
    aligned, notes = read_beads(beads.path, beads.drafts[0].text, [s.path for s in others], drafts)
    encoding = ", ".join(dict.fromkeys(s.encoding for s in others if s.encoding)) or None
    return Source(beads.path, BEADS, encoding, drafts, [aligned], beads.notes + notes)


def store_sources(
    corpus: Corpus, sources: Sequence[Source], options: ImportOptions, progress: Progress
) -> Summary:
    """Store all of the sources or none. One that the corpus already has is reported instead."""
    collection = (options.collection or "").strip() or DEFAULT_COLLECTION
    prepared = [
        (source, source.digest, [prepare_run(source.drafts, each) for each in source.alignments])
        for source in sources
    ]
    summary = Summary()
    with corpus.writing():
        for source, digest, alignments in progress.track("Storing", prepared):
            if known := ids_from_source(corpus, digest):
                summary.skipped.append(source.path)
                summary.lines.append(f"{source.path}: already imported as {_documents(known)}.")
                continue
            name = source.path.name.encode(errors="replace").decode()
            ids = add_documents(corpus, source.drafts, collection, name, digest)
            runs = [store_run(corpus, run, ids, name, source.format) for run in alignments]
            summary.document_ids += ids
            summary.run_ids += runs
            summary.lines += _described(source, ids, runs)
        progress.check()
    count = len(summary.document_ids)
    total = f"Imported {counted(count, 'document')} into the collection {collection}."
    summary.lines.append(total if count else "Nothing new was imported.")
    return summary


def _numbered(noun: str, ids: list[int]) -> str:
    return f"{noun} {ids[0]}" if len(ids) == 1 else f"{noun}s {min(ids)}–{max(ids)}"


def _documents(ids: list[int]) -> str:
    return _numbered("document", ids)


def _described(source: Source, ids: list[int], runs: list[int]) -> list[str]:
    languages = ", ".join(list(dict.fromkeys(draft.language for draft in source.drafts))[:5])
    what = _documents(ids)
    if len(ids) == 1:
        what += f", {label_of(source.drafts[0].title, source.drafts[0].metadata)}"
    if runs:
        rows = sum(len(aligned.beads) for aligned in source.alignments)
        what += f" and {_numbered('run', runs)} of {counted(rows, 'row')}"
    how = "; ".join(filter(None, [source.format, source.encoding, languages]))
    return [f"{source.path}: {what} ({how}).", *(f"{source.path}: {n}." for n in source.notes)]

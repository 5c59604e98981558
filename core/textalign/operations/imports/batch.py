"""Reading all the files of an import, before any corpus is touched."""

import copyreg
import io
import os
import pickle
import signal
import tempfile
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_context, parent_process
from pathlib import Path
from typing import Any, NamedTuple

from textalign.errors import TextAlignError
from textalign.formats.readers import BEADS
from textalign.formats.reading import ImportOptions, Refusal, is_encoding
from textalign.model.structure import Structure
from textalign.operations.imports.finding import find_files, size_of
from textalign.operations.imports.source import Location, Source, read_source, with_beads
from textalign.progress import Progress
from textalign.store.structure import structure_from, structure_lists
from textalign.text.language import language_tag
from textalign.wording import in_turn, language, set_language, tr, trn

LARGE_BATCH_BYTES = 20_000_000
"""Files of more than this in all wait on disk rather than in memory, and are worth processes."""


class BadFiles(TextAlignError):
    """Some of an import's files cannot be read. The message names them all."""

    def __init__(self, refusals: list[Refusal], *, has_others: bool) -> None:
        self.refusals = refusals
        self.has_others = has_others
        """Whether there is anything to import without them."""
        self.headline = trn(
            "{n:,} file cannot be read, so nothing was imported.",
            "{n:,} files cannot be read, so nothing was imported.",
            len(refusals),
        )
        message = in_turn(self.headline, *map(str, refusals))
        super().__init__(message, option="skip_bad" if has_others else None)


class _Packed(NamedTuple):
    """A source as bytes, in which form it passes between processes and waits on disk."""

    data: bytes
    format: str


class Intake:
    """The sources of one import in order, with what was passed over."""

    def __init__(self, refusals: list[Refusal], notes: list[str]) -> None:
        self.refusals = refusals
        self.notes = notes
        self.has_beads = False
        self._sources: list[Source | slice] = []
        self._waiting: io.BufferedRandom | None = None

    def add(self, source: Source | _Packed) -> None:
        if isinstance(source, Source):
            self.has_beads |= source.contents.format == BEADS
            self._sources.append(source)
            return
        self.has_beads |= source.format == BEADS
        # The file has no name, and goes when this batch does.
        self._waiting = self._waiting or tempfile.TemporaryFile()  # noqa: SIM115
        start = self._waiting.tell()
        self._sources.append(slice(start, start + self._waiting.write(source.data)))

    def __len__(self) -> int:
        return len(self._sources)

    def __iter__(self) -> Iterator[Source]:
        for source in self._sources:
            if isinstance(source, Source):
                yield source
            elif self._waiting:
                self._waiting.seek(source.start)
                yield pickle.loads(self._waiting.read(source.stop - source.start))

    def __del__(self) -> None:
        if self._waiting:
            self._waiting.close()


def read_sources(
    paths: Sequence[Path], options: ImportOptions, progress: Progress, *, processes: int = 1
) -> Intake:
    """Read files and folders. Unless bad files are to be skipped, any of them stops the import.

    A large batch is shared among `processes`, each of which imports the program's main module.
    """
    options = _checked(options)
    found = find_files(paths, progress)
    batch = Intake(found.refusals, found.notes)
    for done, (source, refusals) in enumerate(
        _read_all(found.locations, options, progress, processes), 1
    ):
        progress.report(tr("Reading"), done, len(found.locations))
        batch.refusals += refusals
        if source:
            batch.add(source)
    if len(batch.refusals) == 1 and not batch:
        raise TextAlignError(str(batch.refusals[0]), option=batch.refusals[0].option)
    if batch.refusals and not (options.skip_bad and batch):
        raise BadFiles(batch.refusals, has_others=bool(batch))
    if not batch.has_beads:
        return batch
    aligned = Intake(batch.refusals, batch.notes)
    aligned.add(with_beads(batch, options, progress))
    return aligned


def _checked(options: ImportOptions) -> ImportOptions:
    if options.encoding and not is_encoding(options.encoding):
        message = tr("{name} is no encoding such as utf-8, cp932 or euc-jp.", name=options.encoding)
        raise TextAlignError(message, option="encoding")
    if options.as_document and options.pair_columns:
        message = tr("A table cannot be both one text and a table of pairs.")
        raise TextAlignError(message, option="pair_columns")
    if not options.language:
        return options
    if tag := language_tag(options.language):
        return replace(options, language=tag)
    message = tr("{name} is no language tag such as ja, en or zh-Hant.", name=options.language)
    raise TextAlignError(message, option="lang")


def _read_all(
    locations: list[Location], options: ImportOptions, progress: Progress, processes: int
) -> Iterator[tuple[Source | _Packed | None, list[Refusal]]]:
    progress.report(tr("Reading"), 0, len(locations))
    sizes = [size_of(location.path) for location in locations]
    if len(locations) < 2 or sum(sizes) < LARGE_BATCH_BYTES:
        yield from (read_source(location, options, progress) for location in locations)
    # Another process cannot read this one's pipes.
    elif processes < 2 or any(_is_pipe(location.path) for location in locations):
        yield from (_read_packed(options, location, progress) for location in locations)
    else:
        pool = ProcessPoolExecutor(
            min(processes, len(locations)), get_context("spawn"), _start_worker, (language(),)
        )
        try:
            together = max(1, min(32, 1_000_000 * len(sizes) // sum(sizes)))
            yield from pool.map(partial(_read_packed, options), locations, chunksize=together)
        except BrokenExecutor as error:
            message = tr("A process that was reading files ended, perhaps for lack of memory.")
            raise TextAlignError(message) from error
        finally:
            pool.shutdown(cancel_futures=True)


def _is_pipe(path: Path) -> bool:
    return os.path.exists(path) and path.is_fifo()  # noqa: PTH110


def _start_worker(code: str) -> None:
    """A worker speaks its parent's language, leaves Ctrl+C to it, and ends when it does."""

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    set_language(code)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


def _read_packed(
    options: ImportOptions, location: Location, progress: Progress | None = None
) -> tuple[_Packed | None, list[Refusal]]:
    source, refusals = read_source(location, options, progress or Progress())
    if not source:
        return None, refusals
    pickler = pickle.Pickler(data := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = copyreg.dispatch_table | {Structure: _as_plain_tuples}
    pickler.dump(source)
    return _Packed(data.getvalue(), source.contents.format), refusals


def _as_plain_tuples(structure: Structure) -> Any:
    """Named tuples take several times as long to pickle, and a library has millions."""
    lists = {kind: list(map(tuple, marks)) for kind, marks in structure_lists(structure).items()}
    return structure_from, (lists,)

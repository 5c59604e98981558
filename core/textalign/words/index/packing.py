"""Tokenising texts into volumes. MeCab holds the GIL, so a large job needs other processes.

They are plain subprocesses: `multiprocessing` would import the caller's script again, and cannot
start inside a running Textual app.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from textalign.progress import Progress
from textalign.words.index.volume import pack
from textalign.words.texts import TaggedText, tokenise_texts


class Batch(NamedTuple):
    """Texts that are to make one volume."""

    names: Sequence[str]
    texts: Sequence[TaggedText]
    as_written: bool


def pack_here(batch: Batch, report: Callable[[int], None]) -> bytes:
    """The volume. Before each text, `report` is told how many are done."""
    progress = Progress(lambda _stage, done, _total: report(done))
    return pack(batch.names, tokenise_texts(batch.texts, progress, as_written=batch.as_written))


def pack_elsewhere(batch: Batch, report: Callable[[int], None]) -> bytes:
    """As `pack_here`, in another process. If that fails, the work is done here after all."""
    command = [sys.executable, "-P", "-m", __name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with (
        suppress(OSError, EOFError, pickle.UnpicklingError),
        subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
        ) as worker,
    ):
        assert worker.stdin and worker.stdout
        try:
            pickle.dump(tuple(batch), worker.stdin)
            worker.stdin.close()
            while isinstance(message := pickle.load(worker.stdout), int):
                report(message)
            return bytes(message)
        finally:
            worker.kill()
    return pack_here(batch, report)


def _send(message: int | bytes) -> None:
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    _send(pack_here(Batch(*pickle.load(sys.stdin.buffer)), _send))

"""A scan's work on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from textalign.errors import Cancelled, TextAlignError
from textalign.progress import Progress
from textalign.wording import tr
from textalign.words.scan.tiles import Tile, scan_tile
from textalign.words.scan.top_pairs import Pairs
from textalign.words.scoring.schemes import Scoring

CONNECT_SECONDS = 10

T = TypeVar("T")
R = TypeVar("R")


def scan_tiles(
    address: str, scoring: Scoring, tiles: Iterator[Tile], progress: Progress
) -> Generator[Pairs, None, None]:
    return on_cluster(address, _scan, scoring, tiles, progress)


def on_cluster(
    address: str,
    work: Callable[[Scoring, T], R],
    scoring: Scoring,
    jobs: Iterator[T],
    progress: Progress,
) -> Generator[R, None, None]:
    """The jobs' results, in order. Dask gives the work of a worker that dies to another."""
    try:
        from distributed import Client
        from distributed.comm import get_address_host_port
    except ImportError as error:
        message = tr("A cluster needs Dask: pip install 'dask[distributed]'.")
        raise TextAlignError(message, option="scheduler") from error

    progress.report(tr("Connecting to {address}", address=address))
    try:
        get_address_host_port(address)  # A client that fails on its address hangs the exit.
        with Client(address, timeout=CONNECT_SECONDS, set_as_default=False) as client:
            # A task's result, unlike scattered data, is made again if every holder of it dies.
            shared = client.submit(_keep, scoring, pure=False)
            running: deque[Any] = deque()
            while True:
                threads = sum(client.nthreads().values())
                if not threads:
                    progress.report(tr("Waiting for workers"))
                for job in islice(jobs, max(0, 2 * threads + 1 - len(running))):
                    running.append(client.submit(work, shared, job, pure=False))
                if not running:
                    return
                progress.check()
                with suppress(TimeoutError):
                    found = running[0].result(timeout=0.5)
                    running.popleft()
                    yield found
    except Cancelled:
        raise
    except Exception as error:  # Whatever a worker raised comes back as itself.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise TextAlignError(f"{address}: {cause}", option="scheduler") from error


def _keep(scoring: Scoring) -> Scoring:
    return scoring


def _scan(scoring: Scoring, tile: Tile) -> Pairs:
    return scan_tile(scoring, tile, 1, Progress())

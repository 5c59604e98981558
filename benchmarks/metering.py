"""What a command costs, with all the processes that it starts."""

import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    wall: float
    cpu: float
    gigabytes: float
    """The peak of the processes' resident memory together, mapped files included."""
    output: str

    def cells(self) -> list[str]:
        return [f"{self.wall:.1f} s", f"{self.cpu:.1f} s", f"{self.gigabytes:.1f} GB"]


def metered(command: Sequence[object], environment: Mapping[str, str] | None = None) -> Cost:
    """Run a command. Spark does not wait for its workers, so the processes are polled."""
    cpu, peak, started = dict[int, float](), 0, time.perf_counter()
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        root = psutil.Popen(list(map(str, command)), stdout=output, stderr=errors, env=environment)
        while root.poll() is None:
            resident = 0
            with suppress(psutil.Error):
                for process in root, *root.children(recursive=True):
                    cpu[process.pid] = sum(process.cpu_times()[:2])
                    resident += process.memory_info().rss
            peak = max(peak, resident)
            time.sleep(min(0.25, (time.perf_counter() - started) / 50))
        wall = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if root.returncode:
            raise subprocess.SubprocessError(errors.read()[-3000:])
        return Cost(wall, sum(cpu.values()), peak / 1e9, output.read())


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)

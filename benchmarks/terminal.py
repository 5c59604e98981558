"""A program on a pseudo-terminal, driven as a person would drive it. Tests use it too."""

import os
import pty
import select
import subprocess
import sys
import termios
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter
from typing import Self

PROGRAM = [sys.executable, "-m", "textalign_tui"]


class Terminal:
    def __init__(self, command: Sequence[str | Path], **environment: str) -> None:
        self._device, self._inner = pty.openpty()
        termios.tcsetwinsize(self._inner, (24, 80))
        self.shown = b""
        """What has been drawn since the last keys."""
        self._since = perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=self._inner,
            stdout=self._inner,
            stderr=self._inner,
            env=os.environ
            | {"TERM": "xterm-256color", "TEXTALIGN_SETTINGS": os.devnull}
            | {"PYTHONDONTWRITEBYTECODE": ""}  # An installed program has its bytecode.
            | environment,
        )

    def _read_once(self, seconds: float) -> bool:
        if ready := bool(select.select([self._device], [], [], max(seconds, 0))[0]):
            self.shown += os.read(self._device, 1 << 16)
        return ready

    def read(self, seconds: float) -> None:
        end = perf_counter() + seconds
        while self._read_once(end - perf_counter()):
            pass

    def wait_for(self, text: str, patience: float = 120) -> float:
        """The seconds from the start, or from the last keys, until the text was drawn."""
        searched, wanted = 0, text.encode()
        while wanted not in self.shown[searched:]:
            searched = max(len(self.shown) - len(wanted), 0)
            ended = not self._read_once(1) and self.process.poll() is not None
            if ended or perf_counter() - self._since > patience:
                raise TimeoutError(f"{text} never appeared: {self.shown[-2000:]!r}")
        return perf_counter() - self._since

    def press(self, keys: str, until: str = "") -> float:
        self.read(0)
        self.shown, self._since = b"", perf_counter()
        os.write(self._device, keys.encode())
        return self.wait_for(until)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._device)
        os.close(self._inner)

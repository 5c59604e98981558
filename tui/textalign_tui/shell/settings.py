"""The choices that the app remembers from one session to the next, such as the theme."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


class Settings:
    """Kept in a JSON file. With no path, they last only as long as the app runs."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._values = self._read()

    def _read(self) -> dict[str, Any]:
        # The app can do without its settings, so a missing or damaged file is not an error.
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads(self._path.read_bytes())) if self._path else {}
        return {}

    def get(self, name: str, default: T) -> T:
        value = self._values.get(name)
        return value if isinstance(value, type(default)) else default

    def remember(self, name: str, value: str | int | bool) -> None:
        self._values[name] = value
        if self._path:
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                # Another window may have saved other settings since this one started.
                self._path.write_text(json.dumps(self._read() | {name: value}, indent=2), "utf-8")

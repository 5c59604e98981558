"""Runs: each is one use of an engine, with its settings."""

from dataclasses import dataclass
from typing import Any, ClassVar


@dataclass(frozen=True, kw_only=True)
class Run:
    """What every run records. A stored run is an `AlignmentRun` or a `ScanRun`."""

    kind: ClassVar[str]
    """The name of the type in a corpus and in machine formats."""

    id: int = 0
    """Zero until the run is stored."""
    name: str
    method: str
    settings: dict[str, Any]
    summary: dict[str, Any]
    """What the engine found out about the run as a whole."""
    size: int = 0
    """The number of rows or matches that are stored."""
    finished: bool = True
    created: str = ""

    @property
    def engine(self) -> str:
        """The method and, for dtw-merge, the distance."""
        return f"{self.method} {self.settings.get('distance', '')}".strip()

    def record(self) -> dict[str, Any]:
        """The same fields for every kind of run, as the `runs` table has them."""
        return {"id": self.id, "kind": self.kind, "a_id": None, "b_id": None} | vars(self)


@dataclass(frozen=True, kw_only=True)
class AlignmentRun(Run):
    """The sentences of two documents, paired in rows."""

    kind: ClassVar[str] = "sentences"

    a_id: int
    b_id: int

    @property
    def documents(self) -> tuple[int, int]:
        return self.a_id, self.b_id


@dataclass(frozen=True, kw_only=True)
class ScanRun(Run):
    """A search for the passages that many documents share."""

    kind: ClassVar[str] = "scan"

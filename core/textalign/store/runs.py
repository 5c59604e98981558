"""What every run records, whichever engine made it."""

from dataclasses import dataclass, fields
from typing import Any, Literal

from textalign.errors import TextAlignError
from textalign.store.corpus import Corpus
from textalign.store.documents import to_json


@dataclass(frozen=True, kw_only=True)
class Run:
    id: int = 0
    """Zero until the run is stored."""
    kind: Literal["sentences", "scan"]
    name: str
    method: str
    a_id: int | None = None
    b_id: int | None = None
    settings: dict[str, Any]
    summary: dict[str, Any]
    """What the engine found out about the run as a whole."""
    size: int = 0
    """The number of rows or matches that the engine gave."""
    finished: bool = True
    created: str = ""

    @property
    def engine(self) -> str:
        """The method and, for dtw-merge, the distance."""
        return f"{self.method} {self.settings.get('distance', '')}".strip()

    @property
    def documents(self) -> tuple[int, int]:
        """The ids of a sentence run's A and B."""
        if self.a_id is None or self.b_id is None:
            raise TextAlignError(f"Run {self.id} is a scan, not an alignment of two documents.")
        return self.a_id, self.b_id


def _columns(run: Run) -> dict[str, Any]:
    columns = vars(run) | {"settings": to_json(run.settings), "summary": to_json(run.summary)}
    return {name: value for name, value in columns.items() if name not in ("id", "created")}


def add_run(corpus: Corpus, run: Run) -> Run:
    with corpus.writing():
        new = corpus.db.table("runs").insert(_columns(run)).last_pk
        return load_run(corpus, int(str(new)))


def update_run(corpus: Corpus, run: Run) -> None:
    with corpus.writing():
        load_run(corpus, run.id)
        corpus.db.table("runs").update(run.id, _columns(run))


def delete_run(corpus: Corpus, run_id: int) -> None:
    """Delete a run with its corrections. Verdicts belong to the texts, and stay."""
    with corpus.writing() as db:
        db.execute("DELETE FROM runs WHERE id = ?", [run_id])


def _select(corpus: Corpus, where: str, parameters: list[Any]) -> list[Run]:
    names = [field.name for field in fields(Run)]
    query = f"SELECT {', '.join(names)} FROM runs WHERE {where} ORDER BY id"
    found = [dict(zip(names, row, strict=True)) for row in corpus.read(query, parameters)]
    for row in found:
        row["settings"], row["summary"] = (
            corpus.parse(row["settings"]),
            corpus.parse(row["summary"]),
        )
        row["finished"] = bool(row["finished"])
    return [Run(**row) for row in found]


def all_runs(corpus: Corpus) -> list[Run]:
    return _select(corpus, "TRUE", [])


def load_run(corpus: Corpus, run_id: int) -> Run:
    if found := _select(corpus, "id = ?", [str(run_id)]):
        return found[0]
    raise TextAlignError(f"{corpus.path} has no run {run_id}. `list --runs` shows them.")

"""Storing and loading runs."""

from typing import Any, TypeVar

from textalign.errors import TextAlignError
from textalign.model.runs import AlignmentRun, Run, ScanRun
from textalign.store.corpus import Corpus, new_uid, to_json
from textalign.wording import tr

R = TypeVar("R", bound=Run)

_TYPES = {run_type.kind: run_type for run_type in (AlignmentRun, ScanRun)}


def _columns(run: Run) -> dict[str, Any]:
    columns = run.record() | {"settings": to_json(run.settings), "summary": to_json(run.summary)}
    return {name: value for name, value in columns.items() if name not in ("id", "created")}


def add_run(corpus: Corpus, run: R) -> R:
    with corpus.writing():
        new = corpus.db.table("runs").insert(_columns(run) | {"uid": new_uid()}).last_pk
        return load_run_of(corpus, int(str(new)), type(run))


def update_run(corpus: Corpus, run: Run) -> None:
    with corpus.writing():
        load_run(corpus, run.id)
        corpus.db.table("runs").update(run.id, _columns(run))


def delete_run(corpus: Corpus, run_id: int) -> None:
    """Delete a run with its corrections. Verdicts belong to the texts, and stay."""
    with corpus.writing():
        corpus.db.table("runs").delete_where("id = ?", [run_id])


def _select(corpus: Corpus, where: str, parameters: list[Any]) -> list[Run]:
    runs: list[Run] = []
    for record in corpus.records(f"SELECT * FROM runs WHERE {where} ORDER BY id", parameters):
        del record["uid"]
        record["finished"] = bool(record["finished"])
        record |= {name: corpus.parse(record[name]) for name in ("settings", "summary")}
        run_type = _TYPES[record.pop("kind")]
        runs.append(run_type(**{name: v for name, v in record.items() if v is not None}))
    return runs


def all_runs(corpus: Corpus) -> list[Run]:
    return _select(corpus, "TRUE", [])


def runs_of(corpus: Corpus, run_type: type[R]) -> list[R]:
    """All the alignments, or all the scans."""
    return [run for run in all_runs(corpus) if isinstance(run, run_type)]


def load_run(corpus: Corpus, run_id: int) -> Run:
    # As text, an id too large for SQLite's integers is simply not found.
    if found := _select(corpus, "id = ?", [str(run_id)]):
        return found[0]
    raise TextAlignError(tr("{path} has no run {id}.", path=corpus.path, id=run_id))


def load_run_of(corpus: Corpus, run_id: int, run_type: type[R]) -> R:
    """The run with this id, which is refused if it is of the other kind."""
    if isinstance(run := load_run(corpus, run_id), run_type):
        return run
    if isinstance(run, ScanRun):
        raise TextAlignError(tr("Run {id} is a scan, and has no sentence rows.", id=run_id))
    raise TextAlignError(tr("Run {id} aligns sentences: it is not a scan.", id=run_id))

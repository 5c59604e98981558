"""Storing verdicts. They belong to a reviewer and two spans of text, not to a run."""

from collections.abc import Iterable, Mapping, Sequence

from textalign.model.revisions import Reopened
from textalign.model.runs import AlignmentRun, Run
from textalign.model.steps import Change
from textalign.model.verdicts import UNJUDGED, Judgement, Key
from textalign.store.corpus import AMONG, Corpus, to_json

Verdicts = dict[str, dict[Key, Judgement]]
"""Each reviewer's judgement of each pair."""

_KEY = "a_id, b_id, a_start, a_end, b_start, b_end"
_COLUMNS = f"reviewer, {_KEY}, verdict, basis, note, time"


def _bearing_on(about: Run | int | None, reviewer: str | None = None) -> tuple[str, list[object]]:
    """The condition, with its parameters, for the verdicts on a run or on the document of an id."""
    where, parameters = "TRUE", list[object]()
    if isinstance(about, AlignmentRun):
        where, parameters = "a_id = ? AND b_id = ?", [*sorted(about.documents)]
    elif isinstance(about, int):
        where, parameters = "(a_id = ? OR b_id = ?)", [about, about]
    if reviewer is None:
        return where, parameters
    return f"{where} AND reviewer = ?", [*parameters, reviewer]


def load_verdicts(
    corpus: Corpus, about: Run | int | None = None, reviewer: str | None = None
) -> Verdicts:
    """The verdicts that could bear on a run, or on the document with an id."""
    where, parameters = _bearing_on(about, reviewer)
    verdicts: Verdicts = {}
    for row in corpus.read(f"SELECT {_COLUMNS} FROM verdicts WHERE {where}", parameters):
        verdicts.setdefault(row[0], {})[row[1:7]] = Judgement._make(row[7:])
    return dict(sorted(verdicts.items()))


def load_reopened(
    corpus: Corpus, about: Run | int | None = None, reviewer: str | None = None
) -> dict[str, list[Reopened]]:
    """As `load_verdicts`, for those on words that have changed. Oldest first."""
    where, parameters = _bearing_on(about, reviewer)
    reopened: dict[str, list[Reopened]] = {}
    for row in corpus.read(
        f"SELECT {_COLUMNS}, a_text, b_text FROM reopened WHERE {where} ORDER BY rowid", parameters
    ):
        entry = Reopened(row[1:7], Judgement._make(row[7:11]), row[11:])
        reopened.setdefault(row[0], []).append(entry)
    return reopened


def save_verdicts(corpus: Corpus, reviewer: str, changes: Iterable[Change]) -> None:
    latest = {change.key: change.after for change in changes}
    with corpus.writing() as db:
        db.executemany(
            f"DELETE FROM verdicts WHERE (reviewer, {_KEY}) = (?, ?, ?, ?, ?, ?, ?)",
            ((reviewer, *key) for key in latest),
        )
        _add_verdicts(corpus, {reviewer: latest})


def _add_verdicts(corpus: Corpus, verdicts: Verdicts) -> None:
    corpus.insert(
        f"verdicts ({_COLUMNS})",
        (
            (reviewer, *key, *judgement)
            for reviewer, judgements in verdicts.items()
            for key, judgement in judgements.items()
            if judgement != UNJUDGED
        ),
    )


def add_reopened(corpus: Corpus, reopened: Mapping[str, Iterable[Reopened]]) -> None:
    corpus.insert(
        f"reopened ({_COLUMNS}, a_text, b_text)",
        (
            (reviewer, *key, *judgement, *seen)
            for reviewer, entries in reopened.items()
            for key, judgement, seen in entries
        ),
    )


def replace_verdicts(
    corpus: Corpus, document_id: int, verdicts: Verdicts, reopened: Mapping[str, list[Reopened]]
) -> None:
    """Put these in the place of everyone's verdicts on a document, reopened ones included."""
    where, parameters = _bearing_on(document_id)
    with corpus.writing() as db:
        for table in ("verdicts", "reopened"):
            db.execute(f"DELETE FROM {table} WHERE {where}", parameters)
        _add_verdicts(corpus, verdicts)
        add_reopened(corpus, reopened)


def count_verdicts(corpus: Corpus, document_ids: Sequence[int]) -> int:
    """How many verdicts and notes, by anyone and reopened or not, are on these documents."""
    where = f"WHERE a_id {AMONG} OR b_id {AMONG}"
    [(count,)] = corpus.read(
        f"SELECT (SELECT count(*) FROM verdicts {where}) + (SELECT count(*) FROM reopened {where})",
        [to_json(list(document_ids))] * 4,
    )
    return int(count)

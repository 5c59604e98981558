"""Storing verdicts. They belong to a reviewer and two spans of text, not to a run."""

from collections.abc import Iterable, Sequence

from textalign.model.runs import AlignmentRun, Run
from textalign.model.steps import Change
from textalign.model.verdicts import UNJUDGED, Judgement, Key
from textalign.store.corpus import Corpus, to_json

_KEY = "a_id, b_id, a_start, a_end, b_start, b_end"


def load_verdicts(
    corpus: Corpus, run: Run | None = None, reviewer: str | None = None
) -> dict[str, dict[Key, Judgement]]:
    """By reviewer, the verdicts that could bear on the run."""
    conditions: dict[str, object] = {}
    if isinstance(run, AlignmentRun):
        conditions["a_id = ?"], conditions["b_id = ?"] = sorted(run.documents)
    if reviewer is not None:
        conditions["reviewer = ?"] = reviewer
    verdicts: dict[str, dict[Key, Judgement]] = {}
    for row in corpus.read(
        f"SELECT reviewer, {_KEY}, verdict, basis, note, time FROM verdicts"
        f" WHERE {' AND '.join(conditions) or 'TRUE'}",
        list(conditions.values()),
    ):
        verdicts.setdefault(row[0], {})[row[1:7]] = Judgement._make(row[7:])
    return dict(sorted(verdicts.items()))


def save_verdicts(corpus: Corpus, reviewer: str, changes: Iterable[Change]) -> None:
    with corpus.writing() as db:
        for key, _, judgement, _ in changes:
            if judgement == UNJUDGED:
                db.execute(
                    f"DELETE FROM verdicts WHERE ({_KEY}, reviewer) = (?, ?, ?, ?, ?, ?, ?)",
                    (*key, reviewer),
                )
            else:
                db.execute(
                    f"REPLACE INTO verdicts ({_KEY}, reviewer, verdict, basis, note, time)"
                    " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (*key, reviewer, *judgement),
                )


def count_verdicts(corpus: Corpus, document_ids: Sequence[int]) -> int:
    """How many verdicts and notes, by anyone, are on these documents."""
    among = "IN (SELECT value FROM json_each(?))"
    [(count,)] = corpus.read(
        f"SELECT count(*) FROM verdicts WHERE a_id {among} OR b_id {among}",
        [to_json(list(document_ids))] * 2,
    )
    return int(count)

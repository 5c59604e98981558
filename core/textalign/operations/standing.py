"""How far the review of a run has come."""

from collections import Counter
from collections.abc import Collection
from math import inf
from typing import NamedTuple

from textalign.model.runs import AlignmentRun
from textalign.model.steps import corrected
from textalign.model.verdicts import UNJUDGED, Verdict, row_keys
from textalign.review.reopened import ReopenedRows
from textalign.store.alignments import load_alignment
from textalign.store.corpus import Corpus
from textalign.store.history import History
from textalign.store.verdicts import load_reopened, load_verdicts

DOUBTFUL = 0.8
"""A row with a lower confidence than this is worth reading first."""


class Standing(NamedTuple):
    """One reviewer's progress with an alignment, counted in the rows that they see."""

    rows: int
    verdicts: Counter[Verdict]
    doubtful: int
    """Rows without a verdict whose confidence is below `DOUBTFUL`."""
    reopened: int
    """Rows without a verdict that had one before their words changed."""
    gaps: int
    moved: int
    least_sure: float
    """The lowest confidence of a row without a verdict: -1 if it has none, infinite if no row."""

    @property
    def judged(self) -> int:
        return self.verdicts.total()


def standing_of(corpus: Corpus, run: AlignmentRun, reviewer: str) -> Standing:
    with corpus.reading():
        engine = load_alignment(corpus, run.id).rows()
        rows = corrected(engine, History(corpus, run.id, reviewer).corrections())
        judgements = load_verdicts(corpus, run, reviewer).get(reviewer, {})
        reopened = load_reopened(corpus, run, reviewer).get(reviewer, [])
    verdicts: list[Verdict | None] = [None] * len(rows)
    if judgements:
        verdicts = [judgements.get(key, UNJUDGED).verdict for key in row_keys(run, rows)]
    open_ = [row for row, verdict in zip(rows, verdicts, strict=True) if not verdict]
    return Standing(
        rows=len(rows),
        verdicts=Counter(filter(None, verdicts)),
        doubtful=sum(row.confidence is not None and row.confidence < DOUBTFUL for row in open_),
        reopened=sum(ReopenedRows(run, reopened).among(open_)),
        gaps=sum(row.is_gap for row in rows),
        moved=sum(bool(row.partner) for row in rows),
        least_sure=min((-1 if r.confidence is None else r.confidence for r in open_), default=inf),
    )


def together(standings: Collection[Standing]) -> Standing:
    """The standing of several runs as one."""
    return Standing(
        rows=sum(each.rows for each in standings),
        verdicts=sum((each.verdicts for each in standings if each.verdicts), Counter()),
        doubtful=sum(each.doubtful for each in standings),
        reopened=sum(each.reopened for each in standings),
        gaps=sum(each.gaps for each in standings),
        moved=sum(each.moved for each in standings),
        least_sure=min((each.least_sure for each in standings), default=inf),
    )

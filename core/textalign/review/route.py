"""The way through an alignment: which rows are listed, and which one comes next."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from textalign.errors import TextAlignError
from textalign.model.runs import AlignmentRun
from textalign.model.verdicts import row_keys
from textalign.review.accuracy import Tally, draw_sample, tally
from textalign.review.overview import KINDS, Mask, following
from textalign.review.workbench import Workbench, engine_rows
from textalign.store.history import extend_sample, load_sample
from textalign.store.runs import all_runs, load_run_of
from textalign.wording import tr

READING, LEAST_SURE, SAMPLE, DIFFERENCES = "reading", "least_sure", "sample", "differences"


class Route:
    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self.order = READING
        self.kind: str | None = None
        """If set, only rows of this kind are listed."""
        self.other_run: int | None = None
        self._chosen: list[int] = []
        self._chosen_among = bench.engine

    @property
    def _wanted(self) -> list[int]:
        """The engine's rows that a sample or a comparison asks about."""
        if self._chosen_among is not self.bench.engine:
            # The text has been changed, and the rows with it.
            self._chosen, self._chosen_among = [], self.bench.engine
            self.resume(self.place())
        return self._chosen

    def place(self) -> dict[str, Any]:
        return {"order": self.order, "other_run": self.other_run}

    def resume(self, place: dict[str, Any]) -> None:
        order, other = place.get("order"), place.get("other_run")
        if order == DIFFERENCES and other in [run.id for run in all_runs(self.bench.corpus)]:
            self.compare_with(place["other_run"])
        elif order == SAMPLE:
            self.sample(0)
        elif order == LEAST_SURE:
            self.order = order

    def sample(self, size: int) -> None:
        """Follow the run's random sample, first enlarging it to `size` rows."""
        corpus, run = self.bench.corpus, self.bench.run
        if size > len(load_sample(corpus, run.id)):
            extend_sample(corpus, run.id, draw_sample(run.size, size, f"{run.id} {run.created}"))
        self.order, self._chosen = SAMPLE, load_sample(corpus, run.id)

    def compare_with(self, run_id: int) -> None:
        """Follow the rows that another run of the same two documents does not have."""
        other = load_run_of(self.bench.corpus, run_id, AlignmentRun)
        theirs = set(row_keys(other, engine_rows(self.bench.corpus, other)))
        self._chosen = [i for i, key in enumerate(self.bench.engine_keys) if key not in theirs]
        self.order, self.other_run = DIFFERENCES, run_id

    @property
    def is_chosen(self) -> bool:
        """Whether the route passes only through certain of the engine's rows."""
        return self.order in (SAMPLE, DIFFERENCES)

    def chosen_tally(self) -> Tally:
        return tally([self.bench.engine_keys[i] for i in self._wanted], self.bench.judgements)

    def _listed(self) -> Mask:
        if self.kind:
            return KINDS[self.kind](self.bench.overview)
        return np.ones(len(self.bench.rows), dtype=bool)

    def listed(self, cursor: int) -> NDArray[np.intp] | range:
        """The rows on view. The cursor's stays, even when a verdict has changed its kind."""
        if not self.kind:
            return range(len(self.bench.rows))
        mask = self._listed()
        mask[cursor] = True
        return np.flatnonzero(mask)

    def next_open(self, cursor: int) -> int | None:
        """The next row on the route that still needs a verdict."""
        if self.is_chosen:
            return self._next_wanted()
        open_ = self.bench.overview.having(None) & self._listed()
        if self.order == LEAST_SURE:
            return self.bench.overview.least_sure(open_)
        return following(open_, cursor)

    def after_verdict(self, cursor: int) -> int | None:
        """In reading order this never goes round: a key held down must stop at the end."""
        if self.order != READING:
            return self.next_open(cursor)
        found = following(self._listed(), cursor)
        return found if found is not None and found > cursor else None

    def _next_wanted(self) -> int | None:
        bench = self.bench
        for wanted in self._wanted:
            inspected = bench.judgement_of(bench.engine_keys[wanted]).inspected
            if not inspected and (index := bench.index_of(bench.engine[wanted])) is not None:
                return index
        return None

    def next_of_kind(self, kind: str, cursor: int) -> int:
        if (found := following(KINDS[kind](self.bench.overview), cursor)) is None:
            raise TextAlignError(tr("There is no row of that kind."))
        return found

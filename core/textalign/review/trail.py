"""One undo history over the reviews of several runs."""

from collections.abc import Callable, Iterable

from textalign.model.steps import Step
from textalign.review.workbench import Workbench
from textalign.store.corpus import Busy


class Trail:
    """The order in which steps were taken in several runs, since they were opened together.

    Each run keeps its own steps. Beyond the start of the trail, undo goes on in the current run.
    """

    def __init__(self, bench_of: Callable[[int], Workbench]) -> None:
        self._bench_of = bench_of
        self._applied: dict[int, int] = {}
        self._done: list[list[int]] = []
        self._undone: list[list[int]] = []
        """Each entry has the run of each step that one key took."""

    def record(self, benches: Iterable[Workbench], *, as_one: bool = False) -> None:
        """Take note of any new steps, which will be undone one by one or `as_one`."""
        new = []
        for bench in benches:
            applied = bench.history.applied()
            new += [bench.run.id] * (applied - self._applied.get(bench.run.id, applied))
            self._applied[bench.run.id] = applied
        if new:
            self._done += [new] if as_one else [[id_] for id_ in new]
            self._undone.clear()

    def add(self, ids: list[int]) -> None:
        """Take note of one step in each of these runs, taken elsewhere, to be undone as one."""
        for id_ in ids:
            self._applied.pop(id_, None)
        self._done.append(ids)
        self._undone.clear()

    def travel(self, current: int, *, undo: bool) -> dict[int, Step]:
        """Undo or redo the latest entry. Returns the last step that it took in each run."""
        source, target = (self._done, self._undone) if undo else (self._undone, self._done)
        ids = source.pop() if source else [current]
        steps = {}
        for number, id_ in enumerate(ids):
            bench = self._bench_of(id_)
            bench.refresh()
            try:
                steps[id_] = bench.travel(undo=undo)
            except Busy:
                source.append(ids[number:])
                raise
            self._applied[id_] = bench.history.applied()
        target.append(ids)
        return steps

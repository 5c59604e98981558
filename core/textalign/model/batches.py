"""Batches: the runs that align each document of one collection with its partner in another."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from textalign.model.runs import AlignmentRun, Run

R = TypeVar("R", bound=Run)

BATCH = "batch"
"""The setting that puts a run in a batch: its `name`, `collections` and `options`.

It holds no ids, which a merge would renumber.
"""


@dataclass(frozen=True)
class Batch:
    runs: Sequence[AlignmentRun]
    """In the order in which A's documents were imported."""

    finished = True
    """Each of its runs is whole, although there may be pairs left to align."""

    @property
    def engine(self) -> str:
        return self.runs[0].engine

    @property
    def mark(self) -> dict[str, Any]:
        return dict(self.runs[0].settings[BATCH])

    @property
    def name(self) -> str:
        return str(self.mark["name"])

    @property
    def collections(self) -> tuple[str, str]:
        a, b = self.mark["collections"]
        return a, b

    @property
    def ids(self) -> list[int]:
        return [run.id for run in self.runs]

    @property
    def id(self) -> int:
        """That of its first run. The id of any of its runs names a batch."""
        return min(self.ids)


def batch_key(mark: dict[str, Any]) -> str:
    """What the runs of one batch have in common. Its name can be changed."""
    return json.dumps([mark["collections"], mark["options"]], sort_keys=True)


def with_batches(runs: Iterable[R]) -> list[R | Batch]:
    """The runs, with each batch in the place of its first."""
    entries: list[R | list[AlignmentRun]] = []
    members: dict[str, list[AlignmentRun]] = {}
    for run in runs:
        if not (isinstance(run, AlignmentRun) and BATCH in run.settings):
            entries.append(run)
        elif (key := batch_key(run.settings[BATCH])) in members:
            members[key].append(run)
        else:
            entries.append(members.setdefault(key, [run]))
    return [
        Batch(sorted(entry, key=lambda run: run.a_id)) if isinstance(entry, list) else entry
        for entry in entries
    ]

"""What the Library hands to a feature that it starts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textalign.model.batches import Batch
from textalign.model.runs import Run


@dataclass(frozen=True)
class Selection:
    run: Run | None
    """The run under the cursor, if the cursor is among the runs."""
    collection: str | None
    """The collection that the documents' cursor is on or in."""
    documents: Sequence[int]
    """The marked documents' ids in the order of marking, made up to two by those at the cursor."""
    reveal: Callable[[Sequence[int]], None]
    """Puts the Library's cursor on documents that have just been added."""
    batch: Batch | None = None
    """The batch under the cursor, if the cursor is on one. `run` is then None."""

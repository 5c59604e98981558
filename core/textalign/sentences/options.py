"""What a user chooses for a sentence alignment."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from textalign.model.documents import Split

METHODS = ("auto", "lexical", "neural", "dtw-merge")
DISTANCES = ("length", "jaccard", "wordvec", "sbert")
Binding = Literal["paragraphs", "chapters", "labels"]
BINDINGS: tuple[Binding, ...] = get_args(Binding)


@dataclass(frozen=True, kw_only=True)
class AlignOptions:
    method: str = "auto"
    distance: str | None = None
    """For dtw-merge: one of DISTANCES, or "all" for a run with each. Jaccard if not given."""
    model: str | None = None
    vectors: Path | None = None
    split: Split | None = None
    bind: Binding | None = None
    """Structure that the rows must keep to. Otherwise it is only evidence."""
    a_range: str = ""
    b_range: str = ""
    """`I:J` for sentences I up to but not including J, from 0. Either end may be left out."""

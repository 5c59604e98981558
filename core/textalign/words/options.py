"""What a user chooses for a comparison or a scan."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from textalign.errors import TextAlignError
from textalign.wording import tr

Method = Literal["default", "paper"]
SearchKind = Literal["auto", "all", "index"]

WORD_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
"""On single words it is a little behind LaBSE, but a quarter of the download and far quicker."""
NO_MODEL = "none"
MAX_GAP_COST = 100.0


class Gaps(NamedTuple):
    """A gap of length L costs `open + extend * (L - 1)`."""

    open: float
    extend: float


GAPS = {"default": Gaps(0.75, 0.375), "paper": Gaps(0.5, 0.1)}


@dataclass(frozen=True, kw_only=True)
class ScoringOptions:
    method: Method = "default"
    vectors: Path | None = None
    """A word2vec, GloVe, fastText or gensim file."""
    vector_key: str | None = None
    model: str | None = None
    """Encodes the words if there is no file. Unless one is named, only the paper's method does."""
    gap_open: float | None = None
    gap_extend: float | None = None

    def __post_init__(self) -> None:
        if self.method not in GAPS:
            message = tr("{method} is neither default nor paper.", method=self.method)
            raise TextAlignError(message, option="method")
        if self.vectors and self.model:
            message = tr("A file and a model are two sources of vectors: give one.")
            raise TextAlignError(message, option="model")
        if self.vector_key and not self.vectors:
            message = tr("A pattern of keys needs a file of vectors.")
            raise TextAlignError(message, option="vectors")
        for name, cost in zip(("gap_open", "gap_extend"), self.gaps, strict=True):
            if not 0 <= cost <= MAX_GAP_COST:
                message = tr(
                    "A gap costs from 0 to {most:g}, not {cost:g}.", most=MAX_GAP_COST, cost=cost
                )
                raise TextAlignError(message, option=name)
        if self.gaps.extend > self.gaps.open:
            message = tr(
                "The cost of extending a gap ({extend:g}) cannot be more than "
                "that of opening it ({open:g}).",
                **self.gaps._asdict(),
            )
            raise TextAlignError(message, option="gap_extend")

    @property
    def gaps(self) -> Gaps:
        usual = GAPS[self.method]
        open_ = usual.open if self.gap_open is None else self.gap_open
        extend = min(usual.extend, open_) if self.gap_extend is None else self.gap_extend
        return Gaps(float(open_), float(extend))

    @property
    def as_written(self) -> bool:
        """Whether words keep their spelling, as in the paper, or are put in the usual one."""
        return self.method == "paper"

    @property
    def origin(self) -> Path | str | None:
        """The file, or the name of the model, that gives the word vectors."""
        if self.vectors:
            return Path(self.vectors)
        if self.model is None and self.method == "paper":
            return WORD_MODEL
        return None if self.model == NO_MODEL else self.model


@dataclass(frozen=True, kw_only=True)
class ScanOptions(ScoringOptions):
    collection: str | None = None
    """None for every document."""
    against: str | None = None
    """A collection to pair the others with. No pair then lies within one side."""
    where: tuple[tuple[str, str], ...] = ()
    """Fields and values that both documents must have. Values of one field are alternatives."""
    different: tuple[str, ...] = ()
    """Fields in which the two documents must not agree."""
    top: int = 200
    """How many pairs of each ranking are kept, besides all that are beyond chance."""
    at_least: int = 0
    """How many matches are listed even if chance could give them."""
    min_words: int = 1
    """The fewest pairs of related words in a passage."""
    max_expected: float = 1.0
    """A list ends where chance would give more matches than this."""
    search: SearchKind = "auto"
    """Whether to align all pairs or to look seeds up in an index. "auto" goes by the size."""
    scheduler: str | None = None
    """The address of a Dask scheduler."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.search not in get_args(SearchKind):
            raise TextAlignError(
                tr("{search} is not auto, all or index.", search=self.search), option="search"
            )
        if self.search == "index" and self.method == "paper":
            raise TextAlignError(
                tr("The paper's method aligns all pairs: it cannot use the index."), option="search"
            )
        for name in "top", "min_words":
            if (value := getattr(self, name)) < 1:
                raise TextAlignError(tr("Give at least 1, not {value}.", value=value), option=name)
        if not 0 < self.max_expected < math.inf:
            message = tr("An expected count is above 0, not {value:g}.", value=self.max_expected)
            raise TextAlignError(message, option="max_expected")
        if self.against is not None and self.against == self.collection:
            message = tr("That is the scanned collection itself: leave it out.")
            raise TextAlignError(message, option="against")

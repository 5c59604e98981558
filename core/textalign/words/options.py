"""What a user chooses for a comparison or a scan."""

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
            raise TextAlignError(f"--method: {self.method} is neither default nor paper.")
        if self.vectors and self.model:
            raise TextAlignError("--vectors and --model are two sources of vectors: give one.")
        if self.vector_key and not self.vectors:
            raise TextAlignError("--vector-key says how a file is keyed: it needs --vectors.")
        for name, cost in zip(("--gap-open", "--gap-extend"), self.gaps, strict=True):
            if not 0 <= cost <= MAX_GAP_COST:
                raise TextAlignError(f"{name} is a cost from 0 to {MAX_GAP_COST:g}, not {cost:g}.")
        if self.gaps.extend > self.gaps.open:
            raise TextAlignError(
                f"--gap-extend ({self.gaps.extend:g}) cannot be more than"
                f" --gap-open ({self.gaps.open:g})."
            )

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
    """How many pairs of each ranking are kept."""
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
        if self.top < 1:
            raise TextAlignError(f"--top must be at least 1, not {self.top}.")
        if self.against is not None and self.against == self.collection:
            raise TextAlignError("--against names the scanned collection itself: leave it out.")

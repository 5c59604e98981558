"""Who shares with whom: families counted by a field of the texts, such as their artist."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from textalign.wording import tr

Measure = Literal["families", "rate", "passages"]
MEASURES: tuple[Measure, ...] = get_args(Measure)

RATE_CHARACTERS = 100_000


class Group(NamedTuple):
    """The scanned texts that have one value of the field."""

    name: str
    """Empty for the texts that lack the field."""
    texts: int
    characters: int

    @property
    def label(self) -> str:
        return self.name or tr("(none)")


class Cell(NamedTuple):
    """What two groups share."""

    families: int = 0
    rate: float = 0.0
    """Families to `RATE_CHARACTERS` of text, taking the geometric mean of the two groups' sizes."""
    passages: int = 0
    """A family has one for each pair of its members that the scan matched."""
    pairs: frozenset[tuple[int, int]] = frozenset()
    """The ids of the texts that share them."""

    def value(self, measure: Measure) -> float:
        return float(getattr(self, measure))

    def shown(self, measure: Measure) -> str:
        value = self.value(measure)
        return f"{value:.2g}" if measure == "rate" and value < 10 else f"{value:,.0f}"


@dataclass(frozen=True)
class SharingTable:
    field: str
    rows: Sequence[Group]
    columns: Sequence[Group]
    cells: Mapping[tuple[int, int], Cell]
    """By row and column. Only those that hold something."""
    sides: tuple[str, str] | None = None
    """The names of what was scanned and of what it was scanned against. Without them the columns
    are the rows, and the table is symmetric."""

    def cell(self, row: int, column: int) -> Cell:
        return self.cells.get((row, column), Cell())

    def ranked(self, measure: Measure = "families") -> list[tuple[int, int]]:
        """The cells that hold something, the greatest first, and each pair of groups once."""
        places = (place for place in self.cells if self.sides or place[0] <= place[1])
        return sorted(places, key=lambda place: (-self.cells[place].value(measure), place))

    def records(self, measure: Measure = "families") -> Iterator[dict[str, object]]:
        """The ranked cells as they are exported."""
        for row, column in self.ranked(measure):
            a, b, cell = self.rows[row], self.columns[column], self.cells[row, column]
            yield {
                "field": self.field,
                "a": a.name,
                "b": b.name,
                "families": cell.families,
                "passages": cell.passages,
                "rate": float(f"{cell.rate:.4g}"),
                "a_texts": a.texts,
                "b_texts": b.texts,
                "a_characters": a.characters,
                "b_characters": b.characters,
            }


def measure_name(measure: Measure) -> str:
    return {
        "families": tr("families"),
        "rate": tr("families per {count:,} characters", count=RATE_CHARACTERS),
        "passages": tr("passages"),
    }[measure]

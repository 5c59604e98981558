"""What a user can choose in each operation. Quick to import, as `--help` needs."""

from textalign.formats.writers import FORMATS
from textalign.sentences.options import BINDINGS, DISTANCES, METHODS, AlignOptions
from textalign.text.fields import condition
from textalign.words.arranging import RANKINGS, By, Copies, Ranking
from textalign.words.options import GAPS, ScanOptions, ScoringOptions

__all__ = [
    "BINDINGS",
    "DISTANCES",
    "FORMATS",
    "GAPS",
    "METHODS",
    "RANKINGS",
    "AlignOptions",
    "By",
    "Copies",
    "Ranking",
    "ScanOptions",
    "ScoringOptions",
    "condition",
    "conditions",
]


def conditions(text: str) -> tuple[tuple[str, str], ...]:
    """Fields and values from `artist=name; book=title`."""
    return tuple(condition(part) for part in text.split(";") if part.strip())

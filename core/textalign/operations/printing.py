"""A run's rows in the forms that the command line prints."""

from textalign.formats.bitext.beads import format_bead
from textalign.formats.bitext.pairs import Pair, record_of

__all__ = ["Pair", "format_bead", "record_of"]

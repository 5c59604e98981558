"""Aligning and scanning plain strings, with no corpus."""

from textalign.api.sentences import AlignedRow, Alignment, align
from textalign.api.words import compare, find, scan

__all__ = ["AlignedRow", "Alignment", "align", "compare", "find", "scan"]

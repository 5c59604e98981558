"""Aligning and scanning plain strings, with no corpus."""

from textalign.api.collation import collate, save_collation
from textalign.api.concordance import concord, repeated_phrases
from textalign.api.findings import families, save_figure, sources, who_shares
from textalign.api.sentences import AlignedRow, Alignment, align
from textalign.api.versions import Partners, SharedRow, align_versions, find_partners
from textalign.api.words import compare, find, scan

__all__ = [
    "AlignedRow",
    "Alignment",
    "Partners",
    "SharedRow",
    "align",
    "align_versions",
    "collate",
    "compare",
    "concord",
    "families",
    "find",
    "find_partners",
    "repeated_phrases",
    "save_collation",
    "save_figure",
    "scan",
    "sources",
    "who_shares",
]

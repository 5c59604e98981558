"""What DTW with merging can take on. Imports nothing heavy, so that a refusal is quick."""

from textalign.errors import TextAlignError

MAX_SENTENCES = 3000
"""On each side. Time grows with the cube of the length, and memory with its square."""


def check_size(a: int, b: int) -> None:
    """Refuse these numbers of sentences unless the method can align them."""
    for side, count in (("A", a), ("B", b)):
        if not count:
            raise TextAlignError(
                f"{side} has no sentences, and dtw-merge cannot leave the other side unmatched."
            )
        if count > MAX_SENTENCES:
            raise TextAlignError(
                f"dtw-merge takes at most {MAX_SENTENCES:,} sentences a side, and {side} has "
                f"{count:,}. Use the default method (--method auto), or a shorter "
                f"--{side.lower()}-range."
            )

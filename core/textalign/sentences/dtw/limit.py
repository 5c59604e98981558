"""What DTW with merging can take on. Imports nothing heavy, so that a refusal is quick."""

from textalign.errors import TextAlignError
from textalign.wording import tr

MAX_SENTENCES = 3000
"""On each side. Time grows with the cube of the length, and memory with its square."""


def check_size(a: int, b: int) -> None:
    """Refuse these numbers of sentences unless the method can align them."""
    for side, count in (("A", a), ("B", b)):
        if not count:
            message = tr(
                "{side} has no sentences, and dtw-merge cannot leave the other side unmatched.",
                side=side,
            )
            raise TextAlignError(message)
        if count > MAX_SENTENCES:
            message = tr(
                "dtw-merge takes at most {most:,} sentences a side, and {side} has {count:,}. "
                "Use the default method, or a shorter range.",
                most=MAX_SENTENCES,
                side=side,
                count=count,
            )
            raise TextAlignError(message, option=f"{side.lower()}_range")

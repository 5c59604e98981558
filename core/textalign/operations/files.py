"""What a front end needs to know about files before it imports them."""

from textalign.formats.readers import ENDINGS
from textalign.formats.reading import ImportOptions, decode, unix_lines

__all__ = ["ENDINGS", "ImportOptions", "text_of"]


def text_of(content: bytes) -> str:
    """Bytes from outside, such as standard input, decoded as an imported file would be."""
    return unix_lines(decode(content)[0])

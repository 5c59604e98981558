"""Text with its line breaks visible, cut to a width without an ellipsis."""

from rich.cells import cell_len, get_character_cell_size

from textalign.model.collation import LINE_BREAK
from textalign_tui.printable import one_line


def flat(text: str) -> str:
    """Users' text on one line, with its line breaks still visible."""
    return one_line(text.replace("\n", LINE_BREAK))


def head(text: str, width: int) -> str:
    """As much of the start of a text as fits."""
    text, used = flat(text), 0
    for at, character in enumerate(text):
        if (used := used + get_character_cell_size(character)) > width:
            return text[:at]
    return text


def tail(text: str, width: int) -> str:
    """As much of the end of a text as fits, against the right edge."""
    text = head(text[::-1], width)[::-1]
    return " " * (width - cell_len(text)) + text

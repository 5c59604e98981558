"""Users' text, made safe to send to a terminal."""

from collections.abc import Iterable, Iterator, Sequence

_PICTURES = (
    {code: 0x2400 + code for code in range(0x20)}
    | {0x7F: 0x2421}
    | dict.fromkeys(range(0x80, 0xA0), 0xFFFD)
    | dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)], 0xFFFD)  # reorder the line
    | dict.fromkeys(range(0xD800, 0xE000), 0xFFFD)  # bytes of a file name that are not text
    | dict.fromkeys([0x09, 0x2028, 0x2029], 0x20)
)
_KEEP_LINES = _PICTURES | {0x0A: 0x0A}
_ONE_LINE = _PICTURES | {0x0A: 0x20}


def printable(text: str) -> str:
    """Control characters as visible marks, one for one, so that offsets still hold."""
    return text.translate(_KEEP_LINES)


def one_line(text: str) -> str:
    """As `printable`, with line breaks as spaces."""
    return text.translate(_ONE_LINE)


def aligned_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Columns padded to their width on screen. The last is not padded, so put long text there."""
    from rich.cells import cell_len

    def padded(cells: Sequence[str]) -> Iterator[str]:
        # A book's words recur, so each is measured once.
        shown = {cell: one_line(cell) for cell in set(cells)}
        width = min(max(map(cell_len, shown.values())), 60)
        filled = {cell: text + " " * (width - cell_len(text)) for cell, text in shown.items()}
        return map(filled.__getitem__, cells)

    *columns, last = (list(map(str, column)) for column in zip(header, *rows, strict=True))
    for line in zip(*map(padded, columns), map(one_line, last), strict=True):
        yield "  ".join(line).rstrip()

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
    """RowTable padded to their width on screen. The last is not padded, so put long text there."""
    from rich.cells import cell_len

    lines = [[one_line(str(cell)) for cell in row] for row in (header, *rows)]
    sizes = [[cell_len(cell) for cell in line[:-1]] for line in lines]
    widths = [min(max(column), 60) for column in zip(*sizes, strict=True)]
    for line, size in zip(lines, sizes, strict=True):
        padded = (c + " " * (w - s) for c, w, s in zip(line, widths, size, strict=False))
        yield "  ".join([*padded, line[-1]]).rstrip()

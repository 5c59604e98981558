"""Wrapping to a width in cells, by the Japanese rules of line breaking (kinsoku shori)."""

from collections.abc import Iterator

from rich.cells import get_character_cell_size as cells

from textalign.model.spans import Span

_NEVER_FIRST = frozenset(
    "、。，．・：；？！‼⁇⁈⁉ー〜～…‥―」』）］｝〉》】〕〟’”ヽヾゝゞ々〻゛゜"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ､｡｣ｰｧｨｩｪｫｬｭｮｯﾞﾟ,.:;?!)]}%"
)
_NEVER_LAST = frozenset("「『（［｛〈《【〔〝‘“｢([{")


def _may_break(before: str, after: str) -> bool:
    if after in _NEVER_FIRST or before in _NEVER_LAST or not cells(after):
        return False
    return before in " -" or cells(before) == 2 or cells(after) == 2


def wrap(text: str, span: Span, width: int) -> Iterator[Span]:
    """The lines of a span, made only as they are asked for. A control character takes one cell."""
    start = at = span.start
    used, chance = 0, start
    while at < span.end:
        character = text[at]
        if at > start and _may_break(text[at - 1], character):
            chance = at
        used += cells(character) if character.isprintable() or character == "　" else 1
        if character in "\n" or (used > width and character in " 　"):
            yield Span(start, at)
            start = at = at + 1
        elif used > width and at > start:
            yield Span(start, at := chance if chance > start else at)
            start = at
        else:
            at += 1
            continue
        used, chance = 0, start
    if start < span.end or span.start == span.end:
        yield Span(start, span.end)


def wrapped(text: str, width: int) -> list[str]:
    """All the lines of a short text, such as a message."""
    return [span.of(text) for span in wrap(text, Span(0, len(text)), width)]

"""Renderings that need no counts, and so are found for a word that occurs only once."""

from textalign.model.collation import CollationOptions, Witness
from textalign.model.spans import Span
from textalign.progress import Progress

MOST_LINKED = 7
"""Linking a row's words can take 15 ms, so only so many are linked, and others follow them."""
MOST_LEFT = 1000
"""If the counts leave more hits than this without a rendering, the word is often not rendered."""
_LONGEST_ROW = 3000


def linked_words(
    hit: Span, row: tuple[Span, Span], texts: tuple[str, str], languages: tuple[str, str]
) -> Span | None:
    """The words of a row's second side that are linked to a hit in its first, or replace it."""
    sides = row[0].of(texts[0]), row[1].of(texts[1])
    if max(map(len, sides)) > _LONGEST_ROW:
        return None
    within = Span(hit.start - row[0].start, hit.end - row[0].start)
    find = _replacement if languages[0] == languages[1] else _translation
    found = find(within, sides, languages)
    return found and Span(found.start + row[1].start, found.end + row[1].start)


def _replacement(hit: Span, sides: tuple[str, str], languages: tuple[str, str]) -> Span | None:
    """What stands in the hit's place between the same words, if it is not much longer."""
    from textalign.words.collation.collating import collate

    witnesses = list(map(Witness, "AB", "AB", sides, languages))
    columns = collate(witnesses, CollationOptions(spelling=False), Progress()).columns
    for column in columns[1:-1]:
        own, other = column.spans
        if own == hit and 0 < other.end - other.start <= 2 * (hit.end - hit.start) + 1:
            return other
    return None


def _translation(hit: Span, sides: tuple[str, str], languages: tuple[str, str]) -> Span | None:
    """The longest run of words that the dictionary links to the hit."""
    from textalign.operations.linking import word_links

    if set(languages) != {"ja", "en"}:
        return None
    links = word_links(*sides, *languages).columns
    runs: list[Span] = []
    for span in sorted(
        b for a, b, *_ in links if a and b and a.start < hit.end and hit.start < a.end
    ):
        is_adjacent = runs and not sides[1][runs[-1].end : span.start].strip()
        runs.append(Span(runs.pop().start, span.end) if is_adjacent else span)
    return max(runs, key=lambda run: run.end - run.start, default=None)

"""Renderings that need no counts, and so are found for a word that occurs only once."""

from collections.abc import Callable

from textalign.model.spans import Span
from textalign.text.tokens import tokenise
from textalign.words.concordance.hits import Hits
from textalign.words.concordance.lemmas import lemma_of

MOST_LINKED = 7
"""Linking a row's words can take 15 ms, so only so many are linked, and others follow them."""
MOST_LEFT = 1000
"""If the counts leave more hits than this without a rendering, the word is often not rendered."""
_MOST_FORMS = 20
"""A pattern with more kinds of match than this is not one word."""
_LONGEST_ROW = 3000


def same_words(hits: Hits, language: str, other: str) -> Callable[[str], bool]:
    """A test of whether a lemma is one of the hits' own: within a language, it renders itself."""
    forms = set(hits.excerpts()) if language == other else set()
    if len(forms) > _MOST_FORMS:
        forms.clear()
    words = [word for form in forms for _, _, word in tokenise(form, language, as_written=False)]
    content = [word for word in words if not word.grammatical] or words
    return {lemma_of(word, language) for word in content}.__contains__


def linked_words(
    hit: Span, row: tuple[Span, Span], texts: tuple[str, str], languages: tuple[str, str]
) -> Span | None:
    """The words of a row's second side that are linked to a hit in its first, or replace it."""
    from textalign.operations.linking import word_links

    sides = row[0].of(texts[0]), row[1].of(texts[1])
    if max(map(len, sides)) > _LONGEST_ROW:
        return None
    start, end = hit.start - row[0].start, hit.end - row[0].start
    columns = word_links(*sides, *languages).columns
    own = [k for k, c in enumerate(columns) if c.a and c.a.start < end and start < c.a.end]
    if not own:
        return None
    found = [c.b for k in own if (c := columns[k]).b and (c.similarity or 0) > 0]
    if not found and languages[0] == languages[1]:
        # Whatever stands between the same two neighbours has taken the hit's place.
        first = max((k for k in range(own[0]) if columns[k].a), default=-1)
        last = min(
            (k for k in range(own[-1] + 1, len(columns)) if columns[k].a), default=len(columns)
        )
        neighbours = [columns[k] for k in (first, last) if 0 <= k < len(columns)]
        if neighbours and all(column.identical for column in neighbours):
            found = [column.b for column in columns[first + 1 : last] if column.b]
    if not found:
        return None
    # Linked words can lie far apart. The rendering is the longest run of them.
    runs: list[Span] = []
    for span in sorted(found):
        is_adjacent = runs and not sides[1][runs[-1].end : span.start].strip()
        runs.append(Span(runs.pop().start, span.end) if is_adjacent else span)
    start, end = max(runs, key=lambda run: run.end - run.start)
    return Span(start + row[1].start, end + row[1].start)

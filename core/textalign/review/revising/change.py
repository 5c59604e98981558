"""One change to a document's text, and what becomes of spans and verdicts that point into it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

from textalign.model.documents import Document, Draft, Unit
from textalign.model.revisions import Edit, Reopened, apply_edits
from textalign.model.spans import Span
from textalign.model.steps import Change
from textalign.model.structure import Cue, Heading, Ruby, Structure
from textalign.model.verdicts import Judgement, Key, sides_of
from textalign.store.corpus import Corpus
from textalign.store.documents import load_documents
from textalign.text.offsets import OffsetMap

Mark = TypeVar("Mark", Unit, Heading, Ruby, Cue)


class TextChange:
    """`old` becomes `new` by `edits`.

    A new `edition` brings its own units and structure, and its changed sentences are split
    afresh, as they are with `resplit`. Otherwise every sentence stays that keeps any words.
    """

    def __init__(
        self,
        corpus: Corpus,
        old: Document,
        edits: Sequence[Edit],
        edition: Draft | None = None,
        *,
        resplit: bool = False,
    ) -> None:
        self.old = old
        self.edits = edits
        self.offsets = OffsetMap(edits)
        self.resplit = resplit or edition is not None
        self._text = edition.text if edition else apply_edits(old.text, edits)
        self._first, self._last = (edits[0].start, edits[-1].end) if edits else (0, -1)
        self._growth = len(self._text) - len(old.text)
        layout = (edition.units, edition.structure) if edition else self._followed_layout()
        self.new = replace(old, text=self._text, units=layout[0], structure=layout[1])
        self._other_text: Callable[[int], str] = cache(
            lambda id_: "".join(d.text for d in load_documents(corpus, [id_], structure=False))
        )

    def span(self, span: Span) -> Span:
        """Where the span's words now are, without white space at the ends. Empty if gone."""
        return Span(*self._moved(*span))

    def _moved(self, start: int, end: int) -> tuple[int, int]:
        # After a typo's fix nearly all of a book's spans lie before it or after it.
        if end < self._first:
            return start, end
        if start > self._last:
            return start + self._growth, end + self._growth
        moved = self.offsets.span(span := Span(start, end))
        return trimmed(moved, self._text) if self.offsets.touches(span) else moved

    def _followed_layout(self) -> tuple[tuple[Unit, ...], Structure]:
        old = self.old.structure
        return self._followed(self.old.units), Structure(
            tuple(span for span in map(self.span, old.paragraphs) if span.start < span.end),
            self._followed(old.headings),
            self._followed(old.ruby),
            self._followed(old.cues),
        )

    def _followed(self, marks: Sequence[Mark]) -> tuple[Mark, ...]:
        moved = (mark._replace(span=self.span(mark.span)) for mark in marks)
        return tuple(mark for mark in moved if mark.span.start < mark.span.end)

    def key(self, key: Key) -> Key:
        a_id, b_id, a_start, a_end, b_start, b_end = key
        if a_id == self.old.id:
            a_start, a_end = self._moved(a_start, a_end)
        if b_id == self.old.id:
            b_start, b_end = self._moved(b_start, b_end)
        return a_id, b_id, a_start, a_end, b_start, b_end

    def texts(self, key: Key, *, after: bool) -> tuple[str, str]:
        """The two texts of a pair, before the change or after it."""
        mine = self._text if after else self.old.text
        a, b = (
            span.of(mine if id_ == self.old.id else self._other_text(id_))
            for id_, span in sides_of(key)
        )
        return a, b

    def alters(self, key: Key) -> bool:
        """Whether the pair's words are different afterwards. White space does not count."""
        for id_, start, end in (key[0], key[2], key[3]), (key[1], key[4], key[5]):
            is_near = id_ == self.old.id and start <= self._last and end >= self._first
            if is_near and self.offsets.touches(Span(start, end)):
                before, after = self.texts(key, after=False), self.texts(self.key(key), after=True)
                return not same_words(before, after)
        return False

    def verdict_change(self, change: Change) -> Change:
        """A step's change of verdict, which from now on remembers the words that it was for."""
        key, before, after, seen = change
        if seen is None and self.alters(key):
            seen = self.texts(key, after=False)
        return Change(self.key(key), before, after, seen)

    def verdicts(
        self, judgements: dict[Key, Judgement], reopened: Sequence[Reopened]
    ) -> tuple[dict[Key, Judgement], list[Reopened]]:
        """One reviewer's standing and reopened verdicts after the change."""
        standing, newly = {}, []
        for key, judgement in judgements.items():
            if self.alters(key):
                newly.append(Reopened(self.key(key), judgement, self.texts(key, after=False)))
            else:
                standing[self.key(key)] = judgement
        still = []
        for entry in reversed(reopened):
            key = self._reopened_key(entry)
            was_different = not same_words(entry.seen, self.texts(entry.key, after=False))
            is_back = was_different and same_words(entry.seen, self.texts(key, after=True))
            if is_back and key not in standing:
                standing[key] = entry.judgement
            else:
                still.append(entry._replace(key=key))
        return standing, [*reversed(still), *newly]

    def _reopened_key(self, entry: Reopened) -> Key:
        """Words that were deleted and are now put back lie beside their span, not within it."""
        spans = []
        for (id_, span), seen in zip(sides_of(entry.key), entry.seen, strict=True):
            if id_ == self.old.id and seen:
                low = self.offsets.before_insertion(max(span.start - 1, 0))
                high = self.offsets.after_insertion(min(span.end + 1, len(self.old.text)))
                found = self._text.find(seen, low, high)
                span = self.span(span) if found < 0 else Span(found, found + len(seen))
            spans.append(span)
        return (entry.key[0], entry.key[1], *spans[0], *spans[1])


def trimmed(span: Span, text: str) -> Span:
    words = span.of(text)
    start = span.end - len(words.lstrip())
    return Span(start, start + len(words.strip()))


def same_words(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether two pairs of texts differ at most in the kind and amount of their white space."""
    return [text.split() for text in first] == [text.split() for text in second]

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
        layout = (edition.units, edition.structure) if edition else self._followed_layout()
        self.new = replace(old, text=self._text, units=layout[0], structure=layout[1])
        self._other_text: Callable[[int], str] = cache(
            lambda id_: "".join(d.text for d in load_documents(corpus, [id_], structure=False))
        )

    def span(self, span: Span) -> Span:
        """Where the span's words now are, without white space at the ends. Empty if gone."""
        moved = self.offsets.span(span)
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
        a, b = (self.span(span) if id_ == self.old.id else span for id_, span in sides_of(key))
        return (key[0], key[1], *a, *b)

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
        return any(
            id_ == self.old.id and self.offsets.touches(span) for id_, span in sides_of(key)
        ) and not same_words(self.texts(key, after=False), self.texts(self.key(key), after=True))

    def verdict_change(self, change: Change) -> Change:
        """A step's change of verdict, which from now on remembers the words that it was for."""
        if change.seen is None and self.alters(change.key):
            change = change._replace(seen=self.texts(change.key, after=False))
        return change._replace(key=self.key(change.key))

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

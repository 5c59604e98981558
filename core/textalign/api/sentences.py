"""Pairing the sentences of two strings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from textalign.api.arguments import File, list_of_strings, optional_path
from textalign.formats.prose.plain import unwrap
from textalign.formats.reading import unix_lines
from textalign.model.documents import Draft, Split, Unit
from textalign.model.rows import cover, paired
from textalign.model.spans import Span
from textalign.operations.aligning import align_texts
from textalign.progress import Progress
from textalign.sentences.options import AlignOptions
from textalign.text.language import detect_language


class AlignedRow(NamedTuple):
    """Sentences of A against sentences of B. The empty side of a gap is the empty string."""

    a: str
    b: str
    a_sentences: range
    b_sentences: range
    similarity: float | None
    confidence: float | None
    """The probability that the row is exactly right; None for dtw-merge."""


class Alignment(list[AlignedRow]):
    """The rows, in the order of A. Those of moved text name their true partners in B."""

    moved: list[int]
    """The indices of the rows of moved text."""
    method: str
    corresponds: bool
    """False if the texts do not seem to be versions of one another."""


def align(
    a: str | Sequence[str],
    b: str | Sequence[str],
    *,
    method: Literal["auto", "lexical", "neural", "dtw-merge"] = "auto",
    model: str | None = None,
    distance: Literal["length", "jaccard", "wordvec", "sbert"] | None = None,
    vectors: File | None = None,
    split: Split = "sentence",
    bind: Literal["paragraphs"] | None = None,
    languages: tuple[str, str] | None = None,
    progress: Progress | None = None,
) -> Alignment:
    """Pair the sentences of two translations. A string is split; a list is taken as it is."""
    a_language, b_language = languages or (None, None)
    first, second = draft_of(a, split, a_language), draft_of(b, split, b_language)
    options = AlignOptions(
        method=method, model=model, distance=distance, vectors=optional_path(vectors), bind=bind
    )
    found, used, _, corresponds = align_texts(first, second, options, progress or Progress())

    def text(draft: Draft, sentences: Sequence[Span], numbers: range) -> str:
        span = cover(sentences[numbers.start : numbers.stop])
        return span.of(draft.text) if span else ""

    pairs = paired(found.rows())
    rows = Alignment(
        AlignedRow(text(first, found.a, bead.a), text(second, found.b, bead.b), *bead)
        for _, _, bead in pairs
    )
    rows.method, rows.corresponds = used, corresponds
    rows.moved = [k for k, (_, row, _) in enumerate(pairs) if row.partner]
    return rows


def draft_of(text: str | Sequence[str], split: Split, language: str | None) -> Draft:
    if isinstance(text, str):
        text = unix_lines(text)
        draft = Draft(title="the text", text=text if split == "line" else unwrap(text), split=split)
    else:
        units, start = [], 0
        for sentence in (sentences := list_of_strings(text)):
            units.append(Unit(Span(start, start + len(sentence)), {}))
            start += len(sentence) + 1
        draft = Draft(title="the text", text=" ".join(sentences), units=tuple(units))
    return replace(draft, language=language or detect_language(draft.text))

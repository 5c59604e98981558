"""An original beside several translations, and the partners of many chapters."""

from collections.abc import Mapping, Sequence
from statistics import mode
from typing import Literal, NamedTuple

from textalign.api.arguments import list_of_strings
from textalign.api.sentences import AlignedRow, align, draft_of
from textalign.errors import TextAlignError
from textalign.model.documents import Draft, Split
from textalign.model.spans import Span
from textalign.operations.batches.partners import Book, pair_chapters
from textalign.progress import Progress
from textalign.review.pivot import SharedRows, footprints
from textalign.text.language import detect_language, primary
from textalign.text.split import sentences_of
from textalign.wording import tr


class SharedRow(NamedTuple):
    """A stretch of the original, and what each translation makes of it. The original is first."""

    texts: tuple[str, ...]
    sentences: tuple[list[int], ...]
    pairs: tuple[list[AlignedRow], ...]
    """For each translation, the rows of its own alignment that start here."""


class Partners(NamedTuple):
    a: str | int
    b: str | int
    basis: str


def align_versions(
    original: str | Sequence[str],
    translations: Sequence[str | Sequence[str]],
    *,
    method: Literal["auto", "lexical", "neural"] = "auto",
    model: str | None = None,
    split: Split = "sentence",
    bind: Literal["paragraphs"] | None = None,
    progress: Progress | None = None,
) -> list[SharedRow]:
    """Align each translation with the original, and lay them all side by side."""
    if isinstance(translations, str) or not translations:
        raise TextAlignError(tr("Give a list of one or more translations."))
    alignments = [
        align(original, text, method=method, model=model, split=split, bind=bind, progress=progress)
        for text in translations
    ]
    shared = SharedRows([footprints(map(_place, rows)) for rows in alignments])
    drafts = [draft_of(text, split, None) for text in (original, *translations)]
    splits = [sentences_of(draft) for draft in drafts]
    found = []
    for row in range(len(shared)):
        pairs = tuple([own[i] for i in shared.pairs_in(row, k)] for k, own in enumerate(alignments))
        start, end = shared.stretch(row) or (0, 0)
        numbers = (
            list(range(start, min(end, len(splits[0])))),
            *([n for pair in own for n in pair.b_sentences] for own in pairs),
        )
        found.append(SharedRow(tuple(map(_text, drafts, splits, numbers)), numbers, pairs))
    return found


def _place(row: AlignedRow) -> Span | None:
    """In the original, counted in sentences."""
    return Span(row.a_sentences.start, row.a_sentences.stop) if row.a_sentences else None


def _text(draft: Draft, sentences: Sequence[Span], numbers: Sequence[int]) -> str:
    """Sentences from several places in the text have a space between them."""
    pieces: list[Span] = []
    for before, number in zip([None, *numbers], numbers, strict=False):
        start = pieces.pop().start if before == number - 1 else sentences[number].start
        pieces.append(Span(start, sentences[number].end))
    return " ".join(piece.of(draft.text) for piece in pieces)


def find_partners(
    a: Mapping[str, str] | Sequence[str],
    b: Mapping[str, str] | Sequence[str],
    *,
    model: str | None = None,
    progress: Progress | None = None,
) -> list[Partners]:
    """Which chapter of `b` translates which of `a`. Give texts by name, or lists of texts."""
    if not (a and b):
        return []
    a_keys, b_keys = (list(x) if isinstance(x, Mapping) else range(len(x)) for x in (a, b))
    pairs = pair_chapters(_book(a), _book(b), model, progress or Progress())
    return [Partners(a_keys[i], b_keys[j], basis) for (i, j), basis in pairs]


def _book(chapters: Mapping[str, str] | Sequence[str]) -> Book:
    texts = list_of_strings([*chapters.values()] if isinstance(chapters, Mapping) else chapters)
    unnamed = [""] * len(texts)
    titles = list_of_strings([*chapters]) if isinstance(chapters, Mapping) else unnamed
    return Book(texts, titles, unnamed, mode(primary(detect_language(text)) for text in texts))

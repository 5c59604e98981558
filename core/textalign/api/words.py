"""Comparing, scanning and searching plain strings."""

from collections.abc import Sequence
from typing import get_args

from textalign.api.arguments import File, list_of_strings, optional_path
from textalign.errors import TextAlignError
from textalign.model.matches import Match
from textalign.model.word_alignment import WordAlignment
from textalign.progress import Progress
from textalign.wording import tr
from textalign.words import pipeline
from textalign.words.arranging import By, View, arrange, cut_at_chance, cut_search
from textalign.words.options import Method, ScanOptions
from textalign.words.scan.pairing import Pairing
from textalign.words.texts import TaggedText, TokenisedTexts, tokenise_texts


def scan(
    texts: Sequence[str],
    *,
    against: Sequence[str] | None = None,
    by: By = "pair",
    top: int | None = None,
    method: Method = "default",
    model: str | None = None,
    vectors: File | None = None,
    progress: Progress | None = None,
) -> list[Match]:
    """The pairs of texts that share the best passages. `a_id` and `b_id` are places in the list.

    The list ends where chance begins, unless `top` says how many are wanted.
    """
    kept = 100 if top is None else top
    options = ScanOptions(method=method, model=model, vectors=optional_path(vectors), top=kept)
    if by not in get_args(By):
        raise TextAlignError(tr("{by} is neither pair nor passage.", by=by), option="by")
    progress = progress or Progress()
    ours, theirs = list_of_strings(texts), [] if against is None else list_of_strings(against)
    tokenised = _tokenised(ours + theirs, options, progress)
    others = None if against is None else range(len(ours), len(ours) + len(theirs))
    job = pipeline.Scan(tokenised, Pairing(range(len(ours)), others), options, progress)
    found = job.run([*range(len(ours)), *range(len(theirs))]).matches
    matches = arrange(found, view=View(by=by))
    if top is None and method != "paper":
        return cut_at_chance(matches, options.max_expected).matches
    return matches[:kept]


def find(
    query: str,
    texts: Sequence[str],
    *,
    top: int | None = None,
    method: Method = "default",
    model: str | None = None,
    vectors: File | None = None,
    progress: Progress | None = None,
) -> list[Match]:
    """The texts with a passage like the query: the passage is `b_span` of `texts[b_id]`.

    The list ends where chance begins, unless `top` says how many are wanted.
    """
    kept = 100 if top is None else top
    options = ScanOptions(method=method, model=model, vectors=optional_path(vectors), top=kept)
    progress = progress or Progress()
    tokenised = _tokenised(list_of_strings(texts), options, progress)
    ids = range(len(tokenised.tokens))
    matches = pipeline.find(TaggedText(query), tokenised, ids, options, progress).matches
    if top is None and method != "paper":
        return cut_search(matches, options.max_expected).matches
    return list(matches)


def compare(
    a: str,
    b: str,
    *,
    method: Method = "default",
    model: str | None = None,
    vectors: File | None = None,
    progress: Progress | None = None,
) -> WordAlignment:
    """Align the words of two texts, locally (`passages`) and globally (`overall`)."""
    options = ScanOptions(method=method, model=model, vectors=optional_path(vectors))
    progress = progress or Progress()
    aligner = pipeline.prepare(_tokenised([a, b], options, progress), options, progress)
    return pipeline.compare(aligner, 0, 1, progress)


def _tokenised(texts: Sequence[str], options: ScanOptions, progress: Progress) -> TokenisedTexts:
    return tokenise_texts(
        [TaggedText(text) for text in texts], progress, as_written=options.as_written
    )

"""Comparing, scanning and searching plain strings."""

from collections.abc import Sequence

from textalign.api.arguments import File, list_of_strings, optional_path
from textalign.model.matches import Match
from textalign.model.word_alignment import WordAlignment
from textalign.progress import Progress
from textalign.words import pipeline
from textalign.words.options import Method, ScanOptions
from textalign.words.scan.pairing import Pairing
from textalign.words.texts import TaggedText, TokenisedTexts, tokenise_texts


def scan(
    texts: Sequence[str],
    *,
    against: Sequence[str] | None = None,
    top: int = 100,
    method: Method = "default",
    model: str | None = None,
    vectors: File | None = None,
    progress: Progress | None = None,
) -> list[Match]:
    """The pairs of texts that share the best passages. `a_id` and `b_id` are places in the list."""
    options = ScanOptions(method=method, model=model, vectors=optional_path(vectors), top=top)
    progress = progress or Progress()
    ours, theirs = list_of_strings(texts), [] if against is None else list_of_strings(against)
    aligner = pipeline.prepare(_tokenised(ours + theirs, options, progress), options, progress)
    others = None if against is None else range(len(ours), len(ours) + len(theirs))
    job = pipeline.Scan(aligner, Pairing(range(len(ours)), others), options, progress)
    return job.run([*range(len(ours)), *range(len(theirs))]).matches[:top]


def find(
    query: str,
    texts: Sequence[str],
    *,
    top: int = 100,
    method: Method = "default",
    model: str | None = None,
    vectors: File | None = None,
    progress: Progress | None = None,
) -> list[Match]:
    """The texts with a passage like the query: the passage is `b_span` of `texts[b_id]`."""
    options = ScanOptions(method=method, model=model, vectors=optional_path(vectors), top=top)
    progress = progress or Progress()
    tokenised = _tokenised(list_of_strings(texts), options, progress)
    ids = range(len(tokenised.tokens))
    return list(pipeline.find(TaggedText(query), tokenised, ids, options, progress).matches)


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
    return pipeline.prepare(_tokenised([a, b], options, progress), options, progress).align(
        0, 1, progress
    )


def _tokenised(texts: Sequence[str], options: ScanOptions, progress: Progress) -> TokenisedTexts:
    return tokenise_texts(
        [TaggedText(text) for text in texts], progress, as_written=options.as_written
    )

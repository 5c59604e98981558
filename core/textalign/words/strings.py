"""Comparing, scanning and searching plain strings, with no corpus."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from textalign.errors import TextAlignError
from textalign.model.matches import Match
from textalign.model.word_alignment import WordAlignment
from textalign.progress import Progress
from textalign.similarity.word_vectors import Source, Vectors, fetch
from textalign.text.tokens import Word, tokenise
from textalign.words.options import ScanOptions, ScoringOptions
from textalign.words.pairwise.aligner import Aligner, Tagged, VectorsFor
from textalign.words.scan.all_pairs import Pairing, Scan

QUERY = -1
"""The `a_id` of a search's matches."""


@dataclass(frozen=True)
class Findings:
    """A search's matches, best first. A is the query."""

    matches: Sequence[Match]
    align: Callable[[Match], WordAlignment]


def compare_strings(
    a: str,
    b: str,
    options: ScoringOptions | None = None,
    progress: Progress | None = None,
    *,
    language: str = "und",
) -> WordAlignment:
    progress = progress or Progress()
    return _aligner([a, b], language, options or ScoringOptions(), progress).align(0, 1, progress)


def scan_strings(
    texts: Sequence[str],
    options: ScanOptions | None = None,
    progress: Progress | None = None,
    *,
    against: Sequence[str] | None = None,
    language: str = "und",
) -> list[Match]:
    """The best pairs of each ranking, by score. Ids are places in the lists."""
    options, progress = _without_filters(options), progress or Progress()
    aligner = _aligner([*texts, *(against or ())], language, options, progress)
    others = None if against is None else range(len(texts), len(aligner.texts))
    scan = Scan(aligner, Pairing(range(len(texts)), others), options.top, progress)
    scan.run(options.scheduler)
    return scan.matches([*range(len(texts)), *range(len(against or ()))])


def find_string(
    query: str,
    texts: Sequence[str],
    options: ScanOptions | None = None,
    progress: Progress | None = None,
    *,
    language: str = "und",
) -> Findings:
    """The texts with a passage like the query. `b_id` is a place in `texts`."""
    options, progress = _without_filters(options), progress or Progress()
    tagged = [Tagged(text, language) for text in texts]
    vectors_for = fresh_vectors(options, progress)
    return search(
        Tagged(query, language), tagged, range(len(texts)), options, vectors_for, progress
    )


def search(
    query: Tagged,
    texts: Sequence[Tagged],
    ids: Sequence[int],
    options: ScanOptions,
    vectors_for: VectorsFor,
    progress: Progress,
) -> Findings:
    if not tokenise(*query):
        raise TextAlignError("The text to find has no words.")
    aligner = Aligner([*texts, query], options, vectors_for, progress, needed=len(texts))
    scan = Scan(aligner, Pairing([len(texts)], range(len(texts))), options.top, progress)
    scan.run()
    places = {id_: place for place, id_ in enumerate(ids)}
    return Findings(
        scan.matches([*ids, QUERY], margins=False)[: options.top],
        lambda match: aligner.align(len(texts), places[match.b_id], Progress()),
    )


def _without_filters(options: ScanOptions | None) -> ScanOptions:
    options = options or ScanOptions()
    if options != replace(options, collection=None, against=None, where=(), different=()):
        raise TextAlignError("Plain strings have no collections or metadata to filter by.")
    return options


def _aligner(
    texts: Sequence[str], language: str, options: ScoringOptions, progress: Progress
) -> Aligner:
    tagged = [Tagged(text, language) for text in texts]
    return Aligner(tagged, options, fresh_vectors(options, progress), progress)


def fresh_vectors(options: ScoringOptions, progress: Progress) -> VectorsFor:
    def vectors_for(words: Sequence[Word], needed: int) -> Vectors | None:
        if (origin := options.origin) is None:
            return None
        vectors = Vectors(Source.of(origin, options.vector_key))
        for batch in fetch(origin, vectors.source.all_keys(words), progress):
            vectors.known.update(batch)
        return vectors

    return vectors_for

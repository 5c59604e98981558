"""Aligning the words of two documents, and finding passages like a text."""

from collections.abc import Sequence

import numpy as np

from textalign.errors import TextAlignError
from textalign.model.documents import Document
from textalign.model.matches import Findings, Passage
from textalign.model.runs import Run
from textalign.model.word_alignment import WordAlignment
from textalign.operations.quick_finding import find_quickly, tagged_query, usual_script
from textalign.operations.word_inputs import CorpusVectors, choose_documents, read_words
from textalign.progress import Progress
from textalign.similarity.word_vectors import VectorSource, cached_vectors
from textalign.store.corpus import Corpus
from textalign.store.documents import document_ids, listings
from textalign.store.scans import load_background, load_matches
from textalign.wording import tr
from textalign.words.options import ScanOptions, ScoringOptions
from textalign.words.pairwise.aligner import WordAligner
from textalign.words.pipeline import compare, find, prepare, without_boilerplate
from textalign.words.scoring.schemes import Background

BACKGROUND_CHARACTERS = 200_000
"""A comparison learns how rare words are from about this much of the documents' collections."""


def compare_documents(
    corpus: Corpus,
    a: Document,
    b: Document,
    options: ScoringOptions | None = None,
    progress: Progress | None = None,
) -> WordAlignment:
    options, progress = options or ScoringOptions(), progress or Progress()
    ids = [a.id, b.id, *([] if options.method == "paper" else _neighbours(corpus, a, b))]
    texts = read_words(corpus, ids, progress, as_written=options.as_written)
    if options.method != "paper":
        texts = without_boilerplate(texts)
    aligner = prepare(texts, options, progress, CorpusVectors(corpus), needed=2)
    for document, terms in zip((a, b), aligner.terms, strict=False):
        if not len(terms) and options.vectors:
            raise TextAlignError(
                tr("{document} has no word with a vector to align.", document=document.label)
            )
        if not len(terms):
            raise TextAlignError(tr("{document} has no word to align.", document=document.label))
    return compare(aligner, 0, 1, progress)


def _neighbours(corpus: Corpus, a: Document, b: Document) -> list[int]:
    """An even sample of the other documents of the two's collections."""
    ids = {id_ for name in {a.collection, b.collection} for id_ in document_ids(corpus, name)}
    others = listings(corpus, list(ids - {a.id, b.id}))
    others = [listing for listing in others if listing.characters < BACKGROUND_CHARACTERS]
    step = sum(listing.characters for listing in others) // BACKGROUND_CHARACTERS + 1
    return [listing.id for listing in others[::step]]


def align_match(
    corpus: Corpus, run: Run, a_id: int, b_id: int, progress: Progress | None = None
) -> WordAlignment:
    """Two documents as a stored scan scored them. Loads no model and reads no file."""
    progress = progress or Progress()
    counts, centre = load_background(corpus, run.id)
    options = ScoringOptions(**{k: run.settings[k] for k in ("method", "gap_open", "gap_extend")})
    source = run.settings["vectors"]
    texts = read_words(corpus, [a_id, b_id], progress, as_written=options.as_written)
    vectors = None
    if source:
        vectors = cached_vectors(CorpusVectors(corpus), VectorSource(**source), texts.vocabulary)
    background = Background(counts, None if centre is None else np.frombuffer(centre, "<f4"))
    aligner = WordAligner(texts, options, vectors, background)
    return compare(aligner, 0, 1, progress, _stored_passages(corpus, run, a_id, b_id))


def _stored_passages(corpus: Corpus, run: Run, a_id: int, b_id: int) -> Sequence[Passage]:
    for match in load_matches(corpus, run.id):
        if (match.a_id, match.b_id) == (a_id, b_id):
            return match.passages
        if (match.b_id, match.a_id) == (a_id, b_id):
            return [p._replace(a_span=p.b_span, b_span=p.a_span) for p in match.passages]
    return ()


def find_passages(
    corpus: Corpus,
    text: str,
    options: ScanOptions | None = None,
    progress: Progress | None = None,
    *,
    exclude: int | None = None,
) -> Findings:
    """The documents with a passage like `text`, other than the one with the id `exclude`.

    A model is never loaded for the text's own words: those with no vector match by identity.
    """
    options, progress = options or ScanOptions(), progress or Progress()
    if findings := find_quickly(corpus, text, options, progress, exclude):
        return findings
    chosen, _ = choose_documents(corpus, options)
    chosen = [listing for listing in chosen if listing.id != exclude]
    if not chosen:
        raise TextAlignError(tr("{path} has no document to search.", path=corpus.path))
    ids = [listing.id for listing in chosen]
    texts = read_words(corpus, ids, progress, as_written=options.as_written)
    query = tagged_query(text, usual_script(chosen))
    return find(query, texts, ids, options, progress, CorpusVectors(corpus))

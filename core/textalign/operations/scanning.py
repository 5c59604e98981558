"""Scanning a corpus for shared passages."""

import hashlib
import json
import time
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any

from textalign.errors import TextAlignError
from textalign.model.runs import ScanRun
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.documents import text_digests
from textalign.store.runs import load_run_of
from textalign.store.scans import finish_scan, save_checkpoint, start_scan
from textalign.text.fields import value_of
from textalign.wording import tr
from textalign.words.options import ScanOptions

__all__ = ["ScanOptions", "finished_scan", "scan_corpus"]

CHECKPOINT_SHARE = 0.02
"""A scan saves its state after each tile, unless saving would take more of its time than this."""


def scan_corpus(
    corpus: Corpus, options: ScanOptions | None = None, progress: Progress | None = None
) -> ScanRun:
    """Find and store the best matches. An unfinished run of the same scan is resumed."""
    from textalign.operations.word_inputs import CorpusVectors, choose_documents, read_words
    from textalign.similarity.models import model_revision, release_model
    from textalign.words.pipeline import Scan
    from textalign.words.scan.pairing import Pairing

    options, progress = options or ScanOptions(), progress or Progress()
    corpus.require_writable()
    settings = _settings(options)
    chosen, others = choose_documents(corpus, options)
    documents = sorted(chosen + others, key=lambda listing: listing.id)
    ids, against = [document.id for document in documents], {listing.id for listing in others}
    pairing = Pairing(
        [place for place, id_ in enumerate(ids) if id_ not in against],
        None if options.against is None else [p for p, id_ in enumerate(ids) if id_ in against],
        [[value_of(d.metadata, name) for d in documents] for name in options.different],
    )
    digests = text_digests(corpus, ids)
    texts = read_words(corpus, ids, progress, as_written=options.as_written)
    scan = Scan(texts, pairing, options, progress, CorpusVectors(corpus))
    aligner = scan.aligner
    if isinstance(options.origin, str):
        release_model()
        settings["model_revision"] = model_revision(options.origin)

    summary: dict[str, Any] = {
        "documents": len(ids),
        "pairs": scan.pair_set.count,
        "coverage": aligner.coverage,
    }
    summary["search"] = scan.search.kind
    name = _name(options, (listing.collection for listing in chosen))
    run = ScanRun(name=name, method=options.method, settings=settings, summary=summary)
    facts = [settings, digests, [d.language for d in documents], asdict(pairing), scan.search.plan]
    digest = hashlib.sha256(json.dumps(facts).encode()).hexdigest()
    centre = aligner.background.centre
    centre_bytes = None if centre is None else centre.astype("<f4").tobytes()
    run, state = start_scan(corpus, run, digest, aligner.background.counts, centre_bytes)
    if state:
        progress.report(tr("Resuming run {id}", id=run.id))

    due = 0.0

    def checkpoint(make_state: Callable[[], bytes]) -> None:
        nonlocal due
        if (started := time.monotonic()) >= due:
            save_checkpoint(corpus, run.id, make_state())
            due = started + (time.monotonic() - started) / CHECKPOINT_SHARE

    return finish_scan(corpus, run, *scan.run(ids, state, checkpoint), digests)


def finished_scan(corpus: Corpus, run_id: int) -> ScanRun:
    run = load_run_of(corpus, run_id, ScanRun)
    if not run.finished:
        raise TextAlignError(
            tr("Run {id} is unfinished. The same scan again will resume it.", id=run_id)
        )
    return run


def _settings(options: ScanOptions) -> dict[str, Any]:
    """Everything that decides the result, and no path or address of this machine."""
    from textalign.similarity.word_vectors import VectorSource

    origin = options.origin
    names = ["collection", "against", "where", "different", "top", "search"]
    if options.method != "paper":
        names += ["at_least", "min_words", "max_expected"]
    return {
        "gap_open": options.gaps.open,
        "gap_extend": options.gaps.extend,
        "method": options.method,
        "vectors": None if origin is None else asdict(VectorSource.of(origin, options.vector_key)),
        **{name: getattr(options, name) for name in names},
    }


def _name(options: ScanOptions, collections: Iterable[str]) -> str:
    """In signs rather than words, since it is stored, and is read in either language."""
    name = " + ".join(dict.fromkeys(collections))
    if options.against is not None:
        name = f"{name} ↔ {options.against}"
    filters = [f"{field}={value}" for field, value in options.where]
    filters += [f"≠ {field}" for field in options.different]
    return ", ".join([name, *filters])

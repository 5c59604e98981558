"""Scanning a corpus for shared passages."""

import hashlib
import json
import time
from dataclasses import asdict
from functools import partial
from typing import Any

from textalign.errors import TextAlignError
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.documents import load_documents
from textalign.store.runs import Run, load_run
from textalign.store.scans import finish_scan, save_checkpoint, start_scan
from textalign.text.fields import value_of
from textalign.words.options import ScanOptions

__all__ = ["ScanOptions", "finished_scan", "scan_corpus"]

CHECKPOINT_SHARE = 0.02
"""A scan saves its state after each tile, unless saving would take more of its time than this."""


def scan_corpus(
    corpus: Corpus, options: ScanOptions | None = None, progress: Progress | None = None
) -> Run:
    """Align all pairs and store the best. An unfinished run of the same scan is resumed."""
    from textalign.operations.word_inputs import choose_documents, word_vectors
    from textalign.similarity.models import release_model
    from textalign.words.pairwise.aligner import Aligner, Tagged
    from textalign.words.scan.all_pairs import Pairing, Scan
    from textalign.words.scan.top_pairs import Best

    options, progress = options or ScanOptions(), progress or Progress()
    corpus.require_writable()
    settings = _settings(options)
    chosen, others = choose_documents(corpus, options)
    documents = load_documents(corpus, [listing.id for listing in chosen + others])
    ids, against = [document.id for document in documents], {listing.id for listing in others}
    pairing = Pairing(
        [place for place, id_ in enumerate(ids) if id_ not in against],
        None if options.against is None else [p for p, id_ in enumerate(ids) if id_ in against],
        [[value_of(d.metadata, name) for d in documents] for name in options.different],
    )
    texts = [Tagged(document.text, document.language) for document in documents]
    vectors_for = partial(word_vectors, corpus, options, progress)
    aligner = Aligner(texts, options, vectors_for, progress)
    if isinstance(options.origin, str):
        release_model()
    scan = Scan(aligner, pairing, options.top, progress)

    summary = {"documents": len(ids), "pairs": scan.pairs, "coverage": aligner.coverage}
    run = Run(
        kind="scan", name=_name(options), method=options.method, settings=settings, summary=summary
    )
    facts = [settings, ids, [text.language for text in texts], asdict(pairing), scan.tiling]
    digest = hashlib.sha256(json.dumps(facts).encode()).hexdigest()
    centre = aligner.background.centre
    centre_bytes = None if centre is None else centre.astype("<f4").tobytes()
    run, state = start_scan(corpus, run, digest, aligner.background.counts, centre_bytes)
    if state:
        progress.report(f"Resuming run {run.id}")
        scan.best = Best.from_bytes(state)

    due = 0.0

    def checkpoint() -> None:
        nonlocal due
        if (started := time.monotonic()) >= due:
            save_checkpoint(corpus, run.id, scan.best.to_bytes())
            due = started + (time.monotonic() - started) / CHECKPOINT_SHARE

    scan.run(options.scheduler, checkpoint)
    return finish_scan(corpus, run, scan.matches(ids), list(scan.partners(ids)))


def finished_scan(corpus: Corpus, run_id: int) -> Run:
    run = load_run(corpus, run_id)
    if run.kind != "scan":
        raise TextAlignError(f"Run {run_id} aligns sentences: it is not a scan.")
    if not run.finished:
        raise TextAlignError(f"Run {run_id} is unfinished. The same scan again will resume it.")
    return run


def _settings(options: ScanOptions) -> dict[str, Any]:
    """Everything that decides the result, and no path or address of this machine."""
    from textalign.similarity.word_vectors import Source

    origin = options.origin
    return {
        "gap_open": options.gaps.open,
        "gap_extend": options.gaps.extend,
        "method": options.method,
        "vectors": None if origin is None else asdict(Source.of(origin, options.vector_key)),
        **{
            name: getattr(options, name)
            for name in ("collection", "against", "where", "different", "top")
        },
    }


def _name(options: ScanOptions) -> str:
    name = options.collection or "all documents"
    if options.against is not None:
        name += f" against {options.against}"
    filters = [f"{field}={value}" for field, value in options.where]
    return ", ".join([name, *filters, *(f"different {field}" for field in options.different)])

"""Taking a colleague's copy of a corpus into ours."""

from dataclasses import dataclass, field
from pathlib import Path

from textalign.errors import TextAlignError
from textalign.model.runs import ScanRun
from textalign.model.verdicts import DECISION, DEFAULT_REVIEWER
from textalign.operations.revising import realigner
from textalign.progress import Progress
from textalign.review.merging.documents import reconcile, shared_documents
from textalign.review.merging.reviewers import Addition, add_work
from textalign.review.merging.runs import shared_runs
from textalign.review.merging.work import read_work
from textalign.store.copying import copy_document, copy_run, copy_word_vectors, uids
from textalign.store.corpus import Corpus
from textalign.store.documents import listings, text_digests, update_document
from textalign.store.history import extend_sample, load_sample
from textalign.store.runs import all_runs, load_run
from textalign.wording import in_turn, tr, trn


@dataclass
class Merged:
    """What a merge did."""

    lines: list[str] = field(default_factory=list)
    changed: bool = False

    def gained(self, line: str) -> None:
        self.lines.append(line)
        self.changed = True


def merge_corpus(
    corpus: Corpus,
    other: Path,
    progress: Progress,
    *,
    reviewer: str | None = None,
    model: str | None = None,
) -> Merged:
    """Take in all of the other corpus, or nothing. Its file is only read.

    `reviewer` is whose work it holds under the default name. `model` re-aligns changed text.
    """
    corpus.require_writable()
    if other.exists() and other.samefile(corpus.path):
        raise TextAlignError(tr("{path} is this corpus itself.", path=other))
    merged = Merged()
    progress.report(tr("Reading the other corpus"))
    with Corpus(other, private_copy=True) as theirs, corpus.writing():
        documents = _merge_documents(corpus, theirs, merged, model, progress)
        runs = _merge_runs(corpus, theirs, documents, merged, progress)
        for work in progress.track(
            tr("Merging reviews"), read_work(corpus, theirs, documents, runs)
        ):
            name = reviewer if work.name == DEFAULT_REVIEWER else None
            if addition := add_work(corpus, work, other.stem, name):
                merged.gained(_described(work.name, addition))
        progress.check()
    if not merged.changed:
        merged.lines.append(tr("{path} has nothing that this corpus lacks.", path=other))
    return merged


def _merge_documents(
    corpus: Corpus, theirs: Corpus, merged: Merged, model: str | None, progress: Progress
) -> dict[int, int]:
    """Returns our id for each of their documents, whose texts are now the same as ours."""
    documents = shared_documents(corpus, theirs)
    our_digests = text_digests(corpus, list(documents.values()))
    their_digests = text_digests(theirs, list(documents))
    our_listings = {listing.id: listing for listing in listings(corpus, list(documents.values()))}
    enriched = 0
    for listing in listings(theirs, list(documents)):
        ours = our_listings[documents[listing.id]]
        if listing.metadata.keys() - ours.metadata.keys():
            extra = {name: v for name, v in listing.metadata.items() if name not in ours.metadata}
            update_document(corpus, ours._replace(metadata=ours.metadata | extra))
            enriched += 1
        if our_digests[ours.id] == their_digests[listing.id]:
            continue
        progress.report(tr("Merging changes to the texts"))
        taken, refused = reconcile(corpus, theirs, ours.id, listing.id, realigner(model, progress))
        if taken:
            line = trn(
                "{name}: {n:,} change to the text.",
                "{name}: {n:,} changes to the text.",
                taken,
                name=ours.label,
            )
            merged.gained(line)
        merged.lines += [
            tr(
                "{name}: both copies changed “{old}”. Ours stands, and not their “{new}”.",
                name=ours.label,
                old=edit.old[:200],
                new=edit.new[:200],
            )
            for edit in refused
        ]
    if enriched:
        merged.gained(
            trn("{n:,} document gained metadata.", "{n:,} documents gained metadata.", enriched)
        )
    new = [id_ for id_ in uids(theirs, "documents") if id_ not in documents]
    for id_ in progress.track(tr("Copying documents"), new):
        documents[id_] = copy_document(theirs, corpus, id_)
    if new:
        merged.gained(trn("Added {n:,} document.", "Added {n:,} documents.", len(new)))
    return documents


def _merge_runs(
    corpus: Corpus, theirs: Corpus, documents: dict[int, int], merged: Merged, progress: Progress
) -> dict[int, int]:
    """Returns our id for each of their finished runs."""
    runs = shared_runs(corpus, theirs, documents)
    new = []
    for run in progress.track(tr("Copying runs"), all_runs(theirs)):
        if not run.finished:
            runs.pop(run.id, None)
            merged.lines.append(tr("Left out their unfinished scan {name}.", name=run.name))
        elif run.id not in runs:
            runs[run.id] = copy_run(theirs, corpus, run.id, documents)
            new.append(run)
        elif run.size == load_run(corpus, runs[run.id]).size and not load_sample(
            corpus, runs[run.id]
        ):
            extend_sample(corpus, runs[run.id], load_sample(theirs, run.id))
    if any(isinstance(run, ScanRun) for run in new):
        copy_word_vectors(theirs, corpus)
    if new:
        merged.gained(trn("Added {n:,} run.", "Added {n:,} runs.", len(new)))
    return runs


def _described(their_name: str, addition: Addition) -> str:
    line = tr(
        "{name}: verdicts and notes taken in: {verdicts:,}; corrections: {corrections:,}.",
        name=tr("Decisions") if addition.name == DECISION else addition.name,
        verdicts=len(addition.changes) + len(addition.reopened),
        corrections=addition.corrections,
    )
    if addition.name == their_name:
        return line
    return in_turn(line, tr("In the other corpus this reviewer is named {name}.", name=their_name))

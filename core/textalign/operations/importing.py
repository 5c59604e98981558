"""Importing files: reading them all first, then storing them in one transaction."""

from dataclasses import replace
from pathlib import Path

from textalign.formats.readers import ENDINGS
from textalign.formats.reading import ImportOptions
from textalign.model.documents import label_of
from textalign.operations.imported_runs import store_run
from textalign.operations.imports.batch import BadFiles, Intake, read_sources
from textalign.operations.imports.known import KnownFiles
from textalign.operations.imports.summary import Summary, left_out_lines
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.documents import DEFAULT_COLLECTION, add_documents
from textalign.text.split import sentences_of
from textalign.wording import tr

__all__ = [
    "ENDINGS",
    "BadFiles",
    "ImportOptions",
    "Summary",
    "preview",
    "read_sources",
    "store_sources",
]

_PREVIEWED_SENTENCES = 12


def store_sources(
    corpus: Corpus, sources: Intake, options: ImportOptions, progress: Progress
) -> Summary:
    """Store all of the sources or none. One that the corpus already has is reported instead."""
    collection = (options.collection or "").strip() or DEFAULT_COLLECTION
    summary = Summary(collection, sources.refusals, sources.notes)
    with corpus.writing():
        known = KnownFiles(corpus)
        for done, source in enumerate(sources):
            progress.report(tr("Storing"), done, len(sources))
            if ids := known.ids_of(source):
                summary.add_known(source, ids)
                continue
            digests, format = " ".join(source.digests), source.contents.format
            ids = add_documents(corpus, source.drafts, collection, source.name, digests)
            runs = [store_run(corpus, run, ids, source.name, format) for run in source.runs]
            known.add(source.digests, ids)
            summary.add_stored(source, ids, runs)
        progress.check()
    return summary


def preview(path: Path, options: ImportOptions, progress: Progress) -> tuple[list[str], list[str]]:
    """Lines that say what importing a file would give, and its first sentences."""
    batch = read_sources([path], replace(options, skip_bad=True), progress)
    [source] = batch
    first, count = source.drafts[0], len(source.drafts)
    format = ", ".join(filter(None, [tr(source.contents.format), source.encoding]))
    facts = [
        tr("Title: {title}", title=label_of(first.title, first.metadata)),
        tr("Language: {language}", language=first.language),
        tr("Format: {format}", format=format),
        tr("Documents: {n:,}, aligned", n=count)
        if source.runs
        else tr("Documents: {n:,}", n=count),
        *left_out_lines(source.contents.left_out),
        *source.contents.notes,
        *map(str, batch.refusals),
    ]
    opening = replace(first, text=first.text[:3000], units=first.units[:_PREVIEWED_SENTENCES])
    return facts, [span.of(first.text) for span in sentences_of(opening)[:_PREVIEWED_SENTENCES]]

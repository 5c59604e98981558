"""Taking a new edition of a document, or going back to the text as it was imported."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from textalign.errors import TextAlignError
from textalign.model.documents import Document, Draft
from textalign.model.revisions import inverse_edits
from textalign.model.rows import SIDES, Row, beads_of, rows_of, sentences_in
from textalign.model.runs import AlignmentRun
from textalign.model.spans import Span
from textalign.operations.aligning import same_language
from textalign.operations.importing import ImportOptions, read_sources
from textalign.progress import Progress
from textalign.review.revising.change import TextChange
from textalign.review.revising.plan import Plan, Realigner, plan_change, store_change
from textalign.review.revising.rows import grouped, interleaved
from textalign.similarity.models import DEFAULT_MODEL
from textalign.store.corpus import Corpus
from textalign.store.revisions import as_imported, load_revisions, text_at
from textalign.text.editions import edits_between
from textalign.text.offsets import OffsetMap
from textalign.wording import tr, trn

__all__ = [
    "Plan",
    "as_imported",
    "describe",
    "edition_of",
    "imported_words",
    "plan_edition",
    "realigner",
    "take_edition",
]


def edition_of(
    corpus: Corpus,
    document: Document,
    path: Path | None,
    options: ImportOptions,
    progress: Progress,
) -> Draft:
    """The one text in a file, read as the document's was. With no file, the text as imported."""
    if not path:
        return as_imported(corpus, document)
    options = replace(
        options,
        split=options.split or document.split,
        language=document.language,
        as_document=options.as_document or bool(document.units),
    )
    drafts = [
        draft for source in read_sources([path], options, progress) for draft in source.drafts
    ]
    namesakes = [draft for draft in drafts if draft.title == document.title]
    if len(drafts) > 1 and len(namesakes) != 1:
        raise TextAlignError(
            tr(
                "{path} holds {count:,} texts, and not exactly one is titled {title}.",
                path=path,
                count=len(drafts),
                title=document.title,
            )
        )
    return (namesakes or drafts)[0]


def plan_edition(
    corpus: Corpus, document: Document, edition: Draft, model: str | None, progress: Progress
) -> Plan | None:
    """What the edition would keep and reopen. None if it changes nothing. Nothing is stored yet."""
    corpus.require_writable()
    progress.report(tr("Comparing the editions"))
    edition = replace(edition, split=document.split, language=document.language)
    change = TextChange(corpus, document, edits_between(document, edition), edition)
    layouts = ((d.units, d.structure) for d in (document, edition))
    if not change.edits and next(layouts) == next(layouts):
        return None
    progress.report(tr("Carrying the review over"))
    return plan_change(corpus, change, realigner(model, progress))


def take_edition(corpus: Corpus, plan: Plan, reviewer: str = "") -> None:
    """Store a plan, unless anyone has worked on the corpus since it was made."""
    old, new = plan.change.old, plan.change.new
    is_original = new.text == text_at(corpus, old, 0)
    store_change(corpus, plan, "restore" if is_original else "edition", reviewer)


def describe(plan: Plan) -> list[str]:
    """What a plan keeps and what it reopens, for the user to confirm."""
    change = plan.change
    lines = [
        trn(
            "{name}: {n:,} change, in {share:.1%} of its text.",
            "{name}: {n:,} changes, in {share:.1%} of its text.",
            len(change.edits),
            name=change.old.label,
            share=_changed_share(plan),
        ),
        tr(
            "Verdicts and notes kept: {kept:,}. Reopened: {reopened:,}.",
            kept=plan.verdicts_kept,
            reopened=plan.verdicts_reopened,
        ),
    ]
    for followed in plan.runs:
        if followed.alignment:
            lines.append(
                tr(
                    "Run {id}, {name}: rows aligned again: {new:,} of {rows:,}.",
                    id=followed.run.id,
                    name=followed.run.name,
                    new=followed.new_rows,
                    rows=len(followed.alignment.beads),
                )
            )
    return lines


def _changed_share(plan: Plan) -> float:
    return sum(len(edit.old) for edit in plan.change.edits) / max(len(plan.change.old.text), 1)


def imported_words(corpus: Corpus, document: Document, span: Span) -> str:
    """What stood in the place of a span when the document was imported."""
    for revision in reversed(load_revisions(corpus, document.id)[: document.revision]):
        span = OffsetMap(inverse_edits(revision.edits)).span(span)
    return span.of(text_at(corpus, document, 0)).strip()


def realigner(model: str | None, progress: Progress) -> Realigner:
    """Aligns changed stretches with the user's model or the default, never one that a run names."""
    return partial(_realign, model=model, progress=progress)


def _realign(
    run: AlignmentRun,
    documents: Sequence[Document],
    rows: Sequence[Row],
    free: set[Row],
    *,
    model: str | None,
    progress: Progress,
) -> list[Row]:
    from textalign.sentences.crf.aligner import align_sentences

    needs_model = run.method == "neural" or (
        run.method != "lexical" and not same_language(*documents)
    )
    groups = grouped(rows)
    a, b = (sentences_in(groups, side) for side in SIDES)
    fixed = {
        row.extent: bead
        for row, bead in zip(groups, beads_of(groups), strict=True)
        if row not in free
    }
    result = align_sentences(
        [span.of(documents[0].text) for span in a],
        [span.of(documents[1].text) for span in b],
        model=(model or DEFAULT_MODEL) if needs_model else None,
        languages=(documents[0].language, documents[1].language),
        fixed=list(fixed.values()),
        progress=progress,
    )
    as_before = {row.extent: row for row in free if row.confidence is not None}
    found = [row for row in rows_of(result.beads, a, b) if row.extent not in fixed]
    return interleaved(
        [row for row in rows if row not in free], [as_before.get(row.extent, row) for row in found]
    )

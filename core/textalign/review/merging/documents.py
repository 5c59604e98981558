"""Recognising the documents that two corpora share, and making their texts the same."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from textalign.model.documents import Document, Draft
from textalign.model.revisions import Cause, Edit, apply_edits
from textalign.model.spans import Span
from textalign.review.revising.change import TextChange
from textalign.review.revising.plan import Realigner, plan_change, store_change
from textalign.store.copying import uids
from textalign.store.corpus import Corpus, to_json
from textalign.store.documents import digest_of, listings, load_document, text_digests
from textalign.store.revisions import load_revisions, revision_numbers, text_at
from textalign.text.editions import edits_between
from textalign.text.offsets import OffsetMap

_MERGED = "merged:"
"""Begins the id of a revision that took in another copy's changes, up to the id that follows."""


class _Traits(NamedTuple):
    uid: str
    present: str
    imported: str
    title: str
    metadata: str


def _traits(corpus: Corpus) -> dict[int, _Traits]:
    found = uids(corpus, "documents")
    present = text_digests(corpus, list(found))
    imported = present | {
        id_: digest_of(text_at(corpus, load_document(corpus, id_), 0))
        for id_ in revision_numbers(corpus)
    }
    return {
        d.id: _Traits(found[d.id], present[d.id], imported[d.id], d.title, to_json(d.metadata))
        for d in listings(corpus, list(found))
    }


def shared_documents(ours: Corpus, theirs: Corpus) -> dict[int, int]:
    """For each of their documents that we have too, our id.

    It is ours if it has our unique id, or else our text and either our title or our metadata.
    Reprints are paired in order, so that none is lost.
    """
    mine, other = _traits(ours), _traits(theirs)
    tests: list[Callable[[_Traits], Hashable]] = [
        lambda d: d.uid,
        lambda d: (d.imported, d.title, d.metadata),
        lambda d: (d.present, d.title, d.metadata),
        lambda d: (d.imported, d.title),
        lambda d: (d.present, d.title),
        lambda d: (d.imported, d.metadata),
        lambda d: (d.present, d.metadata),
    ]
    shared = {}
    for test in tests:
        waiting: dict[Hashable, list[int]] = defaultdict(list)
        for id_, traits in reversed(mine.items()):
            waiting[test(traits)].append(id_)
        for id_, traits in list(other.items()):
            if candidates := waiting.get(test(traits)):
                shared[id_] = candidates.pop()
                del mine[shared[id_]], other[id_]
    return shared


class Reconciled(NamedTuple):
    taken: int
    """How many of their changes our text has gained."""
    refused: list[Edit]
    """Their changes to words that we changed otherwise. Ours stand."""


def reconcile(
    ours: Corpus, theirs: Corpus, our_id: int, their_id: int, realign: Realigner
) -> Reconciled:
    """Give our text their changes, and then give their text, a private copy, all of ours."""
    mine, other = load_document(ours, our_id), load_document(theirs, their_id)
    our_revisions, revisions = load_revisions(ours, our_id), load_revisions(theirs, their_id)
    known = {uid for r in our_revisions for uid in (r.uid, r.uid.removeprefix(_MERGED))}
    common = max((n for n, r in enumerate(revisions, 1) if r.uid in known), default=0)
    base = replace(other, text=text_at(theirs, other, common))
    edits, refused = _beyond_ours(_edits(base, other), _edits(base, mine))
    if edits:
        text = apply_edits(mine.text, edits)
        is_edition = any(revision.cause != "edit" for revision in revisions[common:])
        edition = other if is_edition and text == other.text else None
        change = TextChange(ours, mine, edits, edition, resplit=is_edition)
        uid = _MERGED + revisions[-1].uid
        cause: Cause = "edition" if is_edition else "edit"
        store_change(ours, plan_change(ours, change, realign), cause, revisions[-1].reviewer, uid)
        mine = change.new
    if mine.text != other.text:
        is_edition = any(revision.cause != "edit" for revision in load_revisions(ours, our_id))
        change = TextChange(theirs, other, _edits(other, mine), resplit=is_edition)
        store_change(theirs, plan_change(theirs, change, realign), "edition")
    return Reconciled(len(edits), refused)


def _edits(old: Document, new: Draft) -> list[Edit]:
    """An earlier text has no units of its own, so both are split by the document's rule."""
    split = "line" if old.units else old.split
    drafts = (Draft(title="", text=d.text, language=old.language, split=split) for d in (old, new))
    return edits_between(*drafts) if old.text != new.text else []


def _beyond_ours(theirs: Sequence[Edit], ours: Sequence[Edit]) -> tuple[list[Edit], list[Edit]]:
    """Of two sets of edits to one text: theirs that can follow ours, and those that clash."""
    offsets, made = OffsetMap(ours), set(ours)
    insertions = {edit.start for edit in ours if not edit.old}
    taken, refused = [], []
    for edit in theirs:
        span = Span(edit.start, edit.end)
        if edit in made:
            continue
        if offsets.touches(span) or (not edit.old and edit.start in insertions):
            refused.append(edit)
        else:
            taken.append(edit._replace(start=offsets.span(span).start))
    return taken, refused

"""A stored scan with its documents and verdicts, from which findings are made."""

import math
from dataclasses import replace
from functools import cached_property, lru_cache, partial

from textalign.errors import TextAlignError
from textalign.model.documents import Listing
from textalign.model.families import Member
from textalign.model.matches import Match
from textalign.model.runs import Run
from textalign.model.verdicts import UNJUDGED, Judgement, Key
from textalign.operations.browsing import distinct_labels
from textalign.operations.pairs import said_of
from textalign.operations.ranking import StoredScan, View, passage_key
from textalign.store.corpus import Corpus
from textalign.store.documents import document_ids, listings, load_document
from textalign.store.revisions import revision_numbers
from textalign.store.verdicts import load_verdicts
from textalign.text.fields import satisfies
from textalign.wording import tr
from textalign.words.sharing import without_rejected

__all__ = ["ReviewedScan", "judgements_on", "rejected_among", "without_rejected"]


def judgements_on(corpus: Corpus, run: Run, reviewer: str | None) -> dict[Key, Judgement]:
    """A reviewer's own verdict on each pair or, where they have none, what all others agree on."""
    verdicts = load_verdicts(corpus, run)
    keys = {key for theirs in verdicts.values() for key in theirs}
    own = verdicts.get(reviewer, {}) if reviewer else {}
    said = {key: said_of(verdicts, key) or UNJUDGED for key in keys}
    return said | {key: judgement for key, judgement in own.items() if judgement.verdict}


def rejected_among(judgements: dict[Key, Judgement]) -> set[Key]:
    return {key for key, judgement in judgements.items() if judgement.verdict == "wrong"}


class ReviewedScan:
    """It shows the corpus as it was when made or last refreshed."""

    def __init__(self, corpus: Corpus, run: Run, reviewer: str | None = None) -> None:
        if not run.finished:
            raise TextAlignError(
                tr("This scan was stopped. Start it again with the same settings to resume.")
            )
        self.corpus, self.run, self.reviewer = corpus, run, reviewer
        self.loads = 0
        """Rises whenever the texts or their metadata are found to have changed."""
        with corpus.reading():
            self._load()
            self.refresh_verdicts()

    def _load(self) -> None:
        self.loads += 1
        self._revisions = revision_numbers(self.corpus)
        self.stored = StoredScan(self.corpus, self.run)
        self.listings = self.stored.listings
        self.labels = distinct_labels(self.corpus, list(self.listings.values()))
        self.pairs = self.stored.list(View(max_expected=math.inf)).matches
        self.document = lru_cache(256)(partial(load_document, self.corpus))
        self.__dict__.pop("scanned", None)

    def refresh(self) -> None:
        with self.corpus.reading():
            now = revision_numbers(self.corpus), listings(self.corpus, list(self.listings))
            if now != (self._revisions, list(self.listings.values())):
                self._load()
            self.refresh_verdicts()

    def refresh_verdicts(self) -> None:
        self.judgements = judgements_on(self.corpus, self.run, self.reviewer)
        self.rejected = rejected_among(self.judgements)

    def text_of(self, member: Member, most: int | None = None) -> str:
        start, end = member.span
        return self.document(member.id).text[start : min(end, start + most) if most else end]

    def listed(self, view: View) -> tuple[list[Match], list[Match]]:
        """The matches that a view lists or a person has accepted, and the others that it keeps."""
        view = replace(view, top=None, copies="hide" if view.copies == "hide" else "show")
        keys = {passage_key(m, m.passages[0]) for m in self.stored.list(view).matches}
        listed, others = list[Match](), list[Match]()
        for match in self.stored.list(replace(view, max_expected=math.inf)).matches:
            is_listed = passage_key(match, match.passages[0]) in keys or self.is_accepted(match)
            (listed if is_listed else others).append(match)
        return listed, others

    def is_accepted(self, match: Match) -> bool:
        keys = (passage_key(match, passage) for passage in match.passages)
        return any(self.judgements.get(key, UNJUDGED).accepted for key in keys)

    @property
    def is_against(self) -> bool:
        return self.run.settings.get("against") is not None

    @cached_property
    def scanned(self) -> tuple[list[Listing], list[Listing]]:
        """The documents that were scanned, and those that they were scanned against.

        A run records how many there were, and ids only rise, so later imports are left out.
        """
        settings, everything = self.run.settings, listings(self.corpus, document_ids(self.corpus))
        a_ids, b_ids = {m.a_id for m in self.pairs}, {m.b_id for m in self.pairs}
        if not self.is_against:
            a_ids, b_ids = a_ids | b_ids, set()
        names = {listing.collection for listing in everything}

        def collections(name: str | None, matched: set[int]) -> set[str]:
            """A collection that has been renamed is known by its matched documents."""
            return {name} if name in names else {self.listings[i].collection for i in matched}

        theirs = collections(settings.get("against"), b_ids)
        ours = (
            names if settings["collection"] is None else collections(settings["collection"], a_ids)
        )
        chosen = [
            listing.id
            for listing in everything
            if listing.collection in ours | theirs
            and satisfies(listing.metadata, settings["where"])
        ]
        ids = {*chosen[: self.run.summary["documents"]], *a_ids, *b_ids}
        b_ids |= {d.id for d in everything if d.collection in theirs and d.id in ids} - a_ids
        a_ids = ids - b_ids
        return [d for d in everything if d.id in a_ids], [d for d in everything if d.id in b_ids]

"""A stored scan with its documents and verdicts, from which findings are made."""

import math
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import TypeVar

from textalign.errors import TextAlignError
from textalign.model.documents import Listing
from textalign.model.families import Family, Member
from textalign.model.matches import Match
from textalign.model.runs import Run
from textalign.model.verdicts import UNJUDGED, Judgement, Key
from textalign.operations.browsing import distinct_labels
from textalign.operations.pairs import said_of
from textalign.operations.ranking import ScanSize, StoredScan, View, passage_key
from textalign.store.corpus import Corpus
from textalign.store.documents import document_ids, listings, load_document
from textalign.store.revisions import revision_numbers
from textalign.store.verdicts import load_verdicts
from textalign.text.dates import date_of
from textalign.text.fields import satisfies
from textalign.wording import tr
from textalign.words.arranging import By, Copies
from textalign.words.families import group_families
from textalign.words.sharing import without_rejected

__all__ = ["ReviewedScan", "judgements_on", "rejected_among", "without_rejected"]


_Passages = tuple[list[Match], dict[Key, Match]]
_K = TypeVar("_K")
_V = TypeVar("_V")
_REMEMBERED = 3


def _remember(results: dict[_K, _V], key: _K, result: _V) -> None:
    """Keep the last few results, since going between screens asks for them again."""
    results[key] = result
    for old in list(results)[:-_REMEMBERED]:
        results.pop(old, None)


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
        self.dates = {id_: date_of(listing.metadata) for id_, listing in self.listings.items()}
        self._sizes: dict[frozenset[Key], ScanSize] = {}
        self._divided: dict[View, _Passages] = {}
        self._families: dict[tuple[View, frozenset[Key]], list[Family]] = {}
        self.__dict__.pop("scanned", None)

    def through(self, corpus: Corpus) -> "ReviewedScan":
        """The same scan for another thread, which reads by a connection of its own."""
        other = copy(self)
        other.corpus, other.document = corpus, lru_cache(256)(partial(load_document, corpus))
        return other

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

    def listed_pairs(self, view: View) -> list[Match]:
        """The pairs that a view lists or a person has accepted."""
        listed = {(m.a_id, m.b_id) for m in self._list(view, "pair")}
        kept = self._list(replace(view, max_expected=math.inf), "pair")
        return [m for m in kept if (m.a_id, m.b_id) in listed or self.is_accepted(m)]

    def families(self, view: View, *, with_weaker: bool = False) -> tuple[list[Family], int]:
        """Those of the passages that a view lists or a person has accepted, and how many weaker
        passages it also allows."""
        view = replace(view, by="passage", sort="score", top=None)
        listed, weaker = self._passages(view)
        accepted = (key for key, judgement in self.judgements.items() if judgement.accepted)
        more = frozenset(weaker.keys() if with_weaker else weaker.keys() & accepted)
        if (families := self._families.get((view, more))) is None:
            passages = listed + [weaker[key] for key in sorted(more)]
            families = group_families(passages, self.pairs, self.dates.__getitem__, self._is_vague)
            _remember(self._families, (view, more), families)
        return families, len(weaker) - len(more)

    def _is_vague(self, match: Match) -> bool:
        """The paper's local alignment of two unrelated texts often runs through most of them."""
        sides = (match.a_id, match.a_span), (match.b_id, match.b_span)
        return self.run.method == "paper" and any(
            2 * (end - start) > self.listings[id_].characters for id_, (start, end) in sides
        )

    def _passages(self, view: View) -> _Passages:
        """Those that make families, and the weaker ones.

        Several passages can put a pair beyond chance although none is by itself. Such a pair gives
        its best one, with the pair's expected count. Near-copies give all of theirs.
        """
        if view in self._divided:
            return self._divided[view]
        keys = {passage_key(m, m.passages[0]) for m in self._list(view, "passage")}
        pairs = {(m.a_id, m.b_id) for m in self._list(view, "pair")}
        listed, weaker = list[Match](), dict[Key, Match]()
        for pair in self._list(replace(view, max_expected=math.inf), "pair"):
            for place, part in enumerate(pair.by_passage()):
                if (key := passage_key(part, part.passages[0])) in keys:
                    listed.append(part)
                elif (pair.a_id, pair.b_id) in pairs and (pair.copy or not place):
                    listed.append(replace(part, expected=min(part.expected, pair.expected)))
                else:
                    weaker[key] = part
        _remember(self._divided, view, (listed, weaker))
        return listed, weaker

    def _list(self, view: View, by: By) -> list[Match]:
        copies: Copies = "hide" if view.copies == "hide" else "show"
        return self.stored.list(replace(view, by=by, top=None, copies=copies)).matches

    def size(self) -> ScanSize:
        if (judged := frozenset(self.judgements)) not in self._sizes:
            _remember(self._sizes, judged, ScanSize.of(self.stored.run_matches(judged)))
        return self._sizes[judged]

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

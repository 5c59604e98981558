"""A stored scan's matches: those that make up the run, and any other view of what it kept."""

import math
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from textalign.model.documents import Listing
from textalign.model.matches import Match, Passage
from textalign.model.runs import Run, ScanRun
from textalign.model.verdicts import Key, key_of
from textalign.store.corpus import Corpus
from textalign.store.documents import listings
from textalign.store.scans import load_matches, load_partners
from textalign.store.verdicts import load_verdicts
from textalign.wording import translatable
from textalign.words.arranging import MatchList, View, arrange, cut_at_chance, cut_search

__all__ = [
    "ONLY_KEPT",
    "MatchList",
    "ScanSize",
    "StoredScan",
    "View",
    "cut_search",
    "load_partners",
    "matched_listings",
    "passage_key",
    "run_matches",
    "with_size",
]

ONLY_KEPT = translatable(
    "This lists only what the scan kept. A new scan with these options may find more."
)


def matched_listings(corpus: Corpus, matches: Iterable[Match]) -> dict[int, Listing]:
    """The documents on either side of the matches, by id."""
    ids = {id_ for match in matches for id_ in (match.a_id, match.b_id)}
    return {listing.id: listing for listing in listings(corpus, list(ids))}


def passage_key(match: Match, passage: Passage) -> Key:
    return key_of(match.a_id, passage.a_span, match.b_id, passage.b_span)


def run_matches(corpus: Corpus, run: Run) -> list[Match]:
    """The matches of a scan, best first. Every count, report and export of it starts from these.

    They are the pairs that the scan lists, and any others that it kept and someone has judged.
    """
    judged = {key for theirs in load_verdicts(corpus, run).values() for key in theirs}
    return _run_matches(run, load_matches(corpus, run.id), judged)


def _run_matches(run: Run, kept: Sequence[Match], judged: Container[Key]) -> list[Match]:
    listed = {
        (match.a_id, match.b_id)
        for view in (View(), View(by="passage"))
        for match in _listed(run, kept, {}, view).matches
    }
    return [
        match
        for match in kept
        if (match.a_id, match.b_id) in listed
        or any(passage_key(match, passage) in judged for passage in match.passages)
    ]


class ScanSize(NamedTuple):
    pairs: int
    """Of documents."""
    passages: int

    @classmethod
    def of(cls, matches: Sequence[Match]) -> "ScanSize":
        pairs = {(match.a_id, match.b_id) for match in matches}
        return cls(len(pairs), sum(len(match.passages) for match in matches))


def with_size(corpus: Corpus, run: Run) -> Run:
    """The run with its size as users count it: a scan's is the passages of its matches."""
    if not isinstance(run, ScanRun):
        return run
    return replace(run, size=ScanSize.of(run_matches(corpus, run)).passages)


class StoredScan:
    """All that a scan kept, which is more than it lists, loaded once for any number of views."""

    def __init__(self, corpus: Corpus, run: Run) -> None:
        self.run, self._kept = run, load_matches(corpus, run.id)
        self.listings = matched_listings(corpus, self._kept)

    def run_matches(self, judged: Container[Key]) -> Sequence[Match]:
        return _run_matches(self.run, self._kept, judged)

    def list(self, view: View) -> MatchList:
        metadata = {id_: listing.metadata for id_, listing in self.listings.items()}
        found = _listed(self.run, self._kept, metadata, view)
        return found._replace(may_have_more=self.may_have_more(view, len(found.matches), found.cut))

    def may_have_more(self, view: View, listed: int, cut: int) -> bool:
        """Whether a new scan with the view's options could list more than this one has kept."""
        settings = self.run.settings
        narrowed = (
            not set(view.where) <= set(map(tuple, settings["where"]))
            or not set(view.different) <= set(settings["different"])
            or view.min_words > settings.get("min_words", 1)
        )
        widened = (view.top or 0) > settings["top"] or (
            (view.max_expected or 0) > settings.get("max_expected", math.inf) and not cut
        )
        is_short = view.top is None or listed < view.top
        kept_all = len(self._kept) < settings["top"]
        return (narrowed or widened) and is_short and not kept_all


def _listed(
    run: Run, kept: Sequence[Match], metadata: dict[int, dict[str, object]], view: View
) -> MatchList:
    settings = run.settings
    # A scan with no cut-off, as by the paper's method, keeps the best of each ranking instead.
    limit = settings.get("max_expected")
    arranged = arrange(kept, metadata, view, kept=None if limit else settings["top"])
    if view.max_expected is not None:
        found = cut_at_chance(arranged, view.max_expected)
    elif view.top is None and limit:
        found = cut_at_chance(arranged, limit, settings["at_least"])
    else:
        found = MatchList(arranged)
    return found._replace(matches=found.matches[: view.top])

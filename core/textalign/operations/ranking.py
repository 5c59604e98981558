"""Listing a stored scan's matches in a chosen order."""

from collections.abc import Iterable

from textalign.model.documents import Listing
from textalign.model.matches import Match
from textalign.store.corpus import Corpus
from textalign.store.documents import listings
from textalign.store.scans import load_matches, load_partners
from textalign.words.arranging import arrange

__all__ = ["arrange", "load_matches", "load_partners", "matched_listings"]


def matched_listings(corpus: Corpus, matches: Iterable[Match]) -> dict[int, Listing]:
    """The documents on either side of the matches, by id."""
    ids = {id_ for match in matches for id_ in (match.a_id, match.b_id)}
    return {listing.id: listing for listing in listings(corpus, list(ids))}

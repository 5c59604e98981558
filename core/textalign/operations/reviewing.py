"""Judging the pairs of a run, searching them, and coming back to the same place."""

from typing import Any

from textalign.errors import TextAlignError
from textalign.review.session import Review
from textalign.store.corpus import Busy
from textalign.text.normalise import finder

__all__ = ["Bookmark", "Review", "finder"]


class Bookmark:
    """Where a reviewer is in a run, and how they have it listed."""

    def __init__(self, review: Review) -> None:
        self._review = review
        self.place = review.history.place()

    def save(self, place: dict[str, Any]) -> None:
        """Never refuses, since only a bookmark is at stake. If the corpus is busy, call again."""
        if place == self.place or self._review.corpus.read_only:
            return
        try:
            self._review.history.set_place(place)
        except TextAlignError as error:
            if isinstance(error, Busy):
                return
        self.place = place

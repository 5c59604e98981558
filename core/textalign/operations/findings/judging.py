"""Judging families. A family has no verdict of its own: its passages' verdicts make it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from textalign.model.families import Family
from textalign.model.matches import Match
from textalign.model.steps import Change, Step
from textalign.model.verdicts import Judgement, Key, Verdict
from textalign.operations.findings.families import joint_verdict
from textalign.operations.ranking import passage_key
from textalign.review.session import Review


class PairReview(Review):
    """Judges several passages in one step."""

    def judge_all(self, index: int, keys: Iterable[Key], verdict: Verdict | None) -> None:
        changes = [
            Change(key, before, before.revised(verdict, "read"))
            for key in dict.fromkeys(keys)
            if ((before := self.judgement_of(key)).verdict, before.basis) != (verdict, "read")
        ]
        if changes:
            self.take(Step(verdict or "clear", index, changes=changes))

    def judge_match(self, match: Match, verdict: Verdict | None) -> None:
        self.keys = [passage_key(match, passage) for passage in match.passages]
        self.judge_all(0, self.keys, verdict)

    def judgement_on(self, match: Match) -> Judgement:
        keys = (passage_key(match, passage) for passage in match.passages)
        return Judgement(joint_verdict(map(self.judgement_of, keys)))


class FamilyReview(PairReview):
    """Each of its `keys` is that of a family's best passage, which also holds the family's note."""

    families: Sequence[Family] = ()
    _places: Mapping[Key, int] = MappingProxyType({})

    def show(self, families: Sequence[Family]) -> None:
        self.families, self.keys = families, [family.keys[0] for family in families]
        self._places = {key: place for place, family in enumerate(families) for key in family.keys}

    def verdict_counts(self) -> Counter[Verdict]:
        touched = {self._places[key] for key in self.judgements if key in self._places}
        return Counter(filter(None, (self.judgement(index).verdict for index in touched)))

    def judgement(self, index: int) -> Judgement:
        verdict = joint_verdict(map(self.judgement_of, self.families[index].keys))
        return Judgement(verdict, note=self.judgement_of(self.keys[index]).note)

    def _rejected(self, family: Family) -> set[Key]:
        return {key for key in family.keys if self.judgement_of(key).verdict == "wrong"}

    def judge(self, index: int, verdict: Verdict | None) -> None:
        """Judge all the passages in one step. Those struck out of a standing family stay wrong."""
        keys, rejected = self.families[index].keys, self._rejected(self.families[index])
        self.judge_all(index, [key for key in keys if key not in rejected] or keys, verdict)

    def strike(self, index: int, place: int) -> bool:
        """Mark a member's passages wrong or, if all are, put it back. True if it is now out."""
        family = self.families[index]
        struck = family.struck(self._rejected(family))
        links = [link for link in family.links if place in (link.a, link.b)]
        if place not in struck:
            self.judge_all(index, (link.key for link in links), "wrong")
            return True
        verdict = self.judgement(index).verdict
        # Other members that are struck out stay so, unless it is linked to none but them.
        links = [link for link in links if not {link.a, link.b} <= struck] or links
        self.judge_all(index, (link.key for link in links), None if verdict == "wrong" else verdict)
        return False

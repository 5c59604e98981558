"""The pairs on which reviewers conflict, and the decisions that settle them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textalign.errors import TextAlignError
from textalign.model.documents import Document
from textalign.model.rows import SIDES, Row, locate
from textalign.model.runs import AlignmentRun, Run
from textalign.model.spans import Span
from textalign.model.steps import Change, Step, corrected
from textalign.model.verdicts import DECISION, UNJUDGED, Judgement, Key, Verdict, row_keys
from textalign.operations.pairs import Reviewed, reviewed_pairs
from textalign.progress import Progress
from textalign.review.session import Review
from textalign.review.workbench import engine_rows
from textalign.store.corpus import Corpus
from textalign.store.history import corrections_by_reviewer
from textalign.store.runs import all_runs
from textalign.store.verdicts import Verdicts, load_verdicts
from textalign.wording import tr


class Opinion(NamedTuple):
    """A pair as one reviewer has it, with what they said of it."""

    key: Key
    spans: tuple[Span | None, Span | None]
    judgement: Judgement


@dataclass(frozen=True)
class Disagreement:
    """A stretch of text that reviewers judge differently, or pair differently."""

    run: Run
    documents: tuple[Document, Document]
    readings: dict[str, list[Opinion]]
    """Each reviewer's pairs there."""

    @property
    def keys(self) -> list[Key]:
        return list(dict.fromkeys(o.key for reading in self.readings.values() for o in reading))

    def texts(self, opinion: Opinion) -> list[str]:
        sides = zip(opinion.spans, self.documents, strict=True)
        return [span.of(document.text) if span else "" for span, document in sides]


def find_disagreements(corpus: Corpus, progress: Progress) -> list[Disagreement]:
    """Those of all runs, settled or not, in the order of each run. Runs can share one."""
    found: dict[frozenset[Key], Disagreement] = {}
    for run in progress.track(tr("Comparing the reviewers"), all_runs(corpus)):
        verdicts = load_verdicts(corpus, run)
        decided = {key for key, j in verdicts.pop(DECISION, {}).items() if j.verdict}
        if len(verdicts) < 2 or not run.finished:
            continue
        contested = [r for r in reviewed_pairs(corpus, run, None) if r.conflict or r.key in decided]
        if isinstance(run, AlignmentRun):
            disagreements = _among_rows(corpus, run, contested, verdicts)
        else:
            disagreements = _among_passages(run, contested, verdicts)
        for disagreement in disagreements:
            found.setdefault(frozenset(disagreement.keys), disagreement)
    return list(found.values())


def count_unsettled(corpus: Corpus, progress: Progress) -> int:
    deciding = Deciding(corpus, find_disagreements(corpus, progress))
    return sum(not deciding.is_settled(index) for index in range(len(deciding.disagreements)))


def _among_passages(
    run: Run, contested: Sequence[Reviewed], verdicts: Verdicts
) -> Iterator[Disagreement]:
    for key, pair, _ in contested:
        readings = {
            name: [Opinion(key, (pair.a.span, pair.b.span), judgements[key])]
            for name, judgements in verdicts.items()
            if key in judgements
        }
        yield Disagreement(run, (pair.a.document, pair.b.document), readings)


def _among_rows(
    corpus: Corpus, run: AlignmentRun, contested: Sequence[Reviewed], verdicts: Verdicts
) -> Iterator[Disagreement]:
    engine = engine_rows(corpus, run)
    corrections = corrections_by_reviewer(corpus, run.id)
    versions = {name: corrected(engine, corrections.get(name, ())) for name in verdicts}
    done: set[Key] = set()
    for key, pair, _ in contested:
        if key in done:
            continue
        readings = {}
        for name, rows in _connected(versions, (pair.a.span, pair.b.span)).items():
            opinions = {
                key: Opinion(key, row.pairing, verdicts[name].get(key, UNJUDGED))
                for key, row in zip(row_keys(run, rows), rows, strict=True)
            }
            # Someone who has neither judged nor corrected the stretch has no part in this.
            if any(o.judgement.verdict for o in opinions.values()) or any(
                row.confidence is None and name in corrections for row in rows
            ):
                readings[name] = list(opinions.values())
        disagreement = Disagreement(run, (pair.a.document, pair.b.document), readings)
        done.update(disagreement.keys)
        if readings:
            yield disagreement


def _connected(
    versions: dict[str, list[Row]], start: tuple[Span | None, Span | None]
) -> dict[str, list[Row]]:
    """Each version's rows that share text with a pair, or with another version's such rows."""
    found: dict[str, set[int]] = {name: set() for name in versions}
    waiting, seen = [start], {start}
    while waiting:
        spans = waiting.pop()
        for name, rows in versions.items():
            for index in _overlapping(rows, spans):
                found[name].add(index)
                if rows[index].pairing not in seen:
                    seen.add(rows[index].pairing)
                    waiting.append(rows[index].pairing)
    return {name: [versions[name][i] for i in sorted(found[name])] for name in versions}


def _overlapping(rows: Sequence[Row], spans: tuple[Span | None, Span | None]) -> Iterator[int]:
    for side in SIDES:
        if span := spans[side]:
            first, last = locate(rows, side, span.start), locate(rows, side, span.end - 1)
            yield from (i for i in range(first, min(last + 1, len(rows))) if rows[i][side])


class Deciding:
    """Settles disagreements. Each decision is one step, and they are undone latest first."""

    def __init__(self, corpus: Corpus, disagreements: Sequence[Disagreement]) -> None:
        self.disagreements = disagreements
        self._reviews: dict[int, Review] = {}
        for disagreement in disagreements:
            run = disagreement.run
            if run.id not in self._reviews:
                self._reviews[run.id] = Review(corpus, run, DECISION, [])
            self._reviews[run.id].keys += disagreement.keys
        self._taken: list[int] = []

    def _review(self, index: int) -> Review:
        return self._reviews[self.disagreements[index].run.id]

    def decision(self, index: int, key: Key) -> Judgement:
        return self._review(index).judgement_of(key)

    def is_settled(self, index: int) -> bool:
        return all(self.decision(index, key).verdict for key in self.disagreements[index].keys)

    def side_with(self, index: int, reviewer: str) -> None:
        """Take one reviewer's pairs and verdicts. Other pairings of that text are wrong."""
        disagreement = self.disagreements[index]
        theirs = {o.key: o.judgement.verdict or "correct" for o in disagreement.readings[reviewer]}
        self._decide(index, {key: theirs.get(key, "wrong") for key in disagreement.keys})

    def rule(self, index: int, verdict: Verdict | None) -> None:
        """Give all of a disagreement's pairs one verdict or, with None, open it again."""
        disagreement = self.disagreements[index]
        pairings = {tuple(o.key for o in reading) for reading in disagreement.readings.values()}
        if len(pairings) > 1 and verdict in ("correct", "coarse"):
            raise TextAlignError(
                tr("They pair this text differently. Take one side by its number.")
            )
        self._decide(index, dict.fromkeys(disagreement.keys, verdict))

    def _decide(self, index: int, verdicts: dict[Key, Verdict | None]) -> None:
        review = self._review(index)
        review.refresh()
        changes = [
            Change(key, before := review.judgement_of(key), before.revised(verdict, "read"))
            for key, verdict in verdicts.items()
        ]
        review.take(Step("decide", review.keys.index(changes[0].key), changes=changes))
        self._taken.append(index)

    def undo(self) -> int:
        """Take back the latest decision, and return which disagreement it was on."""
        if not self._taken:
            raise TextAlignError(tr("Nothing to undo."))
        review = self._review(self._taken[-1])
        review.refresh()
        review.travel(undo=True)
        return self._taken.pop()

"""Recognising the runs that two corpora share."""

from collections.abc import Mapping

from textalign.model.runs import AlignmentRun, Run
from textalign.store.copying import results_digest, uids
from textalign.store.corpus import Corpus
from textalign.store.runs import all_runs


def shared_runs(ours: Corpus, theirs: Corpus, documents: Mapping[int, int]) -> dict[int, int]:
    """For each of their runs that we have too, our id. `documents` gives our ids of theirs.

    It is ours if it has our unique id, or if the same engine gave it the same results.
    """
    by_uid = {uid: id_ for id_, uid in uids(ours, "runs").items()}
    shared = {id_: by_uid[uid] for id_, uid in uids(theirs, "runs").items() if uid in by_uid}
    unchanged = {id_: id_ for id_ in uids(ours, "documents")}
    our_runs = all_runs(ours)
    for run in all_runs(theirs):
        rivals = [r for r in our_runs if _subject(r, unchanged) == _subject(run, documents)]
        if run.id in shared or not rivals:
            continue
        results = results_digest(theirs, run.id, documents)
        # A run that is not yet paired is preferred, so that two equal runs stay two.
        for rival in sorted(rivals, key=lambda rival: rival.id in shared.values()):
            if results_digest(ours, rival.id, unchanged) == results:
                shared[run.id] = rival.id
                break
    return shared


def _subject(run: Run, documents: Mapping[int, int]) -> tuple[object, ...]:
    sides = [documents[id_] for id_ in run.documents] if isinstance(run, AlignmentRun) else []
    return run.kind, run.engine, *sides

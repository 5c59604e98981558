"""Keeping a corpus in order: editing documents, and what a deletion would cost."""

from collections.abc import Mapping, Sequence

from textalign.errors import TextAlignError
from textalign.model.runs import AlignmentRun, Run
from textalign.model.steps import corrected
from textalign.model.verdicts import Key, row_keys
from textalign.operations.ranking import passage_key, run_matches
from textalign.review.workbench import engine_rows
from textalign.store.corpus import Corpus
from textalign.store.documents import listings, update_document
from textalign.store.history import History, corrections_by_reviewer
from textalign.store.runs import all_runs, runs_of
from textalign.store.verdicts import count_verdicts, load_verdicts
from textalign.text.language import language_tag
from textalign.text.normalise import fold
from textalign.wording import tr, translatable, trn

_OWN_FIELDS = ("title", "collection", "language")
_NOT_METADATA = {
    **dict.fromkeys(
        ["text", "lyrics", "本文", "歌詞"],
        translatable(
            "The text is not a field to set. Edit a sentence while reviewing, or revise the"
            " document with a new file."
        ),
    ),
    **dict.fromkeys(
        ["id", "characters", "split", "revision"],
        translatable("A document's {field} cannot be set."),
    ),
}
"""Names that look like fields, but would only be stored as metadata and change nothing."""


def edit_documents(corpus: Corpus, ids: Sequence[int], changes: Mapping[str, str]) -> None:
    """Set the title, collection, language or any field of the metadata. Empty removes a field."""
    own = {fold(name): value for name, value in changes.items() if fold(name) in _OWN_FIELDS}
    fields = {name: value for name, value in changes.items() if fold(name) not in _OWN_FIELDS}
    if fixed := [name for name in fields if fold(name) in _NOT_METADATA]:
        raise TextAlignError(tr(_NOT_METADATA[fold(fixed[0])], field=fixed[0]), option="set")
    if empty := [name for name, value in own.items() if not value.strip()]:
        raise TextAlignError(tr("A document's {field} cannot be empty.", field=empty[0]))
    language = language_tag(own["language"]) if "language" in own else None
    if "language" in own and not language:
        raise TextAlignError(
            tr("{tag} is not a language tag such as ja, en or zh-Hant.", tag=own["language"])
        )
    with corpus.writing():
        for listing in listings(corpus, ids):
            merged = listing.metadata | fields
            edited = listing._replace(
                title=own.get("title", listing.title),
                collection=own.get("collection", listing.collection),
                language=language or listing.language,
                metadata={name: merged[name] for name in merged if fields.get(name) != ""},
            )
            update_document(corpus, edited)


def _keys(corpus: Corpus, run: Run, reviewer: str | None = None) -> list[Key]:
    """The keys of the pairs that the reviewer sees or, with none, that the engine gave."""
    if not isinstance(run, AlignmentRun):
        matches = run_matches(corpus, run)
        return [passage_key(match, passage) for match in matches for passage in match.passages]
    corrections = History(corpus, run.id, reviewer).corrections() if reviewer else []
    return row_keys(run, corrected(engine_rows(corpus, run), corrections))


def review_progress(corpus: Corpus, run: Run, reviewer: str) -> float:
    """The share of the run's pairs that the reviewer has given a verdict."""
    judgements = load_verdicts(corpus, run, reviewer).get(reviewer)
    if not judgements or not (keys := _keys(corpus, run, reviewer)):
        return 0
    return sum(key in judgements and bool(judgements[key].verdict) for key in keys) / len(keys)


def _everyones_keys(corpus: Corpus, run: Run) -> set[Key]:
    names = [None, *corrections_by_reviewer(corpus, run.id)]
    return {key for name in names for key in _keys(corpus, run, name)}


def _work(corpus: Corpus, verdicts: int, runs: Sequence[Run]) -> str:
    corrections = sum(
        len(steps) for run in runs for steps in corrections_by_reviewer(corpus, run.id).values()
    )
    counts = [trn("{n:,} verdict", "{n:,} verdicts", verdicts)] if verdicts else []
    counts += [trn("{n:,} correction", "{n:,} corrections", corrections)] if corrections else []
    if len(counts) < 2:
        return "".join(counts)
    return tr("{first} and {second}", first=counts[0], second=counts[1])


def lost_with_documents(corpus: Corpus, ids: Sequence[int]) -> str:
    """The review work that deleting these would take, in words. Empty if there is none."""
    runs = [run for run in runs_of(corpus, AlignmentRun) if not set(run.documents).isdisjoint(ids)]
    return _work(corpus, count_verdicts(corpus, ids), runs)


def lost_with_runs(corpus: Corpus, runs: Sequence[Run]) -> str:
    """As `lost_with_documents`. A verdict on a pair that another run has is not lost."""
    keys = {key for run in runs for key in _everyones_keys(corpus, run)}
    judged = [key for mine in load_verdicts(corpus).values() for key in mine if key in keys]
    elsewhere: set[Key] = set()
    for other in all_runs(corpus) if judged else []:
        if other not in runs:
            elsewhere |= _everyones_keys(corpus, other)
    return _work(corpus, sum(key not in elsewhere for key in judged), runs)

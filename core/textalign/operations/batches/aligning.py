"""Planning a batch, and aligning those of its pairs that are not aligned yet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from textalign.errors import TextAlignError
from textalign.model.batches import BATCH, Batch
from textalign.model.documents import Listing
from textalign.operations.aligning import align_documents
from textalign.operations.batches.partners import Basis, Partners, find_partners
from textalign.operations.batches.stored import all_batches, stored_batch
from textalign.operations.many_runs import PartOf
from textalign.progress import Progress
from textalign.sentences.options import AlignOptions
from textalign.similarity.models import DEFAULT_MODEL
from textalign.store.corpus import Corpus
from textalign.store.documents import document_ids, listings, load_document
from textalign.wording import in_turn, tr, trn


@dataclass(frozen=True)
class Plan:
    """Which documents of two collections are to be aligned with which."""

    collections: tuple[str, str]
    options: AlignOptions
    mark: dict[str, Any]
    """The setting that puts each run in the batch."""
    documents: tuple[Sequence[Listing], Sequence[Listing]]
    partners: Sequence[Partners]
    """No document is in two. Guesses are among them, but are not aligned."""

    @property
    def due(self) -> list[Partners]:
        return [pair for pair in self.partners if pair.basis not in ("aligned", "guess")]

    @property
    def unpaired(self) -> list[Listing]:
        taken = {listing.id for pair in self.partners for listing in (pair.a, pair.b)}
        return [listing for side in self.documents for listing in side if listing.id not in taken]

    def entries(self) -> list[tuple[Listing | None, Listing | None, Basis]]:
        """The pairs, and after them what needs a look: guesses, and documents without a partner."""
        in_a = {listing.id for listing in self.documents[0]}
        alone: list[tuple[Listing | None, Listing | None, Basis]] = [
            (listing, None, "none") if listing.id in in_a else (None, listing, "none")
            for listing in self.unpaired
        ]
        return [*sorted(self.partners, key=lambda pair: pair.basis == "guess"), *alone]

    def count(self, basis: Basis) -> int:
        return sum(pair.basis == basis for pair in self.partners)

    @property
    def summary(self) -> str:
        done, guesses, alone = self.count("aligned"), self.count("guess"), len(self.unpaired)
        sentences = [
            trn("{n:,} pair to align.", "{n:,} pairs to align.", len(self.due)),
            trn("{n:,} is aligned already.", "{n:,} are aligned already.", done) * bool(done),
            trn("{n:,} guess is left out.", "{n:,} guesses are left out.", guesses) * bool(guesses),
            trn("{n:,} document has no partner.", "{n:,} documents have no partner.", alone)
            * bool(alone),
        ]
        return in_turn(*sentences)

    def without(self, *ids: int) -> "Plan":
        """The plan in which these documents have no partner."""
        kept = []
        for pair in self.partners:
            if pair.a.id not in ids and pair.b.id not in ids:
                kept.append(pair)
            elif pair.basis == "aligned":
                message = tr(
                    "{a} is aligned with {b} already. Delete that run first.",
                    a=pair.a.label,
                    b=pair.b.label,
                )
                raise TextAlignError(message, option="pair")
        return replace(self, partners=kept)

    def pairing(self, a_id: int, b_id: int) -> "Plan":
        """The plan in which the user has made these two partners."""
        a, b = (
            next((listing for listing in side if listing.id in (a_id, b_id)), None)
            for side in self.documents
        )
        if not (a and b):
            x, y = self.collections
            message = tr("A pair is one document of {x} and one of {y}.", x=x, y=y)
            raise TextAlignError(message, option="pair")
        if any((pair.a, pair.b, pair.basis) == (a, b, "aligned") for pair in self.partners):
            return self
        pairs = [*self.without(a.id, b.id).partners, Partners(a, b, "chosen")]
        return replace(self, partners=sorted(pairs, key=lambda pair: pair.a.id))


def _mark(collections: Sequence[str], options: AlignOptions) -> dict[str, Any]:
    # A file is named without its folder, which is nobody else's business.
    given = vars(replace(options, vectors=None)) | {
        "vectors": options.vectors and options.vectors.name
    }
    return {
        "name": " ↔ ".join(collections),
        "collections": list(collections),
        "options": {name: value for name, value in given.items() if value and value != "auto"},
    }


def plan_batch(
    corpus: Corpus, collections: tuple[str, str], options: AlignOptions, progress: Progress
) -> Plan:
    """Find the partners. Those that the same command has aligned before stay partners."""
    if collections[0] == collections[1]:
        raise TextAlignError(tr("Name two different collections."), option="collections")
    for option in ("a_range", "b_range"):
        if getattr(options, option):
            raise TextAlignError(tr("A batch aligns whole documents."), option=option)
    if options.distance == "all":
        raise TextAlignError(tr("For a batch, choose one distance."), option="distance")
    a, b = (listings(corpus, document_ids(corpus, name)) for name in collections)
    mark = _mark(collections, options)
    batch = stored_batch(corpus, mark) or _under_old_names(corpus, mark, a, b)
    done = [run.documents for run in batch.runs] if batch else []
    model = (options.model or DEFAULT_MODEL) if options.method in ("auto", "neural") else None
    partners = find_partners(corpus, a, b, done, model, progress)
    return Plan(collections, options, batch.mark if batch else mark, (a, b), partners)


def _under_old_names(
    corpus: Corpus, mark: dict[str, Any], a: Sequence[Listing], b: Sequence[Listing]
) -> Batch | None:
    """The batch of these documents, if their collections have been renamed since."""
    a_ids, b_ids = ({listing.id for listing in side} for side in (a, b))
    for batch in all_batches(corpus):
        within = all(run.a_id in a_ids and run.b_id in b_ids for run in batch.runs)
        if within and batch.mark["options"] == mark["options"]:
            return batch
    return None


def align_batch(corpus: Corpus, plan: Plan, progress: Progress) -> Batch:
    """Each run is stored as soon as it is done, so that a stopped job loses one at most."""
    mark = plan.mark
    batch = stored_batch(corpus, mark)
    done = {run.documents for run in batch.runs} if batch else set()
    due = [pair for pair in plan.due if (pair.a.id, pair.b.id) not in done]
    settings = {BATCH: batch.mark if batch else mark}
    for number, pair in enumerate(due, 1):
        a, b = load_document(corpus, pair.a.id), load_document(corpus, pair.b.id)
        part = PartOf(progress, number, len(due))
        try:
            align_documents(corpus, a, b, plan.options, part, group=settings)
        except TextAlignError as error:
            error.args = (f"{a.label}: {error}",)
            raise
    if not (batch := stored_batch(corpus, mark)):
        raise TextAlignError(tr("No partners were found, so nothing is aligned."), option="pair")
    return batch

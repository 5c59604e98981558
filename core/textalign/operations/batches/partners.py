"""Finding each document's partner in another collection, by name and by content."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mode
from typing import Literal, NamedTuple

import numpy as np

from textalign.arrays import Floats
from textalign.model.documents import Listing
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.documents import load_documents
from textalign.text.chapter_names import NameKey, name_keys, numbers_in
from textalign.text.language import primary
from textalign.text.normalise import fold_name
from textalign.wording import tr, translatable

Basis = Literal["aligned", "name", "number", "content", "against_name", "chosen", "guess", "none"]
Proposal = tuple[tuple[int, int], Basis]
"""The places of two chapters in their books, and why they are taken to be partners."""

BASES: dict[Basis, str] = {
    "aligned": translatable("aligned already"),
    "name": translatable("by name"),
    "number": translatable("by number"),
    "content": translatable("by content"),
    "against_name": translatable("by content, not name"),
    "chosen": translatable("chosen"),
    "guess": translatable("? a guess, left out"),
    "none": translatable("no partner"),
}

CLEAR_LEAD = 1.75
"""Content makes two texts partners if they are this many times as alike as either and any other.

benchmarks/batches.py shows what other values would do.
"""
_USUAL_TAGS = ("jp", "jpn", "eng", "japanese", "english")


class Partners(NamedTuple):
    a: Listing
    b: Listing
    basis: Basis


class Book(NamedTuple):
    """One side of a batch. The lists have an item for each chapter."""

    texts: Sequence[str]
    titles: Sequence[str]
    file_names: Sequence[str]
    language: str
    name: str = ""


def _spellings(book: Book) -> list[Sequence[NameKey]]:
    """The chapters' titles and file names in several forms, from the strictest to the loosest."""
    ignored = [*_USUAL_TAGS, book.name, book.language]
    keys = [name_keys(names, ignored) for names in (book.titles, book.file_names)]
    exact: list[NameKey] = [(fold_name(title),) if title else () for title in book.titles]
    return [exact, *keys, *([*map(numbers_in, each)] for each in keys)]


def _only_holders(keys: Sequence[NameKey]) -> dict[NameKey, int]:
    counts = Counter(keys)
    return {key: index for index, key in enumerate(keys) if key and counts[key] == 1}


def by_name(a: Book, b: Book) -> dict[tuple[int, int], Basis]:
    """The indices of the pairs whose name no other document of either side has."""
    pairs: dict[tuple[int, int], Basis] = {}
    taken: tuple[set[int], set[int]] = set(), set()
    for a_keys, b_keys in zip(_spellings(a), _spellings(b), strict=True):
        theirs = _only_holders(b_keys)
        for key, i in _only_holders(a_keys).items():
            if key in theirs and i not in taken[0] and (j := theirs[key]) not in taken[1]:
                pairs[i, j] = "number" if key == numbers_in(key) else "name"
                taken[0].add(i)
                taken[1].add(j)
    return pairs


def leads(likeness: Floats) -> dict[tuple[int, int], float]:
    """For the pairs that are each other's likest, how many times as alike as the next best."""
    found = {}
    for i, j in enumerate(likeness.argmax(axis=1).tolist()):
        rivals = np.concatenate([np.delete(likeness[i], j), np.delete(likeness[:, j], i)])
        # A lone pair has nothing to be measured against.
        rival = rivals.max() if len(rivals) else likeness[i, j]
        if likeness[i, j] > 0 and likeness[:, j].argmax() == i:
            found[i, j] = float(likeness[i, j] / max(rival, 1e-9))
    return found


def _proposals(
    named: dict[tuple[int, int], Basis], likeness: Floats, *, comparable: bool
) -> Iterator[Proposal]:
    """Pairs, the most trusted first. A later one counts only if both its documents are free."""
    led = leads(likeness)
    sure = [pair for pair, lead in led.items() if lead >= CLEAR_LEAD]
    named_a, named_b = ({pair[side] for pair in named} for side in (0, 1))
    against = {(i, j) for i, j in sure if (i, j) not in named and (i in named_a or j in named_b)}
    best_a, best_b = likeness.max(axis=1), likeness.max(axis=0)
    unlike = {(i, j) for i, j in named if likeness[i, j] < min(best_a[i], best_b[j])}
    # Names that the content contradicts, as when one edition counts its preface, prove nothing.
    discredited = comparable and (against or 2 * len(unlike) > len(named) > 2)
    if not comparable:
        yield from named.items()
    for pair in sure:
        yield pair, named.get(pair, "against_name" if pair in against else "content")
    if not discredited:
        yield from named.items()
    yield from ((pair, "guess") for pair in [*led, *named])


def pair_chapters(
    a: Book, b: Book, model: str | None, progress: Progress, settled: Sequence[Proposal] = ()
) -> list[Proposal]:
    """The partners in the order of `a`, each chapter in one pair at most."""
    from textalign.sentences.likeness import can_compare, likeness_of

    progress.report(tr("Finding partners"))
    tags = a.language, b.language
    likeness = likeness_of((a.texts, b.texts), tags, model, progress)
    proposals = _proposals(by_name(a, b), likeness, comparable=can_compare(tags, model))
    partners: dict[int, Proposal] = {}
    taken = set()
    for (i, j), basis in (*settled, *proposals):
        if i not in partners and j not in taken:
            partners[i] = (i, j), basis
            taken.add(j)
    return sorted(partners.values())


def _book(corpus: Corpus, side: Sequence[Listing]) -> Book:
    documents = load_documents(corpus, [listing.id for listing in side], structure=False)
    return Book(
        [document.text for document in documents],
        [f"{listing.title} {listing.metadata.get('subtitle', '')}" for listing in side],
        [Path(listing.source).stem for listing in side],
        mode(primary(listing.language) for listing in side),
        side[0].collection,
    )


def find_partners(
    corpus: Corpus,
    a: Sequence[Listing],
    b: Sequence[Listing],
    aligned: Sequence[tuple[int, int]],
    model: str | None,
    progress: Progress,
) -> list[Partners]:
    """The partners in the order of `a`. `aligned` are the ids of those that are settled."""
    a_places, b_places = ({listing.id: k for k, listing in enumerate(side)} for side in (a, b))
    pairs: list[Proposal] = [
        ((a_places[x], b_places[y]), "aligned")
        for x, y in aligned
        if x in a_places and y in b_places
    ]
    if len(pairs) < min(len(a), len(b)):
        pairs = pair_chapters(_book(corpus, a), _book(corpus, b), model, progress, pairs)
    return [Partners(a[i], b[j], basis) for (i, j), basis in pairs]

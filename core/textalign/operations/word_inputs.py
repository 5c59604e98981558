"""The documents and the word vectors that a scan, a comparison or a search works on."""

from collections.abc import Iterable, Sequence

from textalign.errors import TextAlignError
from textalign.progress import Progress
from textalign.similarity.word_files import Vector
from textalign.similarity.word_vectors import Source, Vectors, fetch
from textalign.store.corpus import Corpus
from textalign.store.documents import Listing, document_ids, listings
from textalign.store.vectors import load_vectors, save_vectors
from textalign.text.fields import satisfies
from textalign.text.normalise import fold
from textalign.text.tokens import Word
from textalign.words.options import ScanOptions, ScoringOptions

_SAVE_EVERY = 1000


def choose_documents(corpus: Corpus, options: ScanOptions) -> tuple[list[Listing], list[Listing]]:
    """The documents that the options select, and those that they are to be scanned against."""
    others = [] if options.against is None else document_ids(corpus, options.against)
    chosen = set(document_ids(corpus, options.collection)).difference(others)
    found = listings(corpus, [*chosen, *others])
    require_fields(found, options)
    found = [listing for listing in found if satisfies(listing.metadata, options.where)]
    if options.where and not found:
        wanted = ", ".join(f"{name}={value}" for name, value in options.where)
        raise TextAlignError(f"--where: no document has {wanted}.")
    return [d for d in found if d.id in chosen], [d for d in found if d.id not in chosen]


def require_fields(documents: Iterable[Listing], options: ScanOptions) -> None:
    """A mistyped field would otherwise filter out everything, or nothing, without a word."""
    known = {name for document in documents for name in document.metadata}
    for option, names in ("--where", dict(options.where)), ("--different", options.different):
        for name in names:
            if fold(name) not in map(fold, known):
                fields = ", ".join(sorted(known)) or "none"
                raise TextAlignError(f"{option}: no document has {name}. Their fields: {fields}.")


def cached_vectors(corpus: Corpus, source: Source, words: Sequence[Word]) -> Vectors:
    """What the corpus holds. Loads no model and reads no file."""
    return Vectors(source, load_vectors(corpus, source.name, source.all_keys(words)))


def word_vectors(
    corpus: Corpus, options: ScoringOptions, progress: Progress, words: Sequence[Word], needed: int
) -> Vectors | None:
    """The words' vectors, from the corpus or else from their source.

    The first `needed` words are cached. The others are never encoded by a model.
    """
    if (origin := options.origin) is None:
        return None
    vectors = cached_vectors(corpus, Source.of(origin, options.vector_key), words)
    source = vectors.source
    worth_keeping = set(source.all_keys(words[:needed]))
    wanted = source.all_keys(words[:needed] if source.is_model else words)
    keys = [key for key in wanted if key not in vectors.known]
    unsaved: dict[str, Vector | None] = {}

    def save() -> None:
        if unsaved and not corpus.read_only:
            save_vectors(corpus, source.name, unsaved)
        unsaved.clear()

    try:
        for batch in fetch(origin, keys, progress) if keys else ():
            vectors.known.update(batch)
            unsaved.update({key: batch[key] for key in batch.keys() & worth_keeping})
            if len(unsaved) >= _SAVE_EVERY:
                save()
    finally:
        save()
    return vectors

"""The documents and the word vectors that a scan, a comparison or a search works on."""

from collections.abc import Iterable, Mapping, Sequence

from textalign.errors import TextAlignError
from textalign.model.documents import Listing
from textalign.operations.tokenising import open_library
from textalign.progress import Progress
from textalign.similarity.word_files import Vector
from textalign.store.corpus import Corpus
from textalign.store.documents import document_ids, listings
from textalign.store.vectors import load_vectors, save_vectors
from textalign.text.fields import field_named, satisfies
from textalign.wording import tr
from textalign.words.options import ScanOptions
from textalign.words.texts import TokenisedTexts


def choose_documents(corpus: Corpus, options: ScanOptions) -> tuple[list[Listing], list[Listing]]:
    """The documents that the options select, and those that they are to be scanned against."""
    others = [] if options.against is None else document_ids(corpus, options.against)
    chosen = set(document_ids(corpus, options.collection)).difference(others)
    found = listings(corpus, [*chosen, *others])
    require_fields(found, options)
    found = [listing for listing in found if satisfies(listing.metadata, options.where)]
    if options.where and not found:
        wanted = ", ".join(f"{name}={value}" for name, value in options.where)
        raise TextAlignError(tr("No document has {values}.", values=wanted), option="where")
    return [d for d in found if d.id in chosen], [d for d in found if d.id not in chosen]


def require_fields(documents: Iterable[Listing], options: ScanOptions) -> None:
    """A mistyped field would otherwise filter out everything, or nothing, without a word."""
    known = {name for document in documents for name in document.metadata}
    for option, names in ("where", dict(options.where)), ("different", options.different):
        for name in names:
            if field_named(name, known) is None:
                fields = ", ".join(sorted(known)) or tr("none")
                raise TextAlignError(
                    tr("No document has {name}. Their fields: {fields}.", name=name, fields=fields),
                    option=option,
                )


def read_words(
    corpus: Corpus, ids: Sequence[int], progress: Progress, *, as_written: bool = False
) -> TokenisedTexts:
    """The words of the documents, in the order of `ids`. The first documents' words come first."""
    return open_library(corpus, ids, progress, as_written=as_written).tokenised(progress)


class CorpusVectors:
    """A corpus as a cache of word vectors. A read-only one keeps no new vectors."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    def load(self, source: str, keys: Sequence[str]) -> dict[str, Vector | None]:
        return load_vectors(self._corpus, source, keys)

    def save(self, source: str, vectors: Mapping[str, Vector | None]) -> None:
        if not self._corpus.read_only:
            save_vectors(self._corpus, source, vectors)

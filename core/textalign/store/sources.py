"""Which files a corpus's documents came from."""

from collections import defaultdict

from textalign.store.corpus import Corpus


def ids_by_source(corpus: Corpus) -> dict[str, list[int]]:
    """For the digests of each imported file, the ids of its documents in order."""
    found: dict[str, list[int]] = defaultdict(list)
    for id_, digests in corpus.read(
        "SELECT id, source_digest FROM documents WHERE source_digest IS NOT NULL ORDER BY id"
    ):
        found[digests].append(id_)
    return found

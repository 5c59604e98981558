"""Which files a corpus's documents came from."""

from collections import defaultdict

from textalign.store.corpus import Corpus


def ids_by_source(corpus: Corpus) -> dict[tuple[str, str], list[int]]:
    """For the name and the digest of each imported file, the ids of its documents in order."""
    found: dict[tuple[str, str], list[int]] = defaultdict(list)
    for id_, name, digest in corpus.read(
        "SELECT id, source, source_digest FROM documents"
        " WHERE source_digest IS NOT NULL ORDER BY id"
    ):
        found[name, digest].append(id_)
    return found

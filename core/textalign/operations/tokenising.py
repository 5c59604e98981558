"""The words of a corpus's documents, tokenised once and kept in the user's cache."""

import math
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial

from textalign.errors import TextAlignError
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.text_versions import TextVersion, plain_texts, text_versions
from textalign.store.token_cache import TokenCache, touch
from textalign.text.language import primary
from textalign.threads import cores
from textalign.wording import tr
from textalign.words.index.library import Library
from textalign.words.index.packing import Batch, pack_elsewhere, pack_here
from textalign.words.index.volume import Volume
from textalign.words.texts import TaggedText

VOLUME_CHARACTERS = 16_000_000
"""Each volume repeats the common words, so few are better. An interruption loses one a core."""
PROCESS_CHARACTERS = 600_000
"""Another process is worth starting for this much text."""
MOST_PROCESSES = 8


def open_library(
    corpus: Corpus, ids: Sequence[int], progress: Progress, *, as_written: bool = False
) -> Library:
    """The documents' tokens, in the order of `ids`. Only texts that the cache lacks are read."""
    by_id = text_versions(corpus, ids)
    if len(by_id) < len(set(ids)):
        raise _changed()
    names = [_name(by_id[id_]) for id_ in ids]
    cache = TokenCache(as_written=as_written)
    volumes = cache.volumes_with(names)
    touch(volumes)
    known = {name for volume in volumes for name in volume.names}
    missing = {name: by_id[id_] for id_, name in zip(ids, names, strict=True) if name not in known}
    if missing:
        volumes += _tokenised(corpus, list(missing.values()), cache, as_written, progress)
        cache.merge_small()
    return Library.of(volumes, names)


def _name(version: TextVersion) -> str:
    """Equal texts share their tokens, in any corpus. 128 bits of the digest tell them apart."""
    return f"{version.digest[:32]} {primary(version.language)}"


def _tokenised(
    corpus: Corpus,
    versions: Sequence[TextVersion],
    cache: TokenCache,
    as_written: bool,
    progress: Progress,
) -> list[Volume]:
    characters = sum(version.characters for version in versions)
    workers = max(1, min(cores(), MOST_PROCESSES, characters // PROCESS_CHARACTERS))
    count = workers * max(1, math.ceil(characters / workers / VOLUME_CHARACTERS))
    pack = pack_elsewhere if characters >= PROCESS_CHARACTERS else pack_here
    done = [0] * (count + 1)
    stop = Progress()

    def report(part: int, texts: int) -> None:
        stop.check()
        done[part] = texts
        progress.report(tr("Tokenising"), sum(done), len(versions))

    def volume_of(part: int, batch: Batch) -> Volume:
        volume = cache.add(pack(batch, partial(report, part)))
        done[part] = len(batch.names)
        return volume

    # The corpus is read on this thread, and only when a worker is free for the batch.
    started: list[Future[Volume]] = []
    with ThreadPoolExecutor(workers) as pool:
        try:
            for part, some in enumerate(_parts(versions, characters / count)):
                if len(running := [job for job in started if not job.done()]) >= workers:
                    wait(running, return_when=FIRST_COMPLETED)
                progress.check()
                started.append(pool.submit(volume_of, part, _batch(corpus, some, as_written)))
            return [job.result() for job in started]
        finally:
            stop.cancel()


def _parts(versions: Sequence[TextVersion], size: float) -> Iterator[list[TextVersion]]:
    """Runs of texts of about `size` characters."""
    part, total, limit = [], 0, size
    for version in versions:
        part.append(version)
        total += version.characters
        if total > limit:
            yield part
            part, limit = [], (total // size + 1) * size
    if part:
        yield part


def _batch(corpus: Corpus, versions: Sequence[TextVersion], as_written: bool) -> Batch:
    found = plain_texts(corpus, [version.id for version in versions])
    texts = []
    for version in versions:
        digest, text = found.get(version.id, ("", ""))
        if digest != version.digest:
            raise _changed()
        texts.append(TaggedText(text, version.language))
    return Batch([_name(version) for version in versions], texts, as_written)


def _changed() -> TextAlignError:
    return TextAlignError(tr("A document was changed or deleted meanwhile. Try again."))

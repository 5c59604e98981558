"""Where word vectors come from, and the key under which each word is looked up."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import numpy as np

from textalign.errors import TextAlignError
from textalign.progress import Progress
from textalign.similarity.word_files import Vector, fingerprint, read_vectors
from textalign.text.tokens import Word
from textalign.wording import tr

_BATCH = 64
_SAVE_EVERY = 1000


@dataclass(frozen=True)
class VectorSource:
    """A model or a file of vectors, as a run records it."""

    name: str
    """What a corpus caches its vectors under."""
    is_model: bool
    pattern: str | None = None
    """Of UniDic fields, such as `{lemma}_{pos1}`, for a file that is keyed that way."""

    @classmethod
    def of(cls, origin: Path | str, pattern: str | None = None) -> "VectorSource":
        """A file's source, or that of the model with this name."""
        if not isinstance(origin, Path):
            return cls(_model_name(origin), True)
        try:
            (pattern or "").format_map(Word("", "").fields)
        except (LookupError, ValueError, AttributeError, TypeError) as error:
            names = ", ".join(Word("", "").fields)
            raise TextAlignError(
                tr("Put these fields in braces: {names}.", names=names), option="vector_key"
            ) from error
        return cls(
            f"{origin.name.encode(errors='replace').decode()} {fingerprint(origin)}", False, pattern
        )

    def keys(self, word: Word) -> tuple[str, ...]:
        """The keys to try, in order."""
        if self.pattern:
            return (self.pattern.format_map(word.fields),)
        return (word.surface,) if self.is_model else (word.surface, word.lemma)

    def all_keys(self, words: Iterable[Word]) -> list[str]:
        return list(dict.fromkeys(key for word in words for key in self.keys(word)))


@dataclass(frozen=True)
class Vectors:
    """What is known so far of a source's vectors. None marks a key that the source lacks."""

    source: VectorSource
    known: dict[str, Vector | None] = field(default_factory=dict)

    def key(self, word: Word) -> str | None:
        """The first key with a vector or not yet looked up; None if the source lacks the word."""
        keys = self.source.keys(word)
        found = next((key for key in keys if self.known.get(key) is not None), None)
        return found or next((key for key in keys if key not in self.known), None)

    def vector(self, word: Word) -> Vector | None:
        return self.known.get(self.key(word) or "")


def _model_name(name: str) -> str:
    """A folder can be trained further, or share its name with another: its weights tell."""
    folder = Path(name).expanduser()
    if name and folder.is_dir() and (files := [p for p in folder.glob("*") if p.is_file()]):
        return f"{folder.resolve().name} {fingerprint(max(files, key=lambda p: p.stat().st_size))}"
    return name.removeprefix("sentence-transformers/")


def fetch(
    origin: Path | str, keys: Sequence[str], progress: Progress
) -> Iterable[dict[str, Vector | None]]:
    """Vectors from a file, or from the model of this name, in batches that can be kept."""
    if isinstance(origin, Path):
        yield dict(zip(keys, read_vectors(origin, keys, progress), strict=True))
        return

    from textalign.similarity.models import load_model

    try:
        model = load_model(origin, progress)
    except TextAlignError as error:
        progress.check()
        raise TextAlignError(
            tr(
                "{error} Word vectors can come from a file instead, "
                "and the model named none needs neither.",
                error=error,
            ),
            option="model",
        ) from error
    keys = sorted(keys, key=len)  # A batch is padded to its longest word.
    for start in range(0, len(keys), _BATCH):
        progress.report(tr("Encoding words"), start, len(keys))
        batch = keys[start : start + _BATCH]
        encoded = model.encode(batch, batch_size=_BATCH, show_progress_bar=False)
        yield dict(zip(batch, np.asarray(encoded, np.float16), strict=True))


class VectorCache(Protocol):
    """Keeps vectors between jobs, under the name of their source."""

    def load(self, source: str, keys: Sequence[str]) -> dict[str, Vector | None]: ...

    def save(self, source: str, vectors: Mapping[str, Vector | None]) -> None: ...


def cached_vectors(cache: VectorCache, source: VectorSource, words: Sequence[Word]) -> Vectors:
    """The vectors that the cache holds. Loads no model and reads no file."""
    return Vectors(source, cache.load(source.name, source.all_keys(words)))


def look_up(
    origin: Path | str,
    pattern: str | None,
    words: Sequence[Word],
    needed: int,
    cache: VectorCache | None,
    progress: Progress,
) -> Vectors:
    """The words' vectors, from the cache or else from the file or model `origin`.

    Only the first `needed` words are added to the cache, or are worth loading a model for.
    """
    source = VectorSource.of(origin, pattern)
    vectors = cached_vectors(cache, source, words) if cache else Vectors(source)
    worth_keeping = set(source.all_keys(words[:needed]))
    wanted = source.all_keys(words[:needed] if cache and source.is_model else words)
    keys = [key for key in wanted if key not in vectors.known]
    unsaved: dict[str, Vector | None] = {}

    def save() -> None:
        if cache and unsaved:
            cache.save(source.name, unsaved)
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

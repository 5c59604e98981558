"""Loading a sentence-transformers model, and downloading it on first use."""

from __future__ import annotations

import gc
import logging
import threading
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from textalign.errors import TextAlignError
from textalign.progress import Progress
from textalign.similarity.model_files import (
    cached_folder,
    fingerprint,
    missing_part,
    module_folders,
)
from textalign.wording import tr

if TYPE_CHECKING:
    from textalign.similarity.networks import StaticModel, Transformer

DEFAULT_MODEL = "sentence-transformers/LaBSE"


def find_model(name: str, progress: Progress) -> Path:
    """The folder of the model with this hub name or path. It is downloaded if need be."""
    if not (folder := _on_disk(name)):
        from textalign.similarity.model_download import download

        folder = download(_hub_name(name), progress)
    if part := missing_part(folder):
        raise TextAlignError(
            tr(
                "{name} is not a sentence-transformers model: it lacks {part}.",
                name=name,
                part=part,
            )
        )
    return folder.resolve()


def model_revision(name: str) -> str | None:
    """The hub's commit of a model, or a digest of a folder's files. None if it is not on disk."""
    if not (folder := _on_disk(name)):
        return None
    return fingerprint(folder) if Path(name).expanduser().is_dir() else folder.name


def load_model(name: str, progress: Progress) -> Any:
    """The whole `SentenceTransformer`, on a GPU if there is one."""
    return _loaded(name, _sentence_transformer, progress)


def load_network(name: str, progress: Progress) -> Transformer | StaticModel:
    """Only the part of the model that gives token vectors."""
    network: Transformer | StaticModel = _loaded(name, _network, progress)
    return network


def release_model() -> None:
    """Give back the memory of the model that was loaded last. Whoever is using it keeps it."""
    if _load.cache_info().currsize:
        _load.cache_clear()
        gc.collect()


def _on_disk(name: str) -> Path | None:
    folder = Path(name).expanduser()
    return folder if name and folder.is_dir() else cached_folder(_hub_name(name))


def _hub_name(name: str) -> str:
    return name if "/" in name else f"sentence-transformers/{name}"


def _loaded(name: str, loader: Callable[[Path], Any], progress: Progress) -> Any:
    folder = find_model(name, progress)
    progress.report(tr("Loading {name}", name=name))
    try:
        model = _load(folder, fingerprint(folder), loader)
    except Exception as error:  # A damaged file raises whatever its parser raises.
        cause = str(error).strip().partition("\n")[0]
        if "trust_remote_code" in str(error):
            cause = tr("It needs code of its own, which is never run.")
        raise TextAlignError(
            tr("The model {name} could not be loaded. {cause}", name=name, cause=cause)
        ) from error
    progress.check()
    return model


@lru_cache(maxsize=1)
def _load(folder: Path, version: str, loader: Callable[[Path], Any]) -> Any:
    """`version` makes a folder load again once its files have changed."""
    import tqdm
    import transformers

    # tqdm's own lock starts a process, which fails while Textual holds the standard streams.
    tqdm.tqdm.set_lock(threading.RLock())
    transformers.logging.disable_progress_bar()
    for library in ("transformers", "sentence_transformers"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    return loader(folder)


def _sentence_transformer(folder: Path) -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(str(folder), local_files_only=True, trust_remote_code=False)


def _network(folder: Path) -> Transformer | StaticModel:
    from textalign.similarity.networks import StaticModel, Transformer

    kind, first = module_folders(folder)[0]
    return (
        Transformer(first) if kind == "Transformer" else StaticModel(_sentence_transformer(folder))
    )

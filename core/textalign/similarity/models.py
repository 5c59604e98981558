"""Loading a sentence-transformers model, and downloading it on first use."""

import gc
import logging
import threading
from functools import lru_cache
from pathlib import Path
from typing import Any

from textalign.errors import TextAlignError
from textalign.progress import Progress
from textalign.similarity.model_files import cached_folder, download, missing_part

DEFAULT_MODEL = "sentence-transformers/LaBSE"


def load_model(name: str, progress: Progress) -> Any:
    """The `SentenceTransformer` with this hub name or in this folder, on a GPU if there is one."""
    folder = _on_disk(name) or download(_hub_name(name), progress)
    if part := missing_part(folder):
        raise TextAlignError(f"{name} is not a sentence-transformers model: it has no {part}.")
    progress.report(f"Loading {name}")
    try:
        model = _load(folder.resolve())
    except Exception as error:  # A damaged file raises whatever its parser raises.
        cause = str(error).strip().partition("\n")[0]
        if "trust_remote_code" in str(error):
            cause = "it needs code of its own, which is never run."
        raise TextAlignError(f"The model {name} could not be loaded: {cause}") from error
    progress.check()
    return model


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


@lru_cache(maxsize=1)
def _load(folder: Path) -> Any:
    import sentence_transformers
    import tqdm
    import transformers

    # tqdm's own lock starts a process, which fails while Textual holds the standard streams.
    tqdm.tqdm.set_lock(threading.RLock())
    transformers.logging.disable_progress_bar()
    for library in ("transformers", "sentence_transformers"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    return sentence_transformers.SentenceTransformer(
        str(folder), local_files_only=True, trust_remote_code=False
    )

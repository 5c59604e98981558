"""Loading a sentence-transformers model, and downloading it on first use."""

from functools import lru_cache
from typing import Any

from textalign.errors import TextAlignError
from textalign.progress import Progress

DEFAULT_MODEL = "sentence-transformers/LaBSE"


def load_model(name: str, progress: Progress) -> Any:
    """The `SentenceTransformer` with this hub name or in this folder, on a GPU if there is one."""
    progress.report(f"Loading {name}")
    return _load(name)


@lru_cache(maxsize=1)
def _load(name: str) -> Any:
    from sentence_transformers import SentenceTransformer

    try:
        return SentenceTransformer(name)
    except (OSError, ValueError) as error:
        raise TextAlignError(f"The model {name} could not be loaded.") from error

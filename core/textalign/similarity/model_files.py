"""The files that make up a model: which are needed, whether they are here, and fetching them."""

import json
import logging
import re
from collections.abc import Collection
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path, PurePosixPath
from threading import Thread
from typing import Any

from textalign.errors import TextAlignError
from textalign.progress import Progress

_MODULES = "modules.json"
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
"""In order of preference: many models hold the same weights in both forms."""
_TOKENISERS = ("tokenizer.json", "vocab.txt", "vocab.json", "*.model")
_TIMEOUT = 10


def missing_part(folder: Path) -> str | None:
    """What a model's folder lacks, in words.

    Loading does not tell: without its vocabulary a tokeniser quietly finds every word unknown.
    """
    try:
        modules = json.loads((folder / _MODULES).read_bytes())
        # A Normalize module has no files.
        parts = [folder / m["path"] for m in modules if not m["type"].endswith("Normalize")]
        encoder, *later = parts
    except FileNotFoundError:
        if not (folder / "config.json").exists():
            return f"{_MODULES} or config.json"
        encoder, later = folder, []
    except (OSError, ValueError, LookupError, TypeError):
        return f"readable {_MODULES}"
    for part in (encoder, *(part for part in later if part.name.endswith("Dense"))):
        if not _holds(part, _WEIGHTS):
            return f"weights ({(part / 'model.safetensors').relative_to(folder)})"
    if not _holds(encoder, _TOKENISERS):
        return "tokeniser (tokenizer.json)"
    return next((f"folder {part.name}" for part in later if not _holds(part, ["*"])), None)


def _holds(folder: Path, patterns: Collection[str]) -> bool:
    return any(file.exists() for pattern in patterns for file in folder.glob(pattern))


def cached_folder(repo: str) -> Path | None:
    """The model's folder in the hub's cache, unless its download was never finished."""
    from huggingface_hub import errors, try_to_load_from_cache

    with suppress(errors.HFValidationError):
        modules = try_to_load_from_cache(repo, _MODULES)
        # The cache also remembers that a model has no list of modules, as a plain BERT has none.
        file = modules if isinstance(modules, str) else try_to_load_from_cache(repo, "config.json")
        if modules is not None and isinstance(file, str) and not missing_part(Path(file).parent):
            return Path(file).parent
    return None


def needed_files(files: Collection[str]) -> list[str]:
    """Those of a repository's files that PyTorch reads, with the largest weights last."""
    paths = [
        path
        for path in map(PurePosixPath, sorted(files))
        if len(path.parts) == 1 or re.match(r"\d+_", path.parts[0])  # as in 1_Pooling/
    ]
    needed = [path for path in paths if path.suffix in (".json", ".txt", ".model")]
    for folder in sorted({path.parent for path in paths}, key=str, reverse=True):
        forms = ([p for p in paths if p.parent == folder and p.match(form)] for form in _WEIGHTS)
        needed += next(filter(None, forms), [])
    return [str(path) for path in needed]


def download(repo: str, progress: Progress) -> Path:
    """Fetch the model into the hub's cache, and return its folder."""
    from huggingface_hub import constants, errors

    progress.report(f"Looking for {repo}")
    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
    # A Xet transfer cannot be stopped from its callback, and 10 MB is too long between reports.
    constants.HF_HUB_DISABLE_XET = True
    constants.DOWNLOAD_CHUNK_SIZE = 1 << 18

    # In a thread, so that a stalled connection does not hold up a cancellation.
    result: Future[Path] = Future()

    def fetch() -> None:
        try:
            result.set_result(_fetch(repo, progress))
        except Exception as error:
            result.set_exception(error)

    Thread(target=fetch, daemon=True).start()
    while not wait([result], timeout=0.1).done:
        progress.check()
    try:
        return result.result()
    except TextAlignError:
        raise
    except errors.GatedRepoError as error:
        raise TextAlignError(f"The model {repo} needs a Hugging Face login (HF_TOKEN).") from error
    except (errors.RepositoryNotFoundError, errors.HFValidationError) as error:
        raise TextAlignError(f"{repo} is neither a folder nor a model on Hugging Face.") from error
    except Exception as error:  # The hub passes on the errors of its HTTP client and of the disk.
        raise TextAlignError(
            f"The model {repo} is not on this computer and could not be downloaded "
            f"({_cause(error)}). Try again online, or give a model's folder."
        ) from error


def _cause(error: Exception) -> str:
    from huggingface_hub import errors

    if isinstance(error, errors.OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE is set"
    if isinstance(error, errors.HfHubHTTPError):
        return f"Hugging Face answered {error.response.status_code}"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return "no connection to Hugging Face"


def _fetch(repo: str, progress: Progress) -> Path:
    import huggingface_hub as hub
    from huggingface_hub.errors import RemoteEntryNotFoundError

    listed = [file.rfilename for file in hub.model_info(repo, timeout=_TIMEOUT).siblings or ()]
    files = needed_files(listed)
    if not any(PurePosixPath(file).match(form) for file in files for form in _WEIGHTS):
        raise TextAlignError(f"{repo} is not a sentence-transformers model: it has no weights.")
    # Mirrors leave sizes out of the listing.
    sizes = {
        file: hub.get_hf_file_metadata(hub.hf_hub_url(repo, file), timeout=_TIMEOUT).size or 0
        for file in files
    }
    total, finished = sum(sizes.values()), 0
    stage = f"Downloading {repo} ({total / 1e6:,.0f} MB)"

    class Bar:
        """As much of tqdm as the download of one file calls."""

        def __init__(self, initial: int = 0, **_: Any) -> None:
            self.received = initial

        def __enter__(self) -> "Bar":
            return self

        def __exit__(self, *_: object) -> None:
            pass

        def update(self, count: int) -> None:
            self.received += count
            progress.report(stage, finished + self.received, total)

    if _MODULES not in files:
        with suppress(RemoteEntryNotFoundError):  # Asking makes the cache remember its absence.
            hub.hf_hub_download(repo, _MODULES)
    bar: Any = Bar
    for file in files:
        progress.report(stage, finished, total)
        path = Path(hub.hf_hub_download(repo, file, tqdm_class=bar))
        finished += sizes[file]
    return path.parents[file.count("/")]

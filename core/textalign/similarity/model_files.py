"""The files that make up a model: which are needed, and whether they are on this computer."""

import hashlib
import json
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path, PurePosixPath

MODULES = "modules.json"
WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
"""In order of preference: many models hold the same weights in both forms."""
_TOKENISERS = ("tokenizer.json", "vocab.txt", "vocab.json", "*.model")
_SAMPLES = 64


def module_folders(folder: Path) -> list[tuple[str, Path]]:
    """The kind and the folder of each of a model's modules. A plain transformer is one module."""
    if not (folder / MODULES).exists():
        return [("Transformer", folder)]
    modules = json.loads((folder / MODULES).read_bytes())
    return [(module["type"].rpartition(".")[2], folder / module["path"]) for module in modules]


def missing_part(folder: Path) -> str | None:
    """The name of a file or folder that the model needs and does not have in a readable form.

    Loading does not tell: without its vocabulary a tokeniser quietly finds every word unknown.
    """
    if not _holds(folder, [MODULES, "config.json"]):
        return "config.json"
    try:
        # A Normalize module has no files.
        encoder, *later = (path for kind, path in module_folders(folder) if kind != "Normalize")
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return MODULES
    for part in (encoder, *(part for part in later if part.name.endswith("Dense"))):
        if not _holds(part, WEIGHTS):
            return str((part / "model.safetensors").relative_to(folder))
    if not _holds(encoder, _TOKENISERS):
        return "tokenizer.json"
    return next((part.name for part in later if not _holds(part, ["*"])), None)


def fingerprint(folder: Path) -> str:
    """A digest of samples from a model's files, since a folder can come to hold another model."""
    digest = hashlib.sha256()
    files = [*folder.glob("*"), *folder.glob("*/*")]
    for name in needed_files([file.relative_to(folder).as_posix() for file in files]):
        with suppress(OSError), (folder / name).open("rb") as file:
            size = file.seek(0, 2)
            digest.update(f"{name} {size}".encode())
            for start in range(0, size, max(4096, size // _SAMPLES)):
                file.seek(start)
                digest.update(file.read(4096))
    return digest.hexdigest()[:40]


def _holds(folder: Path, patterns: Collection[str]) -> bool:
    return any(file.exists() for pattern in patterns for file in folder.glob(pattern))


def cached_folder(repo: str) -> Path | None:
    """The model's folder in the hub's cache, unless its download was never finished."""
    from huggingface_hub import errors, try_to_load_from_cache

    with suppress(errors.HFValidationError):
        modules = try_to_load_from_cache(repo, MODULES)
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
        forms = ([p for p in paths if p.parent == folder and p.match(form)] for form in WEIGHTS)
        needed += next(filter(None, forms), [])
    return [str(path) for path in needed]

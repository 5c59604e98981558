"""Fetching a model from Hugging Face.

The transfer runs in a process of its own, because huggingface_hub offers no way to stop one.
That process prints a JSON object a line: its progress, then the model's folder or an error.
"""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path, PurePosixPath
from queue import Empty, Queue
from threading import Thread
from typing import Any

from textalign.errors import TextAlignError
from textalign.progress import Progress
from textalign.similarity.model_files import MODULES, WEIGHTS, needed_files
from textalign.wording import tr

_TIMEOUT = 10


def download(repo: str, progress: Progress) -> Path:
    """Fetch the model into the hub's cache, and return its folder."""
    progress.report(tr("Looking for {repo}", repo=repo))
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, repo],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    ) as process:
        messages: Queue[dict[str, Any]] = Queue()

        def listen() -> None:
            for line in process.stdout or ():
                messages.put(json.loads(line))
            messages.put({"error": "other", "cause": process.wait()})

        listener = Thread(target=listen)
        listener.start()
        try:
            return _follow(repo, messages, progress)
        finally:
            process.kill()
            listener.join()


def _follow(repo: str, messages: Queue[dict[str, Any]], progress: Progress) -> Path:
    while True:
        progress.check()
        with suppress(Empty):
            message = messages.get(timeout=0.1)
            if "folder" in message:
                return Path(message["folder"])
            if "error" in message:
                raise TextAlignError(_refusal(repo, message["error"], message.get("cause")))
            size = message["total"] / 1e6
            stage = tr("Downloading {repo} ({size:,.0f} MB)", repo=repo, size=size)
            progress.report(stage, message["done"], message["total"])


def _refusal(repo: str, error: str, cause: object) -> str:
    match error:
        case "gated":
            return tr("The model {repo} needs a Hugging Face login (HF_TOKEN).", repo=repo)
        case "unknown":
            return tr("{repo} is neither a folder nor a model on Hugging Face.", repo=repo)
        case "weightless":
            return tr("{repo} is not a sentence-transformers model: it has no weights.", repo=repo)
        case "offline":
            cause = tr("HF_HUB_OFFLINE is set")
        case "status":
            cause = tr("Hugging Face answered {status}", status=cause)
        case "connection":
            cause = tr("no connection to Hugging Face")
    return tr(
        "The model {repo} is not on this computer and could not be downloaded ({cause}). "
        "Try again online, or give a model's folder.",
        repo=repo,
        cause=cause,
    )


def _send(**message: object) -> None:
    print(json.dumps(message), flush=True)


def _fetch(repo: str) -> None:
    import huggingface_hub as hub
    from huggingface_hub.errors import RemoteEntryNotFoundError
    from tqdm import tqdm

    listed = [file.rfilename for file in hub.model_info(repo, timeout=_TIMEOUT).siblings or ()]
    files = needed_files(listed)
    if not any(PurePosixPath(file).match(form) for file in files for form in WEIGHTS):
        _send(error="weightless")
        return
    # Mirrors leave sizes out of the listing.
    sizes = {
        file: hub.get_hf_file_metadata(hub.hf_hub_url(repo, file), timeout=_TIMEOUT).size or 0
        for file in files
    }
    total, finished, shown = sum(sizes.values()), 0, 0

    class Bar(tqdm):  # type: ignore[misc]
        def update(self, n: float | None = 1) -> None:
            nonlocal shown
            self.n += n or 0
            # A Xet transfer has two bars, one for bytes received and one for bytes written.
            shown = max(shown, finished + min(int(self.n), sizes[file]))
            _send(done=shown, total=total)

    if MODULES not in files:
        with suppress(RemoteEntryNotFoundError):  # Asking makes the cache remember its absence.
            hub.hf_hub_download(repo, MODULES)
    for file in files:
        _send(done=finished, total=total)
        path = Path(hub.hf_hub_download(repo, file, tqdm_class=Bar))
        finished += sizes[file]
    _send(folder=str(path.parents[file.count("/")]))


def _main(repo: str) -> None:
    from huggingface_hub import errors

    try:
        _fetch(repo)
    except errors.GatedRepoError:
        _send(error="gated")
    except (errors.RepositoryNotFoundError, errors.HFValidationError):
        _send(error="unknown")
    except errors.OfflineModeIsEnabled:
        _send(error="offline")
    except errors.HfHubHTTPError as error:
        _send(error="status", cause=error.response.status_code)
    except Exception as error:  # The hub passes on the errors of its HTTP client and of the disk.
        cause = error.strerror if isinstance(error, OSError) else None
        _send(error="other" if cause else "connection", cause=cause)


if __name__ == "__main__":
    _main(sys.argv[1])

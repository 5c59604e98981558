"""Finding the files that the user's paths stand for."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from textalign.formats.readers import ENDINGS, is_hidden, is_readable, natural, note_of_others
from textalign.formats.reading import Refusal
from textalign.operations.imports.source import Location, unopened
from textalign.progress import Progress
from textalign.wording import about_file, tr


@dataclass
class Found:
    locations: list[Location] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Lines for the summary, on what the folders hold besides."""


def find_files(paths: Sequence[Path], progress: Progress) -> Found:
    found = Found()
    for path in paths:
        # Path.is_dir raises for a path that may not be read. Reading it will explain that.
        if os.path.isdir(path):  # noqa: PTH112
            _add_folder(path, found, progress)
            continue
        parts = path.parts
        if path.is_absolute() or ".." in parts:
            parts = (_public_name(path.parent), path.name)
        found.locations.append(Location(path, _stored_name(*parts)))
    return found


def _add_folder(folder: Path, found: Found, progress: Progress) -> None:
    def refuse(error: OSError) -> None:
        found.refusals.append(unopened(error, error.filename))

    names = []
    for parent, folders, files in os.walk(folder, onerror=refuse):
        progress.check()
        folders[:] = [name for name in folders if not is_hidden(name)]
        # A link to a folder is not followed, so it is named with the files that are left out.
        files += [name for name in folders if Path(parent, name).is_symlink()]
        inside = Path(parent).relative_to(folder)
        names += [str(inside / name) for name in files if not is_hidden(name)]
    names.sort(key=natural)
    top = _public_name(folder)
    readable = [name for name in names if is_readable(name)]
    found.locations += [Location(folder / name, _stored_name(top, name)) for name in readable]
    others = [(name, size_of(folder / name)) for name in names if not is_readable(name)]
    found.notes += [about_file(folder, note) for note in note_of_others(others)]
    if not readable:
        endings = " ".join(sorted(ENDINGS))
        cause = tr("the folder has no file with a known ending: {endings}", endings=endings)
        found.refusals.append(Refusal(str(folder), cause))


def size_of(path: Path) -> int:
    """In bytes. It is 0 for a pipe, and for a file that cannot be reached."""
    try:
        return path.stat().st_size
    except OSError:
        return 0


def _public_name(folder: Path) -> str:
    """A folder's name, unless it would tell whoever is sent the corpus the user's own name."""
    is_home = os.path.realpath(folder) == os.path.realpath(os.path.expanduser("~"))  # noqa: PTH111
    return "" if is_home or folder.name == ".." else folder.name


def _stored_name(*parts: str) -> str:
    return Path(*parts).as_posix().encode(errors="replace").decode()

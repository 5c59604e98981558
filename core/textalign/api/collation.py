"""Collating plain strings."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from textalign.api.arguments import File, list_of_strings
from textalign.model.collation import Collation, CollationOptions, Witness, siglum
from textalign.operations import collating
from textalign.progress import Progress
from textalign.text.language import UNKNOWN


def collate(
    texts: Sequence[str] | Mapping[str, str],
    *,
    punctuation: bool = False,
    spelling: bool = True,
    language: str | None = None,
    progress: Progress | None = None,
) -> Collation:
    """Set two or more versions against each other. A mapping gives each version under its name."""
    listed = list_of_strings(list(texts.values()) if isinstance(texts, Mapping) else texts)
    labels = map(str, texts) if isinstance(texts, Mapping) else map(siglum, range(len(listed)))
    witnesses = [
        Witness(siglum(number), label, text, language or UNKNOWN)
        for number, (label, text) in enumerate(zip(labels, listed, strict=True))
    ]
    options = CollationOptions(punctuation, spelling)
    return collating.collate_witnesses(witnesses, options, progress or Progress())


def save_collation(collation: Collation, file: File, *, variants_only: bool = False) -> None:
    """Write `.html`, `.xml` (a TEI apparatus), `.csv`, `.tsv`, `.xlsx` or `.jsonl`."""
    collating.save_collation(collation, Path(file), variants_only=variants_only)

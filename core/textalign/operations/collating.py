"""Collating documents, and writing the result."""

from collections.abc import Sequence
from pathlib import Path

from textalign.errors import TextAlignError
from textalign.formats.atomic import replacing
from textalign.formats.writers import TABLE_FORMATS, write_table
from textalign.model.collation import Collation, CollationOptions, Witness, siglum
from textalign.operations.browsing import distinct_labels
from textalign.operations.saving import format_by_ending
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.store.documents import listings, load_document
from textalign.wording import tr

COLLATION_FORMATS = ("html", "xml", *TABLE_FORMATS)
"""The endings of the files that a collation is written to. `xml` is TEI."""


def witnesses_of(corpus: Corpus, ids: Sequence[int]) -> list[Witness]:
    """The documents in the order given, under labels that tell them apart."""
    with corpus.reading():
        documents = [load_document(corpus, id_) for id_ in ids]
        labels = distinct_labels(corpus, listings(corpus, ids))
    return [Witness(siglum(k), labels[d.id], d.text, d.language) for k, d in enumerate(documents)]


def collate_witnesses(
    witnesses: Sequence[Witness], options: CollationOptions, progress: Progress
) -> Collation:
    """Witnesses of no known language are all read in the one that they seem to have."""
    from textalign.text.language import UNKNOWN, detect_language
    from textalign.words.collation.collating import collate

    if all(witness.language == UNKNOWN for witness in witnesses):
        language = detect_language("\n".join(witness.text for witness in witnesses))
        witnesses = [witness._replace(language=language) for witness in witnesses]
    return collate(witnesses, options, progress)


def save_collation(
    collation: Collation, path: Path, *, variants_only: bool = False, protect: Path | None = None
) -> None:
    """Write what the file's ending asks for. Only a table can hold the variants alone."""
    format_ = format_by_ending(path, COLLATION_FORMATS)
    if format_ in TABLE_FORMATS:
        columns = collation.variants if variants_only else range(len(collation.columns))
        if not columns:
            raise TextAlignError(tr("The texts do not differ."))
        records = [collation.record(column) for column in columns]
        if format_ != "jsonl":
            heads = {w.siglum: f"{w.siglum}: {w.label}" for w in collation.witnesses}
            records = [{heads.get(k, k): value for k, value in r.items()} for r in records]
        write_table(records, format_, path, protect)
        return
    from textalign.formats.collation.html_page import write_html
    from textalign.formats.collation.tei import write_tei

    with replacing(path, protect=protect) as file:
        (write_html if format_ == "html" else write_tei)(collation, file)

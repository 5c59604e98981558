"""Storing changes to a document's text, and getting earlier texts back from them."""

from collections.abc import Iterable
from dataclasses import replace

from textalign.errors import TextAlignError
from textalign.model.documents import Document, Draft, Unit
from textalign.model.revisions import Edit, Revision, apply_edits, inverse_edits
from textalign.model.spans import Span
from textalign.store.corpus import Corpus, to_json
from textalign.store.documents import digest_of
from textalign.store.structure import add_structure, structure_from, structure_lists
from textalign.wording import tr


def add_revision(corpus: Corpus, old: Document, new: Draft, revision: Revision) -> None:
    """Make `new` the document's text, units and structure. Nothing else is moved to fit them."""
    layout = None
    if not old.revision:
        layout = to_json({"units": old.units, "structure": structure_lists(old.structure)})
    with corpus.writing() as db:
        corpus.insert(
            "revisions (document_id, number, uid, cause, reviewer, edits, layout)",
            [(old.id, old.revision + 1, *revision[:3], to_json(revision.edits), layout)],
        )
        db.execute(
            "UPDATE documents SET revision = ?, digest = ?, characters = ?, text = ? WHERE id = ?",
            [old.revision + 1, digest_of(new.text), len(new.text), new.text, old.id],
        )
        for table in ("units", "structure"):
            db.execute(f"DELETE FROM {table} WHERE document_id = ?", [old.id])
        add_structure(corpus, old.id, new.units, new.structure)


def load_revisions(corpus: Corpus, document_id: int) -> list[Revision]:
    """Oldest first. The first turned the text as imported into revision 1."""
    return [
        Revision(uid, cause, reviewer, list(map(Edit._make, corpus.parse(edits))))
        for uid, cause, reviewer, edits in corpus.read(
            "SELECT uid, cause, reviewer, edits FROM revisions WHERE document_id = ?"
            " ORDER BY number",
            [document_id],
        )
    ]


def revision_numbers(corpus: Corpus) -> dict[int, int]:
    """The latest revision of each document that has been changed since it was imported."""
    return dict(corpus.read("SELECT document_id, max(number) FROM revisions GROUP BY 1"))


def require_unchanged(corpus: Corpus, documents: Iterable[Document]) -> None:
    """Refuse to store spans into texts that another window has changed since they were loaded."""
    numbers = revision_numbers(corpus)
    for document in documents:
        if numbers.get(document.id, 0) != document.revision:
            raise TextAlignError(
                tr("The text of {name} was changed meanwhile. Try again.", name=document.label)
            )


def text_at(corpus: Corpus, document: Document, number: int) -> str:
    """The text that the document had at an earlier revision."""
    text = document.text
    for revision in reversed(load_revisions(corpus, document.id)[number : document.revision]):
        text = apply_edits(text, inverse_edits(revision.edits))
    return text


def as_imported(corpus: Corpus, document: Document) -> Document:
    """The document with the text, units and structure of revision 0."""
    if not document.revision:
        return document
    [(stored,)] = corpus.read(
        "SELECT layout FROM revisions WHERE document_id = ? AND number = 1", [document.id]
    )
    layout = corpus.parse(stored)
    return replace(
        document,
        revision=0,
        text=text_at(corpus, document, 0),
        units=tuple(Unit(Span(*span), labels) for span, labels in layout["units"]),
        structure=structure_from(layout["structure"]),
    )

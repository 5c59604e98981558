"""Fields that several dialogs have, each with the function that reads its value."""

from collections.abc import Sequence
from typing import Any

from textalign.errors import TextAlignError
from textalign.model.documents import Document
from textalign.operations.browsing import distinct_labels, find_document, listings
from textalign.operations.opening import Corpus
from textalign.wording import tr
from textalign_tui.dialogs.form import Field, Values, typed_path


def pair_fields(corpus: Corpus, ids: Sequence[int]) -> list[Field]:
    """Documents A and B, filled in with the first two of `ids`."""
    if len(ids) < 2:
        raise TextAlignError(
            tr("That takes two documents. Mark them with Space, or import with i.")
        )
    labels = distinct_labels(corpus, listings(corpus, ids[:2]))
    return [
        Field(side, side.upper(), f"{id_}: {labels.get(id_)}", hint=tr("an id or a title"))
        for side, id_ in zip("ab", ids, strict=False)
    ]


def read_pair(corpus: Corpus, values: Values) -> tuple[Document, Document]:
    def named(side: str) -> Document:
        id_ = values[side].partition(": ")[0]
        try:
            return find_document(corpus, id_ if id_.isdecimal() else values[side])
        except TextAlignError as error:
            raise TextAlignError(str(error), option=side) from error

    return named("a"), named("b")


def split_field(default_label: str, value: str | None = None) -> Field:
    """How to split into sentences. Its value is empty for the default."""
    choices = {
        "": default_label,
        "sentence": tr("by sentence"),
        "paper": tr("as in the paper"),
        "line": tr("by line"),
    }
    return Field("split", tr("Split"), value or "", choices)


def model_fields() -> list[Field]:
    return [
        Field("model", tr("Model"), hint=tr("the method's own; or a name or folder")),
        Field("vectors", tr("Vectors file"), hint=tr("word2vec, fastText or gensim; optional")),
    ]


def read_model(values: Values) -> dict[str, Any]:
    vectors = values["vectors"]
    return {"model": values["model"] or None, "vectors": typed_path(vectors) if vectors else None}

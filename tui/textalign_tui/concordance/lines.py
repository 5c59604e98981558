"""The words in which the screen and the command line both show a concordance."""

from typing import TYPE_CHECKING

from textalign.model.concordance import Count, Translation
from textalign.wording import listed, tr, trn

if TYPE_CHECKING:
    from textalign.operations.concordance.results import Concordance


def place_of(found: "Concordance", hit: int) -> str:
    """The document or, in a text such as a Bible, the labels of the verse."""
    document, labels = found.document(hit), list(found.labels(hit).values())[:3]
    mark = found.scope.edition_mark(document)
    return " ".join([document.title + mark, *labels]) if labels else document.label + mark


def bracketed(translation: Translation) -> str:
    text = translation.text or tr("(no translation)")
    if not (span := translation.rendering):
        return text
    return f"{text[: span.start]}[{span.of(text)}]{text[span.end :]}"


def count_cells(count: Count) -> list[str]:
    rate = [] if count.per_10000 is None else [f"{count.per_10000:.2f}"]
    return [count.value or tr("(none)"), f"{count.hits:,}", f"{count.texts:,}", *rate]


def summary(found: "Concordance") -> str:
    hits = trn("{n:,} hit", "{n:,} hits", len(found))
    return listed([hits, trn("{n:,} text", "{n:,} texts", found.text_count)])

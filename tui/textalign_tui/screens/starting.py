"""The dialogs that start an engine."""

from collections.abc import Sequence
from functools import partial
from typing import Any, get_args

from textalign.errors import TextAlignError
from textalign.model.documents import Document, Split
from textalign.operations.aligning import align_documents
from textalign.progress import Progress
from textalign.sentences.options import DISTANCES, METHODS, AlignOptions
from textalign.store.corpus import Corpus
from textalign.store.documents import collections, find_document, listings
from textalign.text.fields import condition
from textalign.words.options import Method, ScanOptions, ScoringOptions
from textalign_tui.screens.form import Field, Form, Values, number, typed_path
from textalign_tui.screens.opening import screen_for
from textalign_tui.screens.page import Page
from textalign_tui.screens.pair import PairScreen

_MODEL = Field("Model", hint="the method's own; or a name or folder")
_VECTORS = Field("Vectors file", hint="word2vec, fastText or gensim; optional")
_SCORING = [
    Field("Method", choices=get_args(Method)),
    _MODEL,
    _VECTORS,
    Field("Gap open", hint="the method's own"),
    Field("Gap extend", hint="the method's own"),
]


def conditions(text: str) -> tuple[tuple[str, str], ...]:
    """Fields and values from `artist=name; book=title`."""
    return tuple(condition(part) for part in text.split(";") if part.strip())


def _sources(values: Values) -> dict[str, Any]:
    vectors = values[_VECTORS.name]
    return {
        "model": values[_MODEL.name] or None,
        "vectors": typed_path(vectors) if vectors else None,
    }


def _scoring(values: Values) -> dict[str, Any]:
    gaps = {
        name.lower().replace(" ", "_"): number(values, name) if values[name] else None
        for name in ("Gap open", "Gap extend")
    }
    return {"method": values["Method"], **_sources(values), **gaps}


def _pair_fields(page: Page, ids: Sequence[int]) -> list[Field]:
    if len(ids) < 2:
        raise TextAlignError("That takes two documents. Mark them with Space, or import with i.")
    labels = {listing.id: listing.label for listing in listings(page.corpus, ids)}
    return [
        Field(side, f"{id_}: {labels.get(id_)}", hint="an id or a title")
        for side, id_ in zip("AB", ids, strict=True)
    ]


def _pair(page: Page, values: Values) -> tuple[Document, Document]:
    def named(text: str) -> Document:
        id_ = text.partition(": ")[0]
        return find_document(page.corpus, id_ if id_.isdecimal() else text)

    return named(values["A"]), named(values["B"])


async def ask_align(page: Page, ids: Sequence[int]) -> None:
    page.corpus.require_writable()
    dtw = {f"dtw-merge {distance}": distance for distance in (*DISTANCES, "all")}
    fields = [
        *_pair_fields(page, ids),
        Field("Method", choices=[*(name for name in METHODS if name != "dtw-merge"), *dtw]),
        Field("Split", choices=["as imported", *get_args(Split)]),
        Field("Range of A", hint="all; or sentences I:J, from 0"),
        Field("Range of B", hint="all; or sentences I:J, from 0"),
        _MODEL,
        _VECTORS,
    ]

    def read(values: Values) -> tuple[Document, Document, AlignOptions]:
        options = AlignOptions(
            method=values["Method"].split()[0],
            distance=dtw.get(values["Method"]),
            a_range=values["Range of A"],
            b_range=values["Range of B"],
            split=next((split for split in get_args(Split) if split == values["Split"]), None),
            **_sources(values),
        )
        return *_pair(page, values), options

    def start(chosen: tuple[Document, Document, AlignOptions]) -> None:
        page.start_opening(
            "Aligning",
            lambda corpus, progress: align_documents(corpus, *chosen, progress)[-1],
            partial(screen_for, page),
        )

    await page.shell.ask(Form("Align sentences", fields, read), start)


async def ask_compare(page: Page, ids: Sequence[int]) -> None:
    def start(chosen: tuple[Document, Document, ScoringOptions]) -> None:
        def work(corpus: Corpus, progress: Progress) -> object:
            from textalign.operations.comparing import compare_documents

            return compare_documents(corpus, *chosen, progress)

        a, b, _ = chosen
        show = partial(PairScreen, (a.label, b.label), (a.text, b.text))
        page.start_opening("Aligning words", work, show)

    form = Form(
        "Compare words",
        [*_pair_fields(page, ids), *_SCORING],
        lambda values: (*_pair(page, values), ScoringOptions(**_scoring(values))),
    )
    await page.shell.ask(form, start)


async def ask_scan(page: Page, collection: str | None) -> None:
    from textalign.operations.scanning import scan_corpus

    page.corpus.require_writable()
    if not (names := list(collections(page.corpus))):
        raise TextAlignError("There is nothing to scan. Press i to import files.")
    fields = [
        Field("Collection", collection or "", [*names, "(all documents)"]),
        Field("Against", choices=["(itself)", *names]),
        Field("Different", hint="a field in which the two must differ, such as artist"),
        Field("Where", hint="artist=name; book=title"),
        Field("Top", str(ScanOptions.top)),
        *_SCORING,
    ]

    def read(values: Values) -> ScanOptions:
        return ScanOptions(
            collection=values["Collection"] if values["Collection"] in names else None,
            against=values["Against"] if values["Against"] in names else None,
            different=(values["Different"],) if values["Different"] else (),
            where=conditions(values["Where"]),
            top=int(number(values, "Top", 1, 10**6)),
            **_scoring(values),
        )

    def start(options: ScanOptions) -> None:
        page.start_opening(
            "Scanning",
            lambda corpus, progress: scan_corpus(corpus, options, progress),
            partial(screen_for, page),
        )

    await page.shell.ask(Form("Scan for shared passages", fields, read), start)

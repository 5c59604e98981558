"""Storing what a file marked out in a document: its units and its structure."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from textalign.model.documents import Unit
from textalign.model.spans import Span
from textalign.model.structure import Cue, Heading, Ruby, Structure
from textalign.store.corpus import AMONG, Corpus, to_json


def structure_lists(structure: Structure) -> dict[str, Sequence[Sequence[Any]]]:
    """Each kind of mark as flat lists of a start, an end and any values."""
    return {
        "paragraphs": structure.paragraphs,
        "headings": [(*span, level) for span, level in structure.headings],
        "ruby": [(*span, reading) for span, reading in structure.ruby],
        "cues": [(*span, start, end) for span, start, end in structure.cues],
    }


def structure_from(lists: dict[str, Sequence[Sequence[Any]]]) -> Structure:
    return Structure(
        tuple(map(Span._make, lists.get("paragraphs", ()))),
        tuple(Heading(Span(i, j), level) for i, j, level in lists.get("headings", ())),
        tuple(Ruby(Span(i, j), reading) for i, j, reading in lists.get("ruby", ())),
        tuple(Cue(Span(i, j), start, end) for i, j, start, end in lists.get("cues", ())),
    )


def add_structure(corpus: Corpus, id_: int, units: Sequence[Unit], structure: Structure) -> None:
    if units:
        corpus.insert(
            "units (document_id, start, end, labels)",
            ((id_, *span, to_json(labels)) for span, labels in units),
        )
    corpus.insert(
        "structure (document_id, kind, spans)",
        [
            (id_, kind, to_json(marks))
            for kind, marks in structure_lists(structure).items()
            if marks
        ],
    )


def load_units(corpus: Corpus, ids: Sequence[int]) -> dict[int, list[Unit]]:
    units: dict[int, list[Unit]] = defaultdict(list)
    for id_, start, end, labels in corpus.read(
        f"SELECT document_id, start, end, labels FROM units WHERE document_id {AMONG}"
        " ORDER BY document_id, start",
        [to_json(list(ids))],
    ):
        units[id_].append(Unit(Span(start, end), corpus.parse(labels)))
    return units


def load_structures(corpus: Corpus, ids: Sequence[int]) -> dict[int, Structure]:
    """The structure of each of the documents that has any."""
    lists: dict[int, dict[str, Any]] = defaultdict(dict)
    for id_, kind, spans in corpus.read(
        f"SELECT document_id, kind, spans FROM structure WHERE document_id {AMONG}",
        [to_json(list(ids))],
    ):
        lists[id_][kind] = corpus.parse(spans)
    return {id_: structure_from(kinds) for id_, kinds in lists.items()}

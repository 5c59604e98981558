"""Alignments made elsewhere, as runs: with their moved rows, verdicts and notes."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from textalign.errors import TextAlignError
from textalign.formats.bitext.beads import beads_in_order, disjoint_beads, parse_beads
from textalign.formats.reading import ImportedAlignment
from textalign.model.documents import Draft, label_of
from textalign.model.rows import rows_of
from textalign.model.runs import AlignmentRun
from textalign.model.steps import Change
from textalign.model.verdicts import DEFAULT_REVIEWER, UNJUDGED, row_keys
from textalign.store.alignments import Alignment, add_alignment
from textalign.store.corpus import Corpus
from textalign.store.verdicts import save_verdicts
from textalign.text.split import sentences_of
from textalign.wording import tr


class ImportedRun(NamedTuple):
    """An alignment that is ready to store, so that nothing is computed under the write lock."""

    name: str
    aligned: ImportedAlignment
    alignment: Alignment


def prepare_run(drafts: Sequence[Draft], aligned: ImportedAlignment) -> ImportedRun:
    a, b = drafts[aligned.a], drafts[aligned.b]
    a_sentences, b_sentences = sentences_of(a), sentences_of(b)
    beads, moves = beads_in_order(aligned.beads, len(a_sentences), len(b_sentences), aligned.moved)
    name = f"{label_of(a.title, a.metadata)} ↔ {label_of(b.title, b.metadata)}"
    return ImportedRun(name, aligned, Alignment(a_sentences, b_sentences, beads, moves=moves))


def store_run(
    corpus: Corpus, imported: ImportedRun, ids: Sequence[int], source: str, format: str
) -> int:
    """Store the run and its verdicts, and return its id. `ids` are those of the file's drafts."""
    name, aligned, alignment = imported
    run = AlignmentRun(
        name=name,
        method="imported",
        a_id=ids[aligned.a],
        b_id=ids[aligned.b],
        settings={"source": source, "format": format},
        summary={},
    )
    judged = rows_of([aligned.beads[k] for k in aligned.judgements], alignment.a, alignment.b)
    changes = [
        Change(key, UNJUDGED, UNJUDGED.revised(said.verdict, said.basis, said.note))
        for key, said in zip(row_keys(run, judged), aligned.judgements.values(), strict=True)
    ]
    with corpus.writing():
        save_verdicts(corpus, aligned.reviewer or DEFAULT_REVIEWER, changes)
        return add_alignment(corpus, run, alignment).id


def read_beads(
    path: Path, text: str, paths: Sequence[Path], drafts: Sequence[Draft]
) -> tuple[ImportedAlignment, list[str]]:
    """The alignment in the beads file `path` of the drafts read from `paths`, and notes on it."""
    rows = parse_beads(text, str(path))
    counts = [len(sentences_of(draft)) for draft in drafts]
    for side, count in enumerate(counts):
        if (last := max((n for row in rows for n in row[side]), default=0)) >= count:
            message = tr(
                "{beads}: it names sentence {named} of {text}, whose last is {last}."
                " Check the order of the two texts, and how they are split.",
                beads=path,
                named=last,
                text=paths[side],
                last=count - 1,
            )
            raise TextAlignError(message, option="split")
    beads = disjoint_beads(rows)
    notes = []
    given = {(frozenset(a), frozenset(b)) for a, b in rows}
    if joined := sum((frozenset(bead.a), frozenset(bead.b)) not in given for bead in beads):
        notes.append(tr("rows made of beads that share or skip a sentence: {n:,}", n=joined))
    named = sum(len({n for row in rows for n in row[side]}) for side in range(len(counts)))
    if unnamed := sum(counts) - named:
        notes.append(tr("sentences that are in no bead: {n:,}", n=unnamed))
    if moves := beads_in_order(beads, counts[0], counts[1])[1]:
        notes.append(tr("beads that cross others, taken as moved text: {n:,}", n=len(moves)))
    return ImportedAlignment(0, 1, beads), notes

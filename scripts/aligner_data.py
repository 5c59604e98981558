"""The aligned texts that the sentence aligner is fitted on and measured with."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from random import Random
from typing import NamedTuple

from textalign.formats.bitext.beads import Numbers, parse_beads
from textalign.formats.reading import ImportOptions
from textalign.model.documents import Draft
from textalign.operations.importing import read_sources
from textalign.progress import Progress
from textalign.sentences.crf.aligner import Outlines
from textalign.sentences.crf.bitext import Bitext, read_bitext
from textalign.sentences.outline import outline_of
from textalign.text.split import sentences_of

FITTED_SETS = {
    "en-ja": ("en", "ja"),
    "ja-ja": ("ja", "ja"),
    "mac-dev": ("zh", "en"),
    "textberg-dev": ("de", "fr"),
}
BIBLES = {"web": "en", "asv": "en", "bungo": "ja", "raguet": "ja"}
FITTED_BOOKS = ("1Sam", "Acts")
"""The openings of these books of the Bible are fitted on, so no figure is taken on them alone."""
QUIET = Progress()

Verse = tuple[str, ...]
"""Book, chapter and number."""


class Work(NamedTuple):
    name: str
    set: str
    languages: tuple[str, str]
    texts: Sequence[Sequence[str]]
    outlines: Outlines
    reference: list[Numbers]

    @property
    def source(self) -> str:
        """The same for every translation of one work."""
        return re.sub(r"-\d$", "", self.name)

    def read(self, model: str | None) -> Bitext:
        return read_bitext(self.texts, self.outlines, self.languages, model, QUIET)


def _work(name: str, set_: str, drafts: Sequence[Draft], reference: list[Numbers]) -> Work:
    a, b = drafts
    spans = sentences_of(a), sentences_of(b)
    texts = [[span.of(d.text) for span in side] for d, side in zip(drafts, spans, strict=True)]
    outlines = outline_of(a, spans[0]), outline_of(b, spans[1])
    return Work(name, set_, (a.language, b.language), texts, outlines, reference)


def read_set(data: Path, name: str, languages: tuple[str, str]) -> Iterator[Work]:
    for folder in sorted((data / "gold" / name).iterdir()):
        *texts, gold = ((folder / f"{part}.txt").read_text("utf-8") for part in ("a", "b", "gold"))
        drafts = [
            Draft(title="", text=text, language=language, split="line")
            for text, language in zip(texts, languages, strict=True)
        ]
        yield _work(folder.name, name, drafts, parse_beads(gold, folder.name))


def read_translations(data: Path) -> Iterator[Work]:
    """Every two versions of each whole work. They have no reference."""
    for folder in sorted((data / "translations").iterdir()):
        sources = read_sources(sorted(folder.glob("*.txt")), ImportOptions(), QUIET)
        for drafts in combinations([source.drafts[0] for source in sources], 2):
            yield _work(folder.name, "translations", drafts, [])


def read_bible(data: Path, name: str) -> dict[Verse, str]:
    with (data / f"bible/{name}.tsv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    return {tuple(row[:3]): row[3] for row in rows if row[3].strip()}


def verse_work(name: str, bibles: Sequence[str], tables: Sequence[dict[Verse, str]]) -> Work:
    """Two tables of verses, in the order given, without their labels."""
    a, b = ({verse: k for k, verse in enumerate(table)} for table in tables)
    reference: list[Numbers] = [((i,), (b[v],) if v in b else ()) for v, i in a.items()]
    reference += [((), (j,)) for verse, j in b.items() if verse not in a]
    languages = BIBLES[bibles[0]], BIBLES[bibles[1]]
    return Work(name, "bible", languages, [[*t.values()] for t in tables], ((), ()), reference)


def read_verses(data: Path) -> Iterator[Work]:
    """A hundred verses at a time, in several pairs of versions."""
    tables = {name: read_bible(data, name) for name in BIBLES}
    for k, pair in enumerate([("web", "asv"), ("web", "bungo"), ("bungo", "raguet")]):
        for book in FITTED_BOOKS:
            verses = [v for v in tables[pair[0]] if v[0] == book and v in tables[pair[1]]]
            if chosen := verses[100 * k : 100 * k + 100]:
                yield verse_work(book, pair, [{v: tables[n][v] for v in chosen} for n in pair])


def with_omissions(
    rows: Sequence[Numbers], share: float, sides: Sequence[int], seed: str
) -> list[Numbers]:
    """The rows, with about this share of them left on one of these sides alone."""
    random = Random(seed)
    kept: list[Numbers] = []
    for a, b in rows:
        side = random.choice(sides)
        omitted = random.random() < share and len((a, b)[side]) == 1
        kept.append((((a, ()), ((), b))[side]) if omitted else (a, b))
    return kept

"""The concordance's times on 20,000 lyrics and a whole Bible, and the renderings that it finds.

`python benchmarks/concordance.py DATA_FOLDER [WORK_FOLDER]`. A work folder keeps the corpus and
the cache, so that a second run shows the times of a later session. The times are processor
seconds. *Prepare* is what the app does while the query is typed.
"""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from inputs import songs, verse_table
from terminal import PROGRAM, Terminal
from textalign.model.concordance import Search
from textalign.model.documents import Draft, Unit
from textalign.model.rows import Bead
from textalign.model.runs import AlignmentRun
from textalign.model.spans import Span
from textalign.operations.concordance.searching import concord, list_phrases, prepare
from textalign.progress import Progress
from textalign.store.alignments import Alignment, add_alignment
from textalign.store.corpus import Corpus
from textalign.store.documents import add_documents

SEARCHES = [
    Search("十五夜お月さん", collection="songs"),
    Search("月", collection="songs"),
    Search("の", collection="songs"),
    Search("鳴く", "lemma", "songs"),
    Search(r"(\w\w)\1と", "regex", "songs"),
    Search("[雨雪]が降", "regex", "songs"),
    Search("the kingdom of heaven", collection="web"),
    Search("the", collection="web"),
    Search("go", "lemma", "web"),
    Search(r"\b[Ss]on of \w+", "regex", "web"),
    Search("heaven", run_id=1),
    Search("sword", run_id=1),
    Search("Yahweh", run_id=1),
    Search("愛", run_id=1),
]


def build(corpus: Corpus, data: Path) -> None:
    """The lyrics, and two Bibles that are aligned by their verse numbers."""
    lyrics = [
        Draft(title=song.pop("title"), text=song.pop("text"), language="ja", metadata=song)
        for song in map(dict, songs(data, 20_000))
    ]
    add_documents(corpus, lyrics, "songs")
    tables = [verse_table(data, name) for name in ("web", "bungo")]
    places = [place for place in tables[0] if place in tables[1]]
    ids, spans = [], []
    for name, language, table in zip(("web", "bungo"), ("en", "ja"), tables, strict=True):
        units, start = [], 0
        for place in places:
            labels = dict(zip(("book", "chapter", "verse"), place, strict=True))
            units.append(Unit(Span(start, start + len(table[place])), labels))
            start = units[-1].span.end + 1
        text = "\n".join(table[place] for place in places)
        draft = Draft(title=name, text=text, language=language, units=tuple(units))
        ids += add_documents(corpus, [draft], name)
        spans.append([unit.span for unit in units])
    run = AlignmentRun(
        name="", method="imported", a_id=ids[0], b_id=ids[1], settings={}, summary={}
    )
    beads = [Bead(range(k, k + 1), range(k, k + 1)) for k in range(len(places))]
    add_alignment(corpus, run, Alignment(spans[0], spans[1], beads))


def seconds(work: Callable[[], object]) -> str:
    start = process_time()
    work()
    return f"{process_time() - start:.3f}"


def measure(corpus: Corpus) -> None:
    print("| Query | By | In | Hits | Prepare | First | Again | Sort | Count |")
    print("|---|---|---|" + "--:|" * 6)
    for search in SEARCHES:
        times = [seconds(partial(work, corpus, search, Progress())) for work in (prepare, concord)]
        times.append(seconds(partial(concord, corpus, search)))
        found = concord(corpus, search)
        times.append(seconds(partial(found.sorted_by, "left")))
        times.append(seconds(partial(found.counts, found.fields[0])))
        where = search.collection or "web ↔ bungo"
        print(f"| `{search.query}` | {search.matching} | {where} | {len(found):,} | ", end="")
        print(" | ".join(times), "|")
    for collection in ("songs", "web"):
        phrases = partial(list_phrases, corpus, collection, 4, 100, "texts", Progress())
        print(f"Phrases in {collection}: {seconds(phrases)} s")
    for word in ("heaven", "love", "sword", "Jerusalem", "shepherd", "burnt offering", "愛", "海"):
        counts = concord(corpus, Search(word, run_id=1)).counts("rendering")
        shown = [*counts[:-1][:12], counts[-1]]
        print(f"{word}:", ", ".join(f"{count.value or '(none)'} {count.hits}" for count in shown))


def measure_app(path: Path) -> None:
    """Seconds on the clock, from Enter until the hits are drawn."""
    with Terminal([*PROGRAM, path]) as terminal:
        terminal.wait_for("Library", 60)
        # The Library opens on the run. Tab goes to the lyrics.
        for keys, query in (("K", "shepherd"), ("q\tK", "十五夜お月さん"), ("qK", "の")):
            terminal.press(keys, until="Match by")
            terminal.press(query, until=query[-1])
            terminal.read(3)
            print(f"In the app, {query}: {terminal.press(chr(13), until='in text order'):.3f} s")


def main() -> None:
    with TemporaryDirectory() as temporary:
        folder = Path(sys.argv[2] if len(sys.argv) > 2 else temporary)
        os.environ["TEXTALIGN_CACHE"] = str(folder / "cache")
        is_new = not (folder / "concordance.db").exists()
        with Corpus(folder / "concordance.db", create=True) as corpus:
            if is_new:
                build(corpus, Path(sys.argv[1]))
            measure(corpus)
        measure_app(corpus.path)


if __name__ == "__main__":
    main()

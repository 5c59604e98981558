"""CPU seconds to export and report on a Bible, and to report on many runs of one pair.

    python benchmarks/exports.py DATA

To compare with another version, run it again with that version first on PYTHONPATH.
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from textalign.store.alignments import add_alignment, load_alignment
from textalign.store.corpus import Corpus
from textalign.store.runs import load_run


def seconds(*arguments: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "textalign_tui", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def verse_by_verse(data: Path, folder: Path, verses: int | None) -> Path:
    """A corpus with one run, which pairs the verses of two English Bibles by their numbers."""
    web, asv = (
        dict(line.rsplit("\t", 1) for line in (data / name).read_text("utf-8").splitlines()[1:])
        for name in ("bible/web.tsv", "bible/asv.tsv")
    )
    lines = [f"{place}\t{text}\t{asv.get(place, '')}" for place, text in web.items()][:verses]
    table, corpus = folder / f"{verses}.tsv", folder / f"{verses}.db"
    table.write_text("\n".join(["book\tchapter\tverse\tsource\ttarget", *lines]), "utf-8")
    seconds("import", corpus, table)
    return corpus


def main(data: Path, folder: Path) -> None:
    bible = verse_by_verse(data, folder, None)
    for ending in ("tsv", "tmx", "beads", "html"):
        taken = seconds("export", bible, "--verdict", "all", "-o", folder / f"pairs.{ending}")
        print(f"export {ending:14}{taken:.2f}")
    print(f"report {'a Bible':14}{seconds('report', bible):.2f}")
    path = verse_by_verse(data, folder, 200)
    for count, more in ((50, 49), (500, 450)):
        with Corpus(path) as corpus, corpus.writing():
            run, alignment = load_run(corpus, 1), load_alignment(corpus, 1)
            for _ in range(more):
                add_alignment(corpus, run, alignment)  # type: ignore[arg-type]
        print(f"report {f'{count} runs':14}{seconds('report', path):.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))

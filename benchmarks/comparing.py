"""How long `compare` takes on two books of 250,000 characters.

    python benchmarks/comparing.py DATA_FOLDER

The time is the command's, from start to exit: first with nothing tokenised, and then again.
"""

import argparse
import tempfile
from pathlib import Path

from inputs import verse_table
from library import with_empty_cache
from metering import metered, row
from terminal import PROGRAM
from textalign.model.documents import Draft
from textalign.store.corpus import Corpus
from textalign.store.documents import add_documents

CHARACTERS = 250_000
PAIRS = {
    "Two Japanese translations": [("bungo", "Matt"), ("raguet", "Matt")],
    "Different Japanese books": [("bungo", "Gen"), ("raguet", "Matt")],
    "A Japanese book and its copy": [("bungo", "Gen"), ("bungo", "Gen")],
    "Two English translations": [("web", "Matt"), ("asv", "Matt")],
}


def book(data: Path, bible: str, first: str) -> Draft:
    """So many characters of a Bible, from one of its books on."""
    table = verse_table(data, bible)
    start = [key[0] for key in table].index(first)
    text = "\n".join(list(table.values())[start:])[:CHARACTERS]
    return Draft(title=bible, text=text, language="en" if text[0].isascii() else "ja")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    row("Books", "Wall", "CPU", "Peak memory", "Again, wall", "CPU")
    row(*["---"] * 6)
    for name, books in PAIRS.items():
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "books.db")
            with Corpus(path, create=True) as corpus:
                add_documents(corpus, [book(data, *which) for which in books])
            command, environment = [*PROGRAM, "compare", path, 1, 2], with_empty_cache(path)
            first, again = (metered(command, environment).cells() for _ in range(2))
            row(name, *first, *again[:2])


if __name__ == "__main__":
    main()

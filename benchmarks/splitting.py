"""How well sentence boundaries are found again after a reference's sentences are joined.

    python benchmarks/splitting.py DATA

Only boundaries after a stop count, since a heading's end cannot be seen once it is joined.
"""

import re
import sys
from itertools import accumulate
from pathlib import Path

from textalign.text.split import split_sentences

SETS = [("textberg-dev", "a", "de"), ("textberg-dev", "b", "fr"), ("mac-dev", "b", "en")]
STOP = re.compile("[.!?][\"'”’»]*$")


def main(data: str) -> None:
    print("| Reference | Language | Boundaries | Missed | Added |")
    for name, side, language in SETS:
        wanted = missed = added = 0
        for path in sorted(Path(data, "gold", name).rglob(f"{side}.txt")):
            lines = [line.strip() for line in path.read_text("utf-8").splitlines()]
            sentences = [line for line in lines if STOP.search(line)]
            ends = {end - 1 for end in accumulate(len(line) + 1 for line in sentences)}
            found = {
                span.end for span in split_sentences(" ".join(sentences), "sentence", language)
            }
            wanted += len(ends)
            missed += len(ends - found)
            added += len(found - ends)
        print(f"| {name} | {language} | {wanted:,} | {missed} | {added} |")


if __name__ == "__main__":
    main(sys.argv[1])
